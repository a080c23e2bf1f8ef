// Numbers, alone and in `array<…>`.

#include "formats/mlir/literal_parsers.h"
#include "formats/mlir/scalar_reader.h"
#include "ir/dense_array.h"
#include "support/limits.h"

namespace irpad {
namespace {

/// An `i1` is written `true` or `false` here, and only so.
bool parseArrayElement(Parser& parser, Type type, ScalarReader& reader, std::string& bytes) {
  const std::optional<Scalar> scalar = parseScalar(parser, "an element");
  if (!scalar) return false;
  if (scalarWidth(type) == 1 && scalar->kind != TokenKind::Identifier) {
    const std::string_view found = scalar->range.of(parser.text());
    const Report report = parser.error("literal-type-mismatch"_code, scalar->range);
    report << "expected 'true' or 'false' in an array of " << type << ", found " << inQuotes(found);
    return found == "0" || found == "1" ? report.replaceWith(concat(found == "1")) : report;
  }
  if (bytes.size() >= kMaxExpansionBytes) {
    return parser.error("limit-constant-size"_code, scalar->range)
           << "the array takes more than the limit of " << (kMaxExpansionBytes >> 20) << " MB";
  }
  if (scalarWidth(type) == 0) bytes += '\0';
  return reader.appendBytes(*scalar, bytes);
}

}  // namespace

Attribute parseNumberAttribute(Parser& parser, Type type) {
  const std::optional<Scalar> number = parseScalar(parser, "a number");
  if (!number) return {};
  Context& context = parser.context();
  SourceRange spelling;
  if (!type && parser.consume(TokenKind::Colon)) {
    const uint32_t begin = parser.position();
    type = parser.parseType();
    if (!type) return {};
    spelling = parser.rangeFrom(begin);
  } else if (!type && number->kind == TokenKind::Float) {
    type = FloatType::get(context, &FloatFormat::f64());
  } else if (!type) {
    type = IntegerType::get(context, 64);
  }
  if (type.isPoisoned()) return {};

  ScalarReader reader(parser, type, spelling);
  if (type.isa<IntegerType, IndexType>()) {
    const std::optional<WideInt> value = reader.readInteger(*number);
    return value ? IntegerAttr::get(context, type, *value) : Attribute();
  }
  if (type.isa<FloatType>()) {
    const std::optional<Float> value = reader.readFloat(*number);
    return value ? FloatAttr::get(context, type, *value) : Attribute();
  }
  const Report report = parser.error("literal-type-mismatch"_code, spelling.empty() ? number->range : spelling);
  report << "a number needs an integer, index or float type, found " << type;
  if (!type.isa<ShapedType>()) return report;
  return report.suggest(concat("dense<", number->range.of(parser.text()), '>'), number->range);
}

std::optional<double> parseDouble(Parser& parser) {
  const std::optional<Scalar> number = parseScalar(parser, "a float");
  if (!number) return std::nullopt;
  const Type type = FloatType::get(parser.context(), &FloatFormat::f64());
  const std::optional<Float> value = ScalarReader(parser, type, {}).readFloat(*number);
  return value ? std::optional(value->toDouble()) : std::nullopt;
}

/// `array` `<` type (`:` scalar (`,` scalar)*)? `>`
Attribute parseDenseArray(Parser& parser) {
  parser.advance();
  const uint32_t opener = parser.position();
  if (!parser.parseToken(TokenKind::Less)) return {};
  const uint32_t typeBegin = parser.position();
  const Type type = parser.parseType();
  if (!type || type.isPoisoned()) return {};
  const SourceRange spelling = parser.rangeFrom(typeBegin);
  const auto atType = [&](Code code, unsigned) { return parser.error(code, spelling); };
  if (!DenseArrayAttr::verify(atType, type, {})) return {};

  std::string bytes;
  if (!parser.at(TokenKind::Greater)) {
    ScalarReader reader(parser, type, spelling);
    reader.allowNegativeUnsigned();
    if (!parser.parseToken(TokenKind::Colon, "before the elements") ||
        !parser.parseList(Delimiter::None, [&] { return parseArrayElement(parser, type, reader, bytes); })) {
      return {};
    }
  }
  if (!parser.parseClosing(TokenKind::Greater, opener)) return {};
  return DenseArrayAttr::get(parser.context(), type, bytes);
}

}  // namespace irpad
