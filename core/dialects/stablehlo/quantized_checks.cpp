#include <algorithm>

#include "dialects/quant/quant_types.h"
#include "dialects/stablehlo/checks.h"
#include "semantics/partial_shape.h"

namespace irpad::stablehlo {
namespace {

using quant::QuantizedType;
using PerAxisType = quant::UniformQuantizedPerAxisType;

Report quantizationFault(OpVerifier& verifier, const Operation& op, Typed subject) {
  return verifier.error("quantization-mismatch"_code, op, subject.range());
}

bool needSameExpressedType(OpVerifier& verifier, const Operation& op, Typed model, Typed other) {
  if (expressedElementOf(model.type) == expressedElementOf(other.type)) return true;
  return quantizationFault(verifier, op, other)
         << "needs " << other.name(verifier) << " to stand for " << expressedElementOf(model.type) << ", as "
         << model.name(verifier) << " does, but it stands for " << expressedElementOf(other.type);
}

bool needSameStorage(OpVerifier& verifier, const Operation& op, Typed model, Typed other) {
  const auto storage = [](Typed typed) { return QuantizedType::elementOf(typed.type).storageType(); };
  if (storage(model) == storage(other)) return true;
  return quantizationFault(verifier, op, other)
         << "needs " << other.name(verifier) << " to be stored as " << storage(model) << ", as " << model.name(verifier)
         << " is, but it is stored as " << storage(other);
}

bool needBothOrNeitherQuantized(OpVerifier& verifier, const Operation& op, Typed model, Typed other) {
  const bool isQuantized = static_cast<bool>(QuantizedType::elementOf(model.type));
  if (isQuantized == static_cast<bool>(QuantizedType::elementOf(other.type))) return true;
  return quantizationFault(verifier, op, other)
         << "needs " << other.name(verifier) << (isQuantized ? "" : " not") << " to be quantized, as "
         << model.name(verifier) << (isQuantized ? " is" : " is not");
}

bool hasQuantizedTensor(const Operation& op) {
  return QuantizedType::elementOf(op.operand(0).type()) || QuantizedType::elementOf(op.operand(1).type()) ||
         QuantizedType::elementOf(op.result(0).type());
}

}  // namespace

std::optional<int64_t> quantizedAxisOf(Type type) {
  const auto perAxis = elementTypeOrSelf(type).dyn_cast<PerAxisType>();
  return perAxis ? std::optional(perAxis.axis()) : std::nullopt;
}

Type expressedElementOf(Type type) {
  const QuantizedType quantized = QuantizedType::elementOf(type);
  return quantized && quantized.expressedType() ? quantized.expressedType() : elementTypeOrSelf(type);
}

bool needQuantizedAxis(OpVerifier& verifier, const Operation& op, Typed subject, int64_t wanted, std::string_view why) {
  const std::optional<int64_t> axis = quantizedAxisOf(subject.type);
  if (!axis || *axis == wanted) return true;
  return quantizationFault(verifier, op, subject)
         << "needs the scales of " << subject.name(verifier) << " along dimension " << wanted << ", " << why
         << ", but they are along " << *axis;
}

bool needScalesToFit(OpVerifier& verifier, const Operation& op) {
  const auto fits = [&](Typed subject) -> bool {
    const auto tensor = subject.type.dyn_cast<RankedTensorType>();
    const auto perAxis = tensor ? tensor.elementType().dyn_cast<PerAxisType>() : PerAxisType();
    if (!perAxis) return true;
    const int64_t size = perAxis.axis() < tensor.rank() ? tensor.shape()[perAxis.axis()] : 0;
    if (size == kDynamic || size == std::ssize(perAxis.scales())) return true;
    return quantizationFault(verifier, op, subject)
           << "needs a scale for each index along dimension " << perAxis.axis() << " of " << subject.name(verifier)
           << ", but has " << perAxis.scales().size() << " for the shape " << PartialShape(tensor.shape());
  };
  return std::ranges::all_of(op.operands(), fits) && std::ranges::all_of(op.results(), fits);
}

void keepsScales(OpVerifier& verifier, const Operation& op) {
  const Typed from = op.operands()[0];
  const Typed to = op.result(0);
  if (from.element() == to.element() || !needSameElements(verifier, op, from, to)) return;
  const auto before = from.element().dyn_cast<PerAxisType>();
  const auto after = to.element().dyn_cast<PerAxisType>();
  // Where a dimension of size 1 is stretched, so is its one scale.
  const auto keeps = [](auto given, auto kept) {
    return given.size() == 1 ? std::ranges::count(kept, given[0]) == std::ssize(kept) : std::ranges::equal(given, kept);
  };
  if (before && keeps(before.scales(), after.scales()) && keeps(before.zeroPoints(), after.zeroPoints())) return;
  quantizationFault(verifier, op, to) << "only moves elements, so its result needs the scales and zero points of "
                                      << from.name(verifier);
}

void checkQuantizedSum(OpVerifier& verifier, const Operation& op) {
  if (!hasQuantizedTensor(op)) return sameElementsAndBounds(verifier, op);
  const Typed result = op.result(0);
  bool hasAxis = false;
  for (const Typed operand : op.operands()) {
    if (!needBothOrNeitherQuantized(verifier, op, operand, result)) return;
  }
  for (const Typed operand : op.operands()) {
    if (!needSameExpressedType(verifier, op, operand, result) || !needSameStorage(verifier, op, operand, result))
      return;
    const std::optional<int64_t> axis = quantizedAxisOf(operand.type);
    if (axis && !needQuantizedAxis(verifier, op, result, *axis, "as in its operand")) return;
    hasAxis = hasAxis || axis;
  }
  if (!hasAxis && !quantizedAxisOf(result.type)) return sameElementsAndBounds(verifier, op);
  if (hasAxis && quantizedAxisOf(result.type)) return;
  quantizationFault(verifier, op, result) << "needs its result to have scales along an axis just if an operand has";
}

bool needQuantizedProduct(OpVerifier& verifier, const Operation& op) {
  if (!hasQuantizedTensor(op)) return false;
  const Typed lhs = op.operands()[0];
  const Typed rhs = op.operands()[1];
  const Typed result = op.result(0);
  if (!QuantizedType::elementOf(rhs.type)) {
    return quantizationFault(verifier, op, rhs)
           << "needs " << rhs.name(verifier) << " to be quantized if any of its tensors is";
  }
  if (!needBothOrNeitherQuantized(verifier, op, lhs, result) || !needSameExpressedType(verifier, op, lhs, rhs) ||
      !needSameExpressedType(verifier, op, lhs, result)) {
    return false;
  }
  if (QuantizedType::elementOf(lhs.type) && !needSameStorage(verifier, op, lhs, rhs)) return false;
  if (!quantizedAxisOf(result.type) || quantizedAxisOf(rhs.type)) return true;
  return quantizationFault(verifier, op, result)
         << "needs its result to have one scale, as " << rhs.name(verifier) << " has";
}

}  // namespace irpad::stablehlo
