#include "dialects/stablehlo/attributes.h"

#include <algorithm>

#include "builtin/numbers.h"
#include "dialects/stablehlo/convolution_syntax.h"
#include "ir/dense_array.h"

namespace irpad::stablehlo {
namespace {

using Field = RecordField;

constexpr Field list(std::string_view name) { return {name, Field::Integers, true}; }
constexpr Field number(std::string_view name) { return {name, Field::Integer, true}; }

constexpr RecordSchema oneOf(std::string_view what, std::span<const std::string_view> keywords) {
  return {.what = what, .keywords = keywords, .hasBrackets = false};
}

constexpr std::string_view kPrecisions[] = {"DEFAULT", "HIGH", "HIGHEST"};
constexpr std::string_view kDirections[] = {"EQ", "NE", "GE", "GT", "LE", "LT"};
constexpr std::string_view kComparisonTypes[] = {"NOTYPE", "FLOAT", "TOTALORDER", "SIGNED", "UNSIGNED"};
constexpr std::string_view kFftTypes[] = {"FFT", "IFFT", "RFFT", "IRFFT"};
constexpr std::string_view kTransposes[] = {"TRANSPOSE_INVALID", "NO_TRANSPOSE", "TRANSPOSE", "ADJOINT"};
constexpr std::string_view kDistributions[] = {"UNIFORM", "NORMAL"};
constexpr std::string_view kRngAlgorithms[] = {"DEFAULT", "THREE_FRY", "PHILOX"};
constexpr std::string_view kAccuracyModes[] = {"DEFAULT", "HIGHEST", "TOLERANCE"};

/// A plain dot has the first four.
constexpr Field kDotFields[] = {list("lhs_batching_dimensions"),    list("rhs_batching_dimensions"),
                                list("lhs_contracting_dimensions"), list("rhs_contracting_dimensions"),
                                list("lhs_ragged_dimensions"),      list("rhs_group_dimensions")};
// These two are in the order of `families::Indexing`.
constexpr Field kGatherFields[] = {list("offset_dims"),           list("collapsed_slice_dims"),
                                   list("operand_batching_dims"), list("start_indices_batching_dims"),
                                   list("start_index_map"),       number("index_vector_dim")};
constexpr Field kScatterFields[] = {list("update_window_dims"),           list("inserted_window_dims"),
                                    list("input_batching_dims"),          list("scatter_indices_batching_dims"),
                                    list("scatter_dims_to_operand_dims"), number("index_vector_dim")};
constexpr Field kConvolutionFields[] = {
    number("input_batch_dimension"),           number("input_feature_dimension"),
    list("input_spatial_dimensions"),          number("kernel_input_feature_dimension"),
    number("kernel_output_feature_dimension"), list("kernel_spatial_dimensions"),
    number("output_batch_dimension"),          number("output_feature_dimension"),
    list("output_spatial_dimensions")};
constexpr Field kChannelFields[] = {{"handle", Field::Integer}, {"type", Field::Integer}};
constexpr Field kAliasFields[] = {
    {"output_tuple_indices"}, {"operand_index", Field::Integer}, {"operand_tuple_indices"}};
constexpr Field kAlgorithmFields[] = {
    {"lhs_precision_type", Field::Type},          {"rhs_precision_type", Field::Type},
    {"accumulation_type", Field::Type},           {"lhs_component_count", Field::Integer},
    {"rhs_component_count", Field::Integer},      {"num_primitive_operations", Field::Integer},
    {"allow_imprecise_accumulation", Field::Bool}};
constexpr Field kAccuracyFields[] = {{"atol", Field::Float, true},
                                     {"rtol", Field::Float, true},
                                     number("ulps"),
                                     {"mode", Field::Record, false, &schemas::kAccuracyMode}};
constexpr Field kBoundsFields[] = {{"bounds"}};

/// Only the algorithms that some hardware has are accepted.
bool verifyAlgorithm(EmitError emitError, std::span<const Attribute> values) {
  const auto count = [&](size_t field) { return values[field].cast<IntegerAttr>().toInt64(); };
  for (const unsigned field : {3, 4, 5}) {
    if (count(field) < 1)
      return emitError("record-field"_code, field) << inQuotes(kAlgorithmFields[field].name) << " must be at least 1";
  }
  const auto spelling = [&](size_t field) { return values[field].abbreviated(20); };
  const auto isEightBit = [&](size_t field) {
    return spelling(field).starts_with("f8") && spelling(field) != "f8E8M0FNU";
  };
  static constexpr std::string_view kKnown[] = {"f16 f16 1",  "f16 f32 1",  "bf16 bf16 1", "bf16 f32 1",
                                                "bf16 f32 3", "bf16 f32 6", "bf16 f32 9",  "tf32 f32 1",
                                                "tf32 f32 3", "f32 f32 1",  "f64 f64 1"};
  const std::string sum = concat(spelling(2), ' ', count(5));
  const bool isKnown = isEightBit(0) && isEightBit(1)
                           ? sum == "f32 1"
                           : values[0] == values[1] && !values[6].cast<BoolAttr>().value() &&
                                 std::ranges::count(kKnown, concat(spelling(0), ' ', sum)) > 0;
  if (isKnown && count(3) == 1 && count(4) == 1) return true;
  return emitError("dot-algorithm"_code) << "no hardware is known to multiply " << values[0] << " by " << values[1]
                                         << " into " << values[2] << " in this way";
}

bool verifyAccuracy(EmitError emitError, std::span<const Attribute> values) {
  const std::string_view mode = values[3].cast<RecordAttr>().keyword();
  for (unsigned field = 0; field < 3; ++field) {
    if (!values[field]) continue;
    const double tolerance = field < 2 ? values[field].cast<FloatAttr>().value().toDouble()
                                       : static_cast<double>(values[field].cast<IntegerAttr>().toInt64());
    if (tolerance == 0 || (tolerance > 0 && mode == "TOLERANCE")) continue;
    const Report report = emitError("record-field"_code, field) << inQuotes(kAccuracyFields[field].name);
    return tolerance > 0 ? report << " must be 0 in the mode " << mode : report << " cannot be negative";
  }
  return true;
}

/// (integer | `?`),*
bool readBounds(Parser& parser, std::span<Attribute> values) {
  std::vector<int64_t> bounds;
  const auto readOne = [&] {
    const std::optional<int64_t> bound = parser.consume(TokenKind::Question) ? kNoBound : parser.parseInteger();
    bounds.push_back(bound.value_or(0));
    return bound.has_value();
  };
  const bool isEmpty = parser.at(TokenKind::Greater) || parser.at(TokenKind::RBracket);
  if (!isEmpty && !parser.parseList(Delimiter::None, readOne)) return false;
  values[0] = DenseArrayAttr::ofIntegers(parser.context(), 64, bounds);
  return true;
}

void writeBounds(Printer& printer, RecordAttr bounds) {
  printer.printList(bounds.integers(0), [&](int64_t bound) { bound == kNoBound ? printer << '?' : printer << bound; });
}

}  // namespace

namespace schemas {

constexpr RecordSchema kPrecision = oneOf("a precision", kPrecisions);
constexpr RecordSchema kDirection = oneOf("a direction of comparison", kDirections);
constexpr RecordSchema kComparisonType = oneOf("a type of comparison", kComparisonTypes);
constexpr RecordSchema kFftType = oneOf("a kind of Fourier transform", kFftTypes);
constexpr RecordSchema kTranspose = oneOf("a way to transpose", kTransposes);
constexpr RecordSchema kDistribution = oneOf("a distribution", kDistributions);
constexpr RecordSchema kRngAlgorithm = oneOf("a generator of random bits", kRngAlgorithms);
constexpr RecordSchema kAccuracyMode{.what = "a mode of accuracy", .keywords = kAccuracyModes};

constexpr RecordSchema kDot{"a dot's dimension numbers", std::span(kDotFields).first(4)};
constexpr RecordSchema kRaggedDot{"a ragged dot's dimension numbers", kDotFields};
constexpr RecordSchema kGather{"a gather's dimension numbers", kGatherFields};
constexpr RecordSchema kScatter{"a scatter's dimension numbers", kScatterFields};
constexpr RecordSchema kConvolution{.what = "a convolution's dimension numbers",
                                    .fields = kConvolutionFields,
                                    .read = readLayouts,
                                    .write = writeLayouts};
constexpr RecordSchema kChannel{"a channel handle", kChannelFields};
constexpr RecordSchema kAlias{"an alias of an output", kAliasFields, true};
constexpr RecordSchema kAlgorithm{
    .what = "a dot's algorithm", .fields = kAlgorithmFields, .isOrdered = true, .verify = verifyAlgorithm};
constexpr RecordSchema kAccuracy{
    .what = "an accuracy", .fields = kAccuracyFields, .isOrdered = true, .verify = verifyAccuracy};
constexpr RecordSchema kBounds{.what = "bounds", .fields = kBoundsFields, .read = readBounds, .write = writeBounds};

}  // namespace schemas

/// `<` `bounds` `=` `[` bounds `]` `>`
Attribute readTypeExtensions(Parser& parser, Type) {
  Attribute bounds;
  const bool isRead = parser.parseToken(TokenKind::Less) && parser.parseKeyword("bounds") &&
                      parser.parseToken(TokenKind::Equal) && parser.parseToken(TokenKind::LBracket) &&
                      readBounds(parser, {&bounds, 1}) && parser.parseToken(TokenKind::RBracket) &&
                      parser.parseToken(TokenKind::Greater);
  return isRead ? RecordAttr::get(parser.context(), kinds::kBounds, {&bounds, 1}) : Attribute();
}

std::vector<int64_t> boundsOf(Type type) {
  const auto tensor = type.dyn_cast<RankedTensorType>();
  const RecordAttr bounds = RecordAttr::of(tensor ? tensor.encoding() : Attribute(), schemas::kBounds);
  return bounds ? bounds.integers(0) : std::vector<int64_t>();
}

bool verifyBounds(EmitError emitError, RecordAttr attribute, Shape shape) {
  const std::vector<int64_t> bounds = attribute.integers(0);
  if (bounds.size() != shape.size()) {
    return emitError("tensor-bounds"_code) << "the tensor has " << counted(std::ssize(shape), "dimension") << ", but "
                                           << counted(std::ssize(bounds), "bound");
  }
  for (size_t i = 0; i < shape.size(); ++i) {
    if (shape[i] == kDynamic || bounds[i] == kNoBound) continue;
    return emitError("tensor-bounds"_code)
           << "dimension " << i << " has the size " << shape[i] << ", so its bound must be '?'";
  }
  return true;
}

}  // namespace irpad::stablehlo
