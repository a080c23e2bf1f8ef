// Each rule puts an op's attributes into the words of a shared family. It is called only if the op fits the table.

#include "dialects/pir/op_shapes.h"

#include "dialects/pir/layer_shapes.h"
#include "dialects/pir/op_arguments.h"
#include "dialects/pir/op_table.h"
#include "dialects/pir/text.h"
#include "dialects/pir/types.h"
#include "ops/definition_table.h"
#include "semantics/rule_details.h"

namespace irpad::pir {
namespace shapes {
namespace {

// Element by element

void unchanged(OpRule& rule) { rule.forward(0, 0); }
void binary(OpRule& rule) { families::broadcasting(rule, {0, 2}); }
void ternary(OpRule& rule) { families::broadcasting(rule, {0, 3}); }
void addAll(OpRule& rule) { families::elementwise(rule); }

/// The shape stays, but any element may depend on any other.
void mixed(OpRule& rule) { families::along(rule, {{kUnknownValue}}); }

/// Paddle lets a scalar have the axes 0 and -1.
void alongAxis(OpRule& rule) {
  if (rule.flag("flatten")) return families::reshape(rule, {{-1}});
  const auto axis = argumentNamed(rule, rule.op().definition()->findAttribute("dim") ? "dim" : "axis");
  axis&& rule.operand(0).rank() > 0 ? families::along(rule, *axis) : mixed(rule);
}

// New tensors

void generated(OpRule& rule) {
  std::optional<RuleArgument> shape = argumentNamed(rule, "shape");
  if (!shape) return;
  std::replace(shape->values.begin(), shape->values.end(), kDynamic, kUnknownValue);
  families::generate(rule, *shape);
}

/// Passes that make an input give it no sizes at first, and set its type later.
void input(OpRule& rule) {
  if (rule.argument("shape").value_or(RuleArgument()).size() > 0) generated(rule);
}

/// Older versions have the shape before the value, and only a value that is no integer tells which this is.
void fullWithTensor(OpRule& rule) {
  const std::optional<TensorParts> value = TensorParts::of(rule.op().operand(0).type());
  if (value && !isKeyword(value->elementType, "i32") && !isKeyword(value->elementType, "i64")) generated(rule);
}

void intArray(OpRule& rule) {
  if (const auto values = rule.argument("value")) rule.giveNew(values->size());
}

void sizesOf(OpRule& rule) { rule.giveNew(rule.operand(0).hasRank() ? rule.operand(0).rank() : kDynamic); }

// Sums

void reduction(OpRule& rule) {
  const bool keeps = rule.flag("keepdim") || rule.flag("keep_dim") || rule.flag("keepdims");
  const int64_t rank = rule.operand(0).rank();
  const std::optional<RuleArgument> axes = argumentNamed(rule, "axis");
  const bool takesAll = rule.flag("reduce_all") || rule.flag("flatten") || rank == 0 || (axes && axes->size() == 0);
  if (takesAll || axes) families::reduce(rule, takesAll ? axesBetween(0, rank) : *axes, keeps);
}

void reductionOfAll(OpRule& rule) { families::reduce(rule, axesBetween(0, rule.operand(0).rank()), false); }

void matmul(OpRule& rule) {
  families::matrixProduct(rule, {.transposesLhs = rule.flag("transpose_x"),
                                 .transposesRhs = rule.flag("transpose_y"),
                                 .batch = families::MatrixProduct::Batch::Broadcast,
                                 .takesVectors = true});
}

void bmm(OpRule& rule) { families::einsum(rule, "bik,bkj->bij", {}); }
void mv(OpRule& rule) { families::einsum(rule, "ik,k->i", {}); }
void dot(OpRule& rule) { families::einsum(rule, "...k,...k->...", {}); }
void einsum(OpRule& rule) { families::einsum(rule, textOf(rule.attribute("equation")), {.attribute = "equation"}); }

void addmm(OpRule& rule) {
  if (!rule.needRank(1, 2) || !rule.needRank(2, 2)) return;
  rule.join(rule.factorOf(1, 1, FactorRole::Reduced), 2, 0);
  for (const size_t dimension : {0, 1}) {
    const Factor factor = rule.factorOf(1 + dimension, static_cast<int64_t>(dimension));
    const int64_t ofAddend = rule.operand(0).rank() - 2 + static_cast<int64_t>(dimension);
    if (ofAddend >= 0 && rule.size(0, ofAddend) > 1) rule.join(factor, 0, ofAddend);
    rule.give(factor);
  }
}

// The same elements in another arrangement

void transpose(OpRule& rule) {
  if (const auto permutation = rule.argument("perm")) families::transpose(rule, *permutation);
}

/// A size of 0 copies the operand's, unless that has no elements, where versions differ.
void reshape(OpRule& rule) {
  std::optional<RuleArgument> shape = argumentNamed(rule, "shape");
  const PartialShape from = rule.operand(0);
  for (int64_t i = 0; shape && i < shape->size(); ++i) {
    if ((*shape)[i] != 0) continue;
    const bool isKnown = i < from.rank() && from.sizes()[i] > 0 && from.elementCount() != 0;
    shape->values[i] = isKnown ? from.sizes()[i] : kUnknownValue;
  }
  if (shape) families::reshape(rule, *shape);
}

void flatten(OpRule& rule) {
  const int64_t rank = rule.operand(0).rank();
  if (!rule.operand(0).hasRank()) return;
  if (rank == 0) return rule.giveNew(1);
  const auto first = rule.needAxis(*rule.integer("start_axis"), rank, {.attribute = "start_axis"});
  const auto last = rule.needAxis(*rule.integer("stop_axis"), rank, {.attribute = "stop_axis"});
  if (!first || !last) return;
  if (*first > *last) {
    rule.fail(ShapeFaults::Argument, {.attribute = "start_axis"}, {.attribute = "stop_axis"})
        << "starts at dimension " << *first << ", but stops before that, at " << *last;
    return;
  }
  std::vector<Factor> merged;
  for (int64_t dimension = 0; dimension < rank; ++dimension) {
    merged.push_back(rule.factorOf(0, dimension));
    if (*first <= dimension && dimension < *last) continue;
    const Shape sizes = rule.operand(0).sizes().first(dimension + 1).last(merged.size());
    rule.giveProduct(merged, PartialShape(sizes).elementCount());
    merged.clear();
  }
}

/// An axis whose size is not 1 is passed over.
void squeeze(OpRule& rule) {
  const std::optional<RuleArgument> axes = argumentNamed(rule, "axis");
  if (!axes || rule.operand(0).rank() == 0) return;
  RuleArgument dropped{.place = axes->place};
  for (const int64_t axis : axes->values) {
    const std::optional<int64_t> dimension = rule.needAxis(axis, rule.operand(0).rank(), axes->place);
    if (!dimension || rule.size(0, *dimension) == kDynamic) return;
    if (rule.size(0, *dimension) == 1) dropped.values.push_back(*dimension);
  }
  dropped.size() == 0 && axes->size() > 0 ? unchanged(rule) : families::dropUnitDimensions(rule, dropped);
}

/// Each axis counts the dimensions as they are after those before it.
void unsqueeze(OpRule& rule) {
  const std::optional<RuleArgument> axes = argumentNamed(rule, "axis");
  if (!axes || !rule.operand(0).hasRank()) return;
  RuleArgument added{.place = axes->place};
  for (const int64_t axis : axes->values) {
    const std::optional<int64_t> place = rule.needAxis(axis, rule.operand(0).rank() + added.size() + 1, axes->place);
    if (!place) return;
    for (int64_t& earlier : added.values) earlier += earlier >= *place ? 1 : 0;
    added.values.push_back(*place);
  }
  families::insertUnitDimensions(rule, added);
}

/// A size of -1 keeps the operand's.
void expand(OpRule& rule) {
  std::optional<RuleArgument> shape = argumentNamed(rule, "shape");
  if (!shape) return;
  const int64_t added = shape->size() - rule.operand(0).rank();
  for (int64_t i = 0; i < shape->size(); ++i) {
    if ((*shape)[i] != -1) continue;
    const bool isKnown = added >= 0 && i >= added && rule.size(0, i - added) != kDynamic;
    shape->values[i] = isKnown ? rule.size(0, i - added) : kUnknownValue;
  }
  families::broadcastTo(rule, *shape);
}

/// The repeats line up with the last dimensions. Those beyond the first make new ones.
void tile(OpRule& rule) {
  std::optional<RuleArgument> repeats = argumentNamed(rule, "repeat_times");
  if (!repeats || !rule.operand(0).hasRank()) return;
  std::vector<int64_t>& values = repeats->values;
  std::replace(values.begin(), values.end(), kDynamic, kUnknownValue);
  const int64_t added = repeats->size() - rule.operand(0).rank();
  for (int64_t i = 0; i < added; ++i) rule.giveNew(std::max(values[i], kDynamic));
  added > 0 ? values.erase(values.begin(), values.begin() + added) : values.insert(values.begin(), -added, 1);
  families::tile(rule, *repeats);
}

// Parts and wholes

RuleArgument axisOf(const OpRule& rule) { return argumentNamed(rule, "axis").value_or(RuleArgument{{kUnknownValue}}); }

void concatenate(OpRule& rule) { families::concatenate(rule, axisOf(rule), rule.tensorsOf(0)); }
void stack(OpRule& rule) {
  if (rule.originOf(0).item) families::stack(rule, axisOf(rule));
}
void unstack(OpRule& rule) {
  if (rule.originOf(rule.operandCount()).item) families::unstack(rule, axisOf(rule));
}

void split(OpRule& rule) {
  const std::optional<RuleArgument> sections = argumentNamed(rule, "sections");
  if (sections && rule.originOf(rule.operandCount()).item) families::split(rule, axisOf(rule), &*sections);
}

void splitEvenly(OpRule& rule) {
  if (!rule.originOf(rule.operandCount()).item) return;
  if (std::cmp_equal(*rule.integer("num"), rule.resultCount())) return families::split(rule, axisOf(rule), nullptr);
  rule.fail(ShapeFaults::Argument, {.attribute = "num"})
      << "cuts into " << counted(*rule.integer("num"), "part") << ", but gives a vec of " << rule.resultCount();
}

/// `decrease_axis` names the dimensions that are indexed and so go, as the first does in Python's `x[0, 1:]`.
void slice(OpRule& rule) {
  const std::optional<RuleArgument> axes = rule.argument("axes");
  if (!axes || !rule.operand(0).hasRank()) return;
  const auto boundsNamed = [&](std::string_view name) {
    return argumentNamed(rule, name).value_or(RuleArgument{std::vector(axes->size(), kUnknownValue)});
  };
  const bool hasSteps = rule.op().operands().size() > 3;
  const std::array bounds{boundsNamed("starts"), boundsNamed("ends"),
                          hasSteps ? boundsNamed("strides") : RuleArgument{std::vector<int64_t>(axes->size(), 1)}};
  for (const RuleArgument& each : bounds) {
    if (!rule.needLength(each, axes->size(), "one for each of its 'axes'")) return;
  }
  const int64_t rank = rule.operand(0).rank();
  rule.note(RuleKind::Slice);
  std::vector<std::optional<int64_t>> sizes(rank);
  for (int64_t i = 0; i < axes->size(); ++i) {
    const std::optional<int64_t> axis = rule.needAxis((*axes)[i], rank, axes->place);
    if (!axis) return;
    // Going backwards, Paddle's bounds are not Python's.
    const int64_t step = bounds[2][i];
    sizes[*axis] = step > 0 ? families::sizeOfRange(rule.size(0, *axis), bounds[0][i], bounds[1][i], step) : kDynamic;
    families::noteRange(rule, *axis, bounds[0][i], bounds[1][i], step > 0 ? step : kUnknownValue);
  }
  const std::vector<int64_t> dropped = rule.argument("decrease_axis").value_or(RuleArgument()).values;
  rule.giveRank();
  for (int64_t dimension = 0; dimension < rank; ++dimension) {
    const Factor factor = rule.factorOf(0, dimension, sizes[dimension] ? FactorRole::Shifted : FactorRole::Parallel);
    const auto isThis = [&](int64_t axis) { return axis == dimension || axis == dimension - rank; };
    if (std::none_of(dropped.begin(), dropped.end(), isThis))
      rule.give(factor, sizes[dimension].value_or(rule.sizeOf(factor)), 0);
  }
}

void pad(OpRule& rule) {
  if (const auto amounts = rule.argument("paddings")) families::pad(rule, *amounts);
}

/// A column of indices counts as a vector in some versions, and not in others.
void gather(OpRule& rule) {
  if (rule.operand(1).rank() < 2) families::gather(rule, axisOf(rule), 0);
}

void gatherNd(OpRule& rule) { families::gatherByTuples(rule); }

void embedding(OpRule& rule) {
  if (!rule.needRank(1, 2) || !rule.operand(0).hasRank()) return;
  rule.note(RuleKind::Gather);
  families::noteTake(rule, {.table = 1, .indices = 0, .slices = rule.operandCount()});
  unchanged(rule);
  rule.factorOf(1, 0, FactorRole::Whole);
  rule.give(rule.factorOf(1, 1));
}

void oneHot(OpRule& rule) {
  if (!rule.operand(0).hasRank()) return;
  const std::optional<RuleArgument> classes = argumentNamed(rule, "num_classes");
  unchanged(rule);
  rule.giveNew(classes && classes->size() == 1 ? std::max((*classes)[0], kDynamic) : kDynamic);
}

void topK(OpRule& rule) {
  const int64_t rank = rule.operand(0).rank();
  const auto axis = rank > 0 ? rule.needAxis(*rule.integer("axis"), rank, {.attribute = "axis"}) : std::nullopt;
  const std::optional<RuleArgument> k = argumentNamed(rule, "k");
  const int64_t kept = k && k->size() == 1 ? std::max((*k)[0], kDynamic) : kDynamic;
  for (int64_t dimension = 0; axis && dimension < rank; ++dimension) {
    const Factor factor = rule.factorOf(0, dimension, dimension == axis ? FactorRole::Whole : FactorRole::Parallel);
    for (const size_t result : {0, 1}) rule.give(factor, dimension == axis ? kept : rule.sizeOf(factor), result);
  }
}

template <void (*Layer)(OpRule&, int64_t), int64_t Spatial>
void over(OpRule& rule) {
  Layer(rule, Spatial);
}

bool isEmptyList(Type type) { return type.isa<VecType>() && type.cast<VecType>().elements().empty(); }

bool isFitForRule(const Operation& op) {
  // The reader has warned of an op that lists other types than its values have, and either may be the right ones.
  if ((sourceOf(op).spelling & kOwnSignature) || !fitsTable(op)) return false;
  return !isEmptyList(op.result(0).type()) && (op.operands().empty() || !isEmptyList(op.operand(0).type()));
}

template <DimensionHook Rule>
void ifFitting(OpRule& rule) {
  if (isFitForRule(rule.op())) Rule(rule);
}

/// An op is found by its own name, else by the capitalised one of the rule that it has in Paddle.
constexpr std::pair<std::string_view, DimensionHook> kRules[] = {
    {"Unchanged RealAndImag Isfinite CreateLike ShareData cast dropout increment logical_not prelu tril triu",
     ifFitting<unchanged>},
    {"Elementwise Compare LogicalBinary BitwiseShift atan2 complex isclose", ifFitting<binary>},
    {"where lerp", ifFitting<ternary>},
    {"add_n", ifFitting<addAll>},
    {"AllReduce SetValue put_along_axis renorm rms_norm roll scatter scatter_nd_add label_smooth "
     "fused_softmax_mask_upper_triangle",
     ifFitting<mixed>},
    {"softmax log_softmax cumsum cumprod logcumsumexp flip", ifFitting<alongAxis>},
    {"Create assign_value gaussian randint uniform", ifFitting<generated>},
    {"data", ifFitting<input>},
    {"full_with_tensor", ifFitting<fullWithTensor>},
    {"full_int_array", ifFitting<intArray>},
    {"shape shape64", ifFitting<sizesOf>},
    {"Reduce ReduceIntArrayAxis ReduceIntArrayAxisBase ArgMinMax sum logsumexp", ifFitting<reduction>},
    {"mean_all", ifFitting<reductionOfAll>},
    {"matmul", ifFitting<matmul>},
    {"bmm", ifFitting<bmm>},
    {"mv", ifFitting<mv>},
    {"dot", ifFitting<dot>},
    {"addmm", ifFitting<addmm>},
    {"einsum", ifFitting<einsum>},
    {"conv2d depthwise_conv2d", ifFitting<over<layers::convolve, 2>>},
    {"conv3d", ifFitting<over<layers::convolve, 3>>},
    {"conv2d_transpose depthwise_conv2d_transpose", ifFitting<over<layers::convolveTransposed, 2>>},
    {"conv3d_transpose", ifFitting<over<layers::convolveTransposed, 3>>},
    {"Pool2D", ifFitting<over<layers::pool, 2>>},
    {"pool3d", ifFitting<over<layers::pool, 3>>},
    {"Interpolate", ifFitting<layers::interpolate>},
    {"BatchNorm group_norm instance_norm", ifFitting<layers::normalizeChannels>},
    {"layer_norm", ifFitting<layers::normalizeLayer>},
    {"transpose", ifFitting<transpose>},
    {"reshape", ifFitting<reshape>},
    {"flatten", ifFitting<flatten>},
    {"squeeze", ifFitting<squeeze>},
    {"unsqueeze", ifFitting<unsqueeze>},
    {"expand", ifFitting<expand>},
    {"tile", ifFitting<tile>},
    {"concat", ifFitting<concatenate>},
    {"stack", ifFitting<stack>},
    {"unstack unbind", ifFitting<unstack>},
    {"split", ifFitting<split>},
    {"split_with_num", ifFitting<splitEvenly>},
    {"slice strided_slice", ifFitting<slice>},
    {"pad", ifFitting<pad>},
    {"gather index_select", ifFitting<gather>},
    {"gather_nd", ifFitting<gatherNd>},
    {"Embedding", ifFitting<embedding>},
    {"one_hot", ifFitting<oneHot>},
    {"topk", ifFitting<topK>},
    // These do more than the rule that Paddle gives them says.
    {"slogdet npu_identity onednn_to_paddle_layout memcpy_d2h_multi_io qkv_unpack_mha shape_broadcast "
     "fused_elementwise_add fused_elementwise_sub fused_elementwise_mul fused_elementwise_div",
     nullptr},
};

}  // namespace
}  // namespace shapes

DimensionHook findDimensionRule(std::string_view name, std::string_view shared) {
  for (const std::string_view wanted : {name, shared}) {
    for (auto [names, hook] : shapes::kRules) {
      while (!names.empty()) {
        if (takeField(names, ' ') == wanted) return hook;
      }
    }
  }
  return nullptr;
}

}  // namespace irpad::pir
