#include "ops/interfaces/placement.h"

#include "ir/printer.h"
#include "ops/dialect.h"
#include "ops/function.h"

namespace irpad {
namespace {

const PlacementInterface* placementOf(const Dialect* dialect) { return dialect ? dialect->placement() : nullptr; }

}  // namespace

std::string_view PlacementInterface::field(const Operation& op, NodeField field) const {
  const std::string_view key = fieldKey(op, field);
  return key.empty() ? key : stringValue(op.attribute(key));
}

std::string PlacementInterface::spellField(const Operation&, NodeField, std::string_view value) const {
  std::string literal;
  if (!value.empty()) Printer(literal).printString(value);
  return literal;
}

std::string_view nodeFieldKey(const Operation& op, NodeField field) {
  const PlacementInterface* placement = placementOf(op.dialect());
  return placement ? placement->fieldKey(op, field) : std::string_view();
}

std::string_view nodeField(const Operation& op, NodeField field) {
  const PlacementInterface* placement = placementOf(op.dialect());
  return placement ? placement->field(op, field) : std::string_view();
}

const Operation* placingAncestor(const Operation& op) {
  for (const Operation* outer = op.parentOp(); outer; outer = outer->parentOp()) {
    const PlacementInterface* placement = placementOf(outer->dialect());
    if (placement && placement->placesBody(*outer) && !placement->field(*outer, NodeField::RequestedDevice).empty()) {
      return outer;
    }
  }
  return nullptr;
}

std::string_view requestedDevice(const Operation& op) {
  const std::string_view own = nodeField(op, NodeField::RequestedDevice);
  const Operation* ancestor = own.empty() ? placingAncestor(op) : nullptr;
  return ancestor ? nodeField(*ancestor, NodeField::RequestedDevice) : own;
}

std::string_view effectiveDevice(const Operation& op) {
  const std::string_view assigned = nodeField(op, NodeField::AssignedDevice);
  return assigned.empty() ? requestedDevice(op) : assigned;
}

std::string_view argumentDevice(const Value& argument) {
  const Block* block = argument.ownerBlock();
  const Operation* function = block && block->isEntry() ? block->parentOp() : nullptr;
  if (!function || !(function->hasTrait(Trait::Function) || sourceOf(*function).isLoose)) return {};
  const DictionaryAttr attributes = argumentAttributes(*function, argument.index());
  if (!attributes) return {};
  for (const NamedAttribute& entry : attributes.entries()) {
    const PlacementInterface* placement = placementOf(dialectsOf(function->context()).findOwner(entry.name.value()));
    const std::string_view device = placement ? placement->argumentDevice(entry) : std::string_view();
    if (!device.empty()) return device;
  }
  return {};
}

std::string_view deviceOfType(Type type) {
  const PlacementInterface* placement = placementOf(type ? dialectOf(type) : nullptr);
  return placement ? placement->deviceOfType(type) : std::string_view();
}

}  // namespace irpad
