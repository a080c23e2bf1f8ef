#include "views/steps/syntaxes.h"

#include "bind.h"

namespace irpad {

EMSCRIPTEN_BINDINGS(syntaxes) {
  bindFunction("listSyntaxes", &listSyntaxes);
  bindFunction("showAsMlir", +[](Document& document) { return BulkText{showAsMlir(document)}; });
  bindFunction("originsOfMlir", &originsOfMlir);
}

}  // namespace irpad
