#include "dialects/stablehlo/bytecode/stablehlo_encoding.h"

namespace irpad::bytecode {
namespace {

constexpr KindEncoding kStablehloAttributes[] = {
    {1, spelled::kChannel},
    {2, spelled::kDirection},
    {3, spelled::kComparisonType},
    {4, spelled::kConvolution},
    {5, spelled::kDot},
    {6, spelled::kFftType},
    {7, spelled::kGather},
    {8, spelled::kPrecision},
    {9, spelled::kRngAlgorithm},
    {10, spelled::kDistribution},
    {11, spelled::kScatter},
    {12, spelled::kTranspose},
    {13, spelled::kBounds},
    {14, spelled::kAlias},
    {15,
     "#%d.dot_algorithm<lhs_precision_type = %t, rhs_precision_type = %t, accumulation_type = %t, "
     "lhs_component_count = %i, rhs_component_count = %i, num_primitive_operations = %i, "
     "allow_imprecise_accumulation = %b>"},
    {16, spelled::kAccuracyMode},
    {17, spelled::kAccuracy},
};
constexpr KindEncoding kStablehloTypes[] = {{0, "!%d.token"}};
constexpr KindEncoding kChloAttributes[] = {{0, spelled::kDirection}, {1, spelled::kComparisonType}};

}  // namespace

constexpr DialectEncoding kStablehloEncoding{"stablehlo", kStablehloAttributes, kStablehloTypes};
constexpr DialectEncoding kChloEncoding{"chlo", kChloAttributes};

}  // namespace irpad::bytecode
