// IR as it was written until 2022. Each old spelling is read as what it has become, and its update is kept for a fix.

#include "formats/mlir/parser_state.h"
#include "ops/dialect.h"
#include "support/sort.h"

namespace irpad {
namespace {

/// The text between the angle brackets at `opener`, cut at its outermost commas.
std::vector<SourceRange> splitArguments(const Lexer& lexer, uint32_t opener, uint32_t end) {
  using enum TokenKind;
  std::vector<SourceRange> arguments(1);
  unsigned depth = 0;
  for (Token token = lexer.tokenAt(opener + 1); token.range.end < end; lexer.lex(token.range.end, token)) {
    if (depth == 0 && token.is(Comma)) {
      arguments.emplace_back();
      continue;
    }
    depth += token.is(Less) || token.is(LBracket) || token.is(LParen);
    depth -= token.is(Greater) || token.is(RBracket) || token.is(RParen);
    SourceRange& last = arguments.back();
    last = {last.empty() ? token.range.begin : last.begin, token.range.end};
  }
  return arguments;
}

bool startsShapedType(const Token& token) { return token.isKeyword("tensor") || token.isKeyword("vector"); }

}  // namespace

const Dialect* Parser::findSuccessorOf(std::string_view prefix) const {
  if (!acceptsOldSpellings_ || prefix.empty()) return nullptr;
  for (const auto& dialect : dialectsOf(context_).dialects()) {
    if (dialect->history().formerName == prefix) return dialect.get();
  }
  return nullptr;
}

const OperationName* Parser::updateOldOpName() {
  if (!acceptsOldSpellings_) return nullptr;
  std::string_view bare = token_.text;
  for (const std::string_view prefix : {"std.", "builtin."}) {
    if (bare.starts_with(prefix)) bare.remove_prefix(prefix.size());
  }
  // `constant` was split in two: one for functions, whose dialect comes first, and one for everything else.
  const bool namesSymbol = lexer_.tokenAt(token_.range.end).is(TokenKind::AtIdentifier);
  const OpDefinition* modern = nullptr;
  for (const auto& dialect : dialectsOf(context_).dialects()) {
    const OpDefinition* found =
        dialect->history().wasStandard ? dialect->findOp(concat(dialect->name(), '.', bare)) : nullptr;
    if (found && !(modern && namesSymbol)) modern = found;
  }
  if (!modern) return nullptr;
  state_->updates[position()] = {token_.range, std::string(modern->name)};
  return &context_.operationName(modern->name);
}

bool Parser::atOldElements() const {
  if (!acceptsOldSpellings_ || text().substr(token_.range.end, 1) != "<") return false;
  const std::string_view keyword = token_.text;
  if (keyword == "opaque" || keyword == "splat") return true;
  // Look at the text first, since the next token may be a string of megabytes.
  const uint32_t inside = token_.range.end + 1;
  return (keyword == "dense" || keyword == "sparse") && text().substr(inside, 1) != "\"" &&
         startsShapedType(lexer_.tokenAt(inside));
}

/// old-elements ::= (`dense` | `splat` | `sparse`) `<` type `,` literals `>`
///                | `splat` `<` literal `>` `:` type
///                | `opaque` `<` dialect-string `,` (type `,`)? hex-string `>` (`:` type)?
Attribute Parser::parseOldElements() {
  const Token keyword = token_;
  const std::optional<uint32_t> end = findEndOfDialectBody(keyword.range.end);
  if (!end) return {};
  std::vector<SourceRange> arguments = splitArguments(lexer_, keyword.range.end, *end);
  const size_t updatesBefore = state_->updates.size();

  const auto typeArgument = std::find_if(arguments.begin(), arguments.end(), [&](SourceRange argument) {
    return !argument.empty() && startsShapedType(lexer_.tokenAt(argument.begin));
  });
  const bool hasTypeInside = typeArgument != arguments.end();
  resumeAt(hasTypeInside ? typeArgument->begin : *end);
  if (hasTypeInside) arguments.erase(typeArgument);
  const Type type = hasTypeInside || parseToken(TokenKind::Colon, "and the constant's type") ? parseType() : Type();
  if (!type) return {};
  if (hasTypeInside) resumeAt(*end);
  const SourceRange range = rangeFrom(keyword.range.begin);

  std::string modern = keyword.text == "sparse" ? "sparse<" : "dense<";
  // This is how MLIR used to write a constant that it was asked to leave out.
  const bool isElided =
      keyword.text == "opaque" && arguments.size() == 2 && arguments.back().of(text()) == "\"0xDEADBEEF\"";
  if (isElided) {
    modern = "dense_resource<__elided__";
    arguments.clear();
  } else if (keyword.text == "opaque") {
    const Dialect* owner =
        arguments.size() == 2 ? findSuccessorOf(stringValue(lexer_.tokenAt(arguments[0].begin))) : nullptr;
    if (!owner || owner->history().opaqueElements.empty()) {
      return error("unknown-attribute"_code, range) << "MLIR no longer has 'opaque', and this one has no successor";
    }
    modern = concat('#', owner->name(), '<', owner->history().opaqueElements, " : ");
    arguments.erase(arguments.begin());
  }
  for (const SourceRange& argument : arguments)
    modern += concat(&argument == arguments.data() ? "" : ", ", argument.of(text()));
  modern += "> : " + type.str();

  Diagnostics faults;
  const Attribute attribute = Parser(context_, modern, faults, nullptr).parseAttribute();
  for (const Diagnostic& fault : faults.all()) {
    (fault.severity == Severity::Error ? error(fault.code, range) : warning(fault.code, range)) << fault.message;
  }
  // The new text has the type in its modern spelling, so it takes the place of any update inside the type.
  while (state_->updates.size() > updatesBefore) state_->updates.erase(state_->updates.end() - 1);
  state_->updates[range.begin] = {range, std::move(modern)};
  return faults.errorCount() == 0 ? attribute : Attribute();
}

void Parser::reportOldSpellings() {
  if (state_->updates.empty()) return;
  std::vector<uint32_t> places;
  for (const auto& [place, edit] : state_->updates) places.push_back(place);
  stableSort(places.begin(), places.end());
  Diagnostic::Fix fix{places.size() == 1 ? "Update it" : concat("Update all ", places.size()), {}};
  for (const uint32_t place : places) fix.edits.push_back(state_->updates[place]);

  const Diagnostic::Edit& first = fix.edits.front();
  const Report report = diagnostics_.report(Severity::Note, "old-spelling"_code, first.range)
                        << inQuotes(abbreviated(first.range.of(text()), 40)) << " is an old spelling of "
                        << inQuotes(abbreviated(first.replacement, 40)) << ", which today's tools refuse";
  if (places.size() > 1) report << "; the text has " << places.size() - 1 << " more";
  report.fix(std::move(fix));
}

}  // namespace irpad
