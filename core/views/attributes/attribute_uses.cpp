#include "views/attributes/attribute_uses.h"

#include <algorithm>

#include "dialects/all_dialects.h"
#include "formats/syntax.h"
#include "support/sort.h"

namespace irpad {

Handle withoutTypeAttr(Handle handle) {
  const auto wrapper = handle.dyn_cast_or_null<TypeAttr>();
  return wrapper ? wrapper.value() : handle;
}

AttributeUses::AttributeUses(Document& document)
    : source_(document.source()),
      diagnostics_(document.rawDiagnostics()),
      uses_(document.index().uses),
      aliasReferences_(document.index().aliasReferences) {
  for (const Operation* op : document.ops()) addOpAttributes(*op);
  groupUses();
  for (const Operation* op : document.ops()) {
    for (const NamedAttribute& entry : op->allAttributes().entries()) addWithParts(entry.value);
    for (const Value& result : op->results()) addWithParts(result.type());
  }
}

AttributeUses::AttributeUses(const SourceText& source, const Diagnostics& diagnostics, const SourceIndex& index)
    : source_(source), diagnostics_(diagnostics), uses_(index.uses), aliasReferences_(index.aliasReferences) {
  groupUses();
}

/// A custom syntax may spell an attribute in a way of its own, such as `@name` for a string, which no index has.
void AttributeUses::addOpAttributes(const Operation& op) {
  for (const ClauseSource& clause : sourceOf(op).clauses) {
    const auto [name, entry, range] = clause.source.shifted(sourceOf(op).range.begin);
    if (const Attribute value = op.attribute(name.value()); value && !range.empty()) uses_.push_back({range, value});
  }
}

void AttributeUses::groupUses() {
  for (SourceIndex::Use& use : uses_) use.handle = withoutTypeAttr(use.handle);
  std::erase_if(uses_, [](const SourceIndex::Use& use) { return !use.handle.isa<Attribute, Type>(); });
  const auto order = [](const SourceIndex::Use& use) {
    return std::tuple(use.range.begin, ~use.range.end, ~use.handle.storage()->id);
  };
  stableSort(uses_.begin(), uses_.end(), [&](const auto& a, const auto& b) { return order(a) < order(b); });
  const auto same = [&](const auto& a, const auto& b) { return order(a) == order(b); };
  uses_.erase(std::unique(uses_.begin(), uses_.end(), same), uses_.end());

  for (const auto& [range, handle] : uses_) entryOf(handle).ranges.push_back(range);
  for (const SourceIndex::Use& use : uses_) use.handle.forEachChild([&](Handle part) { addWithParts(part); });
}

AttributeUses::Entry& AttributeUses::entryOf(Handle handle) {
  const auto [found, isNew] = entryById_.try_emplace(handle.storage()->id, entries_.size());
  if (isNew) entries_.push_back({handle, {}});
  return entries_[found->second];
}

void AttributeUses::addWithParts(Handle handle) {
  handle = withoutTypeAttr(handle);
  if (!handle.isa<Attribute, Type>() || find(handle.storage()->id)) return;
  entryOf(handle);
  handle.forEachChild([&](Handle part) { addWithParts(part); });
}

const AttributeUses::Entry* AttributeUses::find(uint32_t id) const {
  const auto found = entryById_.find(id);
  return found == entryById_.end() ? nullptr : &entries_[found->second];
}

std::vector<SourceIndex::Use> AttributeUses::around(uint32_t offset) const {
  std::vector<SourceIndex::Use> nest;
  for (const SourceIndex::Use& use : uses_) {
    if (use.range.begin > offset) break;
    if (!use.range.touches(offset)) continue;
    // Between two neighbours, the cursor belongs to the one that it precedes.
    while (!nest.empty() && !nest.back().range.contains(use.range)) nest.pop_back();
    nest.push_back(use);
  }
  return nest;
}

SourceRange AttributeUses::spellingOf(SourceIndex::Use use) const {
  // An alias is defined before it is used, so one sweep from the end follows a chain of them.
  for (size_t i = aliasReferences_.size(); i-- > 0;) {
    const SourceIndex::Reference& reference = aliasReferences_[i];
    if (reference.use != use.range) continue;
    const auto value = std::partition_point(uses_.begin(), uses_.end(), [&](const SourceIndex::Use& other) {
      return other.range.begin < reference.definition.end;
    });
    if (value != uses_.end() && value->handle == use.handle) use = *value;
  }
  return use.range;
}

const DialectRegistry& dialectsOfScratch(Document& document, const std::string& text) {
  const auto isSoundIn = [&](const DialectRegistry& registry) {
    return Fragment(text, Fragment::Expect::Attribute, registry).uses().diagnostics().count() == 0;
  };
  const DialectRegistry& own = dialectsOf(document.context());
  return document.syntax().isMlir() || isSoundIn(own) || !isSoundIn(allDialects()) ? own : allDialects();
}

Fragment::Fragment(std::string text, Expect expect, const DialectRegistry& registry)
    : source_(std::move(text)), context_(registry), handle_(read(expect)), uses_(source_, diagnostics_, index_) {}

Handle Fragment::read(Expect expect) {
  const Syntax& syntax = syntaxOf(dialectsOf(context_));
  const Handle handle = expect == Expect::Type ? Handle(syntax.readType(context_, source_, diagnostics_, &index_))
                                               : Handle(syntax.readAttribute(context_, source_, diagnostics_, &index_));
  diagnostics_.sortByPosition();
  return handle;
}

}  // namespace irpad
