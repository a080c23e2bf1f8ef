#include "dialects/all_dialects.h"

#include "dialects/builtin/builtin_dialect.h"
#include "dialects/func/func_dialect.h"

namespace irpad {

const DialectRegistry& allDialects() {
  static const DialectRegistry registry = [] {
    DialectRegistry all;
    all.add(createBuiltinDialect());
    all.add(createFuncDialect());
    return all;
  }();
  return registry;
}

}  // namespace irpad
