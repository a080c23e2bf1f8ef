#include "ir/dense_array.h"

#include "ir/printer.h"
#include "support/limits.h"
#include "support/wide_int.h"

namespace irpad {
namespace {

WideInt decodeInteger(IntegerType type, std::string_view bytes) {
  return WideInt::fromBytes(bytes, type.width(), !type.isUnsigned() && type.width() != 1);
}

}  // namespace

DenseArrayAttr DenseArrayAttr::ofIntegers(Context& context, unsigned width, std::span<const int64_t> values) {
  std::string bytes;
  for (const int64_t value : values) WideInt(value).appendBytes(bytes, width);
  return get(context, IntegerType::get(context, width), bytes);
}

std::string_view DenseArrayAttr::bytesAt(size_t index) const {
  const size_t stride = elementBytes(elementType());
  return bytes().substr(index * stride, stride);
}

int64_t DenseArrayAttr::integerAt(size_t index) const {
  const WideInt value = decodeInteger(elementType().cast<IntegerType>(), bytesAt(index));
  return static_cast<int64_t>(value.isNegative() ? -value.magnitude()[0] : value.magnitude()[0]);
}

std::vector<int64_t> DenseArrayAttr::integers() const {
  std::vector<int64_t> values(size());
  for (size_t i = 0; i < values.size(); ++i) values[i] = integerAt(i);
  return values;
}

bool DenseArrayAttr::verify(EmitError emitError, Type elementType, std::string_view bytes) {
  if (!elementType.isa<IntegerType, FloatType>()) {
    return emitError("array-element-type"_code, 0)
           << "expected an integer or float type for the elements of an array, found " << elementType;
  }
  const unsigned width = scalarWidth(elementType);
  if (width != 1 && width % 8 != 0) {
    return emitError("array-element-type"_code, 0)
           << elementType << " is " << width << " bits wide, but the elements of an array are whole bytes or 'i1'";
  }
  if (width > kMaxIntegerBits) {
    return emitError("limit-integer-size"_code, 0)
           << "the elements are " << width << " bits wide, and the limit is " << kMaxIntegerBits;
  }
  if (bytes.size() % elementBytes(elementType) != 0) {
    return emitError("dense-data-size"_code, 1) << "found " << counted(std::ssize(bytes), "byte")
                                                << ", which is no whole number of " << elementType << " elements";
  }
  if (width <= 1 && std::any_of(bytes.begin(), bytes.end(), [&](uint8_t byte) { return byte > width; })) {
    return emitError("integer-out-of-range"_code, 1) << "an element does not fit " << elementType;
  }
  return true;
}

void DenseArrayAttr::write(Printer& printer) const {
  printer << "array<" << elementType();
  const auto integerType = elementType().dyn_cast<IntegerType>();
  for (size_t i = 0, count = size(); i < count && !printer.isFull(); ++i) {
    printer << (i == 0 ? ": " : ", ");
    if (!integerType) {
      printer << Float::fromBytes(elementType().cast<FloatType>().format(), bytesAt(i));
    } else if (integerType.width() == 1) {
      printer << (bytes()[i] != 0);
    } else {
      printer << decodeInteger(integerType, bytesAt(i));
    }
  }
  printer << '>';
}

}  // namespace irpad
