#include "dialects/all_dialects.h"

#include "dialects/affine/affine_dialect.h"
#include "dialects/arith/arith_dialect.h"
#include "dialects/bufferization/bufferization_dialect.h"
#include "dialects/builtin/builtin_dialect.h"
#include "dialects/cf/cf_dialect.h"
#include "dialects/dtensor/dtensor_dialect.h"
#include "dialects/func/func_dialect.h"
#include "dialects/hlo/hlo_dialect.h"
#include "dialects/irdl/irdl_dialect.h"
#include "dialects/linalg/linalg_dialect.h"
#include "dialects/math/math_dialect.h"
#include "dialects/memref/memref_dialect.h"
#include "dialects/mhlo/mhlo_dialect.h"
#include "dialects/pir/pir_dialects.h"
#include "dialects/quant/quant_dialect.h"
#include "dialects/scf/scf_dialect.h"
#include "dialects/sdy/sdy_dialect.h"
#include "dialects/stablehlo/stablehlo_dialect.h"
#include "dialects/tensor/tensor_dialect.h"
#include "dialects/tf/tf_dialect.h"
#include "dialects/tf_device/tf_device_dialect.h"
#include "dialects/tf_executor/tf_executor_dialect.h"
#include "dialects/tf_saved_model/tf_saved_model_dialect.h"
#include "dialects/tf_type/tf_type_dialect.h"
#include "dialects/tfg/tfg_dialect.h"
#include "formats/syntax.h"

namespace irpad {

const DialectRegistry& allDialects() {
  static const DialectRegistry registry = [] {
    DialectRegistry all;
    all.add(createBuiltinDialect());
    all.add(createFuncDialect());
    all.add(createArithDialect());
    all.add(createMathDialect());
    all.add(createCfDialect());
    all.add(createScfDialect());
    all.add(createTensorDialect());
    all.add(createMemRefDialect());
    all.add(createAffineDialect());
    all.add(createBufferizationDialect());
    all.add(createLinalgDialect());
    all.add(createQuantDialect());
    all.add(createIrdlDialect());
    all.add(createTfTypeDialect());
    all.add(createDTensorDialect());
    all.add(createTfDialect());
    all.add(createTfgDialect());
    all.add(createTfExecutorDialect());
    all.add(createTfDeviceDialect());
    all.add(createTfSavedModelDialect());
    all.add(createStablehloDialect());
    all.add(createChloDialect());
    all.add(createSdyDialect());
    all.add(createMhloDialect());
    return all;
  }();
  return registry;
}

std::span<const DialectRegistry* const> allRegistries() {
  static const std::array registries{&allDialects(), &pirDialects(), &hloDialects()};
  return registries;
}

const DialectRegistry& dialectsFor(std::string_view text, std::string_view syntax) {
  for (const DialectRegistry* registry : allRegistries()) {
    if (syntaxOf(*registry).name() == syntax) return *registry;
  }
  for (const DialectRegistry* registry : allRegistries()) {
    if (syntaxOf(*registry).recognizes(text)) return *registry;
  }
  return allDialects();
}

}  // namespace irpad
