#include "dialects/all_dialects.h"

#include "dialects/builtin/builtin_dialect.h"

namespace irpad {

const DialectRegistry& allDialects() {
  static const DialectRegistry registry = [] {
    DialectRegistry all;
    all.add(createBuiltinDialect());
    return all;
  }();
  return registry;
}

}  // namespace irpad
