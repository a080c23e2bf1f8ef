// What a name promises, for the ops that are given their maps, or that are written with their body.

#include "dialects/linalg/checks.h"
#include "dialects/linalg/named_ops.h"

namespace irpad::linalg {
namespace {

/// "mk", by the letters of the row. An index that is more than a loop is `?`.
std::string lettersOf(AffineMapAttr map, std::string_view loops) {
  std::string letters;
  for (const AffineExpr index : map.results()) letters += loneLoop(index) ? loops[*loneLoop(index)] : '?';
  return letters;
}

/// An input of a matrix product may be transposed, and may lack dimensions, along which it is then repeated.
bool isVariantOf(std::string_view own, std::string_view given) {
  if (given.find_first_not_of(own) != std::string_view::npos) return false;
  const bool isBatched = own[0] == 'b';
  if (given.size() >= own.size()) return given.size() == own.size() && (!isBatched || given[0] == 'b');
  return given == "k" || (isBatched && (given == "bk" || given == own.substr(1)));
}

bool verifyMatrixMaps(OpVerifier& verifier, const Operation& op, const NamedOp& row, const StructuredOp& nest) {
  const auto own = usualMaps(op.context(), row, {});
  for (size_t operand = 0; operand < own.size(); ++operand) {
    const std::string usual = lettersOf(own[operand], row.loops);
    const std::string given = lettersOf(nest.maps[operand], row.loops);
    const bool isInput = operand < nest.inputCount;
    if (isInput ? isVariantOf(usual, given) : given == usual || row.loops[0] != 'b') continue;
    return verifier.error("linalg-maps"_code, op, kMaps)
           << "has " << nest.maps[operand] << " for operand #" << operand << ", but "
           << (isInput ? "can only transpose or broadcast its usual " : "needs ") << own[operand]
           << "; 'linalg.contract' takes any maps";
  }
  return true;
}

/// Each loop of `linalg.contract` indexes at least two operands, and one indexes just the inputs.
bool verifyContractionLoops(OpVerifier& verifier, const Operation& op, const StructuredOp& nest) {
  for (size_t loop = 0; loop < nest.loops.size(); ++loop) {
    const auto isIndexedBy = [&](AffineMapAttr map) {
      return std::ranges::any_of(map.results(), [&](AffineExpr index) { return loneLoop(index) == loop; });
    };
    const auto count = std::ranges::count_if(nest.maps, isIndexedBy);
    if (count != 1 || isIndexedBy(nest.maps.back())) continue;
    return verifier.error("linalg-maps"_code, op, kMaps)
           << "sums over loop d" << loop << ", so the maps of both inputs must have it";
  }
  if (!nest.isAllParallel()) return true;
  return verifier.error("linalg-maps"_code, op, kMaps) << "needs a loop to sum over, which the output's map leaves out";
}

/// What `value` is made from by casts and other ops of one operand.
const Value& behindCasts(const Value& value) {
  const Value* source = &value;
  // Broken IR can have a circle.
  for (const Operation* op = value.definingOp(); op && op->operands().size() == 1; op = source->definingOp()) {
    const Operation* earlier = op->operand(0).definingOp();
    if (earlier && (earlier->block() != op->block() || !earlier->isBeforeInBlock(*op))) break;
    source = &op->operand(0);
  }
  return *source;
}

bool isSumOfProducts(const StructuredOp& nest) {
  const auto termsOf = [](const Value& value) {
    const Operation* op = behindCasts(value).definingOp();
    const bool isBinary = op && op->operands().size() == 2;
    return isBinary ? std::array{&behindCasts(op->operand(0)), &behindCasts(op->operand(1))}
                    : std::array<const Value*, 2>{};
  };
  std::array sum = termsOf(nest.yielded(2));
  if (sum[1] == &nest.body->argument(2)) std::swap(sum[0], sum[1]);
  if (sum[0] != &nest.body->argument(2)) return false;
  const std::array<const Value*, 2> inputs{&nest.body->argument(0), &nest.body->argument(1)};
  if (!std::ranges::is_permutation(termsOf(*sum[1]), inputs)) return false;
  const std::string pair = concat(behindCasts(nest.yielded(2)).definingOp()->name(), ' ', sum[1]->definingOp()->name());
  return pair == "arith.addf arith.mulf" || pair == "arith.addi arith.muli" || pair == "arith.ori arith.andi" ||
         pair == "complex.add complex.mul";
}

/// A loop, or the sum of two that may be scaled.
bool isWindowIndex(AffineExpr index) {
  const auto isTerm = [](AffineExpr term) {
    return loneLoop(term.kind() == AffineKind::Mul ? term.lhs() : term).has_value();
  };
  return loneLoop(index) || (index.kind() == AffineKind::Add && isTerm(index.lhs()) && isTerm(index.rhs()));
}

void verifyMapsFitName(OpVerifier& verifier, const Operation& op, const NamedOp& row, const StructuredOp& nest) {
  const bool slides = row.windowCount() > 0;
  if (!slides && row.formula != Formula::Product) return;
  if (!std::all_of(nest.maps.begin() + (slides ? 1 : 0), nest.maps.end(), picksLoops)) {
    verifier.error("linalg-maps"_code, op, kMaps)
        << "needs each index of " << (slides ? "its filter and its output" : "its operands")
        << " to be one loop, and no loop twice in a map";
  } else if (slides && !std::ranges::all_of(nest.maps[0].results(), isWindowIndex)) {
    verifier.error("linalg-maps"_code, op) << "needs each index of its input to be a loop, or a window's place plus "
                                              "a place within it, but its map is "
                                           << nest.maps[0];
  } else if (row.needsMaps()) {
    verifyContractionLoops(verifier, op, nest);
  } else if (row.steering == NamedOp::Steering::Maps) {
    verifyMatrixMaps(verifier, op, row, nest);
  }
}

}  // namespace

void verifyNamed(OpVerifier& verifier, const Operation& op) {
  const NamedOp& row = namedOp(op.name());
  const StructuredOp nest = namedStructure(op);
  const size_t needed = row.inputCount(op.attribute("kind"));
  if (nest.inputCount != needed || nest.outputs().size() != 1) {
    verifier.error("operand-count"_code, op) << "needs " << counted(needed, "input") << " and 1 output, but has "
                                             << nest.inputCount << " and " << nest.outputs().size();
    return;
  }
  if (row.formula == Formula::Fill && isIndexed(op.operand(0).type())) {
    verifier.error("linalg-operands"_code, op, rangeOf(op.operands()[0]))
        << "needs a scalar to fill its output with; 'linalg.copy' takes a tensor or a memref";
    return;
  }
  verifyStructured(verifier, op);
  if (verifier.hasReported(op, Severity::Error)) return;
  verifyMapsFitName(verifier, op, row, nest);
  const bool hasWrittenBody = sourceOf(op).isGeneric && structuredOf(op);
  if (hasWrittenBody && row.formula == Formula::Product && row.windowCount() == 0 && !isSumOfProducts(nest)) {
    verifier.error("linalg-elements"_code, op) << "needs a body that adds the product of its inputs to its output";
  }
}

}  // namespace irpad::linalg
