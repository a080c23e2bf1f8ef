// The file, regions, blocks and their arguments.

#include "builtin/locations.h"
#include "formats/loose/loose_checks.h"
#include "formats/mlir/op_frame.h"
#include "formats/mlir/parser_state.h"
#include "formats/mlir/scopes.h"
#include "ops/dialect.h"
#include "source/written_file.h"
#include "support/limits.h"

namespace irpad {

/// file ::= (operation | alias-definition | file-metadata)*
Operation& OpParser::parseFile() {
  Block& body = Block::create(context_);
  scopes_->push(Scopes::Kind::Isolated);
  while (!at(TokenKind::End)) {
    if (at(TokenKind::HashIdentifier) || at(TokenKind::BangIdentifier)) {
      const uint32_t begin = position();
      if (!parseAliasDefinition() && (position() == begin || !atLineStart())) skipLine();
    } else if (at(TokenKind::MetadataBegin)) {
      const uint32_t begin = position();
      if (!parseFileMetadata()) {
        while (!at(TokenKind::End) && !consume(TokenKind::MetadataEnd)) advance();
      }
      state_->metadata.push_back(rangeFrom(begin));
    } else {
      parseOperation(body);
    }
  }
  scopes_->pop();
  checkResources();
  reportOldSpellings();
  if (state_->keepsWrittenFile && !index_) keepWrittenFile(body);

  // Whatever is asked of a document may count on its root having a region, and on each result being in a block. A
  // broken module can lack the one and have the other.
  Operation* root = body.front();
  if (root && root == body.back() && root->name() == "builtin.module" && !root->regions().empty() &&
      root->results().empty()) {
    body.remove(*root);
  } else {
    OperationState module{.name = &context_.operationName("builtin.module")};
    module.regions.push_back(&Region::create(context_));
    module.regions[0]->append(body);
    root = &Operation::create(context_, module);
  }
  if (hasDeferredLocations_) resolveDeferredLocations(*root);
  signatureChecks_->report(*this, *scopes_);
  if (!isStrict()) warnOfEarlyUses(*this, scopes_->lateValues());
  return *root;
}

void OpParser::keepWrittenFile(const Block& body) {
  const uint32_t end = body.back() ? sourceOf(*body.back()).range.end : 0;
  std::vector<WrittenFile::Alias> aliases;
  for (const auto& [name, alias] : state_->aliases) {
    aliases.push_back({alias.range, {alias.range.begin, alias.end}, alias.handle, alias.range.begin >= end});
  }
  std::vector<WrittenFile::Distinct> distincts;
  for (const auto& [number, distinct] : state_->distinctAttributes) distincts.push_back({distinct.handle, number});
  Arena& arena = context_.arena();
  SourceMap::of(context_).writtenFile = arena.make<WrittenFile>(
      WrittenFile{arena.copy<WrittenFile::Alias>(aliases), arena.copy<WrittenFile::Distinct>(distincts),
                  arena.copy<SourceRange>(state_->metadata), state_->hasLooseOps});
}

Region& OpParser::addEmptyRegion(ParsedOp& state) { return *state.regions.emplace_back(&Region::create(context_)); }

/// region ::= `{` operation* (block-header operation*)* `}`
Region* OpParser::parseRegion(ParsedOp& state, std::span<const RegionArgument> arguments) {
  const uint32_t opener = position();
  if (!parseToken(TokenKind::LBrace, "to begin a region")) return nullptr;
  if (regionDepth_ == kMaxNesting) {
    error("limit-nesting"_code, rangeFrom(opener)) << "regions are nested more than " << kMaxNesting << " deep";
    giveUp();
    return nullptr;
  }

  const OpDefinition* definition = state.name->definition;
  Scopes::Kind kind =
      definition && definition->has(Trait::IsolatedFromAbove) ? Scopes::Kind::Isolated : Scopes::Kind::Nested;
  if (frame().isBeingSalvaged && !state.source.isGeneric) kind = Scopes::Kind::Lenient;
  if (state.source.isLoose && frame().isIsolated) kind = Scopes::Kind::Isolated;
  Region& region = addEmptyRegion(state);
  ++regionDepth_;
  // An isolated op may let its region reuse names. Only of the dialects that are defined whole do we know that none
  // does.
  const bool isOfPartialDialect = definition && state.name->dialect->coverage() == Dialect::Coverage::Partial;
  scopes_->push(kind, /*mayShadow=*/state.source.isLoose || (kind == Scopes::Kind::Isolated && isOfPartialDialect));
  parseRegionBody(region, arguments);
  scopes_->pop();
  --regionDepth_;

  if (!consume(TokenKind::RBrace)) {
    frame().isBroken = true;
    if (!std::exchange(hasReportedEnd_, true)) parseClosing(TokenKind::RBrace, opener);
  }
  SourceMap::of(context_).record(region, rangeFrom(opener));
  frame().regionsEnd = rangeFrom(opener).end;
  return &region;
}

void OpParser::parseRegionBody(Region& region, std::span<const RegionArgument> arguments) {
  const auto atEnd = [&] { return at(TokenKind::RBrace) || at(TokenKind::End); };
  if (arguments.empty() && atEnd()) return;

  Block* block = &Block::create(context_);
  if (!at(TokenKind::CaretIdentifier)) {
    region.append(*block);
    for (const RegionArgument& argument : arguments) defineArgument(*block, argument);
  } else {
    if (!arguments.empty()) {
      error("entry-block-label"_code, token().range)
          << "the op has named this block's arguments already, so the block cannot have a label";
      frame().isBroken = true;
    }
    block = &parseBlockHeader(region, block);
    for (const RegionArgument& argument : arguments) {
      if (!scopes_->isDefined(argument.name)) defineArgument(*block, argument);
    }
  }
  while (!atEnd()) {
    if (at(TokenKind::CaretIdentifier)) {
      block = &parseBlockHeader(region, nullptr);
    } else {
      parseOperation(*block);
    }
  }
}

/// block-header ::= block-name (`(` arguments? `)`)? `:`
Block& OpParser::parseBlockHeader(Region& region, Block* entry) {
  Block& block = scopes_->defineBlock(token(), entry);
  region.append(block);
  advance();
  const uint32_t begin = position();
  const auto parseOne = [&] {
    const std::optional<RegionArgument> argument = parseArgument(ArgumentSyntax::NameAndType);
    if (argument) defineArgument(block, *argument);
    return argument.has_value();
  };
  if ((!at(TokenKind::LParen) || parseList(Delimiter::Paren, parseOne)) &&
      (consume(TokenKind::Colon) || expected("':' after the block's header").fix("Insert ':'", gap(), ":"))) {
    return block;
  }

  frame().isBroken = true;
  for (resumeAt(std::min(begin, gap().end)); !at(TokenKind::End) && !atLineStart(); advance()) {
    if (at(TokenKind::PercentIdentifier) && !scopes_->isDefined(token().text)) {
      defineArgument(block, {token().text, token().range, PoisonType::get(context_, "?")});
    }
  }
  return block;
}

void OpParser::defineArgument(Block& block, const RegionArgument& argument) {
  BlockArgument& value = block.addArgument(argument.type, argument.location);
  if (argument.range.of(text()) != argument.name) SourceMap::of(context_).recordImpliedName(value, argument.name);
  if (frame().state.source.isLoose && frame().guessesArgumentTypes && labelOf(block).empty())
    scopes_->markGuessed(value);
  scopes_->defineValues(argument.name, argument.range, {static_cast<Value*>(&value), 1});
}

std::optional<RegionArgument> OpParser::parseArgument(ArgumentSyntax syntax) {
  if (!at(TokenKind::PercentIdentifier)) return expected("the name of an argument, such as '%x'");
  RegionArgument argument{.name = token().text, .range = token().range, .location = {.offset = position()}};
  advance();
  if (syntax != ArgumentSyntax::Name) {
    if (!parseToken(TokenKind::Colon, "and the argument's type")) return std::nullopt;
    argument.type = parseTypeOrPoison();
    if (!argument.type) return std::nullopt;
  }
  if (syntax == ArgumentSyntax::NameTypeAndAttributes && at(TokenKind::LBrace)) {
    argument.attributes = parseDictionary();
    if (!argument.attributes) return std::nullopt;
  }
  return parseOptionalLocation(argument.location) ? std::optional(argument) : std::nullopt;
}

Block* OpParser::parseSuccessor() {
  if (!at(TokenKind::CaretIdentifier)) return expected(describe(TokenKind::CaretIdentifier));
  Block& block = scopes_->useBlock(token());
  advance();
  return &block;
}

void OpParser::ensureTerminator(Region& region, std::string_view name, Location location) {
  if (region.empty()) region.append(Block::create(context_));
  Block& block = *region.back();
  if (block.back() && block.back()->hasTrait(Trait::Terminator)) return;
  const bool mayBeMangledTerminator = block.back() && block.back()->isBroken();
  ParsedOp state{{.name = &context_.operationName(name), .location = location}};
  for (const RegionDefinition& declared : state.name->definition->regions) {
    if (declared.arity == Arity::One) addEmptyRegion(state).append(Block::create(context_));
  }
  Operation& terminator = state.create(context_);
  if (mayBeMangledTerminator) terminator.markBroken();
  block.append(terminator);
}

// Here alone an alias may be used before it is defined, since MLIR prints location aliases at the end of the file.
// Until then the location has no attribute, and its offset is that of the alias's name.
bool OpParser::parseOptionalLocation(Location& location) {
  if (!consumeKeyword("loc")) return true;
  const uint32_t opener = position();
  if (!parseToken(TokenKind::LParen)) return false;
  if (at(TokenKind::HashIdentifier) && token().text.find('.') == std::string_view::npos) {
    location = {.offset = position()};
    hasDeferredLocations_ = true;
    advance();
  } else {
    const uint32_t begin = position();
    location.attribute = parseLocationBody();
    if (!location.attribute) return false;
    recordUse(rangeFrom(begin), location.attribute);
  }
  return parseClosing(TokenKind::RParen, opener);
}

LocationAttr OpParser::resolveLocationAlias(const Token& name) {
  const Handle handle = lookupAlias(name);
  recordUse(name.range, handle);
  if (handle.isa<LocationAttr>()) return handle.cast<LocationAttr>();
  if (!handle) {
    reportMissingLocation(name, "anywhere in the text");
  } else if (!handle.isPoisoned()) {
    error("wrong-kind"_code, name.range) << "expected a location, but " << inQuotes(name.text) << " is " << handle;
  }
  return UnknownLoc::get(context_);
}

void OpParser::resolveDeferredLocations(Operation& root) {
  // Ops that share one written location follow each other, and it is reported once.
  Location last;
  const auto resolve = [&](Location& location) {
    if (location.attribute || location.offset == Location::kNowhere || text()[location.offset] != '#') return;
    if (location.offset != last.offset)
      last = {resolveLocationAlias(lexer().tokenAt(location.offset)), location.offset};
    location = last;
  };
  root.walk([&](Operation& op) {
    resolve(op.location);
    for (const Region* region : op.regions()) {
      for (const Block& block : region->blocks()) {
        for (BlockArgument* argument : block.arguments()) resolve(argument->location);
      }
    }
  });
}

}  // namespace irpad
