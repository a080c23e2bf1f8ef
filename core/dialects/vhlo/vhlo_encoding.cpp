#include "dialects/vhlo/vhlo_encoding.h"

#include "dialects/builtin/bytecode/builtin_encoding.h"
#include "dialects/quant/bytecode/quant_encoding.h"
#include "dialects/stablehlo/bytecode/stablehlo_encoding.h"
#include "dialects/vhlo/conversion.h"
#include "dialects/vhlo/op_versions.h"

namespace irpad::bytecode {
namespace {

Handle readBuffer(EntryReader& reader) {
  const List<int64_t> shape = reader.shape();
  return reader.make<MemRefType>(shape, reader.read<Type>(), Attribute(), Attribute());
}

constexpr KindEncoding kVhloAttributes[] = {
    {1, readArray},
    {2, "%(false,true)"},
    {3, spelled::kDirection},
    {4, spelled::kComparisonType},
    // The version of a custom call's interface.
    {5, "%u : i32"},
    {6, readDictionary},
    {7, spelled::kFftType},
    {8, readFloat},
    {9, readInteger},
    {10, spelled::kAlias},
    {11, spelled::kPrecision},
    {12, spelled::kRngAlgorithm},
    {13, spelled::kDistribution},
    {14, readString},
    {15, readDenseElements},
    {16, spelled::kTranspose},
    {17, inOrder<TypeAttr, Type>},
    {18, spelled::kBounds},
    {19, spelled::kAccuracyMode},
    {20, spelled::kAccuracy},
};

constexpr KindEncoding kVhloTypes[] = {
    {0, "i1"},
    {1, inOrder<ComplexType, Type>},
    {2, "bf16"},
    {3, "f16"},
    {4, "f32"},
    {5, "f64"},
    {6, "f8E4M3FN"},
    {7, "f8E5M2"},
    {8, inOrder<FunctionType, List<Type>, List<Type>>},
    {9, "index"},
    {10, "i4"},
    {11, "i8"},
    {12, "i16"},
    {13, "i32"},
    {14, "i64"},
    {15, "ui4"},
    {16, "ui8"},
    {17, "ui16"},
    {18, "ui32"},
    {19, "ui64"},
    {20, readRankedTensor},
    {21, readEncodedTensor},
    {22, "!stablehlo.token"},
    {23, inOrder<TupleType, List<Type>>},
    {24, readUniformType},
    {25, inOrder<UnrankedTensorType, Type>},
    {26, "!shape.witness"},
    {27, "f8E4M3FNUZ"},
    {28, "f8E5M2FNUZ"},
    {29, "f8E4M3B11FNUZ"},
    {30, readPerAxisType},
    {31, "i2"},
    {32, "ui2"},
    {33, "none"},
    {34, "tf32"},
    {35, "f8E4M3"},
    {36, "f8E3M4"},
    {37, "f4E2M1FN"},
    {38, "f6E2M3FN"},
    {39, "f6E3M2FN"},
    {40, "f8E8M0FNU"},
    {41, readBuffer},
};

}  // namespace

constexpr DialectEncoding kVhloEncoding{
    .name = "vhlo",
    .attributes = kVhloAttributes,
    .types = kVhloTypes,
    .spelledAs = "stablehlo",
    .format = "stablehlo-portable",
    .producer = "StableHLO_v",
    .propertiesOf = [](std::string_view op) { return vhlo::findVersion(op).value_or(vhlo::OpVersion()).attributes; },
    .convert = vhlo::convertToStablehlo,
    .finish = vhlo::removeCasts,
};

}  // namespace irpad::bytecode
