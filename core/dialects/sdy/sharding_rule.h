#pragma once

// The dimension rule of an op, written on it: for a custom call, which has no other.

#include "dialects/sdy/attributes.h"
#include "dialects/sdy/stripped_lists.h"
#include "ops/verifier.h"
#include "semantics/dimension_rule.h"

namespace irpad::sdy {

inline constexpr std::string_view kRuleKey = "sdy.sharding_rule";

/// `ij`: the factors of one dimension, by number. They are spelled `i` to `z`, and then `z_1`, `z_2` and so on.
class FactorsAttr : public Uniqued<FactorsAttr, Attribute, Numbers> {
 public:
  static constexpr std::string_view kName = "sdy.dim_mapping";
  using Uniqued::Uniqued;

  Numbers factors() const { return parameter<0>(); }

  static FactorsAttr readStripped(Parser& parser);
  void writeStripped(Printer& printer) const;
  void write(Printer& printer) const;
};

inline constexpr ListForm kTensorFactorsForm{"sdy.tensor_mapping", Delimiter::Bracket};
/// `[ij, k]`
using TensorFactorsAttr = ListAttr<kTensorFactorsForm, FactorsAttr>;
using TensorsFactors = std::span<const TensorFactorsAttr>;

/// `#sdy.op_sharding_rule<([i, k], [k, j])->([i, j]) {i=8, j=16, k=4} reduction={k}>`
class RuleAttr : public Uniqued<RuleAttr, Attribute, TensorsFactors, TensorsFactors, Numbers, Numbers, Numbers, Numbers,
                                Numbers, bool> {
 public:
  static constexpr std::string_view kName = "sdy.op_sharding_rule";
  using Uniqued::Uniqued;

  /// The sets of factors that it can name, in the order in which they are written.
  enum class Set : uint8_t { Reduction, NeedReplication, Permutation, BlockedPropagation };

  TensorsFactors operands() const { return parameter<0>(); }
  TensorsFactors results() const { return parameter<1>(); }
  Numbers factorSizes() const { return parameter<2>(); }
  Numbers factorsIn(Set set) const;
  bool isIn(Set set, int64_t factor) const;
  /// True if a user wrote it, so that it outlasts propagation.
  bool isCustom() const { return parameter<7>(); }

  static RuleAttr readStripped(Parser& parser);
  void write(Printer& printer) const;
};

/// Whether the rule under `kRuleKey` fits the op's tensors.
void verifyShardingRule(OpVerifier& verifier, const Operation& op);
/// Fills in an empty rule with that one. False if there is none, or if it does not fit.
bool stateShardingRule(const Operation& op, DimensionRule& rule);

}  // namespace irpad::sdy
