// Arithmetic, products and reductions.

#include "dialects/tf/shapes.h"
#include "semantics/factor_lists.h"

namespace irpad::tf {
namespace {

using Batch = families::MatrixProduct::Batch;

/// The verifier leaves out the operands that have no rank, and holds the others against the result's last dimensions.
void broadcasts(OpRule& rule) {
  families::broadcasting(rule);
  const PartialShape written = writtenShape(rule);
  if (rule.fault() || !written.hasRank() || rule.op().hasTrait(Trait::Advisory)) return;
  if (const PartialShape given = rule.result(0); given.hasRank()) {
    const bool endsAlike = given.rank() < written.rank() && couldBeSame(given, written.sizes().last(given.rank()));
    return rule.tolerate(endsAlike ? ShapeFaults::Result : ShapeFaults::None);
  }
  DimensionRule ranked;
  for (size_t i = 0; i < rule.operandCount(); ++i) {
    if (rule.operand(i).hasRank()) ranked.addOperand(rule.operand(i));
  }
  ranked.addResult({});
  families::broadcasting(ranked);
  const PartialShape end = ranked.result(0);
  if (end.rank() <= written.rank() && couldBeSame(end, written.sizes().last(end.rank()))) return;
  rule.fail(ShapeFaults::Clash, {rule.operandCount()}) << "needs the shape of its result to end in the " << end
                                                       << " of the operands that have a rank, but it is " << written;
}

void compares(OpRule& rule) {
  if (rule.integer("incompatible_shape_error") != 0) broadcasts(rule);
}

/// The condition is a scalar, picks whole rows, or has the shape of the others.
void selects(OpRule& rule) {
  families::elementwise(rule, {1});
  const int64_t rank = rule.operand(0).rank();
  if (rank > 1 && families::needOneRank(rule, {})) rule.tolerate(ShapeFaults::All);
  for (size_t data = 1; rank > 0 && data < rule.operandCount(); ++data) needPrefix(rule, 0, data);
}

void multipliesMatrices(OpRule& rule) {
  families::matrixProduct(rule, {rule.flag("transpose_a"), rule.flag("transpose_b")});
}

void multipliesBatches(OpRule& rule) {
  families::matrixProduct(rule, {rule.flag("adj_x"), rule.flag("adj_y"), Batch::Broadcast});
}

/// The kernel does not broadcast, but the verifier lets the ranks differ.
void multipliesEqualBatches(OpRule& rule) {
  const bool areAlike = rule.operand(0).rank() == rule.operand(1).rank();
  families::matrixProduct(rule, {rule.flag("adj_x"), rule.flag("adj_y"), areAlike ? Batch::Same : Batch::Broadcast});
  rule.checkResults();
  rule.tolerate(ShapeFaults::All);
  families::needOneRank(rule, {});
}

void multipliesSparse(OpRule& rule) {
  families::signature(rule, "N2,N,2,??");
  const auto shape = rule.argumentIn(2);
  if (rule.fault() || !shape || shape->size() != 2 || !rule.needRank(3, 2)) return;
  const int64_t inner = rule.flag("adjoint_a") ? 0 : 1;
  const int64_t rows = rule.flag("adjoint_b") ? 1 : 0;
  rule.join(rule.newFactor(FactorRole::Reduced, std::max((*shape)[inner], kDynamic)), 3, rows);
  rule.giveNew((*shape)[1 - inner]);
  rule.give(rule.factorOf(3, 1 - rows));
}

void sumsByEquation(OpRule& rule) {
  if (!rule.text("equation").empty()) families::einsum(rule, rule.text("equation"), {.attribute = "equation"});
}

void reduces(OpRule& rule) {
  if (!rule.needRankAtMost(1, 1)) return;
  if (const auto axes = rule.argumentIn(1)) families::reduce(rule, *axes, rule.flag("keep_dims"));
}

void findsIndex(OpRule& rule) { families::reduce(rule, scalarIn(rule, 1), false); }

void accumulates(OpRule& rule) { families::along(rule, scalarIn(rule, 1)); }

void reducesSegments(OpRule& rule) {
  const int64_t segments = sizeIn(rule, 2);
  if (!needPrefix(rule, 1, 0)) return;
  rule.giveNew(segments);
  giveDimensions(rule, 0, rule.operand(1).rank(), rule.operand(0).rank());
}

void counts(OpRule& rule) {
  const int64_t start = scalarIn(rule, 0)[0];
  const int64_t limit = scalarIn(rule, 1)[0];
  const int64_t step = scalarIn(rule, 2)[0];
  const auto isSmall = [](int64_t value) { return INT32_MIN < value && value <= INT32_MAX; };
  if (!isSmall(start) || !isSmall(limit) || !isSmall(step) || step == 0) return rule.giveNew(kDynamic);
  const int64_t count = std::max<int64_t>((limit - start + step - (step > 0 ? 1 : -1)) / step, 0);
  rule.giveNew(count);
  if (count > kMaxRank) return;
  std::vector<int64_t> values(count);
  for (int64_t i = 0; i < count; ++i) values[i] = start + i * step;
  rule.giveValues(std::move(values));
}

constexpr ShapeRow kMathShapes[] = {
    {"Abs Acos Acosh Angle AsString Asin Asinh Atan Atanh BesselI0e BesselI1e Bucketize Cast Ceil CheckNumerics "
     "ComplexAbs Conj Cos Cosh Cross Digamma Erf Erfc Exp Expm1 Floor Imag Inv Invert IsFinite IsInf IsNan Lgamma Log "
     "Log1p LogicalNot Neg PopulationCount Real Reciprocal ReciprocalGrad Rint Round Rsqrt RsqrtGrad Sigmoid "
     "SigmoidGrad Sign Sin Sinh Sqrt SqrtGrad Square StaticRegexFullMatch StringStrip Tan Tanh TanhGrad "
     "_UnaryOpsComposition",
     "", sameShapes, ShapeFaults::None},
    {"AccumulateNV2 AddN ApproximateEqual Erfinv InvGrad Ndtri StringToHashBucketFast StringToNumber", "", sameShapes},
    {"Add AddV2 Atan2 BitwiseAnd BitwiseOr BitwiseXor Complex Div DivNoNan FloorDiv FloorMod Greater GreaterEqual "
     "Igamma IgammaGradA Igammac LeftShift Less LessEqual LogicalAnd LogicalOr Maximum Minimum Mod Mul MulNoNan "
     "NextAfter Polygamma Pow RandomGammaGrad RealDiv RightShift SelectV2 SquaredDifference Sub TruncateDiv "
     "TruncateMod Xdivy Xlogy Zeta",
     "", broadcasts, ShapeFaults::None},
    {"Betainc ClipByValue Xlog1py", "", [](OpRule& rule) { families::broadcasting(rule); }},
    {"Equal NotEqual", "", compares, ShapeFaults::None},
    {"Select", "", selects, ShapeFaults::Result},

    {"MatMul SparseMatMul _FusedMatMul", "", multipliesMatrices},
    {"BatchMatMul", "", multipliesEqualBatches, ShapeFaults::Sum},
    {"BatchMatMulV2", "", multipliesBatches, ShapeFaults::Sum},
    {"BatchMatMulV3", "", multipliesBatches},
    {"SparseTensorDenseMatMul", "", multipliesSparse},
    {"Einsum XlaEinsum", "", sumsByEquation},
    unverified("Cholesky MatrixInverse", "...MM->...MM"),
    unverified("MatrixDeterminant", "...MM->..."),
    unverified("MatrixSolve", "...MM,...Mk->...Mk"),
    {"Qr", "...??"},
    unverified("FFT IFFT", "...N->...N"),
    unverified("FFT2D IFFT2D", "...MN->...MN"),

    {"All Any", "", reduces, ShapeFaults::Result},
    {"EuclideanNorm Max Mean Min Prod Sum", "", reduces},
    {"ArgMax ArgMin", "", findsIndex},
    {"Cumprod Cumsum CumulativeLogsumexp", "*,", accumulates, ShapeFaults::None},
    {"UnsortedSegmentMax UnsortedSegmentMin UnsortedSegmentProd UnsortedSegmentSum", "*,*,", reducesSegments,
     ShapeFaults::Result},
    {"SegmentMax SegmentMean SegmentMin SegmentProd SegmentSum", "", reducesSegments},
    {"Range", "", counts},
    {"LinSpace", "", [](OpRule& rule) { rule.giveNew(sizeIn(rule, 2)); }},
};

}  // namespace

std::span<const ShapeRow> mathShapes() { return kMathShapes; }

}  // namespace irpad::tf
