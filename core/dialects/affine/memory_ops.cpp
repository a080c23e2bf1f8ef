// The ops that name an element of a memref by affine subscripts.

#include "dialects/affine/evaluation.h"
#include "dialects/affine/map_syntax.h"
#include "dialects/memref/prefetch.h"
#include "dialects/shaped/definitions.h"
#include "ops/builtin_constraints.h"
#include "ops/verifier.h"

namespace irpad::affine {
namespace {

bool isStore(std::string_view name) { return name == kStore || name == kVectorStore; }
bool isOfVector(std::string_view name) { return name == kVectorLoad || name == kVectorStore; }
/// What a load gives or a store takes.
Type movedTypeOf(const Operation& op) { return (isStore(op.name()) ? op.operand(0) : op.result(0)).type(); }

/// (value `,`)? value `[` expression,* `]` hints? dictionary? `:` type (`,` type)?
bool readAccess(OpParser& parser, ParsedOp& state) {
  const std::string_view name = state.name->text;
  const std::optional<ValueUse> stored = isStore(name) ? parser.parseValueUse() : std::nullopt;
  if (isStore(name) && !(stored && parser.parseToken(TokenKind::Comma, "before the memref"))) return false;
  const std::optional<ValueUse> memRef = parser.parseValueUse();
  const uint32_t begin = parser.position();
  SubscriptReader subscripts(parser);
  if (!memRef || !subscripts.parseList(Delimiter::Bracket) ||
      !parser.addAttribute(state, kMap, subscripts.map(), parser.rangeFrom(begin)) ||
      (name == kPrefetch && !memref::parsePrefetchHints(parser, state)) || !parser.parseOptionalAttributes(state) ||
      !parser.parseToken(TokenKind::Colon, "before the type of the memref")) {
    return false;
  }
  const auto type = parser.parseType<MemRefType>("a memref type");
  if (!type || (isOfVector(name) && !parser.parseToken(TokenKind::Comma, "before the type of the vector")))
    return false;
  const Type moved = isOfVector(name) ? parser.parseType<VectorType>("a vector type") : type.elementType();
  if (!moved) return false;
  if (stored) {
    parser.addOperand(state, *stored, moved);
  } else if (name != kPrefetch) {
    state.resultTypes.push_back(moved);
  }
  parser.addOperand(state, *memRef, type);
  subscripts.addOperandsTo(state);
  return true;
}

void writeAccess(OpPrinter& printer, const Operation& op) {
  const MapUse subscripts = mapOf(op);
  if (isStore(op.name())) printer << ' ' << op.operand(0) << ',';
  printSubscripts(printer << ' ' << memRefOf(op) << '[', subscripts, subscripts.exprs);
  printer << ']';
  if (op.name() == kPrefetch) memref::printPrefetchHints(printer, op);
  printer.printOptionalAttributes(op.attributes());
  printer << " : " << memRefOf(op).type();
  if (isOfVector(op.name())) printer << ", " << movedTypeOf(op);
}

void verifyAccess(OpVerifier& verifier, const Operation& op) {
  const MapUse subscripts = mapOf(op);
  const auto type = memRefOf(op).type().cast<MemRefType>();
  if (std::ssize(subscripts.exprs) != type.rank()) {
    verifier.error("indices-for-rank"_code, op, kMap)
        << "has " << counted(std::ssize(subscripts.exprs), "subscript") << ", but " << type << " has "
        << counted(type.rank(), "dimension") << ", and each needs one";
    return;
  }
  // To fetch beyond the end does no harm.
  if (!verifyInputs(verifier, op, subscripts) || op.name() == kPrefetch) return;
  const Type moved = isOfVector(op.name()) ? elementTypeOrSelf(movedTypeOf(op)) : movedTypeOf(op);
  if (moved != type.elementType()) {
    verifier.error("type-mismatch"_code, op) << (isStore(op.name()) ? "stores " : "loads ") << moved
                                             << ", but the elements of " << type << " are " << type.elementType();
  }
  for (size_t axis = 0; axis < subscripts.exprs.size(); ++axis) {
    const std::optional<int64_t> index = subscripts.exprs[axis].asConstant();
    const int64_t size = type.shape()[axis];
    if (!index || (*index >= 0 && (size == kDynamic || *index < size))) continue;
    verifier.warning("constant-out-of-bounds"_code, op, kMap)
        << "has the subscript " << *index << ", which is outside dimension " << axis << " of " << type;
  }
}

void executeLoad(Activation& run) {
  const auto indices = evaluate(mapOf(run.op()), run);
  if (!indices) return;
  if (auto element = run.load(*run.operand(0).buffer(), *indices)) run.give(std::move(*element));
}

void executeStore(Activation& run) {
  const auto indices = evaluate(mapOf(run.op()), run);
  if (indices) run.store(*run.operand(1).buffer(), *indices, *run.operand(0).tensor());
}

/// The part of the buffer that a vector covers. Its dimensions lie along the buffer's last ones.
std::optional<Buffer> windowOf(Activation& run) {
  const auto vector = movedTypeOf(run.op()).cast<VectorType>();
  const Buffer& whole = *run[memRefOf(run.op())].buffer();
  if (vector.isScalable() || vector.shape().size() > whole.sizes.size()) {
    return run.fail(RunFault::Unsupported) << "cannot lay " << vector << " over its memref";
  }
  const auto indices = evaluate(mapOf(run.op()), run);
  if (!indices) return std::nullopt;
  const size_t outer = whole.sizes.size() - vector.shape().size();
  Buffer window{whole.allocation, whole.elementType, whole.offset};
  for (size_t axis = 0; axis < whole.sizes.size(); ++axis) {
    const int64_t first = (*indices)[axis];
    const int64_t length = axis < outer ? 1 : vector.shape()[axis - outer];
    if (first < 0 || first > whole.sizes[axis] - length) {
      return run.fail(RunFault::OutOfBounds) << "covers " << counted(length, "element") << " from index " << first
                                             << " of dimension " << axis << ", whose size is " << whole.sizes[axis];
    }
    window.offset += first * whole.strides[axis];
    if (axis < outer) continue;
    window.sizes.push_back(length);
    window.strides.push_back(whole.strides[axis]);
  }
  return window;
}

void executeVectorLoad(Activation& run) {
  const std::optional<Buffer> window = windowOf(run);
  if (auto vector = window ? run.read(*window) : std::nullopt) run.give(std::move(*vector));
}

void executeVectorStore(Activation& run) {
  if (const std::optional<Buffer> window = windowOf(run)) run.write(*window, run.operand(0));
}

/// `moved` is what a load gives or a store takes.
OpDefinition defineAccess(std::string_view name, std::string_view summary, Access access, const Constraint* moved,
                          void (*execute)(Activation&)) {
  OpDefinition definition{
      .name = name,
      .summary = summary,
      .traits = access == Access::None ? Trait::None : Trait::DeclaresAccesses,
      .operands = {{.name = "memref", .constraint = &shaped::kRankedMemRef, .access = access},
                   {"indices", &constraints::kIndex, Arity::Variadic}},
      .attributes = {{kMap, &kMapAttr}},
      .read = readAccess,
      .write = writeAccess,
      .verify = verifyAccess,
      .execute = execute,
  };
  if (access == Access::Read) definition.results.push_back({"result", moved});
  if (access == Access::Write) definition.operands.insert(definition.operands.begin(), {"value", moved});
  return definition;
}

}  // namespace

OpDefinition defineLoad() {
  return defineAccess(kLoad, "Reads the element of a memref that affine subscripts name.", Access::Read, nullptr,
                      executeLoad);
}

OpDefinition defineStore() {
  return defineAccess(kStore, "Writes the element of a memref that affine subscripts name.", Access::Write, nullptr,
                      executeStore);
}

OpDefinition defineVectorLoad() {
  return defineAccess(kVectorLoad, "Reads a vector of neighbouring elements, from where affine subscripts point.",
                      Access::Read, &constraints::kVector, executeVectorLoad);
}

OpDefinition defineVectorStore() {
  return defineAccess(kVectorStore, "Writes a vector to neighbouring elements, from where affine subscripts point.",
                      Access::Write, &constraints::kVector, executeVectorStore);
}

OpDefinition definePrefetch() {
  OpDefinition definition = defineAccess(kPrefetch, "Asks the cache for an element that will soon be needed.",
                                         Access::None, nullptr, [](Activation&) {});
  for (const AttributeDefinition& hint : memref::prefetchHints()) definition.attributes.push_back(hint);
  return definition;
}

}  // namespace irpad::affine
