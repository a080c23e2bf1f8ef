#include "dialects/mhlo/sharding_sites.h"

#include "builtin/numbers.h"
#include "dialects/dtensor/ops.h"
#include "dialects/mhlo/hlo_sharding.h"
#include "ops/interfaces/dataflow.h"

namespace irpad::mhlo {
namespace {

bool isTfConstraint(const Operation& op) { return op.name() == "tf.XlaSharding" || op.name() == "tfg.XlaSharding"; }

/// A tuple's sharding has one for each tensor in it, however they are nested. It stops once it has more than `most`.
void appendLeafTypes(Type type, size_t most, std::vector<Type>& leaves) {
  const auto tuple = type.dyn_cast_or_null<TupleType>();
  // An empty tuple counts as a leaf.
  if (!tuple || tuple.types().empty()) return leaves.push_back(type);
  for (const Type element : tuple.types()) {
    if (leaves.size() <= most) appendLeafTypes(element, most, leaves);
  }
}

void checkAgainstTypes(const HloShardings& all, std::span<const Type> types, ReportPart report) {
  constexpr size_t kMostLeavesForOne = 1024;
  std::vector<Type> leaves;
  for (const Type type : types) appendLeafTypes(type, std::max(all.leaves.size(), kMostLeavesForOne), leaves);
  if (all.isTuple && !all.leaves.empty() && !leaves.empty() && all.leaves.size() != leaves.size()) {
    report("sharding-count"_code, {}) << "this tuple has "
                                      << counted(static_cast<int64_t>(all.leaves.size()), "sharding") << ", but is for "
                                      << counted(static_cast<int64_t>(leaves.size()), "tensor");
    return;
  }
  for (size_t index = 0; index < leaves.size() && !all.leaves.empty(); ++index) {
    const auto tensor = leaves[index].dyn_cast_or_null<RankedTensorType>();
    if (tensor) checkRank(all.leaves[all.isTuple ? index : 0], tensor.shape().size(), report);
  }
}

void checkSite(OpVerifier& verifier, AttributePlaces& places, const AttributeSite& site, std::span<const Type> types) {
  const std::string_view text = stringValue(site.value);
  if (text.empty()) return;
  const auto locate = [&] { return places.of(site).empty() ? nameRangeOf(*site.op) : places.of(site); };
  warnInString(verifier.diagnostics(), verifier.text(), text, locate, [&](ReportPart report) {
    const std::optional<HloShardings> all = readHloShardings(text, report);
    if (!all) return;
    // An outfeed's tuple may leave out the token, which comes last.
    const bool omitsToken = all->isTuple && shardsOperands(*site.op) && all->leaves.size() + 1 == types.size();
    checkAgainstTypes(*all, types.first(types.size() - (omitsToken ? 1 : 0)), report);
    for (const HloSharding& leaf : all->leaves) checkDeviceCount(leaf, partitionsAround(*site.op), report);
  });
}

void checkSignatures(OpVerifier& verifier, AttributePlaces& places, const Operation& op) {
  for (const std::string_view key : {kShardingKey, kTfArgumentShardingKey}) {
    forEachSignatureSite(op, key, [&](const AttributeSite& site, Type type) {
      checkSite(verifier, places, site, std::array{dtensor::laidOutType(type)});
    });
  }
  if (!op.hasTrait(Trait::SymbolTable) || op.regions().empty() || op.region(0).empty()) return;
  for (const Operation& nested : op.region(0).front()->operations()) checkSignatures(verifier, places, nested);
}

}  // namespace

AttributeSite shardingSiteOn(const Operation& op) {
  for (const std::string_view key : {kShardingKey, kTfShardingKey}) {
    if (const AttributeSite site = siteOn(op, key)) return site;
  }
  return isTfConstraint(op) ? siteOn(op, kConstraintKey) : AttributeSite();
}

bool isShardingConstraint(const Operation& op, std::string_view text) {
  if (!op.name().ends_with(".custom_call")) return isTfConstraint(op);
  if (!sourceOf(op).isLoose) return stringValue(op.attribute("call_target_name")) == "Sharding";
  return sourceOf(op).range.of(text).find("@Sharding(") != std::string_view::npos;
}

bool shardsOperands(const Operation& op) {
  const std::string_view kind = op.name().substr(op.name().find('.') + 1);
  return kind == "outfeed" || kind.starts_with("TPUPartitionedOutput");
}

int64_t partitionsAround(const Operation& op) {
  for (const Operation* outer = &op; outer; outer = outer->parentOp()) {
    if (const auto count = outer->attribute<IntegerAttr>("mhlo.num_partitions")) {
      return count.toInt64() > 0 && count.toInt64() <= kMaxMeshDevices ? count.toInt64() : 0;
    }
  }
  return 0;
}

void checkOpSharding(OpVerifier& verifier, const Operation& op, std::string_view key) {
  std::vector<Type> types;
  const auto add = [&](const Value& value) {
    if (!isControl(value)) types.push_back(dtensor::laidOutType(value.type()));
  };
  if (shardsOperands(op)) {
    for (const OpOperand& operand : op.operands()) add(operand.get());
  } else {
    for (const Value& result : op.results()) add(result);
  }
  AttributePlaces places(verifier.text());
  checkSite(verifier, places, siteOn(op, key), types);
}

void checkTfShardings(OpVerifier& verifier, const Operation& op) {
  const Attribute common = op.attribute(kTfShardingKey);
  if (common) checkOpSharding(verifier, op, kTfShardingKey);
  if (isTfConstraint(op) && op.attribute(kConstraintKey) != common) checkOpSharding(verifier, op, kConstraintKey);
}

void checkSignatureShardings(OpVerifier& verifier, const Operation& root) {
  AttributePlaces places(verifier.text());
  checkSignatures(verifier, places, root);
}

}  // namespace irpad::mhlo
