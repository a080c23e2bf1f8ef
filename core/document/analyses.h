#pragma once

// The analyses that several queries share. A document makes each on first use.

#include "analysis/devices/device_table.h"
#include "analysis/sharding/propagation.h"
#include "document/document.h"

namespace irpad {

const DeviceTable& deviceTable(Document& document);
/// The shardings that are written.
Shardings& shardingsOf(Document& document);
const Propagation& propagationOf(Document& document);
/// As it is written, with what propagation adds. Where the value is run several times, `tensor` says which is meant,
/// and else it is the first. Nothing if it is unknown.
std::optional<ShardedValue> shardingOf(Document& document, const Value& value, TensorId tensor = TensorId::None);

}  // namespace irpad
