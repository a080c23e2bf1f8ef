#include "document/analyses.h"

#include "ops/interfaces/sharded_tensors.h"

namespace irpad {

const DeviceTable& deviceTable(Document& document) {
  struct Cached : DeviceTable {
    explicit Cached(Document& document) : DeviceTable(document.module()) {}
  };
  return document.cached<Cached>();
}

Shardings& shardingsOf(Document& document) {
  struct Cached : Shardings {
    explicit Cached(Document& document) : Shardings(document.context(), document.source().text()) {}
  };
  return document.cached<Cached>();
}

const Propagation& propagationOf(Document& document) {
  struct Cached {
    explicit Cached(Document& document) : flow(document.module(), shardingsOf(document)), found(flow) {}
    ShardingFlow flow;
    Propagation found;
  };
  return document.cached<Cached>().found;
}

std::optional<ShardedValue> shardingOf(Document& document, const Value& value, TensorId tensor) {
  const Propagation& found = propagationOf(document);
  if (tensor == TensorId::None) tensor = found.flow().find(value);
  const std::shared_ptr<const Sharding>& inferred = found.of(tensor);
  if (!inferred || !found.isInferred(tensor)) return shardingsOf(document).of(value);
  std::optional<ShardedValue> written = shardingsOf(document).of(value);
  // It may be written on what the value goes to, or in a notation that has its own way to say the rest.
  if (written && (!written->notation->propagates() || written->sharding->splitsAs(*inferred))) return written;
  std::optional<ShardedValue> sharded = shardedTensor(inferred, value.type(), {});
  if (!sharded) return written;
  sharded->isInferred = true;
  sharded->notation = found.flow().sources.front().written.notation;
  return sharded;
}

}  // namespace irpad
