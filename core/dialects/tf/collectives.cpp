#include "dialects/tf/collectives.h"

#include "builtin/integer_lists.h"
#include "ops/interfaces/collective.h"

namespace irpad::tf {
namespace {

/// By how the names of the ops begin, since each has several versions. The first that fits counts.
constexpr std::pair<std::string_view, std::string_view> kCollectiveKinds[] = {
    {"CollectiveReduceScatter", "reduce-scatter"},
    {"XlaReduceScatter", "reduce-scatter"},
    {"CollectiveReduce", "all-reduce"},
    {"CrossReplicaSum", "all-reduce"},
    {"NcclAllReduce", "all-reduce"},
    {"XlaAllReduce", "all-reduce"},
    {"CollectiveGather", "all-gather"},
    {"CollectiveAllToAll", "all-to-all"},
    {"AllToAll", "all-to-all"},
    {"CollectivePermute", "collective-permute"},
    {"CollectiveBcastSend", "collective-broadcast"},
    {"NcclBroadcast", "collective-broadcast"},
};

std::string_view collectiveKindOf(std::string_view fullName) {
  for (const auto& [start, kind] : kCollectiveKinds) {
    if (fullName.substr(fullName.find('.') + 1).starts_with(start)) return kind;
  }
  return {};
}

}  // namespace

void addCollective(OpDefinition& op) {
  if (collectiveKindOf(op.name).empty()) return;
  op.collective = [](const Operation& one) {
    const Operation* groups = one.name() == "tf.CrossReplicaSum" ? one.operand(1).definingOp() : nullptr;
    return CollectiveOp{.kind = collectiveKindOf(one.name()),
                        .groups = rowsIn(groups ? groups->attribute("value") : Attribute())};
  };
}

}  // namespace irpad::tf
