#include "formats/mlir/tensor_literal.h"

#include "formats/mlir/literal_parsers.h"
#include "support/limits.h"

namespace irpad {
namespace {

std::string dimensionsText(Shape shape) {
  std::string text;
  for (const int64_t size : shape) text += concat(text.empty() ? "" : "x", size);
  return text;
}

/// Where the type at `spelling` is written again, as the result of the op whose dictionary it stands in:
///   `{value = dense<…> : type} : () -> type`
/// An op that takes nothing and gives that type gives the constant. Empty for any other op.
SourceRange findRepetitionAsResult(const Lexer& lexer, SourceRange spelling) {
  constexpr uint32_t kReach = 2048;
  Token token = lexer.tokenAt(spelling.end);
  const auto consume = [&](TokenKind kind) {
    if (!token.is(kind)) return false;
    lexer.lex(token.range.end, token);
    return true;
  };
  const auto leaveDictionary = [&] {
    for (int depth = 1; depth > 0 && !token.is(TokenKind::End) && token.range.end < spelling.end + kReach;) {
      depth += static_cast<int>(token.is(TokenKind::LBrace)) - static_cast<int>(token.is(TokenKind::RBrace));
      consume(token.kind);
    }
  };
  if (!token.is(TokenKind::Comma) && !token.is(TokenKind::RBrace)) return {};
  leaveDictionary();
  if (consume(TokenKind::Greater) && consume(TokenKind::LBrace)) leaveDictionary();
  for (const TokenKind kind : {TokenKind::Colon, TokenKind::LParen, TokenKind::RParen, TokenKind::Arrow}) {
    if (!consume(kind)) return {};
  }
  consume(TokenKind::LParen);
  SourceRange result = token.range;
  for (Token wanted = lexer.tokenAt(spelling.begin); wanted.range.begin < spelling.end;
       lexer.lex(wanted.range.end, wanted)) {
    if (token.text != wanted.text) return {};
    result.end = token.range.end;
    consume(token.kind);
  }
  return result;
}

Report reportBadHex(Parser& parser, SourceRange digits) {
  const std::string_view text = digits.of(parser.text());
  if (!text.starts_with("0x")) {
    return parser.error("dense-hex-syntax"_code, {digits.begin - 1, digits.end + 1})
           << "expected numbers, or their bytes as a string that starts with '0x', found " << inQuotes(text);
  }
  const auto bad = static_cast<uint32_t>(std::find_if_not(text.begin() + 2, text.end(), isHexDigit) - text.begin());
  if (bad == text.size()) {
    return parser.error("dense-hex-syntax"_code, digits)
           << "found " << counted(std::ssize(text) - 2, "hexadecimal digit") << ", but each byte takes two";
  }
  const auto end = static_cast<uint32_t>(std::find_if(text.begin() + bad, text.end(), isHexDigit) - text.begin());
  const SourceRange range = SourceRange{bad, end}.shifted(digits.begin);
  return parser.error("dense-hex-syntax"_code, range)
         << "expected hexadecimal digits, found " << inQuotes(range.of(parser.text()));
}

}  // namespace

std::optional<std::string> unpackBits(std::string_view packed, std::optional<int64_t> count) {
  if (packed.size() == 1 && (packed[0] == '\0' || packed[0] == '\xFF' || count == 1)) {
    return std::string(1, packed[0] == '\0' ? '\0' : '\1');
  }
  if (!count || (static_cast<uint64_t>(*count) + 7) / 8 != packed.size()) return std::nullopt;
  std::string booleans(static_cast<size_t>(*count), '\0');
  for (size_t i = 0; i < booleans.size(); ++i) booleans[i] = static_cast<char>((packed[i / 8] >> i % 8) & 1);
  return booleans;
}

std::optional<std::string> decodeHex(std::string_view text) {
  if (!text.starts_with("0x") || text.size() % 2 != 0) return std::nullopt;
  std::string bytes(text.size() / 2 - 1, '\0');
  // The loop has no branch, so that the compiler makes it work on many digits at once.
  uint8_t invalid = 0;
  const auto valueOf = [&invalid](uint8_t c) {
    const uint8_t digit = c - '0';
    const uint8_t letter = (c | 0x20) - 'a';
    invalid |= static_cast<uint8_t>(digit > 9) & static_cast<uint8_t>(letter > 5);
    return static_cast<uint8_t>(digit > 9 ? letter + 10 : digit);
  };
  const char* const digits = text.data() + 2;
  char* const out = bytes.data();
  for (size_t i = 0, count = bytes.size(); i < count; ++i) {
    out[i] = static_cast<char>(valueOf(digits[2 * i]) << 4 | valueOf(digits[2 * i + 1]));
  }
  if (invalid != 0) return std::nullopt;
  return bytes;
}

bool TensorLiteral::parse() {
  const uint32_t begin = parser_.position();
  if (!parseItem(0)) return false;
  range_ = parser_.rangeFrom(begin);
  for (const Model& model : models_) {
    if (model.length != kElement) shape_.push_back(model.length);
  }
  return true;
}

bool TensorLiteral::parseItem(size_t depth) {
  const uint32_t begin = parser_.position();
  if (models_.size() == depth) models_.emplace_back();
  if (!parser_.at(TokenKind::LBracket))
    return parseElement() && matchModel(depth, {kElement, parser_.rangeFrom(begin)});
  const Parser::Nested nested(parser_);
  int64_t length = 0;
  const auto parseNext = [&] {
    ++length;
    return parseItem(depth + 1);
  };
  return nested && parser_.parseList(Delimiter::Bracket, parseNext) &&
         matchModel(depth, {length, parser_.rangeFrom(begin)});
}

/// element ::= scalar | `(` scalar `,` scalar `)`
bool TensorLiteral::parseElement() {
  const auto parsePart = [&](std::string_view what) {
    const std::optional<Scalar> scalar = parseScalar(parser_, what);
    if (scalar) scalars_.push_back(*scalar);
    return scalar.has_value();
  };
  const uint32_t begin = parser_.position();
  const bool isPair = parser_.consume(TokenKind::LParen);
  if (!parsePart(isPair ? "the real part" : "an element")) return false;
  if (isPair && !(parser_.parseToken(TokenKind::Comma, "before the imaginary part") &&
                  parsePart("the imaginary part") && parser_.parseClosing(TokenKind::RParen, begin))) {
    return false;
  }
  if (SourceRange& first = isPair ? firstPair_ : firstSingle_; first.empty()) first = parser_.rangeFrom(begin);
  return true;
}

bool TensorLiteral::matchModel(size_t depth, Model item) {
  Model& model = models_[depth];
  if (model.range.empty()) model = item;
  if (model.length == item.length) return true;
  const auto describe = [](const Model& any) {
    return any.length == kElement ? "an element" : concat("a list of ", any.length);
  };
  return (parser_.error("dense-ragged"_code, item.range)
          << "found " << describe(item) << ", expected " << describe(model) << " like the first at this depth")
      .note(model.range, concat("the first is ", describe(model)));
}

ElementsAttr TensorLiteral::build(ShapedType type, SourceRange spelling) const {
  if (!checkShape(type, spelling)) return {};
  const ElementLayout layout(type.elementType());
  const bool isLoneString = shape_.empty() && scalars_.size() == 1 && scalars_[0].kind == TokenKind::String;
  if (isLoneString && layout.isNumeric()) return buildFromHex(type, layout);
  if (!checkPairs(type.elementType(), layout.isComplex)) return {};
  if (!layout.isNumeric()) return buildStrings(type);

  if (uint64_t{scalars_.size()} * layout.numberBytes() > kMaxExpansionBytes) {
    return parser_.error("limit-constant-size"_code, range_)
           << "the constant takes more than the limit of " << (kMaxExpansionBytes >> 20) << " MB";
  }
  std::string bytes;
  bytes.reserve(scalars_.size() * layout.numberBytes());
  ScalarReader reader(parser_, layout.numberType, spelling);
  for (const Scalar& scalar : scalars_) {
    if (!reader.appendBytes(scalar, bytes)) return {};
  }
  return DenseElementsAttr::get(parser_.context(), type, bytes);
}

bool TensorLiteral::checkShape(ShapedType type, SourceRange spelling) const {
  if (range_.empty() && type.elementCount() != 0) {
    return parser_.error("dense-shape-mismatch"_code, spelling.empty() ? SourceRange(parser_.gap()) : spelling)
           << "the literal has no elements, but " << type << " is not empty";
  }
  const Shape expected = type.shape();
  if (shape_.empty() || std::equal(shape_.begin(), shape_.end(), expected.begin(), expected.end())) return true;
  const Report report = parser_.error("dense-shape-mismatch"_code, range_);
  report << "the literal has shape " << abbreviated(dimensionsText(shape_), 80) << ", but " << type
         << (expected.empty() ? " is one element with no brackets"
                              : concat(" has shape ", abbreviated(dimensionsText(expected), 80)));
  report.note(spelling, "the type is given here");
  if (const auto tensor = type.dyn_cast<RankedTensorType>(); tensor && !tensor.encoding() && !spelling.empty()) {
    const Type fitting = RankedTensorType::get(parser_.context(), shape_, type.elementType());
    Diagnostic::Fix fix{concat("Change the type to ", fitting), {}};
    for (const SourceRange place : {spelling, findRepetitionAsResult(Lexer(parser_.text()), spelling)}) {
      if (!place.empty()) fix.edits.push_back({place, fitting.abbreviated(kMaxExpansionBytes)});
    }
    report.fix(std::move(fix));
  }
  if (scalars_.size() == 1) {
    report.fix("Use this value for every element", range_, std::string(scalars_[0].range.of(parser_.text())));
  }
  return report;
}

bool TensorLiteral::checkPairs(Type elementType, bool isComplex) const {
  const SourceRange misfit = isComplex ? firstSingle_ : firstPair_;
  if (misfit.empty()) return true;
  return parser_.error("literal-type-mismatch"_code, misfit)
         << "expected " << (isComplex ? "a pair '(real, imaginary)'" : "a single value") << " for " << elementType
         << ", found " << inQuotes(misfit.of(parser_.text()));
}

ElementsAttr TensorLiteral::buildStrings(ShapedType type) const {
  std::vector<std::string_view> strings;
  strings.reserve(scalars_.size());
  for (const Scalar& scalar : scalars_) {
    const std::string_view text = scalar.range.of(parser_.text());
    if (scalar.kind != TokenKind::String) {
      return parser_.error("literal-type-mismatch"_code, scalar.range)
             << "expected a string, since " << type.elementType() << " is no builtin number type, found "
             << inQuotes(text);
    }
    strings.push_back(parser_.stringValue({scalar.kind, text.find('\\') != text.npos, scalar.range, text}));
  }
  return DenseStringElementsAttr::get(parser_.context(), type, strings);
}

ElementsAttr TensorLiteral::buildFromHex(ShapedType type, const ElementLayout& layout) const {
  const SourceRange digits{range_.begin + 1, range_.end - 1};
  std::optional<std::string> bytes = decodeHex(digits.of(parser_.text()));
  if (!bytes) return reportBadHex(parser_, digits);
  if (layout.isPackedInHex()) {
    const int64_t size = std::ssize(*bytes);
    bytes = unpackBits(*bytes, type.elementCount());
    if (!bytes) {
      return parser_.error("dense-data-size"_code, range_)
             << "found " << counted(size, "byte") << " of data, but " << type
             << " takes a byte for every 8 elements, or 0x00 or 0xFF for one value throughout";
    }
  }
  const auto emitError = [&](Code code, unsigned) { return parser_.error(code, range_); };
  return DenseElementsAttr::getChecked(emitError, parser_.context(), type, *bytes);
}

}  // namespace irpad
