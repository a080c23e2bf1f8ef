#include "dialects/memref/memref_execution.h"

#include "builtin/affine.h"
#include "builtin/strides.h"
#include "dialects/memref/atomic_kinds.h"
#include "dialects/memref/memref_checks.h"
#include "dialects/shaped/execution.h"
#include "dialects/shaped/slices.h"
#include "semantics/partial_shape.h"

namespace irpad::memref {
namespace {

using namespace shaped;

const Buffer& bufferAt(const Activation& run, size_t operand) { return *run.operand(operand).buffer(); }

/// The layout of `type` with `symbols` for its unknowns. Nothing if it cannot be said in strides.
std::optional<Strides> stridesWith(MemRefType type, std::span<const int64_t> symbols) {
  std::optional<Strides> strides = stridesOf(type);
  const auto map = type.layout().dyn_cast<AffineMapAttr>();
  if (strides && map) {
    std::vector<int64_t> index(strides->steps.size());
    const auto position = [&] { return map.results()[0].evaluate(index, symbols).value_or(Strides::kUnknown); };
    strides->offset = position();
    for (size_t i = 0; i < index.size(); index[i++] = 0) {
      index[i] = 1;
      strides->steps[i] = Strides::sum(position(), Strides::product(strides->offset, -1));
    }
  } else if (strides) {
    auto next = symbols.begin();
    if (strides->offset == Strides::kUnknown) strides->offset = *next++;
    for (int64_t& step : strides->steps) step = step == Strides::kUnknown ? *next++ : step;
  }
  return strides;
}

void allocate(Activation& run, Activation::Lifetime lifetime) {
  const auto type = run.op().result(0).type().cast<MemRefType>();
  const std::vector<int64_t> shape = resultShapeOf(run, operandGroup(run.op(), 0));
  if (!run.hasRoomFor(type.elementType(), shape)) return;
  if (!type.layout() || countOf(shape) == 0) return giveIfAny(run, run.allocate(type.elementType(), shape, lifetime));

  const std::optional<Strides> strides = stridesWith(type, run.integers(operandGroup(run.op(), 1)));
  if (!strides)
    return void(run.fail(RunFault::Unsupported) << "cannot be run with a layout that cannot be said in strides");
  int64_t first = strides->offset;
  int64_t last = strides->offset;
  for (size_t i = 0; i < shape.size(); ++i) {
    int64_t& end = strides->steps[i] < 0 ? first : last;
    end = Strides::sum(end, Strides::product(shape[i] - 1, strides->steps[i]));
  }
  if (first < 0 || last < 0 || last == INT64_MAX) {
    return void(run.fail(RunFault::OutOfBounds)
                << "has the layout " << strides->asLayout(type.context()) << ", which reaches outside any memory");
  }
  const std::optional<Buffer> memory = run.allocate(type.elementType(), shape, lifetime, last + 1);
  if (memory) run.give(Buffer{memory->allocation, memory->elementType, strides->offset, shape, strides->steps});
}

}  // namespace

void runAlloc(Activation& run) { allocate(run, Activation::Lifetime::UntilFreed); }
void runAlloca(Activation& run) { allocate(run, Activation::Lifetime::UntilReturn); }
void runDealloc(Activation& run) { run.free(bufferAt(run, 0)); }

void runRealloc(Activation& run) {
  Buffer old = bufferAt(run, 0);
  const std::optional<Buffer> fresh =
      run.allocate(old.elementType, resultShapeOf(run, operandGroup(run.op(), 1)), Activation::Lifetime::UntilFreed);
  if (!fresh) return;
  Buffer start = *fresh;
  old.sizes[0] = start.sizes[0] = std::min(old.sizes[0], start.sizes[0]);
  const std::optional<Datum> contents = run.contentsOf(old);
  if (contents && run.write(start, *contents) && run.free(bufferAt(run, 0))) run.give(*fresh);
}

void runGetGlobal(Activation& run) {
  const auto name = run.op().attribute<SymbolRefAttr>("name");
  const Operation* global = run.lookUp(name);
  const Attribute initial = global ? global->attribute("initial_value") : Attribute();
  const ShapedType type = shapedTypeOf(run.op().result(0));
  if (!run.hasRoomFor(type.elementType(), type.shape())) return;
  std::optional<Datum> contents;
  if (initial)
    contents = initial.isa<UnitAttr>() ? run.emptyTensor(type.elementType(), type.shape()) : Tensor::of(initial);
  if (!contents)
    return void(run.fail(RunFault::Unsupported)
                << "cannot be run, because the elements of " << name << " are not in this text");
  if (type.cast<MemRefType>().layout())
    return void(run.fail(RunFault::Unsupported) << "cannot be run on a global that has a layout");
  giveIfAny(run, run.global(*global, *contents, static_cast<bool>(global->attribute("constant"))));
}

void runLoad(Activation& run) {
  giveIfAny(run, run.load(bufferAt(run, 0), run.integers(run.op().operands().subspan(1))));
}

void runStore(Activation& run) {
  run.store(bufferAt(run, 1), run.integers(run.op().operands().subspan(2)), *run.operand(0).tensor());
}

/// Each way to combine is an op of arith, whose kernel it borrows.
void runAtomicUpdate(Activation& run) {
  const Operation& op = run.op();
  const std::vector<int64_t> index = run.integers(op.operands().subspan(2));
  const std::optional<Tensor> old = run.load(bufferAt(run, 1), index);
  if (!old) return;
  const std::string_view kind = atomicKindOf(op);
  Computation update{.operands = {old, *run.operand(0).tensor()}, .resultTypes = {old->elementType()}, .budget = &run};
  if (kind == "assign") {
    update.results = {*run.operand(0).tensor()};
  } else if (kind.ends_with('f') != old->elementType().isa<FloatType>()) {
    return void(run.fail(RunFault::Undefined) << "needs floats for " << inQuotes(kind));
  } else {
    const std::string name = concat("arith.", kind, kind.ends_with('s') || kind.ends_with('u') ? "i" : "");
    op.context().operationName(name).definition->kernel(op, update);
  }
  if (!update.results.empty() && run.store(bufferAt(run, 1), index, update.results[0])) run.give(*old);
}

void runCopy(Activation& run) {
  if (const std::optional<Datum> contents = run.contentsOf(run.operand(0))) run.write(bufferAt(run, 1), *contents);
}

void runReinterpretCast(Activation& run) {
  const SliceOp box = boxOf(run.op());
  const Buffer& source = bufferAt(run, 0);
  Buffer view{source.allocation, source.elementType, integersOf(run, box.offsets)[0], integersOf(run, box.sizes),
              integersOf(run, box.strides)};
  if (std::ranges::any_of(view.sizes, [](int64_t size) { return size < 0; })) {
    return void(run.fail(RunFault::Undefined) << "is given the size " << std::ranges::min(view.sizes));
  }
  if (holdsPromise(run, view, run.op().result(0).type())) run.give(std::move(view));
}

void runTranspose(Activation& run) {
  const Buffer& source = bufferAt(run, 0);
  Buffer view{source.allocation, source.elementType, source.offset};
  for (const int64_t dimension : permutationOf(run.op())) {
    view.sizes.push_back(source.sizes[dimension]);
    view.strides.push_back(source.strides[dimension]);
  }
  run.give(std::move(view));
}

void runView(Activation& run) {
  const Buffer& bytes = bufferAt(run, 0);
  const Type element = elementTypeOrSelf(run.op().result(0).type());
  const std::vector<int64_t> shape = resultShapeOf(run, operandGroup(run.op(), 2));
  if (!run.hasRoomFor(element, shape)) return;
  const auto width = static_cast<int64_t>(ElementLayout(element).elementBytes());
  const int64_t shift = run.integer(run.op().operand(1));
  if (shift < 0 || shift > bytes.sizes[0] || countOf(shape) * width > bytes.sizes[0] - shift) {
    return void(run.fail(RunFault::OutOfBounds)
                << "is out of bounds: it takes " << counted(countOf(shape) * width, "byte") << " from byte " << shift
                << ", but the buffer has " << bytes.sizes[0]);
  }
  if ((bytes.offset + shift) % width != 0) {
    return void(run.fail(RunFault::Undefined)
                << "starts at byte " << bytes.offset + shift << ", but elements of the type " << element
                << " must start at a multiple of " << width);
  }
  run.give(Buffer{bytes.allocation, element, (bytes.offset + shift) / width, shape, Strided::whole(shape).strides});
}

void runMetadata(Activation& run) {
  const Buffer source = bufferAt(run, 0);
  run.give(Buffer{source.allocation, source.elementType});
  run.give(run.index(source.offset));
  for (const int64_t size : source.sizes) run.give(run.index(size));
  for (const int64_t stride : source.strides) run.give(run.index(stride));
}

}  // namespace irpad::memref
