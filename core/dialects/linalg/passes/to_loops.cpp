// A structured op on buffers becomes what it means: loops around loads, its body, and stores.

#include "dialects/affine/affine_ops.h"
#include "dialects/affine/roles.h"
#include "dialects/linalg/building.h"
#include "dialects/linalg/passes/passes.h"

namespace irpad::linalg {
namespace {

/// The ops of the dialect that the loops are written in.
struct LoopDialect {
  /// Makes a loop that runs over a dimension of `buffer`, with an empty region. What its bounds need goes `outside`.
  Operation& (*buildLoop)(const Builder& here, const Builder& outside, Value& buffer, int64_t dimension);
  std::string_view terminator;
  std::string_view load;
  std::string_view store;
  /// True if a load or a store has an affine map for its subscripts.
  bool hasAccessMaps;
};

Operation& buildScfLoop(const Builder& here, const Builder& outside, Value& buffer, int64_t dimension) {
  const Values bounds{&buildIndex(outside, 0), &buildSize(outside, buffer, dimension), &buildIndex(outside, 1)};
  return here.create({.name = "scf.for", .operands = bounds, .regions = 1});
}

Operation& buildAffineLoop(const Builder& here, const Builder& outside, Value& buffer, int64_t dimension) {
  Context& context = here.context();
  const int64_t size = indexedShape(buffer.type())[dimension];
  const Values symbols = size == kDynamic ? Values{&buildSize(outside, buffer, dimension)} : Values();
  const AffineExpr from = AffineExpr::constant(context, 0);
  const AffineExpr to = size == kDynamic ? AffineExpr::symbol(context, 0) : AffineExpr::constant(context, size);
  return here.create({.name = affine::kFor,
                      .operandGroups = {{}, symbols, {}},
                      .attributes = {{affine::kLowerBound, AffineMapAttr::get(context, 0, 0, {&from, 1})},
                                     {affine::kUpperBound, AffineMapAttr::get(context, 0, symbols.size(), {&to, 1})},
                                     {affine::kStep, IntegerAttr::get(context, IndexType::get(context), 1)}},
                      .regions = 1});
}

constexpr LoopDialect kScfLoops{buildScfLoop, "scf.yield", "memref.load", "memref.store", false};
constexpr LoopDialect kAffineLoops{buildAffineLoop, affine::kYield, affine::kLoad, affine::kStore, true};

/// Nothing, with a note if that needs one, unless the op is structured and works on buffers.
std::optional<StructuredOp> nestOnBuffers(const Operation& op, Rewriter& rewriter) {
  if (op.name() == "linalg.softmax") return rewriter.leave(op) << "it stands for several nests of loops, not for one";
  std::optional<StructuredOp> nest = structuredOf(op);
  const auto isTensor = [](const OpOperand& operand) { return operand.type().isa<TensorType>(); };
  if (!nest || std::ranges::none_of(op.operands(), isTensor)) return nest;
  return rewriter.leave(op) << "it works on tensors, and loops need memory to load from and store to; run "
                               "'one-shot-bufferize' first";
}

bool lowerToLoops(Operation& op, const StructuredOp& nest, const LoopDialect& dialect, Rewriter& rewriter) {
  Context& context = op.context();
  std::vector<Operation*> loops;
  Values counters;
  Builder inside = rewriter.before(op);
  for (const auto& bound : nest.bounds()) {
    const Builder outside = rewriter.before(loops.empty() ? op : *loops[0]);
    loops.push_back(&dialect.buildLoop(inside, outside, op.operand(bound->operand), bound->dimension));
    Block& body = rewriter.addBlock(loops.back()->region(0), {IndexType::get(context)});
    counters.push_back(&body.argument(0));
    inside = rewriter.before(rewriter.atEnd(body).create({.name = dialect.terminator}));
  }

  // A store has its value in front of the buffer, and no result.
  const auto access = [&](size_t operand, Value* stored) -> Operation& {
    NewOp parts{.name = stored ? dialect.store : dialect.load, .operands = {&op.operand(operand)}};
    for (const AffineExpr index : nest.maps[operand].results()) {
      parts.operands.push_back(
          &buildSubscript(inside, index, counters.size(), [&](size_t loop) -> Value& { return *counters[loop]; }));
    }
    if (dialect.hasAccessMaps) parts.attributes = {{affine::kMap, identityMap(context, parts.operands.size() - 1)}};
    stored ? void(parts.operands.insert(parts.operands.begin(), stored))
           : parts.results.push_back(indexedElement(op.operand(operand).type()));
    return inside.create(parts);
  };
  Values elements;
  for (const OpOperand& operand : op.operands()) {
    const bool isLoaded = isIndexed(operand.type()) && nest.reads(operand.index());
    elements.push_back(isLoaded ? &access(operand.index(), nullptr).result(0) : &operand.get());
  }
  for (Operation* inner : opsInside(op, WalkOrder::OuterFirst)) {
    if (inner->name() != kLoopIndex || inner->parentOp() != &op) continue;
    rewriter.replace(*inner, *counters[inner->attribute<IntegerAttr>("dim").toInt64()]);
  }
  for (size_t output = nest.inputCount; Value * element : rewriter.inlineBody(*nest.body, elements, inside))
    access(output++, element);
  return rewriter.erase(op);
}

bool lowerToScf(Operation& op, Rewriter& rewriter) {
  const std::optional<StructuredOp> nest = nestOnBuffers(op, rewriter);
  return nest && lowerToLoops(op, *nest, kScfLoops, rewriter);
}

bool isAffineBound(Value& buffer, int64_t dimension, Rewriter& rewriter) {
  if (indexedShape(buffer.type())[dimension] != kDynamic) return true;
  // Whether a size is a symbol depends on where it is asked for, so this asks.
  Value& size = buildSize(rewriter, buffer, dimension);
  Operation& number = *size.definingOp()->operand(1).definingOp();
  const bool isSymbol = affine::Roles().of(size) == affine::Role::Symbol;
  rewriter.erase(*size.definingOp());
  rewriter.erase(number);
  return isSymbol;
}

bool lowerToAffine(Operation& op, Rewriter& rewriter) {
  const std::optional<StructuredOp> nest = nestOnBuffers(op, rewriter);
  if (!nest) return false;
  for (const auto& bound : nest->bounds()) {
    if (isAffineBound(op.operand(bound->operand), bound->dimension, rewriter)) continue;
    return rewriter.leave(op) << "the size of a loop may change within the function, and an affine bound must not; "
                                 "'convert-linalg-to-loops' takes any size";
  }
  return lowerToLoops(op, *nest, kAffineLoops, rewriter);
}

constexpr RewritePattern kNestToScf{"structured-to-loops",
                                    "Writes out the loops of an op, with loads before its body and stores after it.",
                                    "", lowerToScf};
constexpr RewritePattern kNestToAffine{
    "structured-to-affine-loops",
    "Writes out the loops of an op as affine ones, with loads before its body and stores after it.", "", lowerToAffine};

}  // namespace

constinit const Pass kToLoopsPass{
    "convert-linalg-to-loops",
    "Turns each op of linalg on memrefs into a nest of scf.for.",
    {},
    [](Operation& root, const PassRun& run) { applyGreedily(root, std::array{&kNestToScf}, run.rewriter); }};

constinit const Pass kToAffineLoopsPass{
    "convert-linalg-to-affine-loops",
    "Turns each op of linalg on memrefs into a nest of affine.for.",
    {},
    [](Operation& root, const PassRun& run) { applyGreedily(root, std::array{&kNestToAffine}, run.rewriter); }};

}  // namespace irpad::linalg
