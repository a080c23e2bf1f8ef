// TensorFlow's importer fills a `tensor_proto` with `tftensor$` and a TensorProto message in protobuf's text format:
//
//     dtype: DT_QINT8 tensor_shape { dim { size: 2 } } tensor_content: "\001\377"
//
// The values are either raw bytes, as here, or a repeated field such as `int_val`, whose last value fills the rest.

#include <limits>
#include <vector>

#include "builtin/types.h"
#include "dialects/tf_type/attributes.h"
#include "dialects/tf_type/types.h"
#include "support/limits.h"

namespace irpad::tf_type {
namespace {

constexpr std::string_view kPrefix = "tftensor$";

struct Fields {
  std::string content;
  std::vector<std::string> values;
};

/// Takes from `text` what follows a backslash.
char takeEscape(std::string_view& text) {
  size_t digits = 0;
  unsigned octal = 0;
  for (; digits < std::min<size_t>(3, text.size()) && isDigit(text[digits]); ++digits)
    octal = octal * 8 + text[digits] - '0';
  const char letter = text.front();
  text.remove_prefix(std::max<size_t>(digits, 1));
  if (digits > 0) return static_cast<char>(octal);
  const size_t named = std::string_view("nrt").find(letter);
  return named == std::string_view::npos ? letter : "\n\r\t"[named];
}

/// Takes a string or a bare word from `text`, and the space before it. Nothing at the end, or if a string has none.
std::optional<std::string> takeToken(std::string_view& text) {
  text.remove_prefix(std::min(text.find_first_not_of(" \n"), text.size()));
  if (text.empty()) return std::nullopt;
  if (!text.starts_with('"')) {
    std::string word(text.substr(0, text.find_first_of(" \n")));
    text.remove_prefix(word.size());
    return word;
  }
  std::string bytes;
  for (text.remove_prefix(1); !text.empty();) {
    const char next = text.front();
    text.remove_prefix(1);
    if (next == '"') return bytes;
    bytes += next == '\\' && !text.empty() ? takeEscape(text) : next;
  }
  return std::nullopt;
}

std::optional<Fields> readFields(std::string_view text) {
  Fields fields;
  int depth = 0;
  while (const auto key = takeToken(text)) {
    depth += static_cast<int>(*key == "{") - static_cast<int>(*key == "}");
    if (!key->ends_with(':')) continue;
    auto value = takeToken(text);
    if (!value) return std::nullopt;
    if (depth != 0) continue;
    if (*key == "tensor_content:")
      fields.content = std::move(*value);
    else if (key->ends_with("_val:"))
      fields.values.push_back(std::move(*value));
  }
  return fields;
}

/// False unless `text` is a number. Floats of 16 bits are written as the integers of their bits.
bool appendNumber(std::string& bytes, std::string_view text, Type type) {
  const unsigned width = scalarWidth(type);
  if (text == "true" || text == "false") text = text == "true" ? "1" : "0";
  const bool isNegative = text.starts_with('-');
  const std::string_view digits = text.substr(isNegative ? 1 : 0);
  if (!type.isa<FloatType>() || width < 32) {
    if (digits.empty() || digits.size() > 20 || !std::all_of(digits.begin(), digits.end(), isDigit)) return false;
    const WideInt magnitude = WideInt::fromLiteral(digits);
    (isNegative ? -magnitude : magnitude).appendBytes(bytes, width);
    return true;
  }
  const FloatFormat& format = type.cast<FloatType>().format();
  const bool isFinite = !digits.empty() && isDigit(digits.front()) &&
                        digits.find_first_not_of("0123456789.e+-") == std::string_view::npos;
  if (width > 64 || (!isFinite && digits != "inf" && digits != "nan")) return false;
  using Limits = std::numeric_limits<double>;
  const double special = digits == "inf" ? Limits::infinity() : Limits::quiet_NaN();
  const Float value =
      isFinite ? Float::fromDecimal(format, text) : Float::fromDouble(format, isNegative ? -special : special);
  WideInt::fromUnsigned(static_cast<uint64_t>(value.bits())).appendBytes(bytes, width);
  return true;
}

/// How many elements to keep of `count`, when `given` are listed. Nothing if they do not fit.
std::optional<size_t> storedCount(size_t given, int64_t count, size_t elementBytes) {
  if (std::cmp_greater(given, count)) return std::nullopt;
  if (given <= 1) return std::min<int64_t>(count, 1);
  return std::cmp_greater(count, kMaxExpansionBytes / elementBytes) ? std::nullopt : std::optional<size_t>(count);
}

ElementsAttr decodeStrings(ShapedType type, int64_t count, const Fields& fields) {
  std::vector<std::string_view> strings(fields.values.begin(), fields.values.end());
  const std::string_view last = strings.empty() ? std::string_view() : strings.back();
  const auto stored = storedCount(strings.size(), count, sizeof(last) + last.size());
  if (!stored || !fields.content.empty()) return {};
  strings.resize(*stored, last);
  return DenseStringElementsAttr::getChecked(EmitError::silent(), type.context(), type, strings);
}

ElementsAttr decodeNumbers(ShapedType type, int64_t count, Fields& fields) {
  const auto complex = type.elementType().dyn_cast<ComplexType>();
  const Type number = complex ? complex.elementType() : type.elementType();
  const size_t elementBytes = size_t{(scalarWidth(number) + 7) / 8} * (complex ? 2 : 1);
  if (elementBytes == 0 || elementBytes > 16) return {};
  std::string& bytes = fields.content;
  if (bytes.empty()) {
    for (const std::string& value : fields.values) {
      if (!appendNumber(bytes, value, number)) return {};
    }
    const auto stored = storedCount(bytes.size() / elementBytes, count, elementBytes);
    if (!stored || bytes.size() % elementBytes != 0) return {};
    const std::string last =
        bytes.empty() ? std::string(elementBytes, '\0') : bytes.substr(bytes.size() - elementBytes);
    while (bytes.size() < *stored * elementBytes) bytes += last;
  }
  return DenseElementsAttr::getChecked(EmitError::silent(), type.context(), type, bytes);
}

}  // namespace

ElementsAttr TensorProtoAttr::decode() const {
  const auto count = type().elementCount();
  if (!count || !bytes().starts_with(kPrefix)) return {};
  auto fields = readFields(bytes().substr(kPrefix.size()));
  if (!fields) return {};
  const Type element = type().elementType();
  if (element.isa<StringType>()) return decodeStrings(type(), *count, *fields);
  const auto quantized = element.dyn_cast<QuantizedType>();
  return decodeNumbers(quantized ? type().withElementType(quantized.storageType()) : type(), *count, *fields);
}

}  // namespace irpad::tf_type
