#include "semantics/dimension_lists.h"
#include "semantics/numbered_families.h"

namespace irpad::families {
namespace {

/// Gives each result its operand's dimensions. `giveOwn` may give one in its own way, and then answers true.
void giveEach(DimensionRule& rule, FunctionRef<bool(size_t tensor, int64_t dimension)> giveOwn) {
  for (size_t tensor = 0; tensor < std::min(rule.operandCount(), rule.resultCount()); ++tensor) {
    if (rule.operand(tensor).hasRank()) rule.giveRank(tensor);
    for (int64_t dimension = 0; dimension < rule.operand(tensor).rank(); ++dimension) {
      if (!giveOwn(tensor, dimension)) rule.give(rule.factorOf(tensor, dimension), tensor);
    }
  }
}

bool needDimensionOfAll(DimensionRule& rule, const RuleArgument& dimension) {
  for (size_t operand = 0; operand < rule.operandCount(); ++operand) {
    if (!needDimensions(rule, dimension, operand)) return false;
  }
  return dimension.size() == 1;
}

int64_t writtenSize(const DimensionRule& rule, size_t result, int64_t dimension) {
  const PartialShape shape = rule.writtenResult(result);
  return dimension < shape.rank() ? shape.sizes()[dimension] : kDynamic;
}

/// How many parts of that size make up the whole. `kDynamic` if either is, and after a fault.
int64_t needParts(DimensionRule& rule, RulePlace whole, int64_t wholeSize, RulePlace part, int64_t partSize) {
  if (partSize == 0) {
    rule.fail(ShapeFaults::Clash, part) << "cannot work along dimension " << part.dimension << " of "
                                        << rule.nameOf(part) << ", which is empty";
  } else if (wholeSize != kDynamic && partSize != kDynamic) {
    if (wholeSize % partSize == 0) return wholeSize / partSize;
    rule.fail(ShapeFaults::Clash, std::max(whole.tensor, part.tensor) == whole.tensor ? whole : part)
        << "needs dimension " << whole.dimension << " of " << rule.nameOf(whole)
        << " to hold a part for each device, but " << wholeSize << " is no multiple of the " << partSize << " of "
        << rule.nameOf(part);
  }
  return kDynamic;
}

/// The result's dimension is the operand's, once for each device.
void giveJoined(DimensionRule& rule, size_t tensor, int64_t dimension, int64_t devices, int64_t size) {
  const std::array factors{rule.newFactor(FactorRole::Whole, devices),
                           rule.factorOf(tensor, dimension, FactorRole::Whole)};
  rule.giveProduct(factors, size, tensor);
}

/// The other way round.
void givePart(DimensionRule& rule, size_t tensor, int64_t dimension, int64_t devices, int64_t size) {
  const Factor part = rule.newFactor(FactorRole::Whole, size);
  rule.follow(rule.newFactor(FactorRole::Whole, devices), tensor, dimension);
  rule.follow(part, tensor, dimension);
  rule.give(part, tensor);
}

}  // namespace

void allGather(DimensionRule& rule, const RuleArgument& along) {
  if (!needDimensionOfAll(rule, along)) return;
  giveEach(rule, [&](size_t tensor, int64_t dimension) {
    if (dimension != along[0]) return false;
    const int64_t size = writtenSize(rule, tensor, dimension);
    const int64_t devices = needParts(rule, {rule.operandCount() + tensor, dimension}, size, {tensor, dimension},
                                      rule.size(tensor, dimension));
    giveJoined(rule, tensor, dimension, devices, size);
    return true;
  });
}

void reduceScatter(DimensionRule& rule, const RuleArgument& along) {
  if (!needDimensionOfAll(rule, along)) return;
  giveEach(rule, [&](size_t tensor, int64_t dimension) {
    if (dimension != along[0]) return false;
    const RulePlace whole{tensor, dimension};
    const int64_t size = writtenSize(rule, tensor, dimension);
    needParts(rule, whole, kDynamic, whole, rule.size(tensor, dimension));
    const int64_t devices =
        needParts(rule, whole, rule.size(tensor, dimension), {rule.operandCount() + tensor, dimension}, size);
    givePart(rule, tensor, dimension, devices, size);
    return true;
  });
}

void allToAll(DimensionRule& rule, const RuleArgument& split, const RuleArgument& joined, int64_t devices) {
  if (!needDimensionOfAll(rule, split) || !needDimensionOfAll(rule, joined) || devices < 1) return;
  giveEach(rule, [&](size_t tensor, int64_t dimension) {
    const int64_t size = rule.size(tensor, dimension);
    if (dimension == split[0] && size != kDynamic && size % devices != 0) {
      rule.fail(ShapeFaults::Clash, {tensor, dimension}, split.place)
          << "cannot cut dimension " << dimension << " of " << rule.nameOf({tensor}) << ", of size " << size
          << ", into " << devices << " equal parts";
    }
    if (dimension == split[0] && dimension == joined[0]) {
      rule.give(rule.factorOf(tensor, dimension, FactorRole::Whole), tensor);
    } else if (dimension == split[0]) {
      givePart(rule, tensor, dimension, devices, size == kDynamic ? size : size / devices);
    } else if (dimension == joined[0]) {
      giveJoined(rule, tensor, dimension, devices, productOfSizes(size, devices));
    }
    return dimension == split[0] || dimension == joined[0];
  });
}

void passAlong(DimensionRule& rule) {
  giveEach(rule, [](size_t, int64_t) { return false; });
}

}  // namespace irpad::families
