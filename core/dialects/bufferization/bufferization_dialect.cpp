#include "dialects/bufferization/bufferization_dialect.h"

#include "dialects/bufferization/models.h"
#include "dialects/bufferization/one_shot_pass.h"
#include "dialects/shaped/definitions.h"
#include "dialects/shaped/execution.h"
#include "ops/value_list.h"
#include "semantics/partial_shape.h"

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

/// Gives new memory with the contents of operand 0.
void runCopyToBuffer(Activation& run) {
  const std::optional<Datum> contents = run.contentsOf(run.operand(0));
  if (!contents) return;
  const std::optional<Buffer> buffer =
      run.allocate(contents->tensor()->elementType(), contents->shape(), Activation::Lifetime::UntilFreed);
  if (buffer && run.write(*buffer, *contents) && holdsPromise(run, *buffer, run.op().result(0).type()))
    run.give(*buffer);
}

void runAllocTensor(Activation& run) {
  if (const std::span<OpOperand> copied = operandGroup(run.op(), 1); !copied.empty())
    return run.give(run.take(copied[0]));
  giveIfAny(run, run.emptyTensor(elementTypeOrSelf(run.op().result(0).type()),
                                 resultShapeOf(run, operandGroup(run.op(), 0))));
}

void runMaterialize(Activation& run) {
  const Datum& source = run.operand(0);
  const Datum& dest = run.operand(1);
  if (dest.buffer()) return void(run.write(*dest.buffer(), source));
  if (std::ranges::equal(source.shape(), dest.shape())) return run.give(source);
  run.fail(RunFault::Undefined) << "puts a tensor of the shape " << PartialShape(source.shape())
                                << " into one of the shape " << PartialShape(dest.shape());
}

class BufferizationDialect final : public Dialect {
 public:
  BufferizationDialect() : Dialect("bufferization", Coverage::Growing, {"tensor", "memref"}) { addPass(kOneShotPass); }

 private:
  void addOps() override {
    addOp({
        .name = "bufferization.to_buffer",
        .summary = "Gives the memory that a tensor will have, where ops on memrefs meet ops that are still on tensors.",
        .traits = Trait::Pure,
        .operands = {accessed(Access::View, "tensor", &kTensor)},
        .results = {{"buffer", &kMemRef}},
        .attributes = {{"read_only", &kUnitAttr, kOptional}},
        .syntax = "$tensor (`read_only` $read_only^)? attr-dict `:` type($tensor) `to` type($buffer)",
        .verify = verifyCounterparts,
        .execute = runCopyToBuffer,
        .bufferization = &kToBuffer,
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
        .execute = [](Activation& run) { giveIfAny(run, run.contentsOf(run.operand(0))); },
        .bufferization = &kToTensor,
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
        .execute = runAllocTensor,
        .bufferization = &kAllocTensor,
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
        .execute = runMaterialize,
        .bufferization = &kMaterialize,
    });
    addOp({
        .name = "bufferization.clone",
        .summary = "Gives new memory with the same contents as a memref.",
        .traits = Trait::DeclaresAccesses,
        .operands = {accessed(Access::Read, "input", &kMemRef)},
        .results = {accessed(Access::Allocate, "output", &kMemRef)},
        .syntax = "$input attr-dict `:` type($input) `to` type($output)",
        .execute = runCopyToBuffer,
    });
  }
};

}  // namespace
}  // namespace irpad::bufferization

std::unique_ptr<irpad::Dialect> irpad::createBufferizationDialect() {
  return std::make_unique<bufferization::BufferizationDialect>();
}
