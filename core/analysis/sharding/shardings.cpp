#include "analysis/sharding/shardings.h"

#include "ops/dialect.h"
#include "ops/interfaces/dataflow.h"

namespace irpad {

Shardings::Shardings(const Context& context, std::string_view text) : context_(context), scope_(text) {
  for (const auto& dialect : dialectsOf(context).dialects()) {
    if (const ShardingInterface* notation = dialect->sharding()) notations_.push_back(notation);
  }
}

bool Shardings::mayHaveAny() const {
  for (const Storage* storage : context_.uniqued()) {
    for (const ShardingInterface* notation : notations_) {
      if (notation->needs(Handle(storage))) return true;
    }
  }
  return false;
}

std::optional<ShardedValue> Shardings::writtenFor(const Value& value) {
  if (value.isUndefined() || isControl(value)) return std::nullopt;
  for (const ShardingInterface* notation : notations_) {
    std::optional<ShardedValue> sharded = notation->shardingOf(value, scope_);
    if (!sharded) continue;
    sharded->notation = notation;
    return sharded;
  }
  return std::nullopt;
}

std::optional<ShardedValue> Shardings::of(const Value& value) {
  if (std::optional<ShardedValue> own = writtenFor(value)) return own;
  const Value& origin = originOf(value);
  return &origin == &value ? std::nullopt : writtenFor(origin);
}

std::optional<ShardedValue> Shardings::ownOf(const Value& value) {
  if (value.isUndefined() || isControl(value)) return std::nullopt;
  for (const ShardingInterface* notation : notations_) {
    std::optional<ShardedValue> sharded = notation->propagates() ? notation->shardingOf(value, scope_) : std::nullopt;
    if (!sharded || sharded->isOfFunctionResult) continue;
    sharded->notation = notation;
    return sharded;
  }
  return std::nullopt;
}

std::optional<ShardedValue> Shardings::ofResult(const Operation& function, size_t index) {
  for (const ShardingInterface* notation : notations_) {
    std::optional<ShardedValue> sharded = notation->returnedBy(function, index, scope_);
    if (!sharded) continue;
    sharded->notation = notation;
    return sharded;
  }
  return std::nullopt;
}

ShardingRole Shardings::roleOf(const Operation& op) {
  for (const ShardingInterface* notation : notations_) {
    if (ShardingRole role = notation->roleOf(op, scope_); role.kind != ShardingRole::Kind::None) return role;
  }
  return {};
}

bool Shardings::statesRule(const Operation& op, DimensionRule& rule) const {
  return std::any_of(notations_.begin(), notations_.end(),
                     [&](const ShardingInterface* notation) { return notation->statesRule(op, rule); });
}

std::shared_ptr<const Sharding> Shardings::wantedBy(const OpOperand& use) {
  for (const ShardingInterface* notation : notations_) {
    if (auto wanted = notation->wantedBy(use, scope_)) return wanted;
  }
  return nullptr;
}

std::vector<Collective> Shardings::communicationAt(const OpOperand& use) {
  const std::shared_ptr<const Sharding> wanted = wantedBy(use);
  if (!wanted) return {};
  const auto [entry, isNew] = operands_.try_emplace(&use.get());
  if (const auto sharded = isNew ? of(use.get()) : std::nullopt) entry->second = sharded->sharding;
  const std::shared_ptr<const Sharding>& given = entry->second;
  if (!given || given == wanted) return {};
  return communication(*given, *wanted);
}

std::optional<ShardedValue> Shardings::spelledBy(Handle written, const Operation& user) {
  for (const ShardingInterface* notation : notations_) {
    ShardedValue sharded;
    sharded.sharding = notation->spelledBy(written, user, scope_);
    sharded.notation = notation;
    if (sharded.sharding) return sharded;
  }
  return std::nullopt;
}

}  // namespace irpad
