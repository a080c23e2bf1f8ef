// Ops with destinations, as linalg's are; the two ops of arith that take tensors whole; and the dialect's own.

#include "dialects/bufferization/bufferizer.h"
#include "dialects/memref/memref_checks.h"
#include "dialects/shaped/checks.h"
#include "ir/constants.h"

namespace irpad::bufferization {
namespace {

void rewriteDestinations(Operation& op, Bufferizer& bufferizer) {
  bufferizer.rewriteRegions(op);
  Rewriter& rewriter = bufferizer.rewriter;
  Values destinations;
  for (const OpOperand& operand : op.operands()) {
    if (bufferizer.uses.wasTensor(operand) && bufferizer.uses.of(operand).writes)
      destinations.push_back(&operand.get());
  }
  Operation& made = rewriter.createLike(op, valuesOf(op.operands()), {});
  for (size_t i = 0; i < op.regions().size(); ++i) rewriter.moveRegion(op.region(i), made.region(i));
  destinations.resize(op.results().size());
  rewriter.replace(op, destinations);
}

void rewriteConstant(Operation& op, Bufferizer& bufferizer) {
  const Attribute name = bufferizer.globalFor(op, op.attribute(kConstantValue));
  const Type type = Bufferizer::bufferTypeOf(op.result(0).type());
  bufferizer.replace(op, bufferizer.rewriter.value("memref.get_global", {}, type, {{"name", name}}));
}

void rewriteSelect(Operation& op, Bufferizer& bufferizer) {
  Type type = op.operand(1).type();
  if (type != op.operand(2).type()) type = Bufferizer::bufferTypeOf(type, Layout::Dynamic);
  for (OpOperand& choice : op.operands().subspan(1)) bufferizer.convert(choice, type);
  op.result(0).setType(type);
}

void rewriteAllocTensor(Operation& op, Bufferizer& bufferizer) {
  if (op.result(0).isUnused()) return void(bufferizer.rewriter.erase(op));
  const std::span<OpOperand> copied = operandGroup(op, 1);
  const Values sizes = copied.empty() ? valuesOf(operandGroup(op, 0))
                                      : shaped::valuesIn(shaped::buildSizes(bufferizer.rewriter, copied[0].get()));
  Value& buffer = bufferizer.allocate(op.result(0).type(), sizes, op.attribute("memory_space"));
  if (!copied.empty()) bufferizer.copy(copied[0].get(), buffer);
  bufferizer.replace(op, buffer);
}

void rewriteMaterialize(Operation& op, Bufferizer& bufferizer) {
  bufferizer.copy(op.operand(0), op.operand(1));
  bufferizer.rewriter.replace(op, Values(op.results().size(), &op.operand(1)));
}

}  // namespace

constinit const Bufferization kDestinations{
    {"write-to-destinations", "Makes the op write into the memory of its outputs, so that it needs no results."},
    rewriteDestinations};

constinit const Bufferization kConstant{
    .step = {"constant-to-global", "Keeps the constant's elements in a global, which nothing may write to."},
    .rewrite = rewriteConstant,
    .contents = [](const Value&, TensorUses&) { return Contents::ReadOnly; },
};

constinit const Bufferization kSelect{
    .step = {"select-a-memref", "Chooses between the memory of the two tensors."},
    .rewrite = rewriteSelect,
    .amend = [](const OpOperand& operand, TensorUses&,
                TensorUse& use) { use = {.aliases = {&operand.owner().result(0)}}; },
    .obstacle = [](const Operation& op) -> std::string_view {
      return isTensor(op.operand(0).type()) ? "it chooses element by element; run 'convert-elementwise-to-linalg' first"
                                            : "";
    },
};

constinit const Bufferization kAllocTensor{
    .step = {"alloc-tensor-to-alloc", "Allocates the memory that the op asks for."},
    .rewrite = rewriteAllocTensor,
    .contents =
        [](const Value& value, TensorUses&) {
          return operandGroup(*value.definingOp(), 1).empty() ? Contents::Undefined : Contents::Writable;
        },
};

constinit const Bufferization kMaterialize{
    .step = {"materialize-to-copy", "Copies the tensor into the memory of the destination."},
    .rewrite = rewriteMaterialize,
    .amend = [](const OpOperand&, TensorUses&, TensorUse& use) { use.reads = !use.writes; },
};

constinit const Bufferization kToBuffer{
    .step = {"use-the-memref", "Uses the tensor's memory, now that it has some."},
    .rewrite =
        [](Operation& op, Bufferizer& bufferizer) {
          bufferizer.replace(op, bufferizer.convert(op.operand(0), op.result(0).type()));
        },
    .amend =
        [](const OpOperand& operand, TensorUses&, TensorUse& use) {
          use = {.reads = true, .writes = !operand.owner().attribute("read_only"), .escapes = true};
        },
    .obstacle = [](const Operation& op) -> std::string_view {
      const Type type = op.result(0).type();
      const bool fits = !type.isa<MemRefType>() || memref::areCastCompatible(Bufferizer::bufferTypeOf(type), type);
      return fits ? "" : "it asks for a layout that new memory does not have";
    },
};

constinit const Bufferization kToTensor{
    .step = {"keep-the-memref", "Uses the memref that the tensor was made from."},
    .rewrite = [](Operation& op, Bufferizer& bufferizer) { bufferizer.replace(op, op.operand(0)); },
    .contents =
        [](const Value& value, TensorUses&) {
          return value.definingOp()->attribute("writable") ? Contents::Writable : Contents::ReadOnly;
        },
    .obstacle = [](const Operation& op) -> std::string_view {
      return op.attribute("restrict") || op.result(0).isUnused()
                 ? ""
                 : "without 'restrict', other tensors may share its memory unseen";
    },
};

}  // namespace irpad::bufferization
