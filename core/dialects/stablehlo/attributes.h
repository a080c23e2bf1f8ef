#pragma once

// The types and attributes of StableHLO. CHLO and MHLO have kinds of their own for the same schemas.

#include "formats/mlir/record_attr.h"

namespace irpad::stablehlo {

inline constexpr Category kTokenCategory{"TokenType"};

/// `!stablehlo.token`, which orders side effects. `Name` is that of the kind.
template <const std::string_view& Name>
class TokenType : public Uniqued<TokenType<Name>, Type> {
 public:
  static constexpr std::string_view kName = Name;
  static constexpr std::array kCategories{&kTokenCategory};
  using Uniqued<TokenType, Type>::Uniqued;

  static Type read(Parser& parser, std::string_view) { return TokenType::get(parser.context()); }
  static void write(Printer& printer) { printer << "token"; }
};

namespace schemas {

extern const RecordSchema kPrecision, kDirection, kComparisonType, kFftType, kTranspose, kDistribution, kRngAlgorithm,
    kAccuracyMode, kDot, kRaggedDot, kGather, kScatter, kConvolution, kChannel, kAlias, kAlgorithm, kAccuracy, kBounds;

}  // namespace schemas

namespace kinds {

inline constexpr RecordKind kPrecision{"stablehlo.precision", schemas::kPrecision};
inline constexpr RecordKind kDirection{"stablehlo.comparison_direction", schemas::kDirection};
inline constexpr RecordKind kComparisonType{"stablehlo.comparison_type", schemas::kComparisonType};
inline constexpr RecordKind kFftType{"stablehlo.fft_type", schemas::kFftType};
inline constexpr RecordKind kTranspose{"stablehlo.transpose", schemas::kTranspose};
inline constexpr RecordKind kDistribution{"stablehlo.rng_distribution", schemas::kDistribution};
inline constexpr RecordKind kRngAlgorithm{"stablehlo.rng_algorithm", schemas::kRngAlgorithm};
inline constexpr RecordKind kAccuracyMode{"stablehlo.result_accuracy_mode", schemas::kAccuracyMode};
inline constexpr RecordKind kDot{"stablehlo.dot", schemas::kDot};
inline constexpr RecordKind kGather{"stablehlo.gather", schemas::kGather};
inline constexpr RecordKind kScatter{"stablehlo.scatter", schemas::kScatter};
inline constexpr RecordKind kConvolution{"stablehlo.conv", schemas::kConvolution};
inline constexpr RecordKind kChannel{"stablehlo.channel_handle", schemas::kChannel};
inline constexpr RecordKind kAlias{"stablehlo.output_operand_alias", schemas::kAlias};
inline constexpr RecordKind kAlgorithm{"stablehlo.dot_algorithm", schemas::kAlgorithm};
inline constexpr RecordKind kAccuracy{"stablehlo.result_accuracy", schemas::kAccuracy};
inline constexpr RecordKind kBounds{"stablehlo.bounds", schemas::kBounds};

}  // namespace kinds

// The places of the fields that are asked for one by one.
enum DotField : uint8_t { LhsBatch, RhsBatch, LhsSummed, RhsSummed, LhsRagged, RhsGroup };
enum ConvolutionField : uint8_t { KernelOutputs = 4, OutputFeatures = 7 };
enum ChannelField : uint8_t { ChannelHandle, ChannelType };
enum AliasField : uint8_t { AliasOutputPath, AliasOperand, AliasOperandPath };

/// What follows `#stablehlo.type_extensions`, which is a longer way to write bounds.
Attribute readTypeExtensions(Parser& parser, Type);

/// In `#stablehlo.bounds<…>`, for `?`.
inline constexpr int64_t kNoBound = INT64_MIN;
/// The most elements that each dimension of a tensor may have. Empty if it has no such encoding.
std::vector<int64_t> boundsOf(Type type);
bool verifyBounds(EmitError emitError, RecordAttr bounds, Shape shape);

}  // namespace irpad::stablehlo
