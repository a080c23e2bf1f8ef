#include "dialects/hlo/collectives.h"

#include "dialects/hlo/checks.h"
#include "dialects/hlo/opcodes.h"
#include "dialects/hlo/value_parser.h"
#include "support/words.h"

namespace irpad::hlo {
namespace {

constexpr std::string_view kGroups = "replica_groups";
constexpr std::string_view kPairs = "source_target_pairs";
constexpr std::string_view kGlobalIds = "use_global_device_ids";

/// `all-gather` for `all-gather-start` too.
std::string_view kindOf(const Operation& op) {
  std::string_view kind = static_cast<const Instruction*>(op.definition())->opcode();
  if (kind.starts_with("ragged-")) kind.remove_prefix(kind.find('-') + 1);
  return kind.substr(0, kind.find("-start"));
}

/// What the devices have in the end. A start gives its operands first, then that, and then what it needs meanwhile.
Type outcomeOf(const Operation& op) {
  const Type result = op.result(0).type();
  if (!opcodeOf(op).ends_with("-start") || kindOf(op) == "all-reduce") return result;
  const std::vector<Type> items = itemsOrSelf(result);
  return items.size() >= 2 ? items[1] : Type();
}

CollectiveOp::Ids idsOf(const Operation& op) {
  if (integerOf(op.attribute(kGlobalIds)) == 1) return CollectiveOp::Ids::Devices;
  const bool spansPartitions = op.attribute("channel_id") && !op.definition()->findAttribute(kGlobalIds);
  return spansPartitions ? CollectiveOp::Ids::Partitions : CollectiveOp::Ids::Replicas;
}

/// `role` completes "lists 3 twice".
bool needDistinct(OpVerifier& verifier, const Operation& op, std::string_view key, Shape ids, std::string_view role) {
  HashSet<int64_t> seen;
  for (const int64_t id : ids) {
    if (id != ValueAttr::kEndOfRow && !seen.insert(id).second) {
      return verifier.error("replica-groups"_code, op, key) << "lists " << id << " twice" << role;
    }
  }
  return true;
}

bool checkPairs(OpVerifier& verifier, const Operation& op) {
  std::vector<int64_t> sources;
  std::vector<int64_t> targets;
  for (const std::vector<int64_t>& pair : rowsOf(op.attribute(kPairs))) {
    if (pair.size() != 2) {
      return verifier.error("replica-groups"_code, op, kPairs) << "needs a source and a target in each pair";
    }
    sources.push_back(pair[0]);
    targets.push_back(pair[1]);
  }
  return op.attribute("slice_sizes") || (needDistinct(verifier, op, kPairs, sources, " as a source") &&
                                         needDistinct(verifier, op, kPairs, targets, " as a target"));
}

bool checkGroups(OpVerifier& verifier, const Operation& op) {
  const Shape listed = integersOf(op.attribute(kGroups));
  if (!needDistinct(verifier, op, kGroups, listed, "")) return false;
  const int64_t count = std::ssize(listed) - std::ranges::count(listed, ValueAttr::kEndOfRow);
  if (kindOf(op) != "collective-broadcast" && count > 0 && std::ranges::max(listed) >= count) {
    return verifier.error("replica-groups"_code, op, kGroups)
           << "lists " << counted(count, "id") << ", so they must be 0 to " << count - 1 << ", but one is "
           << std::ranges::max(listed);
  }
  if (count > 0 && !groupSizeOf(op.attribute(kGroups)) && !hasWord("all-reduce collective-broadcast", kindOf(op))) {
    return verifier.error("replica-groups"_code, op, kGroups) << "needs its groups to have one size";
  }
  if (idsOf(op) != CollectiveOp::Ids::Devices || op.attribute("channel_id")) return true;
  return verifier.error("channel"_code, op, kGlobalIds)
         << "counts devices by their global ids, so it needs a 'channel_id'";
}

/// `whole` is as many times `part` along the instruction's dimension as a group has devices.
void checkGroupSize(OpVerifier& verifier, const Operation& op, Type whole, Type part) {
  const int64_t dimension = integerOf(op.attribute("dimensions")).value_or(-1);
  const auto sizeOf = [&](Type array) {
    const Shape sizes = array.isa<ArrayShape>() ? array.cast<ArrayShape>().shape() : Shape();
    return dimension >= 0 && dimension < std::ssize(sizes) ? sizes[dimension] : kDynamic;
  };
  const int64_t devices = groupSizeOf(op.attribute(kGroups)).value_or(1);
  // With a channel and no global ids, a group has all partitions of its replicas.
  const bool isListed = devices > 1 && (idsOf(op) == CollectiveOp::Ids::Devices || !op.attribute("channel_id"));
  if (!isListed || sizeOf(whole) <= 0 || sizeOf(part) <= 0 || sizeOf(whole) % sizeOf(part) != 0) return;
  if (sizeOf(whole) / sizeOf(part) == devices) return;
  verifier.error("replica-groups"_code, op, kGroups)
      << "has groups of " << devices << ", but the sizes " << sizeOf(part) << " and " << sizeOf(whole)
      << " of dimension " << dimension << " call for groups of " << sizeOf(whole) / sizeOf(part);
}

}  // namespace

CollectiveOp describeCollective(const Operation& op) {
  CollectiveOp collective{.kind = kindOf(op), .groups = rowsOf(op.attribute(kGroups)), .ids = idsOf(op)};
  for (const std::vector<int64_t>& pair : rowsOf(op.attribute(kPairs))) {
    if (pair.size() == 2) collective.pairs.emplace_back(pair[0], pair[1]);
  }
  collective.spansPartitions = static_cast<bool>(op.attribute("channel_id"));
  const Attribute groups = op.attribute(kGroups);
  const bool hasUnreadGroups = groups && collective.groups.empty() && groups.str().find("mesh") != std::string::npos;
  collective.isComplete = !hasUnreadGroups && !op.attribute("slice_sizes") &&
                          (opcodeOf(op) == collective.kind || opcodeOf(op) == "all-reduce-start");
  const std::optional<int64_t> dimension = integerOf(op.attribute("dimensions"));
  if (collective.kind != "all-gather") collective.splitDimension = dimension;
  if (collective.kind != "reduce-scatter") collective.joinedDimension = dimension;
  return collective;
}

void checks::collective(OpVerifier& verifier, const Operation& op) {
  const std::string_view kind = kindOf(op);
  const Type outcome = outcomeOf(op);
  if (op.operands().empty()) {
    verifier.error("operand-count"_code, op) << "needs at least 1 operand, but has 0";
    return;
  }
  if (!outcome) {
    verifier.error("result-type"_code, op, sourceOf(op).signature)
        << "gives a tuple of its operands, its result and perhaps more, but is written as " << op.result(0).type();
    return;
  }
  if (kind == "collective-permute") return void(checkPairs(verifier, op));
  if (!checkGroups(verifier, op) || opcodeOf(op).starts_with("ragged-")) return;
  const Type operand = op.operand(0).type();
  if (!operand.isa<ArrayShape>() || !needResultCount(verifier, op, outcome, op.operands().size())) return;
  if (!needScalarComputation(verifier, op, "to_apply", std::array{operand, operand}, std::array{operand})) return;
  if (kind == "all-gather") checkGroupSize(verifier, op, itemsOrSelf(outcome)[0], operand);
  if (kind == "reduce-scatter") checkGroupSize(verifier, op, operand, itemsOrSelf(outcome)[0]);
}

}  // namespace irpad::hlo
