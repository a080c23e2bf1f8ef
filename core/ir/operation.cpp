#include "ir/operation.h"

namespace irpad {
namespace {

Attribute lookupIn(Attribute dictionary, std::string_view key) {
  return dictionary.isa<DictionaryAttr>() ? dictionary.cast<DictionaryAttr>().lookup(key) : Attribute();
}

DictionaryAttr orEmpty(Context& context, Attribute dictionary) {
  return dictionary.isa<DictionaryAttr>() ? dictionary.cast<DictionaryAttr>() : DictionaryAttr::get(context, {});
}

DictionaryAttr mergedAttributes(Context& context, const OperationState& state) {
  if (state.addedAttributes.empty()) return orEmpty(context, state.attributes);
  const auto written = orEmpty(context, state.attributes).entries();
  std::vector<NamedAttribute> all;
  all.reserve(written.size() + state.addedAttributes.size());
  all.assign(state.addedAttributes.begin(), state.addedAttributes.end());
  for (const NamedAttribute& entry : written) {
    const auto hasSameName = [&](const NamedAttribute& added) { return added.name == entry.name; };
    if (std::none_of(state.addedAttributes.begin(), state.addedAttributes.end(), hasSameName)) all.push_back(entry);
  }
  return DictionaryAttr::get(context, all);
}

template <typename Item>
std::span<Item> group(const Operation& op, std::span<Item> items, std::span<const ValueDefinition> groups, size_t index,
                      std::string_view sizesKey) {
  const Attribute sizes = op.definition()->findAttribute(sizesKey) ? op.attribute(sizesKey) : Attribute();
  const Segment segment = findSegment(groups, index, items.size(), sizes).value_or(Segment{});
  return items.subspan(segment.begin, segment.size);
}

}  // namespace

void OperationState::setAttribute(Context& context, std::string_view key, Attribute value) {
  if (lookupIn(attributes, key)) attributes = attributes.with(key, {});
  std::erase_if(addedAttributes, [&](const NamedAttribute& entry) { return entry.name.value() == key; });
  if (value) addedAttributes.push_back({StringAttr::get(context, key), value});
}

Attribute OperationState::attribute(std::string_view key) const {
  for (const NamedAttribute& entry : addedAttributes) {
    if (entry.name.value() == key) return entry.value;
  }
  const Attribute value = lookupIn(attributes, key);
  return value ? value : lookupIn(properties, key);
}

void OperationState::clear() {
  name = nullptr;
  location = {};
  operands.clear();
  resultTypes.clear();
  successors.clear();
  regions.clear();
  properties = {};
  attributes = {};
  addedAttributes.clear();
  source = {};
}

Operation& Operation::create(Context& context, const OperationState& state) {
  const size_t bytes = sizeof(Operation) + state.resultTypes.size() * sizeof(Value) +
                       state.operands.size() * sizeof(OpOperand) +
                       (state.successors.size() + state.regions.size()) * sizeof(void*);
  Operation& op = *new (context.arena().allocate(bytes, alignof(Operation))) Operation;
  const OpLayout layout{.name = state.name,
                        .resultCount = static_cast<uint32_t>(state.resultTypes.size()),
                        .operandCount = static_cast<uint32_t>(state.operands.size()),
                        .successorCount = static_cast<uint32_t>(state.successors.size()),
                        .regionCount = static_cast<uint32_t>(state.regions.size()),
                        .source = state.source.shifted(0 - state.source.range.begin)};
  op.layout_ = &context.opLayouts().share(context.arena(), layout);
  op.id_ = context.counts().operations++;
  op.location = state.location;
  op.sourceBegin_ = state.source.range.begin;
  op.properties_ = state.properties;
  op.attributes_ = mergedAttributes(context, state);

  for (uint32_t i = 0; i < layout.resultCount; ++i) {
    new (&op.results()[i]) Value(context, Value::Kind::Result, state.resultTypes[i], i);
  }
  for (uint32_t i = 0; i < layout.operandCount; ++i) {
    OpOperand& operand = *new (&op.operands()[i]) OpOperand;
    operand.owner_ = &op;
    operand.range_ = state.operands[i].range;
    operand.set(*state.operands[i].value);
  }
  std::uninitialized_copy(state.successors.begin(), state.successors.end(), behind<Block*>(op.operands(), 0).data());
  std::uninitialized_copy(state.regions.begin(), state.regions.end(), behind<Region*>(op.successors(), 0).data());
  for (Region* region : op.regions()) region->parent_ = &op;
  if (op.definition()) op.separateProperties();
  return op;
}

// The real system may not know an advisory op, and then leaves its attributes where they are written.
void Operation::separateProperties() {
  const auto isProperty = [&](const NamedAttribute& entry) {
    const AttributeDefinition* declared = definition()->findAttribute(entry.name.value());
    return declared && declared->isProperty;
  };
  const auto written = attributes_.entries();
  if (!hasTrait(Trait::Advisory) && std::any_of(written.begin(), written.end(), isProperty)) {
    const auto given = orEmpty(context(), properties_).entries();
    std::vector<NamedAttribute> properties(given.begin(), given.end());
    std::vector<NamedAttribute> discardable;
    for (const NamedAttribute& entry : written) {
      if (!isProperty(entry)) {
        discardable.push_back(entry);
      } else if (!lookupIn(properties_, entry.name.value())) {
        properties.push_back(entry);
      }
    }
    properties_ = DictionaryAttr::get(context(), properties);
    attributes_ = DictionaryAttr::get(context(), discardable);
  }
  for (const AttributeDefinition& declared : definition()->attributes) {
    if (declared.presence == AttributeDefinition::Presence::Defaulted && !attribute(declared.name)) {
      setAttribute(declared.name, Attribute(context().defaultValue(declared)));
    }
  }
}

std::span<OpOperand> Operation::operandGroup(size_t index) const {
  return group(*this, operands(), definition()->operands, index, OpDefinition::kOperandSegmentSizes);
}

std::span<Value> Operation::resultGroup(size_t index) const {
  return group(*this, results(), definition()->results, index, OpDefinition::kResultSegmentSizes);
}

DictionaryAttr Operation::allAttributes() const {
  const auto properties = properties_.dyn_cast_or_null<DictionaryAttr>();
  if (!properties) return attributes_;
  if (attributes_.empty()) return properties;
  std::vector<NamedAttribute> all(properties.entries().begin(), properties.entries().end());
  for (const NamedAttribute& entry : attributes_.entries()) {
    if (!properties.lookup(entry.name.value())) all.push_back(entry);
  }
  return DictionaryAttr::get(context(), all);
}

Attribute Operation::attribute(std::string_view key) const {
  const Attribute value = lookupIn(properties_, key);
  return value ? value : attributes_.lookup(key);
}

void Operation::setAttribute(std::string_view key, Attribute value) {
  const AttributeDefinition* declared = definition() ? definition()->findAttribute(key) : nullptr;
  if ((declared && declared->isProperty) || lookupIn(properties_, key)) {
    const DictionaryAttr changed = orEmpty(context(), properties_).with(key, value);
    properties_ = changed.empty() ? DictionaryAttr() : changed;
  } else {
    attributes_ = attributes_.with(key, value);
  }
}

bool Operation::isBeforeInBlock(const Operation& other) const {
  assert(block_ && block_ == other.block_);
  if (!block_->isOrderValid_) {
    uint32_t order = 0;
    for (Operation& op : block_->operations()) op.orderInBlock_ = order++;
    block_->isOrderValid_ = true;
  }
  return orderInBlock_ < other.orderInBlock_;
}

void Operation::walk(FunctionRef<void(Operation&)> visit) {
  visit(*this);
  // A switch writes its first region, the default, last.
  const size_t count = layout_->regionCount;
  const bool startsAtSecond = count > 1 && !region(1).range.empty() && region(1).range.begin < region(0).range.begin;
  for (size_t i = 0; i < count; ++i) {
    for (const Block& block : region(startsAtSecond ? (i + 1) % count : i).blocks()) {
      for (Operation& op : block.operations()) op.walk(visit);
    }
  }
}

void Operation::walk(FunctionRef<void(const Operation&)> visit) const {
  const_cast<Operation*>(this)->walk([&](Operation& op) { visit(op); });
}

void Operation::dropUses() {
  walk([](Operation& op) {
    for (OpOperand& operand : op.operands()) operand.unlink();
  });
}

void Operation::erase() {
  dropUses();
  assert(std::all_of(results().begin(), results().end(), [](const Value& result) { return result.isUnused(); }));
  if (block_) block_->remove(*this);
}

SourceRange Operation::nameRange() const {
  const Operation* op = this;
  while (op->source().name.empty() && op->parentOp()) op = op->parentOp();
  return op->source().name;
}

}  // namespace irpad
