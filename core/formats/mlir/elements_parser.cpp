// `dense`, `sparse` and `dense_resource`.

#include "formats/mlir/literal_parsers.h"
#include "formats/mlir/tensor_literal.h"
#include "support/hash_map.h"

namespace irpad {
namespace {

struct ConstantType {
  /// Null after an error.
  ShapedType type;
  /// Empty if the type was known already.
  SourceRange spelling;
  /// Where a fault in the type is marked.
  SourceRange blame;
};

/// keyword `<` body `>` (`:` type)?
ConstantType parseConstant(Parser& parser, Type type, FunctionRef<bool()> parseBody) {
  const uint32_t begin = parser.position();
  parser.advance();
  const uint32_t opener = parser.position();
  if (!parser.parseToken(TokenKind::Less) || !parseBody() || !parser.parseClosing(TokenKind::Greater, opener))
    return {};
  SourceRange spelling;
  if (!type) {
    if (!parser.parseToken(TokenKind::Colon, "and the type of the constant")) return {};
    const uint32_t typeBegin = parser.position();
    type = parser.parseType();
    spelling = parser.rangeFrom(typeBegin);
  }
  if (!type || type.isPoisoned()) return {};
  const SourceRange whole = parser.rangeFrom(begin);
  // MLIR blames the line on which the constant begins.
  const bool blamesWhole = parser.isStrict() && whole.of(parser.text()).find('\n') != std::string_view::npos;
  const SourceRange blame = blamesWhole || spelling.empty() ? whole : spelling;
  if (type.isa<ShapedType>()) return {type.cast<ShapedType>(), spelling, blame};
  const Report report = parser.error("dense-type"_code, blame);
  report << "a constant needs a tensor, vector or memref type, found " << type;
  if (blame == spelling && scalarWidth(type) > 0) report.suggest(concat("tensor<", type.str(), '>'));
  return {};
}

bool isUsable(Parser& parser, const ConstantType& constant) {
  const auto emitError = [&](Code code, unsigned) { return parser.error(code, constant.blame); };
  return constant.type && verifyConstantType(emitError, constant.type);
}

/// Builds one half of a sparse constant. It has the shape that it is written in, or without brackets `implied`.
ElementsAttr buildHalf(const TensorLiteral& literal, Shape implied, Type elementType, SourceRange spelling) {
  const Shape shape = literal.shape().empty() ? implied : literal.shape();
  return literal.build(RankedTensorType::get(elementType.context(), shape, elementType), spelling);
}

void warnOfRepeatedIndex(Parser& parser, SparseElementsAttr sparse, const TensorLiteral& indices) {
  const size_t rank = sparse.type().shape().size();
  if (rank == 0 || sparse.entryCount() < 2) return;
  const auto rangeOf = [&](size_t entry) {
    return SourceRange{indices.scalars()[entry * rank].range.begin,
                       indices.scalars()[(entry + 1) * rank - 1].range.end};
  };
  const std::string_view bytes = sparse.indices().bytes();
  const size_t stride = sparse.indices().isSplat() ? 0 : rank * sizeof(int64_t);
  HashMap<std::string_view, size_t> firstEntries;
  for (size_t entry = 0; entry < static_cast<size_t>(sparse.entryCount()); ++entry) {
    const auto [first, isNew] = firstEntries.try_emplace(bytes.substr(entry * stride, stride), entry);
    if (isNew) continue;
    (parser.warning("sparse-duplicate-index"_code, rangeOf(entry))
     << "the index " << inQuotes(rangeOf(entry).of(parser.text())) << " is listed twice, so this value is never read")
        .note(rangeOf(first->second), "first listed here");
    return;
  }
}

/// shortened ::= `"0x` hex-digit* `..."` | a short literal with `...` in place of some or all of it
bool consumeShortenedLiteral(Parser& parser) {
  if (parser.isStrict()) return false;
  const Token first = parser.token();
  if (first.is(TokenKind::String)) {
    const bool isShortened =
        first.text.starts_with("\"0x") && (first.text.ends_with("...\"") || first.text.ends_with("…\""));
    return isShortened && parser.consume(TokenKind::String);
  }
  if (!first.is(TokenKind::LBracket) && !first.is(TokenKind::Ellipsis) && !first.is(TokenKind::Invalid)) return false;
  constexpr size_t kReach = 256;
  const std::string_view ahead = parser.text().substr(first.range.begin, kReach);
  const size_t end = ahead.find_first_of(">\"");
  if (end == std::string_view::npos || ahead[end] != '>' || std::min(ahead.find("..."), ahead.find("…")) > end)
    return false;
  parser.resumeAt(first.range.begin + end);
  return true;
}

}  // namespace

/// `dense` `<` (literal | shortened)? `>` `:` type
Attribute parseDenseElements(Parser& parser, Type type) {
  TensorLiteral literal(parser);
  std::string_view remnant;
  const auto constant = parseConstant(parser, type, [&] {
    const uint32_t begin = parser.position();
    if (consumeShortenedLiteral(parser)) remnant = parser.rangeFrom(begin).of(parser.text());
    return parser.at(TokenKind::Greater) || !remnant.empty() || literal.parse();
  });
  if (!remnant.empty() && constant.type) {
    Context& context = parser.context();
    const auto* blob = context.arena().make<ResourceBlob>(
        ResourceBlob{.key = ResourceBlob::kElided, .remnant = context.keep(remnant)});
    return DenseResourceElementsAttr::get(context, constant.type, blob);
  }
  return isUsable(parser, constant) ? literal.build(constant.type, constant.spelling) : Attribute();
}

/// `sparse` `<` (literal `,` literal)? `>` `:` type
Attribute parseSparseElements(Parser& parser, Type type) {
  TensorLiteral indices(parser);
  TensorLiteral values(parser);
  const auto constant = parseConstant(parser, type, [&] {
    if (parser.at(TokenKind::Greater)) return true;
    if (parser.at(TokenKind::String)) return static_cast<bool>(parser.expectedHere("a list of indices"));
    return indices.parse() && parser.parseToken(TokenKind::Comma, "before the values") && values.parse();
  });
  if (!isUsable(parser, constant)) return {};

  Context& context = parser.context();
  const int64_t implied = indices.range().empty() ? 0 : 1;
  const ElementsAttr indexData =
      buildHalf(indices, std::array{implied, constant.type.rank()}, IntegerType::get(context, 64), {});
  if (!indexData) return {};
  const ElementsAttr valueData =
      buildHalf(values, indexData.shapedType().shape().first(1), constant.type.elementType(), constant.spelling);
  if (!valueData) return {};

  const auto emitError = [&](Code code, unsigned parameter) {
    if (parameter < SparseElementsAttr::kFirstCoordinate) {
      return parser.error(code, std::array{constant.blame, indices.range(), values.range()}[parameter]);
    }
    const size_t position = parameter - SparseElementsAttr::kFirstCoordinate;
    return parser.error(code,
                        position < indices.scalars().size() ? indices.scalars()[position].range : indices.range());
  };
  const auto sparse =
      SparseElementsAttr::getChecked(emitError, context, constant.type, indexData.cast<DenseElementsAttr>(), valueData);
  if (sparse) warnOfRepeatedIndex(parser, sparse, indices);
  return sparse;
}

/// `dense_resource` `<` (bare-id | string) `>` `:` type
Attribute parseDenseResourceElements(Parser& parser, Type type) {
  std::optional<std::string_view> key;
  SourceRange keyRange;
  const auto constant = parseConstant(parser, type, [&] {
    keyRange = parser.token().range;
    key = parser.parseKeywordOrString("the name of a resource");
    return key.has_value();
  });
  if (!constant.type || !key) return {};
  return DenseResourceElementsAttr::get(parser.context(), constant.type, &parser.resource(*key, keyRange));
}

}  // namespace irpad
