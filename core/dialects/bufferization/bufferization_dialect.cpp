#include "dialects/bufferization/bufferization_dialect.h"

#include "dialects/shaped/definitions.h"
#include "ops/value_list.h"

namespace irpad::bufferization {
namespace {

using namespace constraints;
using namespace shaped;

constexpr AttributeDefinition kRestrict{"restrict", &kUnitAttr, kOptional};
constexpr AttributeDefinition kWritable{"writable", &kUnitAttr, kOptional};

/// A tensor and its buffer have the very same shape.
void verifyCounterparts(OpVerifier& verifier, const Operation& op) {
  const ShapedType from = shapedTypeOf(op.operand(0));
  const ShapedType to = shapedTypeOf(op.result(0));
  if (!verifySameElements(verifier, op, from.elementType(), to.elementType())) return;
  if (from.hasRank() == to.hasRank() && std::ranges::equal(from.shape(), to.shape())) return;
  verifier.error("shape-clash"_code, op) << "keeps the shape, but goes from " << from << " to " << to;
}

void verifyAllocTensor(OpVerifier& verifier, const Operation& op) {
  const std::span<OpOperand> sizes = operandGroup(op, 0);
  if (operandGroup(op, 1).empty()) {
    verifyDynamicSizes(verifier, op, sizes);
  } else if (!sizes.empty()) {
    verifier.error("dynamic-sizes"_code, op, rangeOf(sizes[0]))
        << "takes its sizes from the tensor that it copies, so it needs none";
  }
}

void verifyMaterialize(OpVerifier& verifier, const Operation& op) {
  const Type source = op.operand(0).type();
  const Type dest = op.operand(1).type();
  const bool isTensor = dest.isa<TensorType>();
  if (!verifySameTypes(verifier, "result-type"_code, op, {op.results(), "result"},
                       {op.operands().subspan(1, isTensor ? 1 : 0), "tensor destination"})) {
    return;
  }
  if (isTensor && (op.attribute(kRestrict.name) || op.attribute(kWritable.name))) {
    verifier.error("attribute-constraint"_code, op) << "takes 'restrict' and 'writable' only before a memref";
  } else if (!isTensor && !op.attribute(kWritable.name)) {
    verifier.error("attribute-missing"_code, op, rangeOf(op.operands()[1])) << "needs 'writable' before a memref";
  } else if (shapedTypeOf(op.operand(0)).hasRank() != shapedTypeOf(op.operand(1)).hasRank()) {
    verifier.error("shape-rank"_code, op)
        << "needs both or neither of " << source << " and " << dest << " to have a rank";
  } else if (verifySameElements(verifier, op, elementTypeOrSelf(source), elementTypeOrSelf(dest))) {
    verifyCompatibleShapes(verifier, "shape-clash"_code, op, source, dest);
  }
}

class BufferizationDialect final : public Dialect {
 public:
  BufferizationDialect() : Dialect("bufferization", Coverage::Growing, {"tensor", "memref"}) {
    addOp({
        .name = "bufferization.to_buffer",
        .summary = "Gives the memory that a tensor will have, where ops on memrefs meet ops that are still on tensors.",
        .traits = Trait::Pure,
        .operands = {accessed(Access::View, "tensor", &kTensor)},
        .results = {{"buffer", &kMemRef}},
        .attributes = {{"read_only", &kUnitAttr, kOptional}},
        .syntax = "$tensor (`read_only` $read_only^)? attr-dict `:` type($tensor) `to` type($buffer)",
        .verify = verifyCounterparts,
    });
    addOp({
        .name = "bufferization.to_tensor",
        .summary = "Gives the contents of a memref as a tensor.",
        .traits = Trait::DeclaresAccesses,
        .operands = {accessed(Access::Read, "buffer", &kMemRef)},
        .results = {{"result", &kTensor}},
        .attributes = {kRestrict, kWritable},
        .syntax =
            "$buffer (`restrict` $restrict^)? (`writable` $writable^)? attr-dict `:` type($buffer) `to` type($result)",
        .verify = verifyCounterparts,
    });
    addOp({
        .name = "bufferization.alloc_tensor",
        .summary = "Gives a tensor that will have memory of its own. It is empty, or a copy of another.",
        .traits = Trait::DeclaresAccesses,
        .operands = {indices("dynamic_sizes"),
                     {.name = "copy", .arity = Arity::Optional, .typeFrom = "result", .access = Access::Read},
                     {"size_hint", &kIndex, Arity::Optional}},
        .results = {accessed(Access::Allocate, "result", &kRankedTensor)},
        .attributes = {{"memory_space", nullptr, kOptional}, kSegmentSizes},
        .syntax = "`(` $dynamic_sizes `)` (`copy` `(` $copy^ `)`)? (`size_hint` `` `=` `` $size_hint^)? attr-dict `:` "
                  "type($result)",
        .verify = verifyAllocTensor,
    });
    addOp({
        .name = "bufferization.materialize_in_destination",
        .summary = "Puts the contents of a tensor into the memory of a destination, which is a tensor or a memref.",
        .traits = Trait::DeclaresAccesses | Trait::MayFail,
        .operands = {accessed(Access::Read, "source", &kTensor),
                     accessed(Access::Write, "dest", &anyOf<kTensor, kMemRef>)},
        .results = {{"result", &kTensor, Arity::Optional}},
        .attributes = {kRestrict, kWritable},
        .syntax = "$source `in` (`restrict` $restrict^)? (`writable` $writable^)? $dest attr-dict `:` "
                  "functional-type(operands, results)",
        .verify = verifyMaterialize,
    });
    addOp({
        .name = "bufferization.clone",
        .summary = "Gives new memory with the same contents as a memref.",
        .traits = Trait::DeclaresAccesses,
        .operands = {accessed(Access::Read, "input", &kMemRef)},
        .results = {accessed(Access::Allocate, "output", &kMemRef)},
        .syntax = "$input attr-dict `:` type($input) `to` type($output)",
    });
  }
};

}  // namespace
}  // namespace irpad::bufferization

std::unique_ptr<irpad::Dialect> irpad::createBufferizationDialect() {
  return std::make_unique<bufferization::BufferizationDialect>();
}
