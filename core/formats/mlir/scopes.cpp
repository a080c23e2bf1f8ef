#include "formats/mlir/scopes.h"

namespace irpad {
namespace {

constexpr size_t kLeastComparisons = 100000;

}  // namespace

Scopes::Scopes(Parser& parser, SourceIndex* index)
    : parser_(parser), index_(index), comparisonsLeft_(kLeastComparisons + parser.text().size() / 4) {
  // Growing means reading every name again, from all over the text. A dump defines a value in about so many bytes.
  constexpr size_t kBytesPerValue = 128;
  constexpr size_t kMostReserved = 25000;
  values_.reserve(std::min(parser.text().size() / kBytesPerValue, kMostReserved));
}

void Scopes::push(Kind kind, bool mayShadow) {
  const size_t shadowableCount = mayShadow || scopes_.empty() ? values_.size() : scopes_.back().shadowableCount;
  scopes_.push_back({kind, values_.size(), shadowableCount});
  if (kind == Kind::Isolated) pending_.emplace_back();
  lenientDepth_ += kind == Kind::Lenient;
}

void Scopes::pop() {
  const Scope& scope = scopes_.back();
  reportUndefinedBlocks();
  for (const auto& [use, block] : scope.blockUses) {
    if (!labelOf(*block).empty()) index_->blockReferences.push_back({use, labelOf(*block)});
  }
  if (scope.kind == Kind::Isolated) {
    reportUndefinedValues();
    pending_.pop_back();
  }
  lenientDepth_ -= scope.kind == Kind::Lenient;
  for (const auto& [name, values] : scope.shadowed) values_[name] = values;
  if (scope.outerValueCount == 0 && values_.size() * 4 > values_.bucket_count()) values_.clear();
  while (values_.size() > scope.outerValueCount) values_.erase(values_.end() - 1);
  scopes_.pop_back();
}

void Scopes::defineValues(std::string_view name, SourceRange range, std::span<Value> values) {
  SourceMap& map = SourceMap::of(parser_.context());
  for (const Value& value : values) map.record(value, range);
  if (parser_.reportPlaceholder(name, range)) return;
  const auto [entry, isNew] = values_.try_emplace(name, values);
  if (isNew) {
    if (!pending_.back().empty()) resolvePending(name, range, values);
    return;
  }
  Scope& scope = scopes_.back();
  const auto place = static_cast<size_t>(entry - values_.begin());
  if (place < scope.shadowableCount && scope.shadowed.try_emplace(name, entry->second).second) {
    entry->second = values;
    return;
  }
  (parser_.error("redefinition"_code, range)
   << inQuotes(name) << " is defined already, and a value is defined just once")
      .note(rangeOf(entry->second.front()), "first defined here");
  // The uses that follow most likely mean the new value.
  if (place >= scope.outerValueCount) entry->second = values;
}

void Scopes::resolvePending(std::string_view name, SourceRange range, std::span<Value> values) {
  const auto found = pending_.back().find(name);
  if (found == pending_.back().end()) return;
  // A stand-in has no use while the op that names it is being read, so this is in that op's region, out of its sight.
  const Value& first = *found->second.front().standIn;
  if (first.isUnused() && !first.type().isPoisoned()) return;
  for (const auto [standIn, index, isCertain, meant] : found->second) {
    if (index >= values.size()) {
      reportIndex(rangeOf(*standIn), name, values);
      continue;
    }
    Value& value = settleType(values[index], standIn->type());
    if (value.type() == standIn->type() || value.type().isPoisoned() || standIn->type().isPoisoned()) {
      standIn->replaceAllUsesWith(value);
      lateValues_.push_back(&value);
    } else {
      (parser_.error("value-type-mismatch"_code, range)
       << inQuotes(name) << " is defined as " << value.type() << ", but was used as " << standIn->type())
          .note(rangeOf(*standIn), "used here");
    }
  }
  pending_.back().erase(found);
}

void Scopes::reportIndex(SourceRange use, std::string_view name, std::span<Value> values) {
  if (values.front().type().isPoisoned()) return;
  (parser_.error("result-index"_code, use)
   << inQuotes(name) << " names " << counted(values.size(), "value") << ", so its last is #" << values.size() - 1)
      .note(rangeOf(values.front()), "defined here");
}

Value& Scopes::useValue(const ValueUse& use, Type type) {
  Context& context = parser_.context();
  if (const auto found = values_.find(use.name); found != values_.end()) {
    if (use.index < found->second.size()) return settleType(found->second[use.index], type);
    reportIndex(use.range, use.name, found->second);
    return undefinedValue(type, use.range);
  }
  if (parser_.reportPlaceholder(use.name, use.range)) return undefinedValue(type, use.range);
  if (lenientDepth_ > 0) type = PoisonType::get(context, "?");
  return settleType(*await(use, type).standIn, type);
}

Scopes::PendingValue& Scopes::await(const ValueUse& use, Type type) {
  std::vector<PendingValue>& pending = pending_.back()[use.name];
  // A group has few results. The search is bounded even so, and a second stand-in does no harm.
  constexpr size_t kMostSearched = 16;
  for (PendingValue& earlier : std::span(pending).first(std::min(pending.size(), kMostSearched))) {
    if (earlier.index == use.index) return earlier;
  }
  return pending.emplace_back(PendingValue{&undefinedValue(type, use.range), use.index});
}

Value& Scopes::useUntyped(const ValueUse& use, bool isCertain) {
  const Type unknown = PoisonType::get(parser_.context(), "?");
  if (isDefined(use.name) || parser_.reportPlaceholder(use.name, use.range)) return useValue(use, unknown);
  PendingValue& pending = await(use, unknown);
  pending.isCertain |= isCertain && lenientDepth_ == 0;
  if (pending.standIn->type() == unknown) markGuessed(*pending.standIn);
  return *pending.standIn;
}

Type Scopes::typeOf(const ValueUse& use) const {
  const auto found = values_.find(use.name);
  return found != values_.end() && use.index < found->second.size() ? found->second[use.index].type() : Type();
}

void Scopes::markGuessed(const Value& value) {
  if (value.id() >= isGuessed_.size()) isGuessed_.resize(2 * (value.id() + 1));
  isGuessed_[value.id()] = true;
}

Value& Scopes::settleType(Value& value, Type type) {
  if (isGuessed(value) && !type.isPoisoned()) {
    isGuessed_[value.id()] = false;
    value.setType(type);
  }
  return value;
}

std::string_view Scopes::findNearMiss(std::string_view name, Type type) {
  if (lenientDepth_ > 0 || comparisonsLeft_ < values_.size()) return {};
  comparisonsLeft_ -= values_.size();
  NearestName nearest(name);
  for (const auto& [candidate, values] : values_) {
    const Value& value = values.front();
    if (!type || value.type() == type || isGuessed(value)) nearest.consider(candidate);
  }
  return nearest.best();
}

void Scopes::warnOfNearMiss(SourceRange name, std::string_view meant) {
  (parser_.warning("misspelt-operand"_code, name)
   << inQuotes(name.of(parser_.text())) << " is not defined here, and the op's region does not use it as an argument")
      .suggest(meant);
}

void Scopes::defineInRetrospect(const ValueUse& definition, Value& value) {
  SourceMap::of(value.context()).record(value, definition.range);
  markGuessed(value);
  resolvePending(definition.name, definition.range, {&value, 1});
}

void Scopes::reportUndefinedValues() {
  for (const auto& [name, pending] : pending_.back()) {
    const Value& standIn = *pending.front().standIn;
    if (standIn.type().isPoisoned() && !pending.front().isCertain) {
      if (!pending.front().meant.empty()) warnOfNearMiss(rangeOf(standIn), pending.front().meant);
      continue;
    }
    const SourceRange range{rangeOf(standIn).begin, rangeOf(standIn).begin + static_cast<uint32_t>(name.size())};
    NearestName nearest(name);
    // One number is as near as another.
    if (!isDigit(name[1]) && parser_.maySuggest()) {
      for (const auto& [candidate, values] : values_) {
        const bool fits =
            standIn.type().isPoisoned() ? !isDigit(candidate[1]) : values.front().type() == standIn.type();
        if (fits) nearest.consider(candidate);
      }
    }
    (parser_.error("undefined-value"_code, range) << inQuotes(name) << " is not defined here").suggest(nearest.best());
  }
}

Block& Scopes::defineBlock(const Token& label, Block* block) {
  Block*& named = scopes_.back().blocks[label.text];
  if (named && !labelOf(*named).empty()) {
    (parser_.error("redefinition"_code, label.range) << "the block " << inQuotes(label.text) << " is defined already")
        .note(labelOf(*named), "first defined here");
    block = &Block::create(parser_.context());
  } else {
    if (!named) named = block ? block : &Block::create(parser_.context());
    block = named;
  }
  SourceMap::of(block->context()).record(*block, label.range);
  return *block;
}

Block& Scopes::useBlock(const Token& label) {
  Block*& named = scopes_.back().blocks[label.text];
  if (!named) named = &Block::create(parser_.context());
  if (index_) scopes_.back().blockUses.emplace_back(label.range, named);
  return *named;
}

void Scopes::reportUndefinedBlocks() {
  const auto& blocks = scopes_.back().blocks;
  for (const auto& [name, block] : blocks) {
    if (!labelOf(*block).empty()) continue;
    NearestName nearest(name);
    if (parser_.maySuggest()) {
      for (const auto& [candidate, other] : blocks) {
        if (!labelOf(*other).empty() && !other->isEntry()) nearest.consider(candidate);
      }
    }
    const auto begin = static_cast<uint32_t>(name.data() - parser_.text().data());
    const SourceRange firstUse{begin, begin + static_cast<uint32_t>(name.size())};
    (parser_.error("undefined-block"_code, firstUse) << "this region has no block " << inQuotes(name))
        .suggest(nearest.best());
  }
}

}  // namespace irpad
