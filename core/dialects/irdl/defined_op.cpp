#include "dialects/irdl/defined_op.h"

#include "builtin/numbers.h"
#include "ops/builtin_constraints.h"

namespace irpad::irdl {
namespace {

void defineAttributes(OpDefinition& op, const Operation& list, FindConstraint find) {
  const std::vector<Entry> entries = entriesOf(list);
  for (auto entry = entries.begin(); entry != entries.end(); ++entry) {
    // Of two with one name, the later counts.
    if (std::any_of(entry + 1, entries.end(), [&](const Entry& later) { return later.name == entry->name; })) continue;
    op.attributes.push_back({.name = entry->name,
                             .constraint = find(entry->constraint->get()),
                             .isProperty = false,
                             .origin = rangeOf(*entry->constraint)});
  }
}

/// Adds the attribute `sizesKey` if the groups need it.
std::vector<ValueDefinition> defineValues(OpDefinition& op, const Operation& list, std::string_view sizesKey,
                                          FindConstraint find) {
  std::vector<ValueDefinition> groups;
  size_t flexible = 0;
  for (const Entry& entry : entriesOf(list)) {
    groups.push_back({entry.name, find(entry.constraint->get()), entry.arity});
    flexible += entry.arity != Arity::One;
  }
  if (flexible > 1 && !op.findAttribute(sizesKey)) {
    op.attributes.push_back({.name = sizesKey,
                             .constraint = &constraints::kDenseI32ArrayAttr,
                             .isProperty = false,
                             .origin = sourceOf(list).range});
  }
  return groups;
}

RegionDefinition defineRegion(Arena& arena, const Entry& entry, FindConstraint find) {
  const Operation& source = *entry.constraint->get().definingOp();
  RegionDefinition region{.name = entry.name, .origin = sourceOf(source).range};
  if (const auto blocks = source.attribute<IntegerAttr>(kNumberOfBlocks)) {
    region.minBlocks = region.maxBlocks = static_cast<unsigned>(blocks.toInt64());
  }
  if (source.attribute(kConstrainedArguments)) {
    const auto arguments = arena.makeArray<const Constraint*>(source.operands().size());
    for (const OpOperand& argument : source.operands()) arguments[argument.index()] = find(argument.get());
    region.arguments = arguments;
  }
  return region;
}

}  // namespace

OpDefinition declareOp(Arena& arena, const Operation& source, std::string_view text) {
  return {
      .name = arena.copy(spellDefinition(source)),
      .summary = arena.copy(commentAbove(source, text)),
      .traits = Trait::Unverified,
      .operands = {{"operands", nullptr, Arity::Variadic}},
      .results = {{"results", nullptr, Arity::Variadic}},
      .regions = {{"regions", Arity::Variadic}},
      .origin = {.op = &source, .name = sourceOf(source).find(kSymbolName).value},
  };
}

void constrainOp(Arena& arena, OpDefinition& op, FindConstraint find) {
  op = {.name = op.name, .summary = op.summary, .origin = op.origin};
  const Operation& source = *op.origin.op;
  if (const Operation* list = findList(source, kAttributes)) defineAttributes(op, *list, find);
  if (const Operation* list = findList(source, kOperands)) {
    op.origin.operands = sourceOf(*list).range;
    op.operands = defineValues(op, *list, OpDefinition::kOperandSegmentSizes, find);
  }
  if (const Operation* list = findList(source, kResults)) {
    op.origin.results = sourceOf(*list).range;
    op.results = defineValues(op, *list, OpDefinition::kResultSegmentSizes, find);
  }
  if (const Operation* list = findList(source, kRegions)) {
    op.origin.regions = sourceOf(*list).range;
    for (const Entry& entry : entriesOf(*list)) op.regions.push_back(defineRegion(arena, entry, find));
  }
}

}  // namespace irpad::irdl
