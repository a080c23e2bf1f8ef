#include "dialects/quant/bytecode/quant_encoding.h"

#include "dialects/quant/quant_types.h"
#include "formats/bytecode/entry_reader.h"

namespace irpad::bytecode {
namespace {

/// The fields that come first. The range follows later.
quant::Encoding readStorage(EntryReader& reader, bool hasExpressedType = true) {
  return {reader.read<unsigned>(), reader.read<IntegerType>(), hasExpressedType ? reader.read<FloatType>() : Type()};
}

void readStoredRange(EntryReader& reader, quant::Encoding& encoding) {
  encoding.storageMin = reader.signedNumber();
  encoding.storageMax = reader.signedNumber();
}

template <typename Kind, typename... Params>
Handle makeStored(EntryReader& reader, const quant::Encoding& encoding, const Params&... params) {
  return reader.make<Kind>(encoding.flags, encoding.storageType, encoding.expressedType, encoding.storageMin,
                           encoding.storageMax, params...);
}

template <bool HasExpressedType>
Handle readAnyType(EntryReader& reader) {
  quant::Encoding encoding = readStorage(reader, HasExpressedType);
  readStoredRange(reader, encoding);
  return makeStored<quant::AnyQuantizedType>(reader, encoding);
}

Handle readSubChannelType(EntryReader& reader) {
  quant::Encoding encoding = readStorage(reader);
  readStoredRange(reader, encoding);
  const auto axes = reader.read<List<int64_t>>();
  const auto blockSizes = reader.read<List<int64_t>>();
  const auto scales = reader.read<DenseElementsAttr>();
  const auto zeroPoints = reader.read<DenseElementsAttr>();
  if (reader.hasFailed() || axes.size() != blockSizes.size() || !scales.type().elementType().isa<FloatType>() ||
      !zeroPoints.type().elementType().isa<IntegerType>()) {
    return {};
  }
  // One value may stand for any number of them.
  const int64_t count = std::min<int64_t>(scales.type().elementCount().value_or(0), INT32_MAX);
  if (zeroPoints.type().elementCount() != count || !reader.decoding().spend(16 * count)) return {};
  List<double> scaleValues;
  List<int64_t> zeroValues;
  for (int64_t i = 0; i < count; ++i) {
    scaleValues.push_back(scales.floatAt(i).toDouble());
    zeroValues.push_back(zeroPoints.integerAt(i).toInt64().value_or(0));
  }
  return makeStored<quant::UniformQuantizedSubChannelType>(reader, encoding, scaleValues, zeroValues, axes, blockSizes,
                                                           scales.type().shape());
}

constexpr KindEncoding kQuantTypes[] = {
    {1, readAnyType<false>},
    {2, readAnyType<true>},
    {3, inOrder<quant::CalibratedQuantizedType, FloatType, double, double>},
    {4, readUniformType},
    {5, readPerAxisType},
    {6, readSubChannelType},
};

}  // namespace

Handle readUniformType(EntryReader& reader) {
  quant::Encoding encoding = readStorage(reader);
  const auto scale = reader.read<double>();
  const int64_t zeroPoint = reader.signedNumber();
  readStoredRange(reader, encoding);
  return makeStored<quant::UniformQuantizedType>(reader, encoding, scale, zeroPoint);
}

Handle readPerAxisType(EntryReader& reader) {
  quant::Encoding encoding = readStorage(reader);
  const int64_t axis = reader.read<unsigned>();
  readStoredRange(reader, encoding);
  const auto scales = reader.read<List<double>>();
  const auto zeroPoints = reader.read<List<int64_t>>();
  return makeStored<quant::UniformQuantizedPerAxisType>(reader, encoding, scales, zeroPoints, axis);
}

constexpr DialectEncoding kQuantEncoding{.name = "quant", .types = kQuantTypes};

}  // namespace irpad::bytecode
