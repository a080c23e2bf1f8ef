#include "dialects/all_dialects.h"

#include "dialects/arith/arith_dialect.h"
#include "dialects/builtin/builtin_dialect.h"
#include "dialects/cf/cf_dialect.h"
#include "dialects/func/func_dialect.h"
#include "dialects/quant/quant_dialect.h"
#include "dialects/scf/scf_dialect.h"

namespace irpad {

const DialectRegistry& allDialects() {
  static const DialectRegistry registry = [] {
    DialectRegistry all;
    all.add(createBuiltinDialect());
    all.add(createFuncDialect());
    all.add(createArithDialect());
    all.add(createCfDialect());
    all.add(createScfDialect());
    all.add(createQuantDialect());
    return all;
  }();
  return registry;
}

}  // namespace irpad
