#pragma once

#include "ops/interfaces/sharding.h"

namespace irpad::sdy {

const ShardingInterface& shardingsOfValues();

}  // namespace irpad::sdy
