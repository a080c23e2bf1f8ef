#include "dialects/mhlo/shared_ops.h"

#include "dialects/stablehlo/family_dialect.h"
#include "ir/dense_array.h"

namespace irpad::mhlo {
namespace {

using namespace constraints;
namespace theirs = stablehlo::kinds;
namespace schemas = stablehlo::schemas;

constexpr RecordKind kPrecision{"mhlo.precision", schemas::kPrecision};
constexpr RecordKind kDirection{"mhlo.comparison_direction", schemas::kDirection};
constexpr RecordKind kComparisonType{"mhlo.comparison_type", schemas::kComparisonType};
constexpr RecordKind kFftType{"mhlo.fft_type", schemas::kFftType};
constexpr RecordKind kTranspose{"mhlo.transpose", schemas::kTranspose};
constexpr RecordKind kAccuracyMode{"mhlo.result_accuracy_mode", schemas::kAccuracyMode};
constexpr RecordKind kAccuracy{"mhlo.result_accuracy", schemas::kAccuracy};
constexpr RecordKind kDot{"mhlo.dot", schemas::kDot};
constexpr RecordKind kAlgorithm{"mhlo.dot_algorithm", schemas::kAlgorithm};
constexpr RecordKind kGather{"mhlo.gather", schemas::kGather};
constexpr RecordKind kScatter{"mhlo.scatter", schemas::kScatter};
constexpr RecordKind kChannel{"mhlo.channel_handle", schemas::kChannel};
constexpr const RecordKind* kSharedKinds[] = {&kPrecision, &kDirection,    &kComparisonType, &kFftType,
                                              &kTranspose, &kAccuracyMode, &kAccuracy,       &kDot,
                                              &kAlgorithm, &kGather,       &kScatter,        &kChannel};

/// `[1, 2]`, for `dense<[1, 2]> : tensor<2xi64>`.
Attribute readDenseList(Parser& parser) {
  const auto list = kBareI64List.read(parser).dyn_cast_or_null<DenseArrayAttr>();
  if (!list) return {};
  const std::array shape{static_cast<int64_t>(list.size())};
  return DenseElementsAttr::get(parser.context(), RankedTensorType::get(parser.context(), shape, list.elementType()),
                                list.bytes());
}

constexpr Constraint kDenseList{.parts = partsOf<stablehlo::kI64Elements>, .read = readDenseList};

/// What StableHLO has, and what MHLO has in its place.
constexpr std::pair<const Constraint*, const Constraint*> kCounterparts[] = {
    {stablehlo::kList, &kDenseList},
    {&stablehlo::kPrecisionList, &arrayOf<recordOf<kPrecision>>},
    {&recordOf<theirs::kDirection>, &recordOf<kDirection>},
    {&recordOf<theirs::kComparisonType>, &recordOf<kComparisonType>},
    {&recordOf<theirs::kFftType>, &recordOf<kFftType>},
    {&recordOf<theirs::kTranspose>, &recordOf<kTranspose>},
    {&recordOf<theirs::kAccuracy>, &recordOf<kAccuracy>},
    {&recordOf<theirs::kDot>, &recordOf<kDot>},
    {&recordOf<theirs::kAlgorithm>, &recordOf<kAlgorithm>},
    {&recordOf<theirs::kGather>, &recordOf<kGather>},
    {&recordOf<theirs::kScatter>, &recordOf<kScatter>},
    {&recordOf<theirs::kChannel>, &recordOf<kChannel>},
};

/// MHLO lacks these, or has them with other attributes.
constexpr std::string_view kUnshared[] = {"convolution", "dynamic_conv",      "custom_call",
                                          "rng",         "rng_bit_generator", "unary_einsum"};
/// It has no custom form for these.
constexpr std::string_view kOnlyGeneric[] = {"broadcast",
                                             "broadcast_in_dim",
                                             "cholesky",
                                             "concatenate",
                                             "dot",
                                             "dot_general",
                                             "dynamic_broadcast_in_dim",
                                             "dynamic_iota",
                                             "dynamic_slice",
                                             "einsum",
                                             "fft",
                                             "get_dimension_size",
                                             "iota",
                                             "pad",
                                             "reverse",
                                             "set_dimension_size",
                                             "slice",
                                             "transpose"};

}  // namespace

std::span<const RecordKind* const> sharedKinds() { return kSharedKinds; }

void defineSharedOps(stablehlo::Ops& ops) {
  stablehlo::Ops originals;
  stablehlo::defineStablehloOps(originals);
  for (OpDefinition op : originals.all()) {
    const std::string_view name = op.name.substr(op.name.find('.') + 1);
    if (std::ranges::count(kUnshared, name) > 0) continue;
    if (std::ranges::count(kOnlyGeneric, name) > 0) op.syntax = {};
    op.name = ops.keep(concat("mhlo.", name));
    for (AttributeDefinition& attribute : op.attributes) {
      for (const auto& [original, own] : kCounterparts) {
        if (attribute.constraint == original) attribute.constraint = own;
      }
      if (attribute.constraint == &recordOf<kAccuracy>)
        attribute.defaultValue = "#mhlo.result_accuracy<mode = #mhlo.result_accuracy_mode<DEFAULT>>";
    }
    if (name == "constant") op.nameResults = nullptr;
    // It also ends the regions of ops that StableHLO lacks.
    if (name == "return") op.operands[0].constraint = nullptr;
    ops.add(std::move(op));
  }
}

}  // namespace irpad::mhlo
