#include "dialects/affine/affine_ops.h"

#include "builtin/numbers.h"
#include "ops/verifier.h"

namespace irpad::affine {

constexpr Constraint kMapAttr{"an affine map", constraints::is<AffineMapAttr>};
constexpr Constraint kSetAttr{"an affine set", constraints::is<IntegerSetAttr>};

MapUse::MapUse(const Operation& op, std::string_view attributeKey, std::span<OpOperand> inputs)
    : key(attributeKey), attribute(op.attribute(key)), operands(inputs) {
  const auto map = attribute.dyn_cast<AffineMapAttr>();
  const auto set = attribute.dyn_cast<IntegerSetAttr>();
  dimensionCount = map ? map.dimensionCount() : set.dimensionCount();
  symbolCount = map ? map.symbolCount() : set.symbolCount();
  exprs = map ? map.results() : set.constraints();
}

// Each such op lists the operands of its map last, and its memref just before them.
MapUse mapOf(const Operation& op) { return {op, kMap, op.operands().subspan(op.definition()->operands.size() - 1)}; }
Value& memRefOf(const Operation& op) { return op.operand(op.definition()->operands.size() - 2); }

std::vector<MapUse> mapsOf(const Operation& op) {
  if (op.name() == kFor) return {ForOp{op}.lower(), ForOp{op}.upper()};
  if (op.name() == kParallel) return {ParallelOp{op}.lower(), ParallelOp{op}.upper()};
  if (op.name() == kIf) return {conditionOf(op)};
  if (op.definition()->findAttribute(kMap)) return {mapOf(op)};
  return {};
}

int64_t ForOp::step() const { return op.attribute<IntegerAttr>(kStep).toInt64(); }

bool verifyInputs(OpVerifier& verifier, const Operation& op, const MapUse& use) {
  return use.operands.size() == use.inputCount() || verifier.error("affine-operand-count"_code, op, use.key)
                                                        << "has " << counted(std::ssize(use.operands), "value")
                                                        << ", but " << use.attribute << " takes "
                                                        << counted(use.dimensionCount, "dimension") << " and "
                                                        << counted(use.symbolCount, "symbol") << ", and each needs one";
}

bool verifyInputsAndResults(OpVerifier& verifier, const Operation& op, const MapUse& use) {
  if (!verifyInputs(verifier, op, use)) return false;
  return !use.exprs.empty() || verifier.error("affine-result-count"_code, op, use.key)
                                   << "needs a map with at least one result, but " << use.attribute << " has none";
}

}  // namespace irpad::affine
