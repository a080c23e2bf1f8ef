// The ops by which devices talk to each other and to the host.

#include "dialects/stablehlo/definitions.h"
#include "ops/interfaces/collective.h"
#include "ops/interfaces/execution.h"

namespace irpad::stablehlo {
namespace {

constexpr std::string_view kGroupsKey = "replica_groups";
constexpr std::string_view kPairsKey = "source_target_pairs";
constexpr std::string_view kChannelKey = "channel_handle";
constexpr std::string_view kGlobalIdsKey = "use_global_device_ids";

constexpr AttributeDefinition kGroups{kGroupsKey, &kI64Elements};
constexpr AttributeDefinition kOptionalChannel{kChannelKey, &constraints::recordOf<kinds::kChannel>, kOptional};
constexpr AttributeDefinition kGlobalIds{kGlobalIdsKey, &constraints::kUnitAttr, kOptional};

int64_t channelOf(const Operation& op) {
  const auto channel = op.attribute<RecordAttr>(kChannelKey);
  return channel ? channel.integer(ChannelHandle) : 0;
}

Shape shapeOfList(const Operation& op, std::string_view key) {
  return op.attribute<DenseElementsAttr>(key).type().shape();
}

/// The ids that the attribute lists, in rows. Nothing after a report.
std::optional<std::vector<int64_t>> needRows(OpVerifier& verifier, const Operation& op, std::string_view key) {
  const Shape shape = shapeOfList(op, key);
  if (shape.size() == 2 && (key == kGroupsKey || shape[1] == 2)) return integersIn(op.attribute(key));
  return verifier.error("replica-groups"_code, op, key)
         << "needs " << inQuotes(key) << " to have a row for each "
         << (key == kGroupsKey ? "group" : "pair, and two columns") << ", but its shape is " << PartialShape(shape);
}

/// None is negative, and none comes twice. `role` completes "lists 3 twice".
bool needDistinctIds(OpVerifier& verifier, const Operation& op, std::string_view key, std::span<const int64_t> ids,
                     std::string_view role = {}) {
  HashSet<int64_t> seen;
  for (const int64_t id : ids) {
    if (id < 0) return verifier.error("replica-groups"_code, op, key) << "lists " << id << ", but no id is negative";
    if (!seen.insert(id).second)
      return verifier.error("replica-groups"_code, op, key) << "lists " << id << " twice" << role;
  }
  return true;
}

/// The groups hold each id from 0 on once. Where they may differ in size, -1 fills the shorter rows.
template <bool MayDiffer>
void checkGroups(OpVerifier& verifier, const Operation& op) {
  std::optional<std::vector<int64_t>> ids = needRows(verifier, op, kGroupsKey);
  if (!ids) return;
  if (ids->empty() && op.attribute(kGlobalIdsKey)) {
    verifier.error("replica-groups"_code, op, kGroupsKey)
        << "counts devices by their global ids, so it must list its groups";
    return;
  }
  if (MayDiffer) std::erase(*ids, -1);
  if (!needDistinctIds(verifier, op, kGroupsKey, *ids)) return;
  std::vector<uint8_t> isListed(ids->size());
  for (const int64_t id : *ids) {
    if (id < std::ssize(isListed)) isListed[id] = 1;
  }
  if (const auto gap = std::ranges::find(isListed, 0); gap != isListed.end()) {
    verifier.error("replica-groups"_code, op, kGroupsKey) << "lists " << counted(std::ssize(*ids), "id") << ", but has "
                                                          << gap - isListed.begin() << " in none of its groups";
  }
}

template <int64_t Least>
void checkGlobalIds(OpVerifier& verifier, const Operation& op) {
  if (!op.attribute(kGlobalIdsKey) || channelOf(op) >= Least) return;
  verifier.error("channel"_code, op, op.attribute(kChannelKey) ? kChannelKey : kGlobalIdsKey)
      << "counts devices by their global ids, so it needs a 'channel_handle' whose handle is at least " << Least;
}

void checkSplitCount(OpVerifier& verifier, const Operation& op) {
  const Shape groups = shapeOfList(op, kGroupsKey);
  if (groups[0] == 0 || groups[1] == integerOf(op, "split_count")) return;
  verifier.error("replica-groups"_code, op, "split_count")
      << "cuts its operands into " << counted(integerOf(op, "split_count"), "part") << ", but each group has "
      << counted(groups[1], "member");
}

/// StableHLO does not hold the shapes to the groups, but XLA will.
void warnOfGroupSize(OpVerifier& verifier, const Operation& op, std::string_view dimensionKey, Type whole, Type part) {
  const Shape groups = shapeOfList(op, kGroupsKey);
  const int64_t dimension = integerOf(op, dimensionKey);
  const auto sizeOf = [&](Type type) {
    const Shape shape = type.cast<ShapedType>().shape();
    return dimension < std::ssize(shape) ? shape[dimension] : kDynamic;
  };
  // With a channel and no global ids, a group has all partitions of its replicas.
  const bool isListed = groups[0] > 0 && (op.attribute(kGlobalIdsKey) || channelOf(op) <= 0);
  if (!isListed || sizeOf(whole) <= 0 || sizeOf(part) <= 0 || sizeOf(whole) % sizeOf(part) != 0) return;
  if (sizeOf(whole) / sizeOf(part) == groups[1]) return;
  verifier.warning("replica-group-size"_code, op, kGroupsKey)
      << "has groups of " << groups[1] << ", but the sizes " << sizeOf(part) << " and " << sizeOf(whole)
      << " of dimension " << dimension << " call for groups of " << sizeOf(whole) / sizeOf(part);
}

void checkAllGather(OpVerifier& verifier, const Operation& op) {
  if (!op.operands().empty())
    warnOfGroupSize(verifier, op, "all_gather_dim", op.result(0).type(), op.operand(0).type());
}

void checkSum(OpVerifier& verifier, const Operation& op) {
  if (!needCount(verifier, op, "result", op.results().size(), op.operands().size(), "one for each operand")) return;
  for (const Value& result : op.results()) {
    if (!needReducer(verifier, op, 0, op.operands().subspan(result.index(), 1)) ||
        !needElements(verifier, op, result, elementTypeOrSelf(returnedBy(op.region(0))[0].type()),
                      "which its body returns")) {
      return;
    }
  }
}

void checkReduceScatter(OpVerifier& verifier, const Operation& op) {
  warnOfGroupSize(verifier, op, "scatter_dimension", op.operand(0).type(), op.result(0).type());
}

void checkPairs(OpVerifier& verifier, const Operation& op) {
  const std::optional<std::vector<int64_t>> ids = needRows(verifier, op, kPairsKey);
  if (!ids) return;
  std::array<std::vector<int64_t>, 2> columns;
  for (size_t i = 0; i < ids->size(); ++i) columns[i % 2].push_back((*ids)[i]);
  if (needDistinctIds(verifier, op, kPairsKey, columns[0], " as a source"))
    needDistinctIds(verifier, op, kPairsKey, columns[1], " as a target");
}

void checkBroadcastGroups(OpVerifier& verifier, const Operation& op) {
  if (const auto ids = needRows(verifier, op, kGroupsKey)) needDistinctIds(verifier, op, kGroupsKey, *ids);
}

/// `withChannel` is what its ids count if it has a channel but no global ids.
CollectiveOp collectiveIn(const Operation& op, std::string_view kind, CollectiveOp::Ids withChannel) {
  CollectiveOp collective{kind};
  collective.ids = op.attribute(kGlobalIdsKey) ? CollectiveOp::Ids::Devices
                   : channelOf(op) > 0         ? withChannel
                                               : CollectiveOp::Ids::Replicas;
  collective.spansPartitions = channelOf(op) > 0;
  collective.isComplete = true;
  collective.groups = rowsIn(op.attribute(kGroupsKey));
  for (const std::vector<int64_t>& pair : rowsIn(op.attribute(kPairsKey))) {
    if (pair.size() == 2) collective.pairs.emplace_back(pair[0], pair[1]);
  }
  const auto dimensionIn = [&](std::string_view first, std::string_view second) -> std::optional<int64_t> {
    for (const std::string_view name : {first, second}) {
      if (op.definition()->findAttribute(name)) return integerOf(op, name);
    }
    return std::nullopt;
  };
  collective.splitDimension = dimensionIn("split_dimension", "scatter_dimension");
  collective.joinedDimension = dimensionIn("concat_dimension", "all_gather_dim");
  return collective;
}

void eachShapeStays(OpRule& rule) { families::passAlong(rule); }

void defineExchanges(Ops& ops) {
  using enum CollectiveOp::Ids;
  constexpr ValueDefinition kOperands{"operands", kPlainTensor, Arity::Variadic};
  constexpr ValueDefinition kResults{"results", kPlainTensor, Arity::Variadic};
  constexpr ValueDefinition kOperand{"operand", kPlainTensor};
  constexpr ValueDefinition kResult{"result", kPlainTensor};
  ops.add({
      .name = "stablehlo.all_gather",
      .operands = {kOperands},
      .results = {kResults},
      .attributes = {{"all_gather_dim", &kDimensionNumber}, kGroups, kOptionalChannel, kGlobalIds},
      .checks = {hasOperands, eachKeepsElements, checkGroups<false>, checkGlobalIds<0>, checkAllGather},
      .dimensions = [](OpRule& rule) { families::allGather(rule, listIn(rule, "all_gather_dim")); },
      .collective = [](const Operation& op) { return collectiveIn(op, "all-gather", Replicas); },
  });
  ops.add({
      .name = "stablehlo.all_reduce",
      .operands = {kOperands},
      .results = {kResults},
      .attributes = {kGroups, kOptionalChannel, kGlobalIds},
      .regions = {{"computation"}},
      .checks = {checkGroups<true>, checkGlobalIds<1>, checkSum},
      .dimensions = eachShapeStays,
      .collective = [](const Operation& op) { return collectiveIn(op, "all-reduce", Replicas); },
  });
  ops.add({
      .name = "stablehlo.reduce_scatter",
      .operands = {kOperand},
      .results = {kResult},
      .attributes = {{"scatter_dimension", &kDimensionNumber}, kGroups, kOptionalChannel, kGlobalIds},
      .regions = {{"computation"}},
      .checks = {checkGroups<false>, checkGlobalIds<1>, checkSum, checkReduceScatter},
      .dimensions = [](OpRule& rule) { families::reduceScatter(rule, listIn(rule, "scatter_dimension")); },
      .collective = [](const Operation& op) { return collectiveIn(op, "reduce-scatter", Replicas); },
  });
  ops.add({
      .name = "stablehlo.all_to_all",
      .operands = {kOperands},
      .results = {kResults},
      .attributes = {{"split_dimension", &kDimensionNumber},
                     {"concat_dimension", &kDimensionNumber},
                     {"split_count", &kPositiveCount},
                     kGroups,
                     kOptionalChannel},
      .checks = {hasOperands, eachKeepsElements, checkGroups<false>, checkSplitCount},
      .dimensions =
          [](OpRule& rule) {
            families::allToAll(rule, listIn(rule, "split_dimension"), listIn(rule, "concat_dimension"),
                               rule.integer("split_count").value_or(0));
          },
      .collective = [](const Operation& op) { return collectiveIn(op, "all-to-all", Partitions); },
  });
  ops.add({
      .name = "stablehlo.collective_permute",
      .operands = {kOperand},
      .results = {kResult},
      .attributes = {{kPairsKey, &kI64Elements}, kOptionalChannel},
      .checks = {sameElementsAndBounds, checkPairs},
      .dimensions = eachShapeStays,
      .collective = [](const Operation& op) { return collectiveIn(op, "collective-permute", Partitions); },
  });
  ops.add({
      .name = "stablehlo.collective_broadcast",
      .operands = {kOperand},
      .results = {kResult},
      .attributes = {kGroups, kOptionalChannel},
      .checks = {sameElementsAndBounds, checkBroadcastGroups},
      .dimensions = eachShapeStays,
      .collective = [](const Operation& op) { return collectiveIn(op, "collective-broadcast", Partitions); },
  });
  ops.add({
      .name = "stablehlo.cross-replica-sum",
      .traits = Trait::Pure,
      .operands = {kOperand},
      .results = {kResult},
      .attributes = {kGroups},
      .checks = {sameElementsAndBounds},
      .dimensions = eachShapeStays,
      .collective = [](const Operation& op) { return collectiveIn(op, "all-reduce", Replicas); },
  });
}

void checkReceived(OpVerifier& verifier, const Operation& op) {
  const std::span<Value> results = op.results();
  const auto isToken = [](const Value& result) { return result.type().isIn(kTokenCategory); };
  if (!results.empty() && std::ranges::find_if(results, isToken) == results.end() - 1) return;
  verifier.error("result-type"_code, op) << "needs its results to be tensors, and then one token";
}

void checkInfeedLayout(OpVerifier& verifier, const Operation& op) {
  const auto layout = op.attribute<ArrayAttr>("layout");
  if (!layout || layout.size() + 1 == op.results().size()) return;
  verifier.error("attribute-constraint"_code, op, "layout")
      << "needs a layout for each of its " << counted(std::ssize(op.results()) - 1, "tensor") << ", but has "
      << layout.size();
}

/// A channel of type 1 joins two devices. `HostType` is that of one between a device and the host.
template <int64_t HostType>
void checkChannelType(OpVerifier& verifier, const Operation& op) {
  const auto withHost = op.attribute<BoolAttr>("is_host_transfer");
  const int64_t wanted = withHost && withHost.value() ? HostType : 1;
  const int64_t type = op.attribute<RecordAttr>(kChannelKey).integer(ChannelType);
  if (type == wanted) return;
  verifier.error("channel"_code, op, kChannelKey)
      << "talks to " << (wanted == 1 ? "a device" : "the host") << ", so its channel needs the type " << wanted
      << ", but has " << type;
}

constexpr Constraint kUi32{"'ui32'", [](IntegerType type) { return type.isUnsigned() && type.width() == 32; }, "ui32"};

}  // namespace

void defineCollectiveOps(Ops& ops) {
  defineExchanges(ops);
  const auto identity = [&](std::string_view name, void (*execute)(Activation&)) {
    ops.add({.name = name,
             .traits = Trait::Pure,
             .results = {{"result", &constraints::containerOf<constraints::kRankedTensor, kUi32>}},
             .syntax = "attr-dict `:` type($result)",
             .dimensions = scalarResult,
             .execute = execute});
  };
  identity("stablehlo.replica_id", giveReplica);
  identity("stablehlo.partition_id", givePartition);

  constexpr ValueDefinition kSent{"inputs", kAnyTensor, Arity::Variadic};
  constexpr ValueDefinition kOrder{"token", &kToken};
  constexpr ValueDefinition kReceived{"results", &constraints::anyOf<staticTensor<AnyElements>, kToken>,
                                      Arity::Variadic};
  const std::vector<AttributeDefinition> transfer{
      {kChannelKey, kOptionalChannel.constraint}, flag("is_host_transfer"), {kPairsKey, &kI64Elements, kOptional}};
  ops.add({
      .name = "stablehlo.send",
      .operands = {kSent, kOrder},
      .results = {kOrder},
      .attributes = transfer,
      .checks = {checkChannelType<2>},
  });
  ops.add({
      .name = "stablehlo.recv",
      .operands = {kOrder},
      .results = {kReceived},
      .attributes = transfer,
      .checks = {checkChannelType<3>, checkReceived},
  });
  using namespace constraints;
  ops.add({
      .name = "stablehlo.infeed",
      .operands = {kOrder},
      .results = {kReceived},
      .attributes = {{"infeed_config", &kStringAttr, kDefaulted, "\"\""},
                     {"layout", &arrayOf<arrayOf<kIntegerAttr>>, kOptional}},
      .checks = {checkReceived, checkInfeedLayout},
  });
  ops.add({
      .name = "stablehlo.outfeed",
      .operands = {kSent, kOrder},
      .results = {kOrder},
      .attributes = {{"outfeed_config", &kStringAttr, kDefaulted, "\"\""}},
  });
}

}  // namespace irpad::stablehlo
