// What starts with `#` or `!`: aliases, and the attributes and types of dialects.

#include "builtin/attributes.h"
#include "builtin/locations.h"
#include "formats/mlir/parser_state.h"
#include "ops/dialect.h"
#include "support/limits.h"

namespace irpad {
namespace {

template <typename Syntax>
const Syntax* findSyntax(std::span<const Syntax> syntaxes, std::string_view mnemonic) {
  for (const Syntax& syntax : syntaxes) {
    if (syntax.mnemonic == mnemonic) return &syntax;
  }
  return nullptr;
}

bool defines(const Dialect& dialect, bool isType, std::string_view mnemonic) {
  return isType ? findSyntax(dialect.types(), mnemonic) != nullptr
                : findSyntax(dialect.attributes(), mnemonic) != nullptr;
}

Handle readBody(Parser& parser, const Dialect& dialect, bool isType, std::string_view mnemonic, Type type) {
  if (isType) {
    const auto read = findSyntax(dialect.types(), mnemonic)->read;
    return read ? read(parser, mnemonic) : dialect.readDefined(parser, Family::Type, mnemonic);
  }
  const auto read = findSyntax(dialect.attributes(), mnemonic)->read;
  return read ? read(parser, type) : dialect.readDefined(parser, Family::Attribute, mnemonic);
}

/// True if `body` names what the file defines: an alias, a blob or a distinct attribute.
bool refersToFile(const Lexer& lexer, SourceRange body) {
  for (Token token = lexer.tokenAt(body.begin); token.range.begin < body.end; lexer.lex(token.range.end, token)) {
    const bool hasSigil = token.is(TokenKind::HashIdentifier) || token.is(TokenKind::BangIdentifier);
    const char next = lexer.text().data()[token.range.end];
    if (hasSigil && token.text.find('.') == std::string_view::npos && next != '<') return true;
    if (token.isKeyword("dense_resource") || (token.isKeyword("distinct") && next == '[')) return true;
  }
  return false;
}

std::string_view nearestMnemonic(const Dialect& dialect, bool isType, std::string_view written) {
  NearestName nearest(written);
  if (isType) {
    for (const auto& syntax : dialect.types()) nearest.consider(syntax.mnemonic);
  } else {
    for (const auto& syntax : dialect.attributes()) nearest.consider(syntax.mnemonic);
  }
  return nearest.best();
}

Report reportUnknownMnemonic(Parser& parser, const Dialect& dialect, bool isType, uint32_t dialectBegin) {
  const Token& mnemonic = parser.token();
  const Report report = parser.error(isType ? "unknown-type"_code : "unknown-attribute"_code, mnemonic.range)
                        << "the dialect " << inQuotes(dialect.name()) << " has no " << (isType ? "type " : "attribute ")
                        << inQuotes(mnemonic.text);
  const SourceRange dialectRange{dialectBegin, mnemonic.range.begin - 1};
  for (const auto& other : dialectsOf(parser.context()).dialects()) {
    if (defines(*other, isType, mnemonic.text) && dialectRange.of(parser.text()) == dialect.name()) {
      return report.suggest(other->name(), dialectRange);
    }
  }
  return report.suggest(nearestMnemonic(dialect, isType, mnemonic.text));
}

/// Releases often add an attribute, but hardly ever a type.
void warnOfUnknownMnemonic(Parser& parser, const Dialect& dialect, bool isType, const Token& mnemonic) {
  const std::string_view meant = nearestMnemonic(dialect, isType, mnemonic.text);
  if (meant.empty() && !isType) return;
  (parser.warning("unknown-name"_code, mnemonic.range)
   << "irpad knows no " << (isType ? "type " : "attribute ") << inQuotes(mnemonic.text) << " of "
   << inQuotes(dialect.name()) << ", so it is not verified")
      .suggest(meant);
}

}  // namespace

/// alias-definition ::= `#` name `=` attribute | `!` name `=` type
bool Parser::parseAliasDefinition() {
  const Token name = token_;
  const bool isType = name.is(TokenKind::BangIdentifier);
  if (name.text.find('.') != std::string_view::npos) {
    return error("alias-name"_code, name.range)
           << "an alias cannot have a dot in its name, since " << inQuotes(name.text) << " would be a dialect's "
           << (isType ? "type" : "attribute");
  }
  if (const auto earlier = state_->aliases.find(name.text); earlier != state_->aliases.end()) {
    return (error("redefinition"_code, name.range) << "the alias " << inQuotes(name.text) << " is defined already")
        .note(earlier->second.range, "first defined here");
  }
  advance();
  // What a definition expands to counts where the alias is used.
  const uint64_t expandedBefore = state_->expandedBytes;
  Handle handle;
  if (parseToken(TokenKind::Equal, "after the name of an alias")) {
    handle = isType ? Handle(parseType()) : Handle(parseAttribute());
  }
  state_->expandedBytes = expandedBefore;
  if (handle && handle.storage()->expandedSize > kMaxExpansionBytes) {
    error("limit-expansion"_code, name.range)
        << inQuotes(name.text) << " stands for more than " << (kMaxExpansionBytes >> 20) << " MB";
    handle = {};
    giveUp();
  }

  const bool isRead = static_cast<bool>(handle);
  if (!isRead)
    handle = isType ? Handle(PoisonType::get(context_, name.text)) : Handle(PoisonAttr::get(context_, name.text));
  state_->aliases.try_emplace(name.text, State::Definition{handle, name.range, consumedEnd_});
  if (index_) index_->aliases.push_back({name.range, handle});
  return isRead;
}

Handle Parser::lookupAlias(const Token& name) {
  const auto found = state_->aliases.find(name.text);
  if (found == state_->aliases.end()) return {};
  if (index_) index_->aliasReferences.push_back({name.range, found->second.range});
  return found->second.handle;
}

Handle Parser::parseAliasUse() {
  const Token name = token_;
  Handle handle = lookupAlias(name);
  advance();
  if (!handle) {
    NearestName nearest(name.text);
    const Report report = errorOnce("undefined-alias"_code, name.range, name.text);
    if (report.isKept() && maySuggest()) {
      for (const auto& [candidate, definition] : state_->aliases) {
        if (candidate[0] == name.text[0]) nearest.consider(candidate);
      }
    }
    (report << "no alias " << inQuotes(name.text) << " is defined above this").suggest(nearest.best());
    handle = name.is(TokenKind::BangIdentifier) ? Handle(PoisonType::get(context_, name.text))
                                                : Handle(PoisonAttr::get(context_, name.text));
  }
  if (handle.isPoisoned()) {
    if (!isMuted()) markPoisoned(name.range);
    return handle;
  }
  if (!fits(handle)) {
    error("limit-nesting"_code, name.range)
        << "with what this alias stands for, this is nested more than " << kMaxNesting << " deep";
    return {};
  }
  // A location is printed through its alias. It is expanded only by one level, when it is fused with others.
  if (!handle.isa<LocationAttr>()) state_->expandedBytes += handle.storage()->expandedSize;
  if (handle.isa<FusedLoc>()) state_->expandedBytes += handle.cast<FusedLoc>().locations().size() * sizeof "#loc, ";
  if (state_->expandedBytes <= kMaxExpansionBytes) return handle;
  error("limit-expansion"_code, name.range)
      << "the aliases used up to here stand for more than " << (kMaxExpansionBytes >> 20) << " MB";
  giveUp();
  return {};
}

std::optional<uint32_t> Parser::findEndOfDialectBody(uint32_t opener) {
  const auto [isClosed, offset] = state_->bodies.scan(lexer_, opener);
  if (isClosed) return offset;
  if (text()[offset] == '"') {
    resumeAt(offset);
    return expectedHere("a string");
  }
  return (error("unbalanced-brackets"_code, token_.range)
          << "the '" << text()[offset] << "' in " << inQuotes(token_.text) << " is never closed")
      .note({offset, offset + 1}, "it opens here");
}

/// alias ::= sigil name
/// dialect-symbol ::= sigil dialect (`.` mnemonic (`<` body `>`)? | `<` body `>`) (`:` type)?
Handle Parser::parseAliasOrDialectSymbol(Type type) {
  const SourceRange name = token_.range;
  const bool isType = at(TokenKind::BangIdentifier);
  const size_t dot = token_.text.find('.');
  const bool hasBrackets = text().substr(name.end, 1) == "<";
  if (dot == std::string_view::npos && !hasBrackets) return parseAliasUse();

  const std::string_view dialectName = token_.text.substr(0, dot).substr(1);
  const std::optional<uint32_t> end = hasBrackets ? findEndOfDialectBody(name.end) : name.end;
  if (!end) return {};
  const SourceRange body = dot == std::string_view::npos
                               ? SourceRange{name.end + 1, *end - 1}
                               : SourceRange{name.begin + static_cast<uint32_t>(dot) + 1, *end};
  resumeAt(*end);
  if (!isType && consume(TokenKind::Colon)) {
    type = parseType();
    if (!type) return {};
  }

  const Dialect* dialect = dialectsOf(context_).find(dialectName);
  const std::string_view mnemonic = lexer_.tokenAt(body.begin).text;
  if (dialect && defines(*dialect, isType, mnemonic)) return parseDialectBody(*dialect, isType, body, type);
  if (const Dialect* successor = findSuccessorOf(dialectName); successor && defines(*successor, isType, mnemonic)) {
    state_->updates[name.begin] = {{name.begin + 1, body.begin - 1}, std::string(successor->name())};
    return parseDialectBody(*successor, isType, body, type);
  }
  if (dialect && dialect->coverageFor(isStrict()) != Dialect::Coverage::Partial)
    return parseDialectBody(*dialect, isType, body, type);
  if (dialect && dialect->coverage() == Dialect::Coverage::Growing) {
    warnOfUnknownMnemonic(*this, *dialect, isType, lexer_.tokenAt(body.begin));
  }
  if (!state_->keepsWrittenFile) state_->keepsWrittenFile = refersToFile(lexer_, body);
  if (isType) return checked<OpaqueType>(name.begin, {name}, dialectName, body.of(text()));
  return checked<OpaqueAttr>(name.begin, {name}, dialectName, body.of(text()), type);
}

Handle Parser::parseDialectBody(const Dialect& dialect, bool isType, SourceRange body, Type type) {
  const uint32_t end = consumedEnd_;
  resumeAt(body.begin);
  const std::string_view mnemonic = token_.text;
  Handle handle;
  if (!at(TokenKind::Identifier) || position() >= body.end) {
    expectedHere(concat("the name of ", isType ? "a type" : "an attribute", " of ", inQuotes(dialect.name())));
  } else if (!defines(dialect, isType, mnemonic)) {
    reportUnknownMnemonic(*this, dialect, isType, body.begin - 1 - dialect.name().size());
  } else {
    advance();
    handle = readBody(*this, dialect, isType, mnemonic, type);
    if (handle && position() < body.end) {
      warning("ignored-text"_code, {position(), body.end})
          << "this is ignored, since the " << (isType ? "type" : "attribute") << " ends before it";
    }
  }
  if (!hasGivenUp_) resumeAt(end);
  return handle;
}

}  // namespace irpad
