#include "dialects/stablehlo/chlo.h"

namespace irpad::stablehlo {
namespace {

using constraints::recordOf;

/// Unlike StableHLO's tensors, these need no rank.
template <unsigned Set>
constexpr const Constraint* kOf = &constraints::tensorOf<elements<Set>>;

constexpr Constraint kTypedAttribute{"an attribute that has a type",
                                     [](Attribute value) { return static_cast<bool>(value.type()); }};

void broadcastRule(OpRule& rule) {
  const RuleArgument dimensions = listIn(rule, "broadcast_dimensions");
  rule.attribute("broadcast_dimensions") ? families::broadcastingAlong(rule, dimensions) : families::broadcasting(rule);
}

void raggedDotRule(OpRule& rule) {
  constexpr std::string_view kKey = "ragged_dot_dimension_numbers";
  if (const RecordAttr numbers = RecordAttr::of(rule.attribute(kKey), schemas::kRaggedDot)) {
    families::contractInGroups(rule, contractionIn(numbers, kKey), fieldIn(numbers, kKey, LhsRagged),
                               fieldIn(numbers, kKey, RhsGroup));
  }
}

void bothOrNeitherRanked(OpVerifier& verifier, const Operation& op) {
  for (const Typed operand : op.operands()) {
    if (operand.type.kindId() == op.result(0).type().kindId()) continue;
    verifier.error("type-mismatch"_code, op, operand.range())
        << "needs " << operand.name(verifier) << " and its result both to have a rank, or neither";
    return;
  }
}

void checkConstantLike(OpVerifier& verifier, const Operation& op) {
  needElements(verifier, op, op.result(0), op.attribute("value").type(), "the type of its value");
}

void checkTopK(OpVerifier& verifier, const Operation& op) {
  if (needSameElements(verifier, op, op.operands()[0], op.result(0))) {
    needElements(verifier, op, op.result(1), IntegerType::get(op.context(), 32), "for indices");
  }
}

void defineFunctions(Ops& ops) {
  const auto unary = [&](std::string_view name, const Constraint* type) -> OpDefinition& {
    return ops.add({.name = name,
                    .traits = Trait::Pure,
                    .operands = {{"operand", type}},
                    .results = {{"result", type}},
                    .syntax = "$operand attr-dict `:` type($operand) `->` type($result)",
                    .checks = {bothOrNeitherRanked, sameElementsAndBounds},
                    .dimensions = sameShapes});
  };
  constexpr const Constraint* kInexactOf = kOf < Floats | Complexes > ;
  unary("chlo.acos", kInexactOf);
  unary("chlo.acosh", kInexactOf);
  unary("chlo.asin", kInexactOf);
  unary("chlo.asinh", kInexactOf);
  unary("chlo.atan", kInexactOf);
  unary("chlo.atanh", kInexactOf);
  unary("chlo._asin_acos_kernel", kOf<Complexes>);
  unary("chlo.bessel_i1e", kInexactOf);
  unary("chlo.conj", kInexactOf);
  unary("chlo.cosh", kInexactOf);
  unary("chlo.sinh", kInexactOf);
  unary("chlo.tan", kInexactOf);
  unary("chlo.square", kInexactOf);
  unary("chlo.digamma", kOf<Floats>);
  unary("chlo.lgamma", kOf<Floats>);
  unary("chlo.erf", kOf<Floats>);
  unary("chlo.erfc", kOf<Floats>);
  unary("chlo.erf_inv", kOf<Floats>);
  const auto test = [&](std::string_view name) {
    OpDefinition& op = unary(name, kOf<Floats>);
    op.results[0].constraint = kOf<Booleans>;
    op.checks = {bothOrNeitherRanked};
  };
  test("chlo.is_inf");
  test("chlo.is_neg_inf");
  test("chlo.is_pos_inf");
  const auto binary = [&](std::string_view name) {
    OpDefinition& op = unary(name, kOf<Floats>);
    op.operands = {{"lhs", kOf<Floats>}, {"rhs", kOf<Floats>}};
    op.checks = {sameElementsAndBounds};
    op.syntax = "$lhs `,` $rhs attr-dict `:` type($lhs) `,` type($rhs) `->` type($result)";
  };
  binary("chlo.next_after");
  binary("chlo.polygamma");
  binary("chlo.zeta");
}

void defineBroadcastingOps(Ops& ops) {
  const auto binary = [&](std::string_view like, const Constraint* type = kOf<AnyElements>,
                          Trait traits = Trait::None) -> OpDefinition& {
    return ops.add({.name = ops.keep(concat("chlo.broadcast_", like)),
                    .traits = Trait::Pure | traits,
                    .operands = {{"lhs", type}, {"rhs", type}},
                    .results = {{"result", type}},
                    .attributes = {{"broadcast_dimensions", kList, kOptional}},
                    .syntax = "$lhs `,` $rhs attr-dict `:` functional-type(operands, results)",
                    .checks = {sameElements},
                    .dimensions = broadcastRule,
                    .toleratedShapes = allBut(ShapeFaults::Result)});
  };
  for (const std::string_view like : {"add", "maximum", "minimum", "multiply"})
    binary(like, kOf<AnyElements>, Trait::Commutative);
  for (const std::string_view like : {"and", "or", "xor"})
    binary(like, kOf < Booleans | Integers >, Trait::Commutative);
  for (const std::string_view like : {"atan2", "divide", "next_after", "polygamma", "power", "remainder", "shift_left",
                                      "shift_right_arithmetic", "shift_right_logical", "subtract"}) {
    binary(like);
  }
  binary("zeta", kOf<Floats>);
  OpDefinition& complex = binary("complex", kOf<Floats>);
  complex.results[0].constraint = kOf<Complexes>;
  complex.checks = {operandsHaveSameElements, givesComplex};
  OpDefinition& compare = binary("compare");
  compare.results[0].constraint = kOf<Booleans>;
  compare.attributes.push_back({"comparison_direction", &recordOf<kChloDirection>});
  compare.attributes.push_back({"compare_type", &recordOf<kChloComparisonType>, kOptional});
  compare.checks = {operandsHaveSameElements};
  OpDefinition& select = binary("select");
  select.operands = {{"pred", &tensor<Booleans>}, {"on_true", kOf<AnyElements>}, {"on_false", kOf<AnyElements>}};
  select.attributes = {};
  select.syntax = "$pred `,` $on_true `,` $on_false attr-dict `:` functional-type(operands, results)";
  select.checks = {checkChoices};
  select.dimensions = [](OpRule& rule) { families::broadcasting(rule); };
}

}  // namespace

void defineChloOps(Ops& ops) {
  defineFunctions(ops);
  defineBroadcastingOps(ops);
  ops.add({
      .name = "chlo.constant",
      .traits = Trait::Pure | Trait::Constant,
      .results = {{"output", &staticTensor<Plain>, Arity::One, "value"}},
      .attributes = {{"value", &constraints::kElementsAttr}},
      .syntax = "attr-dict $value",
      .dimensions = [](OpRule& rule) { families::generate(rule, writtenShape(rule)); },
  });
  ops.add({
      .name = "chlo.constant_like",
      .traits = Trait::Pure,
      .operands = {{"operand", kOf<AnyElements>}},
      .results = {{"result", kOf<AnyElements>}},
      .attributes = {{"value", &kTypedAttribute}},
      .checks = {checkConstantLike},
      .dimensions = sameShapes,
  });
  ops.add({
      .name = "chlo.top_k",
      .traits = Trait::Pure,
      .operands = {{"operand", kOf<AnyElements>}},
      .results = {{"values", kOf<AnyElements>}, {"indices", kOf<AnyElements>}},
      .attributes = {{"k", &constraints::kBareI64}},
      .syntax =
          "`(` $operand `,` `k` `=` $k `)` attr-dict `:` type($operand) `->` `(` type($values) `,` type($indices) `)`",
      .checks = {checkTopK},
      .nameResults = nameResultsAsDefined,
      .dimensions = [](OpRule& rule) { families::keepBest(rule, listIn(rule, "k")); },
  });
  ops.add({
      .name = "chlo.ragged_dot",
      .traits = Trait::Pure,
      .operands = {{"lhs", kOf<AnyElements>}, {"rhs", kOf<AnyElements>}, {"group_sizes", &tensor<Integers>}},
      .results = {{"result", kOf<AnyElements>}},
      .attributes = {{"ragged_dot_dimension_numbers", &recordOf<kChloRaggedDot>},
                     {"precision_config", &constraints::arrayOf<recordOf<kChloPrecision>>, kOptional}},
      .checks = {checkPrecisions},
      .dimensions = raggedDotRule,
  });
}

}  // namespace irpad::stablehlo
