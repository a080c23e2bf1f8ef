#pragma once

// The dimension rules of TensorFlow's ops, which `tf`, `tfg` and `tf_executor` share.

#include "ops/op_definition.h"
#include "ops/shapes/op_rule.h"

namespace irpad::tf {

/// Gives the op the rule that its name has, whatever its dialect, if there is one.
void addDimensionRule(OpDefinition& op);
/// Knows what a variable holds, and the shapes that the exporter of a graph recorded.
const ShapeInterface& shapeInterface();

/// The rule of some ops. TensorFlow's verifier checks only a part of what its kernels need, so a row says which.
struct ShapeRow {
  /// With spaces between them.
  std::string_view names;
  /// What the verifier demands, as a `families::signature`. It may be all that there is to say.
  std::string_view verified = {};
  /// The rest is one of these two.
  void (*hook)(OpRule& rule) = nullptr;
  /// The faults against the rest that the verifier lets pass.
  ShapeFaults tolerated = ShapeFaults::All;
  std::string_view signature = {};
};

/// A row for ops whose `signature` is no concern of the verifier's.
constexpr ShapeRow unverified(std::string_view names, std::string_view signature, std::string_view verified = {}) {
  return {.names = names, .verified = verified, .signature = signature};
}

std::span<const ShapeRow> arrayShapes();
std::span<const ShapeRow> mathShapes();
std::span<const ShapeRow> networkShapes();
std::span<const ShapeRow> sliceShapes();
std::span<const ShapeRow> stateShapes();
std::span<const ShapeRow> xlaShapes();

// What several of those use

/// That of the first result. It has no rank if there is none.
inline PartialShape writtenShape(const OpRule& rule) {
  return rule.resultCount() > 0 ? rule.writtenResult(0) : PartialShape();
}
/// The one integer in an operand, which may be unknown.
RuleArgument scalarIn(const OpRule& rule, size_t operand);
/// The attribute `axis`, or `otherwise`.
RuleArgument axisAttribute(const OpRule& rule, int64_t otherwise = 0);
/// The size that an operand holds, or `kDynamic`.
int64_t sizeIn(OpRule& rule, size_t operand);
/// Gives the result dimensions [begin, end) of an operand.
void giveDimensions(OpRule& rule, size_t operand, int64_t begin, int64_t end, size_t result = 0);
/// The dimensions of the operand `part` are the first ones of `whole`. False unless both have a rank.
bool needPrefix(OpRule& rule, size_t part, size_t whole);
/// The operand is a vector with an element for each dimension of operand 0.
void needOneForEachDimension(OpRule& rule, size_t operand);

void sameShapes(OpRule& rule);
/// The result has the shape of the first operand.
void likeFirst(OpRule& rule);
/// The result has the sizes that an operand lists.
template <size_t Operand>
void shapedBy(OpRule& rule) {
  if (const auto shape = rule.argumentIn(Operand)) families::generate(rule, *shape);
}

}  // namespace irpad::tf
