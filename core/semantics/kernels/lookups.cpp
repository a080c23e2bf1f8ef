// A gather and a scatter pair each element of the slices with one of the table. They differ only in which is written.

#include "builtin/types.h"
#include "semantics/kernels/ruled_op.h"
#include "support/hash_map.h"

namespace irpad::kernels {
namespace {

struct Pairs {
  std::vector<int64_t> inTable;
  std::vector<int64_t> inSlices;
};

/// The loops are the dimensions of the slices. Some pick an index, and the others run within its slice.
class Pairing {
 public:
  Pairing(const RuledOp& op, Shape slices)
      : op_(op),
        lookup_(*op.details.lookup),
        indices_(op.operand(lookup_.indices)),
        table_(op.operand(lookup_.table).shape()),
        overIndices_(slices.size(), 1),
        withinSlice_(slices.begin(), slices.end()),
        inSlices_(Strided::whole(slices)),
        inIndices_{0, std::vector<int64_t>(slices.size())},
        inTable_(inIndices_) {
    const Strided wholeIndices = Strided::whole(indices_.shape());
    for (size_t d = 0; d < lookup_.ofIndices.size(); ++d) {
      const std::optional<int64_t> loop = lookup_.ofIndices[d];
      (loop ? inIndices_.strides[*loop] : componentStep_) = wholeIndices.strides[d];
      if (loop) std::swap(overIndices_[*loop], withinSlice_[*loop]);
    }
    for (size_t d = 0; d < table_.size(); ++d) {
      if (const std::optional<int64_t> loop = lookup_.axes[d].offset) inTable_.strides[*loop] = tableSteps_[d];
    }
  }

  /// Nothing if the run has stopped.
  std::optional<Pairs> list() const {
    const std::array counts{countOf(overIndices_), countOf(withinSlice_), int64_t{2}};
    if (countOf(counts) == 0) return Pairs();
    if (!op_.computation.hasRoomFor(IndexType::get(indices_.elementType().context()), counts)) return std::nullopt;
    const Pairs slice{positionsOf(withinSlice_, inTable_), positionsOf(withinSlice_, inSlices_)};
    Pairs pairs;
    std::vector<int64_t> index(overIndices_.size());
    do {
      const std::optional<int64_t> start = startOfSlice(index);
      if (op_.computation.hasStopped()) return std::nullopt;
      if (!start) continue;
      for (const int64_t offset : slice.inTable) pairs.inTable.push_back(*start + offset);
      const int64_t first = inSlices_.positionOf(index);
      for (const int64_t offset : slice.inSlices) pairs.inSlices.push_back(first + offset);
    } while (nextIndex(index, overIndices_));
    return pairs;
  }

 private:
  /// Nothing for a slice that is left out.
  std::optional<int64_t> startOfSlice(Shape index) const {
    using Overrun = IndexLookup::Overrun;
    int64_t position = inTable_.positionOf(index);
    for (size_t d = 0; d < table_.size(); ++d) {
      const IndexLookup::Axis& axis = lookup_.axes[d];
      const int64_t start =
          axis.component ? indices_.indexAt(inIndices_.positionOf(index) + *axis.component * componentStep_) : 0;
      const int64_t last = table_[d] - std::max<int64_t>(axis.extent.value_or(1), 1);
      if (start < 0 || start > last) {
        if (lookup_.overrun == Overrun::Skipped) return std::nullopt;
        if (lookup_.overrun == Overrun::Unspecified || last < 0) {
          op_.computation.obstacle = concat("has the index ", start, " for a dimension of size ", table_[d]);
          return std::nullopt;
        }
      }
      position += std::clamp<int64_t>(start, 0, last) * tableSteps_[d];
    }
    return position;
  }

  const RuledOp& op_;
  const IndexLookup& lookup_;
  const Tensor& indices_;
  Shape table_;
  std::vector<int64_t> tableSteps_ = Strided::whole(table_).strides;
  std::vector<int64_t> overIndices_, withinSlice_;
  Strided inSlices_, inIndices_, inTable_;
  int64_t componentStep_ = 0;
};

}  // namespace

void gather(const RuledOp& op) {
  const std::optional<Pairs> pairs = Pairing(op, op.resultShape()).list();
  if (!pairs) return;
  Tensor result = Tensor::zeros(op.operand(0).elementType(), op.resultShape());
  put(result, pairs->inSlices, take(op.operand(0), pairs->inTable));
  op.give(result);
}

void scatter(const RuledOp& op, ElementBody& combine) {
  std::vector<Tensor> updates = op.operandsLikeResults(op.details.lookup->slices);
  const std::optional<Pairs> pairs = Pairing(op, updates[0].shape()).list();
  if (!pairs) return;
  for (Tensor& update : updates) update = take(update, pairs->inSlices);
  std::vector<Tensor> tables = op.operandsLikeResults(0);
  // If nothing else holds them, they are changed in place.
  for (size_t i = 0; i < tables.size(); ++i) op.computation.operands[i].reset();
  if (combineAt(op.computation, tables, pairs->inTable, updates, combine)) op.give(tables);
}

// The first update of every position is applied at once, then the second of each that has one, and so on.
bool combineAt(Computation& computation, std::span<Tensor> tables, Shape positions, std::span<const Tensor> updates,
               ElementBody& combine) {
  std::vector<Pairs> rounds;
  HashMap<int64_t, size_t> earlier;
  for (int64_t i = 0; i < std::ssize(positions); ++i) {
    const size_t round = earlier[positions[i]]++;
    if (round == rounds.size()) {
      if (!computation.spend(kCostOfExactLane)) return false;
      rounds.emplace_back();
    }
    rounds[round].inTable.push_back(positions[i]);
    rounds[round].inSlices.push_back(i);
  }
  for (const Pairs& round : rounds) {
    std::vector<Tensor> present, given;
    for (const Tensor& table : tables) present.push_back(take(table, round.inTable));
    for (const Tensor& update : updates) given.push_back(take(update, round.inSlices));
    const std::vector<Tensor> combined = applyCombiner(computation, combine, std::ssize(round.inTable), present, given);
    if (combined.empty()) return false;
    for (size_t i = 0; i < tables.size(); ++i) put(tables[i], round.inTable, combined[i]);
  }
  return true;
}

}  // namespace irpad::kernels
