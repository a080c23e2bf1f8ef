#include "dialects/mhlo/bytecode/mhlo_encoding.h"

#include "dialects/stablehlo/bytecode/stablehlo_encoding.h"

namespace irpad::bytecode {
namespace {

constexpr KindEncoding kMhloAttributes[] = {
    {1, spelled::kChannel},
    {2, spelled::kDirection},
    {3, spelled::kComparisonType},
    {4, spelled::kConvolution},
    {5, spelled::kDot},
    {6, spelled::kFftType},
    {7, spelled::kGather},
    {8, spelled::kPrecision},
    {9, "#mhlo.rng_algorithm<%(DEFAULT,THREE_FRY,PHILOX)>"},
    {10, "#mhlo.rng_distribution<%(,UNIFORM,NORMAL)>"},
    {11, spelled::kScatter},
    {12, spelled::kTranspose},
    {13, spelled::kBounds},
    {14, "#mhlo<kind %(sharding)>"},
    {15, "#mhlo<fusion_kind %(kLoop,kInput,kOutput,kCustom)>"},
    {16, spelled::kAlias},
    {17, spelled::kAccuracyMode},
    {18, spelled::kAccuracy},
};
constexpr KindEncoding kMhloTypes[] = {{0, "!mhlo.token"}, {1, "!mhlo.async_bundle<%*t>"}};

/// Of the ops that JAX makes and that are not StableHLO's under another name.
std::vector<std::string_view> propertiesOfMhlo(std::string_view op) {
  if (op == "mhlo.convolution") {
    return {"batch_group_count", "dimension_numbers", "feature_group_count", "lhs_dilation?",  "padding?",
            "precision_config?", "rhs_dilation?",     "window_reversal?",    "window_strides?"};
  }
  if (op == "mhlo.custom_call") {
    return {"api_version?",         "backend_config?",         "call_target_name",
            "called_computations?", "custom_call_schedule?",   "has_side_effect?",
            "operand_layouts?",     "output_operand_aliases?", "result_layouts?"};
  }
  if (op == "mhlo.rng") return {"rng_distribution"};
  if (op == "mhlo.rng_bit_generator") return {"rng_algorithm"};
  if (op == "mhlo.topk") return {"k", "largest?"};
  return {};
}

}  // namespace

constexpr DialectEncoding kMhloEncoding{
    .name = "mhlo", .attributes = kMhloAttributes, .types = kMhloTypes, .propertiesOf = propertiesOfMhlo};

}  // namespace irpad::bytecode
