#include "bind.h"
#include "ide/completion.h"
#include "ide/defined_dialects.h"
#include "ide/navigation.h"

namespace irpad {
namespace {

/// A question about one of the document's sources, with offsets into that text.
template <auto Query>
auto inSource(Document& document, SourceId source, uint32_t offset) {
  using Answer = decltype(Query(document, offset));
  Document* found = document.find(source);
  return found ? Query(*found, offset) : Answer();
}

}  // namespace

EMSCRIPTEN_BINDINGS(irdl) {
  bindFunction("definitionsOf", &definitionsOf);
  bindFunction("hoverIn", &inSource<hoverAt>);
  bindFunction("completionsIn", &inSource<completionsAt>);
  bindFunction("referencesIn", &inSource<referencesAt>);
}

}  // namespace irpad
