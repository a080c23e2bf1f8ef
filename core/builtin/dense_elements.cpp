#include "builtin/elements.h"
#include "ir/printer.h"

namespace irpad {
namespace {

/// With more elements than this, a constant that is no splat is written in hexadecimal.
constexpr int64_t kMostListedElements = 100;

/// Zeroes the bits that pad each number to whole bytes, so that equal values have equal bytes.
std::string_view withoutStrayBits(Arena& scratch, const ElementLayout& layout, std::string_view bytes) {
  if (layout.width % 8 == 0) return bytes;
  const std::span<char> clean = scratch.copy(std::span(bytes));
  const auto mask = static_cast<char>((1U << layout.width % 8) - 1);
  for (size_t i = layout.numberBytes() - 1; i < clean.size(); i += layout.numberBytes()) clean[i] &= mask;
  return {clean.data(), clean.size()};
}

bool holdsEveryElement(ShapedType type, size_t stride, size_t size) {
  if (stride == 0) return size == 0;
  return size % stride == 0 && type.elementCount() == static_cast<int64_t>(size / stride);
}

std::string packBits(std::string_view booleans) {
  std::string packed((booleans.size() + 7) / 8, '\0');
  for (size_t i = 0; i < booleans.size(); ++i) packed[i / 8] = static_cast<char>(packed[i / 8] | booleans[i] << i % 8);
  return packed;
}

/// Writes `count` elements in brackets that nest as `shape` does.
void writeNested(Printer& printer, Shape shape, int64_t count, FunctionRef<void(int64_t)> writeElement) {
  std::vector<int64_t> index(shape.size());
  size_t closed = shape.size();
  for (int64_t position = 0; position < count && !printer.isFull(); ++position) {
    if (position > 0) printer << ", ";
    printer.out().append(closed, '[');
    writeElement(position);
    closed = 0;
    for (size_t axis = shape.size(); axis-- > 0 && ++index[axis] == shape[axis]; ++closed) index[axis] = 0;
    printer.out().append(closed, ']');
  }
}

void writeNumber(Printer& printer, const ElementLayout& layout, std::string_view bytes) {
  if (layout.format) {
    printer << Float::fromBytes(*layout.format, bytes);
  } else if (layout.width == 1) {
    printer << (bytes[0] != 0);
  } else {
    printer << WideInt::fromBytes(bytes, layout.width, readsAsSigned(layout.numberType));
  }
}

std::string_view numberAt(DenseElementsAttr dense, const ElementLayout& layout, int64_t position) {
  if (dense.bytes().size() == layout.elementBytes()) position %= layout.numbersPerElement();
  return dense.bytes().substr(static_cast<size_t>(position) * layout.numberBytes(), layout.numberBytes());
}

}  // namespace

bool DenseElementsAttr::isSplat() const {
  return !bytes().empty() && bytes().size() == ElementLayout(type().elementType()).elementBytes();
}

WideInt DenseElementsAttr::integerAt(int64_t position) const {
  const ElementLayout layout(type().elementType());
  return WideInt::fromBytes(numberAt(*this, layout, position), layout.width, readsAsSigned(layout.numberType));
}

Float DenseElementsAttr::floatAt(int64_t position) const {
  const ElementLayout layout(type().elementType());
  return Float::fromBytes(*layout.format, numberAt(*this, layout, position));
}

void DenseElementsAttr::canonicalize(Arena& scratch, ShapedType& type, std::string_view& bytes) {
  if (!type) return;
  const ElementLayout layout(type.elementType());
  const size_t stride = layout.elementBytes();
  bytes = withoutStrayBits(scratch, layout, bytes);
  if (bytes.size() <= stride || !holdsEveryElement(type, stride, bytes.size())) return;
  // All elements are equal exactly when moving the data by one element changes nothing.
  if (bytes.starts_with(bytes.substr(stride))) bytes = bytes.substr(0, stride);
}

bool DenseElementsAttr::verify(EmitError emitError, ShapedType type, std::string_view bytes) {
  if (!verifyConstantType(emitError, type)) return false;
  const ElementLayout layout(type.elementType());
  if (!layout.isNumeric()) {
    return emitError("literal-type-mismatch"_code, 0)
           << "found numbers, but elements of " << type.elementType() << " are written as strings";
  }
  const size_t stride = layout.elementBytes();
  if (bytes.size() == stride || holdsEveryElement(type, stride, bytes.size())) return true;
  const Report report = emitError("dense-data-size"_code, 1);
  report << "found " << counted(std::ssize(bytes), "byte") << " of data, but " << type << " takes ";
  int64_t total = 0;
  if (const auto count = type.elementCount(); count && count != 1 && !__builtin_mul_overflow(*count, stride, &total)) {
    report << total << ", or ";
  }
  return report << stride << " for one value throughout";
}

void DenseElementsAttr::write(Printer& printer) const {
  printer << "dense<";
  writeLiteral(printer, /*allowHex=*/true);
  printer << '>';
}

void DenseElementsAttr::writeLiteral(Printer& printer, bool allowHex) const {
  const ElementLayout layout(type().elementType());
  const auto writeElement = [&](int64_t position) {
    if (!layout.isComplex) return writeNumber(printer, layout, numberAt(*this, layout, position));
    writeNumber(printer << '(', layout, numberAt(*this, layout, 2 * position));
    writeNumber(printer << ',', layout, numberAt(*this, layout, 2 * position + 1));
    printer << ')';
  };
  if (isSplat()) return writeElement(0);
  const int64_t count = type().elementCount().value_or(INT64_MAX);
  if (!allowHex || count <= kMostListedElements) return writeNested(printer, type().shape(), count, writeElement);
  if (layout.isPackedInHex()) return printer.printHexString(packBits(bytes()));
  printer.printHexString(bytes());
}

void DenseStringElementsAttr::canonicalize(Arena& /*scratch*/, ShapedType& type,
                                           std::span<const std::string_view>& strings) {
  if (!type || strings.empty() || type.elementCount() != std::ssize(strings)) return;
  if (std::equal(strings.begin() + 1, strings.end(), strings.begin())) strings = strings.first(1);
}

bool DenseStringElementsAttr::verify(EmitError emitError, ShapedType type, std::span<const std::string_view> strings) {
  if (!verifyConstantType(emitError, type)) return false;
  if (ElementLayout(type.elementType()).isNumeric()) {
    return emitError("literal-type-mismatch"_code, 0)
           << "found strings, but elements of " << type.elementType() << " are numbers";
  }
  if (strings.size() == 1 || type.elementCount() == std::ssize(strings)) return true;
  return emitError("dense-shape-mismatch"_code, 1)
         << "found " << counted(std::ssize(strings), "string") << ", expected one, or one for each element of " << type;
}

void DenseStringElementsAttr::write(Printer& printer) const {
  printer << "dense<";
  writeLiteral(printer);
  printer << '>';
}

void DenseStringElementsAttr::writeLiteral(Printer& printer) const {
  writeNested(printer, isSplat() ? Shape() : type().shape(), std::ssize(strings()),
              [&](int64_t position) { printer.printString(strings()[position]); });
}

}  // namespace irpad
