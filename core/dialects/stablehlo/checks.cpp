#include "dialects/stablehlo/checks.h"

#include <algorithm>

#include "dialects/quant/quant_types.h"
#include "ops/shapes/written_shapes.h"
#include "semantics/partial_shape.h"

namespace irpad::stablehlo {
namespace {

/// No static size of `sized` is past the bound that `bounded` has for it.
bool fitsBounds(Type sized, Type bounded) {
  const std::vector<int64_t> bounds = boundsOf(bounded);
  const Shape shape = sized.cast<ShapedType>().shape();
  for (size_t i = 0; i < std::min(bounds.size(), shape.size()); ++i) {
    if (bounds[i] != kNoBound && bounds[i] < shape[i]) return false;
  }
  return true;
}

unsigned bitsOf(Type element) {
  if (const auto quantized = element.dyn_cast<quant::QuantizedType>()) return quantized.storageWidth();
  return scalarWidth(realPartOf(element));
}

/// True if a body may work on elements of the type `to` in place of `from`.
bool canWiden(Type from, Type to) {
  if (from.isa<FloatType>() && to.isa<FloatType>()) return true;
  const bool areQuantized = from.isa<quant::QuantizedType>() && to.isa<quant::QuantizedType>();
  const bool areAlike =
      areQuantized ? expressedElementOf(from) == expressedElementOf(to) : from.kindId() == to.kindId();
  return areAlike && bitsOf(from) <= bitsOf(to);
}

/// True if `shape` is what is left of `room` when some dimensions are taken out.
bool isChoiceOf(Shape shape, Shape room) {
  size_t matched = 0;
  for (const int64_t size : room) {
    if (matched < shape.size() && (size == shape[matched] || size == kDynamic || shape[matched] == kDynamic)) ++matched;
  }
  return matched == shape.size();
}

/// Empty unless it is a result whose element type is spelled out, and is not an operand's spelling too. To find it
/// takes a look at all the op's text, so only a document's first errors do.
SourceRange writtenElementOfResult(OpVerifier& verifier, Typed subject) {
  constexpr size_t kMostErrors = 20;
  const Operation* op = subject.value ? subject.value->definingOp() : nullptr;
  if (!op || verifier.diagnostics().errorCount() > kMostErrors) return {};
  const FactSource facts(op->context());
  WrittenShapes places(facts, verifier.text());
  const WrittenShape place = places.of(*subject.value).value_or(WrittenShape());
  if (place.type.empty() ||
      (!op->operands().empty() && op->operand(0).type() == subject.type && !sourceOf(*op).isGeneric))
    return {};
  const SourceRange element{place.sizes.end, place.type.end - 1};
  return element.of(verifier.text()) == subject.element().str() ? element : SourceRange();
}

}  // namespace

std::string Typed::name(const OpVerifier& verifier) const {
  const Operation* op = value ? value->definingOp() : nullptr;
  if (op) return op->results().size() == 1 ? "its result" : concat("result #", value->index());
  if (!range().empty()) return inQuotes(range().of(verifier.text()));
  return use && !use->owner().hasTrait(Trait::Terminator) ? concat("operand #", use->index())
         : use                                            ? "what its body gives"
                                                          : concat("argument #", value->index(), " of its body");
}

bool areCompatibleElements(Type a, Type b) {
  const Type first = elementTypeOrSelf(a);
  const Type second = elementTypeOrSelf(b);
  if (first == second) return true;
  if (!first.isa<quant::QuantizedType>() || first.kindId() != second.kindId()) return false;
  const quant::Encoding one = first.cast<quant::QuantizedType>().encoding();
  const quant::Encoding other = second.cast<quant::QuantizedType>().encoding();
  return one.storageType == other.storageType && one.expressedType == other.expressedType &&
         one.storageMin == other.storageMin && one.storageMax == other.storageMax;
}

bool areCompatible(Type a, Type b) {
  if (a == b) return true;
  if (a.isa<TupleType>() && b.isa<TupleType>()) {
    return std::ranges::equal(a.cast<TupleType>().types(), b.cast<TupleType>().types(), areCompatible);
  }
  return a.isa<ShapedType>() && b.isa<ShapedType>() && haveCompatibleShapes(a, b) && areCompatibleElements(a, b) &&
         fitsBounds(a, b) && fitsBounds(b, a);
}

Type realPartOf(Type type) {
  const Type element = elementTypeOrSelf(type);
  return element.isa<ComplexType>() ? element.cast<ComplexType>().elementType() : element;
}

bool needSameElements(OpVerifier& verifier, const Operation& op, Typed model, Typed other) {
  return areCompatibleElements(model.type, other.type) ||
         needElements(verifier, op, other, model.element(), concat("as ", model.name(verifier), " does"));
}

bool needElements(OpVerifier& verifier, const Operation& op, Typed subject, Type wanted, std::string_view why) {
  if (areCompatibleElements(subject.type, wanted)) return true;
  const SourceRange written = writtenElementOfResult(verifier, subject);
  const Report report = verifier.error("element-mismatch"_code, op, written.empty() ? subject.range() : written)
                        << "needs " << subject.name(verifier) << " to hold " << wanted << ", " << why
                        << ", but it holds " << subject.element();
  return written.empty() ? report : report.fix(concat("Make it hold ", wanted), written, wanted.str());
}

bool needCompatible(OpVerifier& verifier, const Operation& op, Typed model, Typed other) {
  if (areCompatible(model.type, other.type)) return true;
  return verifier.error("type-mismatch"_code, op, other.range()).note(model.range(), "against this")
         << "needs " << other.name(verifier) << " to have the type of " << model.name(verifier) << ", " << model.type
         << ", but it has " << other.type;
}

bool needCount(OpVerifier& verifier, const Operation& op, std::string_view noun, size_t count, size_t wanted,
               std::string_view why) {
  if (count == wanted) return true;
  return verifier.error(noun == "result" ? "result-count"_code : "operand-count"_code, op)
         << "needs " << counted(static_cast<int64_t>(wanted), noun) << ", " << why << ", but has " << count;
}

bool needWithinBound(OpVerifier& verifier, const Operation& op, Typed subject, size_t dimension, int64_t size,
                     int64_t bound) {
  if (bound == kNoBound || size == kDynamic || size <= bound) return true;
  return verifier.error("tensor-bounds"_code, op, subject.range())
         << "needs " << counted(size, "element") << " in dimension " << dimension << " of " << subject.name(verifier)
         << ", which has room for " << bound;
}

void operandsHaveSameElements(OpVerifier& verifier, const Operation& op) {
  for (const OpOperand& operand : op.operands()) {
    if (!needSameElements(verifier, op, op.operands()[0], operand)) return;
  }
}

void sameElements(OpVerifier& verifier, const Operation& op) {
  const auto matches = [&](Typed other) { return needSameElements(verifier, op, op.operands()[0], other); };
  if (op.operands().empty() || !std::ranges::all_of(op.operands(), matches)) return;
  for (const Value& result : op.results()) {
    if (!matches(result)) return;
  }
}

void sameElementsAndBounds(OpVerifier& verifier, const Operation& op) {
  const Type type = op.result(0).type();
  if (std::ranges::all_of(op.operands(), [&](const OpOperand& use) { return use.type() == type; })) return;
  sameElements(verifier, op);
  for (const OpOperand& operand : op.operands()) {
    if (verifier.hasReported(op, Severity::Error) || !haveCompatibleShapes(operand.type(), type)) return;
    needCompatible(verifier, op, operand, op.result(0));
  }
}

void eachKeepsElements(OpVerifier& verifier, const Operation& op) {
  if (!needCount(verifier, op, "result", op.results().size(), op.operands().size(), "one for each operand")) return;
  for (const Value& result : op.results()) {
    if (!needSameElements(verifier, op, op.operands()[result.index()], result)) return;
  }
}

void givesComplex(OpVerifier& verifier, const Operation& op) {
  const Type part = elementTypeOrSelf(op.operand(0).type());
  needElements(verifier, op, op.result(0), ComplexType::get(op.context(), part), "whose parts its operands are");
}

void checkChoices(OpVerifier& verifier, const Operation& op) {
  if (needSameElements(verifier, op, op.operands()[1], op.operands()[2]))
    needSameElements(verifier, op, op.operands()[1], op.result(0));
}

void hasOperands(OpVerifier& verifier, const Operation& op) {
  if (op.operands().empty()) verifier.error("operand-count"_code, op) << "needs at least 1 operand, but has 0";
}

bool isWhole(const Region& body) {
  const auto isPoisoned = [](const auto& value) { return typeOf(value).isPoisoned(); };
  return std::ranges::none_of(argumentsOf(body), isPoisoned) && std::ranges::none_of(returnedBy(body), isPoisoned);
}

bool needArity(OpVerifier& verifier, const Operation& op, size_t region, size_t count, size_t returned) {
  const Region& body = op.region(region);
  const auto& declared = op.definition()->regions;
  const std::string name = region < declared.size() && declared[region].arity == Arity::One
                               ? inQuotes(declared[region].name)
                               : concat('#', region);
  if (argumentsOf(body).size() != count) {
    return verifier.error("entry-arguments"_code, op)
           << "needs " << counted(static_cast<int64_t>(count), "argument") << " in its region " << name << ", but has "
           << argumentsOf(body).size();
  }
  if (returnedBy(body).size() == returned) return isWhole(body);
  return verifier.error("yield-mismatch"_code, op, sourceOf(*body.front()->back()).name)
         << "needs its region " << name << " to return " << counted(static_cast<int64_t>(returned), "value")
         << ", but it returns " << returnedBy(body).size();
}

bool needScalar(OpVerifier& verifier, const Operation& op, Typed subject, Type element) {
  const auto type = subject.type.dyn_cast<RankedTensorType>();
  if (type && type.rank() == 0 && areCompatibleElements(type, element)) return true;
  return verifier.error("type-mismatch"_code, op, subject.range())
         << "needs " << subject.name(verifier) << " to be a 'tensor<" << element.abbreviated(60) << ">', but it is "
         << subject.type;
}

bool needReducer(OpVerifier& verifier, const Operation& op, size_t region, std::span<OpOperand> inputs,
                 std::span<OpOperand> starts, Starts use, Shape room) {
  if (!needArity(verifier, op, region, 2 * inputs.size(), inputs.size())) return false;
  const Region& body = op.region(region);
  for (size_t i = 0; i < inputs.size(); ++i) {
    const Typed sum = returnedBy(body)[i];
    const Typed next = *argumentsOf(body)[inputs.size() + i];
    const auto fault = [&](Typed subject) { return verifier.error("reducer"_code, op, subject.range()); };
    if (!sum.type.isa<ShapedType>())
      return fault(sum) << "needs its body to return tensors, but it returns " << sum.type;
    const bool areFloats = sum.element().isa<FloatType>() && next.element().isa<FloatType>();
    if (!needCompatible(verifier, op, *argumentsOf(body)[i], sum) ||
        (!(areFloats && haveCompatibleShapes(sum.type, next.type)) && !needCompatible(verifier, op, sum, next))) {
      return false;
    }
    if (use == Starts::Values && !haveCompatibleShapes(starts[i].type(), sum.type)) {
      return fault(starts[i]) << "starts from " << starts[i].type() << ", but its body works on " << sum.type;
    }
    for (const Typed given : {Typed(inputs[i]), Typed((starts.empty() ? inputs : starts)[i])}) {
      if (canWiden(given.element(), sum.element())) continue;
      return fault(given) << "combines " << sum.element() << " in its body, but " << given.name(verifier) << " holds "
                          << given.element() << ", which cannot be widened to that";
    }
    if (!isChoiceOf(next.type.cast<ShapedType>().shape(), room)) {
      return fault(next) << "needs its body to work on scalars, but it takes " << next.type;
    }
  }
  return true;
}

bool needResultsLike(OpVerifier& verifier, const Operation& op, size_t region) {
  const std::span<OpOperand> returned = returnedBy(op.region(region));
  return needCount(verifier, op, "result", op.results().size(), returned.size(), "as its body returns that many") &&
         std::ranges::all_of(op.results(), [&](const Value& result) {
           return needElements(verifier, op, result, elementTypeOrSelf(returned[result.index()].type()),
                               "which its body returns");
         });
}

}  // namespace irpad::stablehlo
