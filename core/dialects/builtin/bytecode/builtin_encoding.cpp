#include "dialects/builtin/bytecode/builtin_encoding.h"

#include "builtin/attributes.h"
#include "builtin/locations.h"
#include "formats/mlir/literal_parsers.h"
#include "ir/dense_array.h"

namespace irpad::bytecode {
namespace {

/// The little-endian bytes of a number of that width, perhaps without the zeros at its high end.
std::string readBits(EntryReader& reader, unsigned width) {
  if (width <= 8) return std::string(reader.bytes(1));
  std::string bytes;
  for (size_t words = width <= 64 ? 1 : reader.count(); words > 0; --words) {
    WideInt(reader.signedNumber()).appendBytes(bytes, 64);
  }
  return bytes;
}

std::string_view readName(EntryReader& reader) { return stringValue(reader.read<StringAttr>()); }

Handle readFlatSymbol(EntryReader& reader) {
  return reader.make<SymbolRefAttr>(readName(reader), List<std::string_view>());
}

Handle readNestedSymbol(EntryReader& reader) {
  const std::string_view root = readName(reader);
  List<std::string_view> nested;
  for (const SymbolRefAttr part : reader.read<List<SymbolRefAttr>>()) nested.push_back(part ? part.root() : "");
  return reader.make<SymbolRefAttr>(root, nested);
}

Handle readDistinct(EntryReader& reader) {
  const auto referenced = reader.read<Attribute>();
  return referenced ? DistinctAttr::create(referenced) : Handle();
}

// Locations

Handle readPlace(EntryReader& reader) {
  const std::string_view file = readName(reader);
  const auto line = reader.read<unsigned>();
  const auto column = reader.read<unsigned>();
  return reader.make<FileLoc>(file, line, column, line, column);
}

/// Up to four numbers. The end's line is left out first, then its column, and then the start's column.
Handle readRange(EntryReader& reader) {
  const std::string_view file = readName(reader);
  List<unsigned> numbers = reader.read<List<unsigned>>();
  if (numbers.size() < 2) numbers.resize(2);
  if (numbers.size() > 4) return {};
  return reader.make<FileLoc>(file, numbers[0], numbers[1], numbers[numbers.size() == 4 ? 2 : 0], numbers.back());
}

Handle readNameLocation(EntryReader& reader) {
  const std::string_view name = readName(reader);
  return reader.make<NameLoc>(name, reader.read<LocationAttr>());
}

Handle readPlainFusion(EntryReader& reader) {
  return reader.make<FusedLoc>(reader.read<List<LocationAttr>>(), Attribute());
}

// Constants

Handle readResourceElements(EntryReader& reader) {
  const auto type = reader.read<ShapedType>();
  const ResourceBlob* blob = reader.decoding().resource(reader.number());
  return blob ? reader.make<DenseResourceElementsAttr>(type, blob) : Handle();
}

Handle readDenseArray(EntryReader& reader) {
  const auto elementType = reader.read<Type>();
  const uint64_t size = reader.number();
  const auto array = reader.make<DenseArrayAttr>(elementType, reader.blob());
  return array && array.size() == size ? array : DenseArrayAttr();
}

Handle readStringElements(EntryReader& reader) {
  const auto type = reader.read<ShapedType>();
  const bool isSplat = reader.number() != 0;
  if (!type) return {};
  List<std::string_view> strings(reader.below(isSplat ? 1 : type.elementCount().value_or(0), reader.rest().size() + 1));
  uint64_t bytes = 0;
  for (std::string_view& string : strings) bytes += (string = reader.read<std::string_view>()).size();
  if (!reader.decoding().admitsConstant(bytes)) return reader.decoding().elided(type);
  return reader.make<DenseStringElementsAttr>(type, strings);
}

Handle readSparseElements(EntryReader& reader) {
  const auto type = reader.read<ShapedType>();
  const auto indices = reader.read<ElementsAttr>();
  const auto values = reader.read<ElementsAttr>();
  if (reader.hasFailed()) return {};
  if (indices.isa<DenseResourceElementsAttr>() || values.isa<DenseResourceElementsAttr>()) {
    return reader.decoding().elided(type);
  }
  if (!indices.isa<DenseElementsAttr>() || !values.isa<DenseElementsAttr, DenseStringElementsAttr>()) return {};
  return reader.make<SparseElementsAttr>(type, indices.cast<DenseElementsAttr>(), values);
}

// Types

Handle readIntegerType(EntryReader& reader) {
  const auto both = reader.read<unsigned>();
  return reader.make<IntegerType>(both >> 2, static_cast<Signedness>(reader.below(both & 3, 3)));
}

Handle readTensorWith(EntryReader& reader, Attribute encoding) {
  const List<int64_t> shape = reader.shape();
  return reader.make<RankedTensorType>(shape, reader.read<Type>(), encoding);
}

template <bool HasSpace>
Handle readMemRef(EntryReader& reader) {
  const Attribute space = HasSpace ? reader.read<Attribute>() : Attribute();
  const List<int64_t> shape = reader.shape();
  const auto elementType = reader.read<Type>();
  return reader.make<MemRefType>(shape, elementType, reader.read<Attribute>(), space);
}

template <bool HasSpace>
Handle readUnrankedMemRef(EntryReader& reader) {
  const Attribute space = HasSpace ? reader.read<Attribute>() : Attribute();
  return reader.make<UnrankedMemRefType>(reader.read<Type>(), space);
}

template <bool IsScalable>
Handle readVector(EntryReader& reader) {
  const List<uint8_t> scalable = IsScalable ? reader.read<List<uint8_t>>() : List<uint8_t>();
  const List<int64_t> shape = reader.shape();
  if (IsScalable && scalable.size() != shape.size()) return {};
  return reader.make<VectorType>(shape, reader.read<Type>(), scalable);
}

constexpr KindEncoding kBuiltinAttributes[] = {
    {0, readArray},
    {1, readDictionary},
    {2, readString},
    {3, inOrder<StringAttr, std::string_view, Type>},
    {4, readFlatSymbol},
    {5, readNestedSymbol},
    {6, inOrder<TypeAttr, Type>},
    {7, "unit"},
    {8, readInteger},
    {9, readFloat},
    {10, inOrder<CallSiteLoc, LocationAttr, LocationAttr>},
    {11, readPlace},
    {12, readPlainFusion},
    {13, inOrder<FusedLoc, List<LocationAttr>, Attribute>},
    {14, readNameLocation},
    {15, "loc(unknown)"},
    {16, readResourceElements},
    {17, readDenseArray},
    {18, readDenseElements},
    {19, readStringElements},
    {20, readSparseElements},
    {21, readDistinct},
    {22, readRange},
};

constexpr KindEncoding kBuiltinTypes[] = {
    {0, readIntegerType},
    {1, "index"},
    {2, inOrder<FunctionType, List<Type>, List<Type>>},
    {3, "bf16"},
    {4, "f16"},
    {5, "f32"},
    {6, "f64"},
    {7, "f80"},
    {8, "f128"},
    {9, inOrder<ComplexType, Type>},
    {10, readMemRef<false>},
    {11, readMemRef<true>},
    {12, "none"},
    {13, readRankedTensor},
    {14, readEncodedTensor},
    {15, inOrder<TupleType, List<Type>>},
    {16, readUnrankedMemRef<false>},
    {17, readUnrankedMemRef<true>},
    {18, inOrder<UnrankedTensorType, Type>},
    {19, readVector<false>},
    {20, readVector<true>},
};

}  // namespace

Handle readArray(EntryReader& reader) { return inOrder<ArrayAttr, List<Attribute>>(reader); }

Handle readDictionary(EntryReader& reader) {
  List<NamedAttribute> entries(reader.count());
  for (NamedAttribute& entry : entries) entry = {reader.read<StringAttr>(), reader.read<Attribute>()};
  return reader.make<DictionaryAttr>(entries);
}

Handle readString(EntryReader& reader) { return reader.make<StringAttr>(reader.read<std::string_view>(), Type()); }

Handle readInteger(EntryReader& reader) {
  const auto type = reader.read<Type>();
  if (!type.isa<IntegerType, IndexType>()) return {};
  const unsigned width = scalarWidth(type);
  const std::string bits = readBits(reader, width);
  const bool isWhole = bits.size() >= (width + 7) / 8;
  return reader.make<IntegerAttr>(
      type, WideInt::fromBytes(bits, isWhole ? width : 8 * bits.size(), isWhole && readsAsSigned(type)));
}

Handle readFloat(EntryReader& reader) {
  const auto type = reader.read<FloatType>();
  if (!type) return {};
  std::string bits = readBits(reader, type.width());
  bits.resize((type.width() + 7) / 8);
  return reader.make<FloatAttr>(type, Float::fromBytes(type.format(), bits));
}

Handle readDenseElements(EntryReader& reader) {
  const auto type = reader.read<ShapedType>();
  const std::string_view bytes = reader.blob();
  if (reader.hasFailed()) return {};
  if (!reader.decoding().admitsConstant(bytes.size())) return reader.decoding().elided(type);
  // Booleans are eight to a byte, unless there is a byte for each.
  const bool mayBePacked = ElementLayout(type.elementType()).isPackedInHex();
  const std::optional<std::string> booleans = mayBePacked ? unpackBits(bytes, type.elementCount()) : std::nullopt;
  return reader.make<DenseElementsAttr>(type, booleans ? std::string_view(*booleans) : bytes);
}

Handle readRankedTensor(EntryReader& reader) { return readTensorWith(reader, {}); }

Handle readEncodedTensor(EntryReader& reader) { return readTensorWith(reader, reader.read<Attribute>()); }

constexpr DialectEncoding kBuiltinEncoding{"builtin", kBuiltinAttributes, kBuiltinTypes};

}  // namespace irpad::bytecode
