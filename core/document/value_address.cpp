#include "document/value_address.h"

#include <algorithm>

namespace irpad {

const Value* valueAtAddress(const Document& document, const ValueAddress& address) {
  if (address.op >= document.ops().size()) return nullptr;
  const Operation& op = *document.ops()[address.op];
  const uint32_t index = address.index;
  if (address.kind == ValueAddress::Kind::Result) return index < op.results().size() ? &op.result(index) : nullptr;
  if (address.kind == ValueAddress::Kind::Operand) return index < op.operands().size() ? &op.operand(index) : nullptr;
  const Block* block = address.region < op.regions().size() ? op.region(address.region).front() : nullptr;
  for (uint32_t skipped = 0; block && skipped < address.block; ++skipped) block = block->next();
  return block && index < block->arguments().size() ? &block->argument(index) : nullptr;
}

std::optional<ValueAddress> addressOfValue(const Document& document, const Value& value) {
  if (value.isUndefined()) return std::nullopt;
  const Operation* op = value.definingOp() ? value.definingOp() : value.ownerBlock()->parentOp();
  if (!op || document.ops()[document.indexOf(*op)] != op) return std::nullopt;
  ValueAddress address{.op = document.indexOf(*op), .index = value.index()};
  if (value.definingOp()) return address;
  const Region* region = value.ownerBlock()->parent();
  address.kind = ValueAddress::Kind::Argument;
  address.region = std::find(op->regions().begin(), op->regions().end(), region) - op->regions().begin();
  for (const Block* block = region->front(); block != value.ownerBlock(); block = block->next()) ++address.block;
  return address;
}

}  // namespace irpad
