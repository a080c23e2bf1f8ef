// Reads the stripped forms of Shardy's attributes.

#include "dialects/sdy/attributes.h"
#include "dialects/sdy/stripped_lists.h"

namespace irpad::sdy {
namespace {

/// `{` axis,+ `}`
bool readAxisSet(Parser& parser, std::vector<AxisRefAttr>& axes) {
  return readSomeItems(parser, TokenKind::LBrace, axes, TokenKind::RBrace);
}

/// (`p` digits)?
std::optional<int64_t> readPriority(Parser& parser) {
  if (!parser.at(TokenKind::Identifier)) return DimensionAttr::kNoPriority;
  const std::string_view digits = parser.token().text.substr(1);
  if (!parser.token().text.starts_with('p') || digits.empty() || digits.size() > 18 ||
      !std::all_of(digits.begin(), digits.end(), isDigit) || (digits.size() > 1 && digits[0] == '0')) {
    return parser.expectedHere("a priority such as 'p0' or 'p1'");
  }
  int64_t priority = 0;
  for (const char digit : digits) priority = priority * 10 + (digit - '0');
  parser.advance();
  return priority;
}

/// symbol | `mesh` mesh
Attribute readMeshOrSymbol(Parser& parser) {
  const uint32_t begin = parser.position();
  Attribute mesh;
  if (parser.consumeKeyword("mesh")) {
    mesh = readItem<MeshAttr>(parser);
  } else if (!parser.at(TokenKind::AtIdentifier)) {
    return parser.expected("the name of a mesh, such as '@mesh'");
  } else if (const auto name = parser.parseSymbolName()) {
    mesh = SymbolRefAttr::get(parser.context(), *name);
  }
  parser.recordUse(parser.rangeFrom(begin), mesh);
  return mesh;
}

}  // namespace

/// string `=` size
MeshAxisAttr MeshAxisAttr::readStripped(Parser& parser) {
  const uint32_t begin = parser.position();
  const auto name = parser.parseString();
  const auto size =
      name && parser.parseToken(TokenKind::Equal, "before the axis's size") ? parser.parseInteger() : std::nullopt;
  return size ? parser.checked<MeshAxisAttr>(begin, {}, *name, *size) : MeshAxisAttr();
}

/// `<` `[` axis,* `]` (`,` `device_ids` `=` `[` id,+ `]`)? `>`
MeshAttr MeshAttr::readStripped(Parser& parser) {
  const uint32_t opener = parser.position();
  std::vector<std::string_view> names;
  std::vector<int64_t> sizes;
  std::vector<int64_t> ids;
  std::vector<SourceRange> ranges(kFirstAxis);
  const auto readId = [&] {
    const std::optional<int64_t> id = parser.parseInteger();
    if (id) ids.push_back(*id);
    return id.has_value();
  };
  const auto readAxis = [&] {
    const uint32_t begin = parser.position();
    const auto axis = readItem<MeshAxisAttr>(parser);
    if (!axis) return false;
    names.push_back(axis.name());
    sizes.push_back(axis.size());
    ranges.push_back(parser.rangeFrom(begin));
    return true;
  };
  if (!parser.parseToken(TokenKind::Less) || !parser.parseList(Delimiter::Bracket, readAxis)) return {};
  if (parser.consume(TokenKind::Comma)) {
    if (!parser.parseKeyword("device_ids") || !parser.parseToken(TokenKind::Equal)) return {};
    const uint32_t bracket = parser.position();
    if (!parser.parseToken(TokenKind::LBracket) || !parser.parseList(Delimiter::None, readId) ||
        !parser.parseClosing(TokenKind::RBracket, bracket)) {
      return {};
    }
    ranges[2] = parser.rangeFrom(bracket);
  }
  if (!parser.parseClosing(TokenKind::Greater, opener)) return {};
  const auto emitError = [&](Code code, unsigned parameter) { return parser.error(code, ranges[parameter]); };
  return getChecked(emitError, parser.context(), names, sizes, ids);
}

/// `(` pre-size `)` size
SubAxisAttr SubAxisAttr::readStripped(Parser& parser) {
  const uint32_t opener = parser.position();
  const auto preSize = parser.parseToken(TokenKind::LParen) ? parser.parseInteger() : std::nullopt;
  const auto size = preSize && parser.parseClosing(TokenKind::RParen, opener) ? parser.parseInteger() : std::nullopt;
  return size ? get(parser.context(), *preSize, *size) : SubAxisAttr();
}

/// string (`:` sub-axis)?
AxisRefAttr AxisRefAttr::readStripped(Parser& parser) {
  const uint32_t begin = parser.position();
  const auto name = parser.parseString();
  if (!name) return {};
  if (!parser.consume(TokenKind::Colon)) return get(parser.context(), *name, {});
  const auto part = readItem<SubAxisAttr>(parser);
  if (!part) return {};
  const int64_t subAxis[] = {part.preSize(), part.size()};
  return parser.checked<AxisRefAttr>(begin, {}, *name, Numbers(subAxis));
}

/// `{` (axis `,`)* (axis | `?`)? `}` priority?
DimensionAttr DimensionAttr::readStripped(Parser& parser) {
  std::vector<AxisRefAttr> axes;
  bool isOpen = false;
  const auto readAxis = [&]() -> bool {
    if (isOpen) return parser.expectedHere("'}', as '?' comes last");
    isOpen = parser.consume(TokenKind::Question);
    return isOpen || axes.emplace_back(AxisRefAttr::readStripped(parser));
  };
  const auto priority = parser.parseList(Delimiter::Brace, readAxis) ? readPriority(parser) : std::nullopt;
  return priority ? get(parser.context(), axes, isOpen, *priority) : DimensionAttr();
}

/// `<` mesh `,` `[` dimension,* `]` (`,` `replicated` `=` axes | `,` `unreduced` `=` reduction? axes)* `>`
ShardingAttr ShardingAttr::readStripped(Parser& parser) {
  const uint32_t opener = parser.position();
  const Attribute mesh = parser.parseToken(TokenKind::Less) ? readMeshOrSymbol(parser) : Attribute();
  std::vector<DimensionAttr> dimensions;
  if (!mesh || !parser.parseToken(TokenKind::Comma) || !readItems(parser, Delimiter::Bracket, dimensions)) return {};

  std::vector<AxisRefAttr> replicated;
  std::vector<AxisRefAttr> unreduced;
  std::string_view reduction;
  while (parser.consume(TokenKind::Comma)) {
    if (replicated.empty() && parser.consumeKeyword("replicated")) {
      if (!parser.parseToken(TokenKind::Equal) || !readAxisSet(parser, replicated)) return {};
    } else if (unreduced.empty() && parser.consumeKeyword("unreduced")) {
      if (!parser.parseToken(TokenKind::Equal)) return {};
      const std::string_view word = parser.token().text;
      if (!parser.consumeKeyword("sum") && (parser.consumeKeyword("max") || parser.consumeKeyword("min")))
        reduction = word;
      if (!readAxisSet(parser, unreduced)) return {};
    } else {
      return parser.expectedHere("'replicated' or 'unreduced', each at most once");
    }
  }
  if (!parser.parseClosing(TokenKind::Greater, opener)) return {};
  return get(parser.context(), mesh, dimensions, replicated, unreduced, reduction);
}

/// `[` sharding,* `]`
ShardingListAttr ShardingListAttr::readStripped(Parser& parser) {
  std::vector<ShardingAttr> shardings;
  const auto readSharding = [&] {
    const uint32_t begin = parser.position();
    const bool isStripped = !parser.at(TokenKind::HashIdentifier);
    shardings.push_back(readItem<ShardingAttr>(parser));
    // So that hover and the Attributes view find it.
    if (isStripped) parser.recordUse(parser.rangeFrom(begin), shardings.back());
    return static_cast<bool>(shardings.back());
  };
  return parser.parseList(Delimiter::Bracket, readSharding) ? get(parser.context(), shardings) : ShardingListAttr();
}

/// `{` string,* `}`
ManualAxesAttr ManualAxesAttr::readStripped(Parser& parser) {
  std::vector<std::string_view> names;
  const auto readName = [&] {
    const auto name = parser.parseString();
    if (name) names.push_back(*name);
    return name.has_value();
  };
  return parser.parseList(Delimiter::Brace, readName) ? get(parser.context(), names) : ManualAxesAttr();
}

}  // namespace irpad::sdy
