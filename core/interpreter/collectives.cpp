#include "interpreter/collectives.h"

#include <numeric>

#include "interpreter/control.h"
#include "ops/shapes/tensor_facts.h"

namespace irpad {
namespace {

using Ids = CollectiveOp::Ids;

/// One device's share in one collective. In its first turn it offers its operands to the others, and in its second it
/// makes its results from what they have offered.
class Share {
 public:
  Share(Activation& run, const CollectiveOp& collective, Activation::Device device)
      : run_(run), collective_(collective), device_(device), operandCount_(run.op().operands().size()) {}

  bool takeTurn(Body combine) {
    if (!findGroup()) return false;
    if (run_.turn() == 0) {
      Data offered = run_.data(run_.op().operands());
      for (const Datum& operand : offered) {
        if (!operand.tensor()) return run_.fail(RunFault::Unsupported) << "cannot be run on what is no tensor";
        if (!run_.read(operand)) return false;
      }
      run_.meet(group_, std::move(offered));
      return true;
    }
    offers_ = run_.takeYielded();
    std::vector<Tensor> results;
    for (size_t operand = 0; operand < operandCount_; ++operand) {
      std::optional<Tensor> result = receive(operand, combine);
      if (!result) return false;
      results.push_back(std::move(*result));
    }
    giveTensors(run_, results);
    return true;
  }

 private:
  int64_t ownId() const {
    return collective_.ids == Ids::Devices    ? device_.number
           : collective_.ids == Ids::Replicas ? device_.replica()
                                              : device_.partition();
  }

  int64_t idCount() const {
    return collective_.ids == Ids::Devices    ? device_.grid.count()
           : collective_.ids == Ids::Replicas ? device_.grid.replicas
                                              : device_.grid.partitions;
  }

  /// The device that has `id`, and is otherwise placed as this one is.
  int64_t deviceWith(int64_t id) const {
    return device_.number + (id - ownId()) * (collective_.ids == Ids::Replicas ? device_.grid.partitions : 1);
  }

  /// For a permutation, the group is all who send or receive. A device that is in no group has an empty one.
  bool findGroup() {
    std::vector<int64_t> ids;
    for (const auto& [source, target] : collective_.pairs) ids.insert(ids.end(), {source, target});
    for (const std::vector<int64_t>& group : collective_.groups) {
      if (std::ranges::count(group, ownId()) > 0) ids = group;
    }
    if (collective_.groups.empty() && collective_.kind != "collective-permute") {
      ids.resize(idCount());
      std::iota(ids.begin(), ids.end(), 0);
    }
    std::erase(ids, -1);
    const bool spansPartitions = collective_.ids == Ids::Replicas && collective_.spansPartitions;
    for (int64_t partition = 0; partition < (spansPartitions ? device_.grid.partitions : 1); ++partition) {
      for (const int64_t id : ids) {
        if (id >= idCount()) {
          return run_.fail(RunFault::Undefined)
                 << "names the device " << id << ", but only " << idCount() << " are there";
        }
        group_.push_back(deviceWith(id) + (spansPartitions ? partition - device_.partition() : 0));
      }
    }
    return run_.spend(std::ssize(collective_.groups) * std::ssize(group_));
  }

  size_t placeOf(int64_t device) const { return std::ranges::find(group_, device) - group_.begin(); }
  const Tensor& offerOf(size_t member, size_t operand) const {
    return *offers_[member * operandCount_ + operand].tensor();
  }

  std::optional<Tensor> receive(size_t operand, Body combine) {
    const Tensor& own = *run_.operand(operand).tensor();
    const size_t place = placeOf(device_.number);
    if (collective_.kind == "collective-permute") {
      const auto pair = std::ranges::find(collective_.pairs, ownId(), &std::pair<int64_t, int64_t>::second);
      if (pair != collective_.pairs.end()) return offerOf(placeOf(deviceWith(pair->first)), operand);
    }
    if (collective_.kind == "collective-broadcast" && place < group_.size()) return offerOf(0, operand);
    if (collective_.kind.starts_with("collective-")) return Tensor::zeros(own.elementType(), own.shape());
    if (place == group_.size()) return run_.fail(RunFault::Undefined) << "has this device in none of its groups";

    // With no dimension to cut, an all-to-all has an operand for each member.
    if (collective_.kind == "all-to-all" && !collective_.splitDimension) {
      if (operandCount_ == group_.size()) return offerOf(operand, place);
      return run_.fail(RunFault::Undefined) << "needs an operand for each of the " << group_.size() << " in its group";
    }
    std::vector<Tensor> parts;
    for (size_t member = 0; member < group_.size(); ++member) {
      std::optional<Tensor> part = pieceFor(place, offerOf(member, operand), own.shape());
      if (!part) return std::nullopt;
      parts.push_back(std::move(*part));
    }
    return collective_.reduces() ? reduce(parts, combine, operand) : join(parts);
  }

  /// What the member at `place` gets of an offer.
  std::optional<Tensor> pieceFor(size_t place, const Tensor& offer, Shape expected) {
    if (!std::ranges::equal(offer.shape(), expected)) {
      return run_.fail(RunFault::Undefined) << "is given tensors of different shapes by its devices";
    }
    if (!collective_.splitDimension || collective_.kind == "all-reduce") return offer;
    const auto axis = static_cast<size_t>(*collective_.splitDimension);
    std::vector<int64_t> sizes(expected.begin(), expected.end());
    if (axis >= sizes.size() || sizes[axis] % std::ssize(group_) != 0) {
      return run_.fail(RunFault::Undefined)
             << "cannot cut dimension " << axis << " into " << group_.size() << " equal parts";
    }
    sizes[axis] /= std::ssize(group_);
    std::vector<int64_t> starts(sizes.size());
    starts[axis] = static_cast<int64_t>(place) * sizes[axis];
    if (!run_.hasRoomFor(offer.elementType(), sizes) || !run_.spend(countOf(sizes))) return std::nullopt;
    return kernels::slice(offer, starts, sizes);
  }

  std::optional<Tensor> join(std::span<const Tensor> parts) {
    const auto axis = static_cast<size_t>(collective_.joinedDimension.value_or(-1));
    if (axis >= parts[0].rank()) return run_.fail(RunFault::Undefined) << "has no dimension to join its parts along";
    const std::array<int64_t, 2> all{std::ssize(parts), parts[0].count()};
    if (!run_.hasRoomFor(parts[0].elementType(), all) || !run_.spend(countOf(all))) return std::nullopt;
    return kernels::concatenate(parts, axis);
  }

  std::optional<Tensor> reduce(std::span<const Tensor> parts, Body combine, size_t operand) {
    if (!combine) return run_.fail(RunFault::Unsupported) << "cannot be run, because irpad has no kernel for it";
    // The sum may be of a wider type than its terms.
    const std::span<Value> results = run_.op().results();
    const auto declared =
        results.size() == operandCount_ ? results[operand].type().dyn_cast<ShapedType>() : ShapedType();
    const Type type = declared ? declared.elementType() : parts[0].elementType();
    const int64_t count = parts[0].count();
    if (!run_.hasRoomFor(type, {&count, 1})) return std::nullopt;
    const auto term = [&](const Tensor& part) {
      return (part.elementType() == type ? part : kernels::convert(part, type, readsAsSigned(part.elementType())))
          .reshaped({&count, 1});
    };
    Tensor total = term(parts[0]);
    for (const Tensor& part : parts.subspan(1)) {
      const std::optional<std::vector<Tensor>> sum = run_.apply(combine, count, std::array{total, term(part)});
      if (!sum) return std::nullopt;
      total = sum->front();
    }
    return total.reshaped(parts[0].shape());
  }

  Activation& run_;
  const CollectiveOp& collective_;
  Activation::Device device_;
  size_t operandCount_;
  std::vector<int64_t> group_;
  Data offers_;
};

}  // namespace

void runCollective(Activation& run, const CollectiveOp& collective, Body combine) {
  if (const std::optional<Activation::Device> device = run.device()) Share(run, collective, *device).takeTurn(combine);
}

DeviceGrid devicesAround(const Operation& op) {
  DeviceGrid declared{0, 0};
  const Operation* root = &op;
  const FactSource facts(op.context());
  // The keys belong to no dialect: JAX writes the first of each pair, and XLA the second.
  const auto readCount = [&](int64_t& count, std::initializer_list<std::string_view> keys) {
    for (const std::string_view key : keys) {
      const auto written = root->attribute(key) ? facts.integersOf(root->attribute(key)) : std::nullopt;
      if (count == 0 && written && written->size() == 1) count = std::max<int64_t>(written->front(), 1);
    }
  };
  while (root->parentOp()) {
    root = root->parentOp();
    readCount(declared.replicas, {"mhlo.num_replicas", "replica_count"});
    readCount(declared.partitions, {"mhlo.num_partitions", "num_partitions"});
  }
  DeviceGrid named;
  root->walk([&](const Operation& inner) {
    const std::optional<CollectiveOp> collective = collectiveOf(inner);
    if (!collective) return;
    const bool countsReplicas = collective->ids == Ids::Replicas;
    int64_t& count = countsReplicas ? named.replicas : named.partitions;
    const int64_t replicas = collective->ids == Ids::Devices ? std::max<int64_t>(declared.replicas, 1) : 1;
    const auto name = [&](int64_t id) { count = std::max(count, std::min(id, INT64_MAX - 1) / replicas + 1); };
    for (const std::vector<int64_t>& group : collective->groups) std::ranges::for_each(group, name);
    for (const auto& [source, target] : collective->pairs) name(std::max(source, target));
  });
  return {declared.replicas > 0 ? declared.replicas : named.replicas,
          declared.partitions > 0 ? declared.partitions : named.partitions};
}

}  // namespace irpad
