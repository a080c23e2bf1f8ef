#include "views/inspector/sparse_queries.h"

#include <algorithm>

#include "dialects/dtensor/sparse_values.h"

namespace irpad {
namespace {

struct KnownSparseValues : dtensor::SparseValues {
  explicit KnownSparseValues(Document&) {}
};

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

/// Nothing for a value whose definition was lost with a part that could not be read.
std::optional<ValueAddress> addressOfValue(const Document& document, const Value& value) {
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

}  // namespace

std::optional<SparseAnswer> sparseValue(Document& document, const ValueAddress& address) {
  const Value* value = valueAtAddress(document, address);
  if (!value) return std::nullopt;
  auto& sparse = document.cached<KnownSparseValues>();
  SparseAnswer answer;
  if (const Operation* origin = sparse.origin(*value)) answer.origin = document.indexOf(*origin);
  if (const auto parts = sparse.components(*value)) {
    for (const Value* part : {parts->indices, parts->values, parts->denseShape}) {
      if (const auto found = addressOfValue(document, *part)) answer.components.push_back(*found);
    }
  }
  if (answer.components.size() < 3) return SparseAnswer{answer.origin, {}, sparse.whyNoComponents(*value)};
  return answer;
}

bool hasSparseOperand(Document& document, uint32_t op) {
  return document.cached<KnownSparseValues>().hasSparseOperand(*document.ops()[op]);
}

bool hasOnlySparseOperands(Document& document, uint32_t op) {
  return document.cached<KnownSparseValues>().hasOnlySparseOperands(*document.ops()[op]);
}

}  // namespace irpad
