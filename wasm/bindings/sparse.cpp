#include "bind.h"
#include "views/inspector/sparse_queries.h"

namespace irpad {

EMSCRIPTEN_BINDINGS(sparse) {
  bindFunction("sparseValue", &sparseValue);
  bindFunction("hasSparseOperand", &hasSparseOperand);
  bindFunction("hasOnlySparseOperands", &hasOnlySparseOperands);
}

}  // namespace irpad
