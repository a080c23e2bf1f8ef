#include "analysis/sharding/link_rule.h"

#include "support/sort.h"

namespace irpad {
namespace {

class RuleReader {
 public:
  RuleReader(const DimensionRule& rule, LinkRule& link) : rule_(rule), link_(link) {}

  /// An axis cannot follow a factor that is needed whole into a dimension of another size, since its tiles would not
  /// line up. Such an operand gets a factor of its own. True if there was one.
  bool partUnequalSizes() {
    std::vector<int64_t> inResult(link_.factors.size(), kDynamic);
    for (const LinkRule::Part& part : link_.parts) {
      if (!isOfOperand(part) && isAlone(part)) inResult[part.factor] = sizeAt(part);
    }
    bool hasParted = false;
    for (LinkRule::Part& part : link_.parts) {
      const int64_t size = inResult[part.factor];
      if (link_.factors[part.factor].role != FactorRole::Whole || size == kDynamic || size == sizeAt(part) ||
          !isAlone(part))
        continue;
      link_.factors[part.factor].size = size;
      giveOwnFactor(part);
      hasParted = true;
    }
    return hasParted;
  }

  /// An op that needs all of its one long dimension, as the sort of a vector does, has nothing to share out.
  void partLoneWholeFactor() {
    const auto isLong = [](const LinkRule::Loop& factor) { return factor.size != 1; };
    if (std::count_if(link_.factors.begin(), link_.factors.end(), isLong) != 1) return;
    for (LinkRule::Part& part : link_.parts) {
      if (link_.factors[part.factor].role == FactorRole::Whole) giveOwnFactor(part);
    }
  }

  /// A factor along which elements move has no one size.
  void settleSizes() {
    for (const LinkRule::Part& part : link_.parts) {
      LinkRule::Loop& factor = link_.factors[part.factor];
      if (factor.size == kDynamic && isAlone(part)) factor.size = sizeAt(part);
    }
  }

  LinkRule::Kind findKind(bool hasUnequalSizes) const {
    using Kind = LinkRule::Kind;
    if (rule_.resultCount() != 1 || rule_.operandCount() == 0) return Kind::Other;
    size_t shaped = 0;
    for (size_t operand = 0; operand < rule_.operandCount(); ++operand) shaped += rule_.operand(operand).rank() > 0;
    // The others are the indices of the part.
    if (hasUnequalSizes)
      return std::cmp_equal(rule_.operandCount() - shaped, rule_.result(0).rank()) ? Kind::DynamicPart : Kind::Other;

    std::vector<uint32_t> inOperands(link_.factors.size());
    std::vector<uint32_t> dimensions(link_.factors.size(), ~0U);
    bool staysInPlace = true;
    bool grows = false;
    for (const LinkRule::Part& part : link_.parts) {
      const FactorRole role = link_.factors[part.factor].role;
      // A reshape may have no factors in common with its operand, and each side then needs its own whole.
      const bool isShared = dimensions[part.factor] != ~0U;
      if (role == FactorRole::Reduced || role == FactorRole::Shifted || (role == FactorRole::Whole && isShared))
        return Kind::Other;
      staysInPlace &=
          role == FactorRole::Parallel && isAlone(part) && (!isShared || dimensions[part.factor] == part.dimension);
      dimensions[part.factor] = part.dimension;
      inOperands[part.factor] += isOfOperand(part);
      if (isOfOperand(part)) continue;
      staysInPlace &= inOperands[part.factor] == shaped;
      grows |= inOperands[part.factor] == 0 && role == FactorRole::Parallel;
    }
    if (grows) return rule_.operandCount() == 1 ? Kind::Broadcast : Kind::Other;
    const bool isAlike = std::cmp_equal(link_.parts.size(), (shaped + 1) * rule_.result(0).rank());
    if (staysInPlace && isAlike) return Kind::Elementwise;
    const bool keepsAll = rule_.operand(0).elementCount() == rule_.result(0).elementCount();
    return shaped == 1 && keepsAll ? Kind::Rearrangement : Kind::Other;
  }

 private:
  bool isOfOperand(const LinkRule::Part& part) const { return part.tensor < link_.operandCount; }

  /// True if it is all of its dimension.
  bool isAlone(const LinkRule::Part& part) const {
    const auto isBeside = [&](const LinkRule::Part& other) {
      return other.tensor == part.tensor && other.dimension == part.dimension;
    };
    return (&part == &link_.parts.front() || !isBeside((&part)[-1])) &&
           (&part == &link_.parts.back() || !isBeside((&part)[1]));
  }

  int64_t sizeAt(const LinkRule::Part& part) const {
    const PartialShape shape =
        isOfOperand(part) ? rule_.operand(part.tensor) : rule_.result(part.tensor - link_.operandCount);
    return std::cmp_less(part.dimension, shape.rank()) ? shape.sizes()[part.dimension] : kDynamic;
  }

  void giveOwnFactor(LinkRule::Part& part) {
    part.factor = link_.factors.size();
    link_.factors.push_back({sizeAt(part), FactorRole::Whole});
  }

  const DimensionRule& rule_;
  LinkRule& link_;
};

}  // namespace

LinkRule LinkRule::alike(Shape shape, uint32_t operands, Kind kind) {
  LinkRule link{kind, operands};
  for (const int64_t size : shape) link.factors.push_back({size, FactorRole::Parallel});
  for (uint32_t tensor = 0; tensor <= operands; ++tensor) {
    for (uint32_t dimension = 0; dimension < shape.size(); ++dimension)
      link.parts.push_back({tensor, dimension, dimension});
  }
  return link;
}

LinkRule LinkRule::whole(Shape part, Shape pieces) {
  LinkRule link = alike(part, 1, Kind::Rearrangement);
  link.parts.resize(part.size());
  for (uint32_t dimension = 0; dimension < part.size(); ++dimension) {
    if (pieces[dimension] > 1) {
      link.parts.push_back({1, dimension, static_cast<uint32_t>(link.factors.size())});
      link.factors.push_back({pieces[dimension], FactorRole::Parallel});
    }
    link.parts.push_back({1, dimension, dimension});
  }
  return link;
}

LinkRule LinkRule::of(const DimensionRule& rule, bool isWritten) {
  LinkRule link{.operandCount = static_cast<uint32_t>(rule.operandCount())};
  link.parts.reserve(rule.links().size());
  for (const auto& [tensor, dimension, factor] : rule.links()) {
    while (link.factors.size() <= static_cast<size_t>(factor)) {
      const auto next = static_cast<Factor>(link.factors.size());
      link.factors.push_back({rule.sizeOf(next), rule.roleOf(next)});
    }
    link.parts.push_back(
        {static_cast<uint32_t>(tensor), static_cast<uint32_t>(dimension), static_cast<uint32_t>(factor)});
  }
  stableSort(link.parts.begin(), link.parts.end(), [](const Part& a, const Part& b) {
    return std::pair(a.tensor, a.dimension) < std::pair(b.tensor, b.dimension);
  });
  if (isWritten) return link;
  RuleReader reader(rule, link);
  reader.settleSizes();
  link.kind = reader.findKind(reader.partUnequalSizes());
  if (link.kind == Kind::Other) reader.partLoneWholeFactor();
  return link;
}

std::span<const LinkRule::Part> LinkRule::partsOf(uint32_t tensor) const {
  const auto from = [&](uint32_t first) {
    return std::partition_point(parts.begin(), parts.end(), [&](const Part& part) { return part.tensor < first; });
  };
  return {from(tensor), from(tensor + 1)};
}

}  // namespace irpad
