#pragma once

// The analyses that several queries share. A document makes each on first use.

#include "analysis/devices/device_table.h"
#include "analysis/sharding/shardings.h"
#include "document/document.h"

namespace irpad {

const DeviceTable& deviceTable(Document& document);
Shardings& shardingsOf(Document& document);

}  // namespace irpad
