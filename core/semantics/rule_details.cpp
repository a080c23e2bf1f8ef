#include "semantics/rule_details.h"

namespace irpad {

void DimensionRule::note(RuleKind kind) {
  if (!details_ || details_->kind != RuleKind::Other) return;
  details_->kind = kind;
  details_->firstLink = links_.size();
}

void DimensionRule::noteLetter(Factor factor, char letter) {
  if (details_) details_->letters.emplace_back(factor, letter);
}

void DimensionRule::noteStretch(Factor factor, size_t operand, int64_t dimension) {
  if (details_) details_->stretched.push_back({operand, dimension, factor});
}

void DimensionRule::noteRun(const ElementRun& run) {
  if (details_) details_->runs.push_back(run);
}

namespace families {

void noteRange(DimensionRule& rule, int64_t dimension, std::optional<int64_t> start, std::optional<int64_t> stop,
               int64_t step) {
  if (!rule.details()) return;
  const int64_t size = rule.size(0, dimension);
  const int64_t count = sizeOfRange(size, start, stop, step);
  // What a range leaves out at its start is what the range up to there takes.
  const int64_t skipped = start ? sizeOfRange(size, std::nullopt, start, step > 0 ? 1 : -1) : 0;
  const int64_t first = count == kDynamic ? kUnknownValue : step > 0 ? skipped : size - 1 - skipped;
  rule.noteRun({{0, dimension}, rule.operandCount(), first, step, count});
}

void noteTake(DimensionRule& rule, const Take& take) {
  if (!rule.details()) return;
  const PartialShape indices = rule.operand(take.indices);
  const int64_t depth = take.hasTuples ? indices.sizes().back() : 1;
  const int64_t listed = indices.rank() - (take.hasTuples ? 1 : 0);
  IndexLookup lookup{take.table, take.indices, take.slices};
  for (int64_t dimension = 0; dimension < listed; ++dimension) {
    const bool isBatch = dimension < take.batchDimensions;
    lookup.ofIndices.emplace_back(isBatch ? dimension : take.axis + dimension - take.batchDimensions);
  }
  if (take.hasTuples) lookup.ofIndices.emplace_back();
  for (int64_t dimension = 0; dimension < rule.operand(take.table).rank(); ++dimension) {
    IndexLookup::Axis& axis = lookup.axes.emplace_back();
    if (dimension >= take.axis && dimension < take.axis + depth) {
      axis.component = dimension - take.axis;
      continue;
    }
    axis.offset = dimension < take.axis ? dimension : dimension - depth + listed - take.batchDimensions;
    axis.extent = dimension < take.batchDimensions ? std::nullopt : std::optional(rule.size(take.table, dimension));
  }
  rule.details()->lookup = std::move(lookup);
}

}  // namespace families
}  // namespace irpad
