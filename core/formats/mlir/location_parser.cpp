#include "builtin/locations.h"
#include "formats/mlir/parser_state.h"

namespace irpad {
namespace {

bool parseNumber(Parser& parser, std::string_view what, uint32_t& number) {
  if (!parser.at(TokenKind::Integer)) return parser.expected(what);
  const std::optional<int64_t> value = parser.parseInteger(0, UINT32_MAX);
  number = static_cast<uint32_t>(value.value_or(0));
  return value.has_value();
}

/// file-location ::= string `:` line (`:` column (`to` line? `:` column)?)?
LocationAttr parseFilePosition(Parser& parser, std::string_view file) {
  uint32_t line = 0;
  uint32_t column = 0;
  if (!parseNumber(parser, "a line number", line)) return {};
  const bool hasColumn = parser.consume(TokenKind::Colon);
  if (hasColumn && !parseNumber(parser, "a column number", column)) return {};
  uint32_t endLine = line;
  uint32_t endColumn = column;
  if (hasColumn && parser.consumeKeyword("to")) {
    if (!parser.at(TokenKind::Colon) && !parseNumber(parser, "a line number or ':'", endLine)) return {};
    if (!parser.parseToken(TokenKind::Colon) || !parseNumber(parser, "a column number", endColumn)) return {};
  } else if (hasColumn && file.empty()) {
    file = "-";  // As MLIR does, in this form only.
  }
  return FileLoc::get(parser.context(), file, line, column, endLine, endColumn);
}

/// name-location ::= string (`(` location-body `)`)?
LocationAttr parseNameOrFile(Parser& parser) {
  const std::string_view name = parser.stringValue(parser.token());
  parser.advance();
  if (parser.consume(TokenKind::Colon)) return parseFilePosition(parser, name);
  const uint32_t opener = parser.position();
  if (!parser.consume(TokenKind::LParen))
    return NameLoc::get(parser.context(), name, UnknownLoc::get(parser.context()));
  const LocationAttr child = parser.parseLocationBody();
  if (!child || !parser.parseClosing(TokenKind::RParen, opener)) return {};
  return NameLoc::get(parser.context(), name, child);
}

/// callsite-location ::= `callsite` `(` location-body `at` location-body `)`
LocationAttr parseCallSite(Parser& parser) {
  const uint32_t opener = parser.position();
  if (!parser.parseToken(TokenKind::LParen)) return {};
  const LocationAttr callee = parser.parseLocationBody();
  if (!callee) return {};
  if (!parser.consumeKeyword("at")) return parser.expected("'at' between the callee and the caller");
  const LocationAttr caller = parser.parseLocationBody();
  if (!caller || !parser.parseClosing(TokenKind::RParen, opener)) return {};
  return CallSiteLoc::get(parser.context(), callee, caller);
}

/// fused-location ::= `fused` (`<` attribute `>`)? `[` (location-body (`,` location-body)*)? `]`
LocationAttr parseFused(Parser& parser) {
  Attribute metadata;
  if (const uint32_t opener = parser.position(); parser.consume(TokenKind::Less)) {
    metadata = parser.parseAttribute();
    if (!metadata || !parser.parseClosing(TokenKind::Greater, opener)) return {};
  }
  std::vector<LocationAttr> locations;
  const auto parsePart = [&] { return static_cast<bool>(locations.emplace_back(parser.parseLocationBody())); };
  if (!parser.parseList(Delimiter::Bracket, parsePart)) return {};
  return FusedLoc::fuse(parser.context(), locations, metadata);
}

}  // namespace

void Parser::reportMissingLocation(const Token& alias, std::string_view where) {
  errorOnce("undefined-alias"_code, alias.range, "locations")
      << "no alias " << inQuotes(alias.text) << " is defined " << where
      << "; other missing locations are not listed, as an excerpt lacks them all";
}

LocationAttr Parser::parseLocationBody() {
  if (at(TokenKind::HashIdentifier)) {
    if (token_.text.find('.') != std::string_view::npos || state_->aliases.contains(token_.text)) {
      return parseAttribute<LocationAttr>("a location");
    }
    reportMissingLocation(token_, "above this");
    advance();
    return UnknownLoc::get(context_);
  }
  const Nested nested(*this);
  if (!nested) return {};
  if (at(TokenKind::String)) return parseNameOrFile(*this);
  if (consumeKeyword("unknown")) return UnknownLoc::get(context_);
  if (consumeKeyword("callsite")) return parseCallSite(*this);
  if (consumeKeyword("fused")) return parseFused(*this);
  return expected("a location: a string, 'unknown', 'callsite' or 'fused'");
}

}  // namespace irpad
