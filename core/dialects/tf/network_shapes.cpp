// The layers of neural networks.

#include "dialects/tf/shapes.h"

namespace irpad::tf {
namespace {

using families::Window;

bool hasChannelsFirst(const OpRule& rule) { return rule.text("data_format").starts_with("NC"); }

/// One for each of `rank` dimensions. Empty if the op does not say how they slide.
std::vector<Window> windowsOf(OpRule& rule, int64_t rank, const std::optional<RuleArgument>& sizes,
                              const std::optional<RuleArgument>& strides) {
  const std::string_view padding = rule.text("padding");
  if (!strides || padding.empty() || rule.text("data_format") == "NCHW_VECT_C") return {};
  std::vector<Window> windows(rank, {.padding = padding == "SAME" ? Window::Padding::Same : Window::Padding::Explicit});
  const auto set = [&](const std::optional<RuleArgument>& list, int64_t Window::* field) {
    if (!list) return true;
    if (!rule.needLength(*list, rank, "one for each dimension") || !rule.needAtLeast(*list, 1)) return false;
    for (int64_t i = 0; i < rank; ++i) windows[i].*field = (*list)[i];
    return true;
  };
  if (!set(sizes, &Window::size) || !set(strides, &Window::stride)) return {};
  if (!set(rule.argument("dilations"), &Window::dilation)) return {};
  if (padding != "EXPLICIT") return windows;
  const auto amounts = rule.argument("explicit_paddings");
  if (!amounts || !rule.needLength(*amounts, 2 * rank, "two for each dimension")) return {};
  for (int64_t i = 0; i < rank; ++i) {
    windows[i].before = (*amounts)[2 * i];
    windows[i].after = (*amounts)[2 * i + 1];
  }
  return windows;
}

void convolve(OpRule& rule, int64_t rank, bool isDepthwise) {
  std::vector<Window> windows = windowsOf(rule, rank, std::nullopt, rule.argument("strides"));
  if (windows.empty()) return;
  const bool areRanked = rule.operand(0).hasRank() && rule.operand(1).hasRank();
  if (!rule.needRank(0, rank) || !rule.needRank(1, rank)) return;
  if (!areRanked && writtenShape(rule).rank() == rank) rule.tolerate(ShapeFaults::All);
  const bool first = hasChannelsFirst(rule);
  windows.erase(first ? windows.begin() + 1 : windows.end() - 1);
  windows.erase(windows.begin());
  families::convolution(
      rule, {.windows = std::move(windows), .hasChannelsFirst = first, .groups = kDynamic, .isDepthwise = isDepthwise});
}

void pool(OpRule& rule, int64_t rank, const std::optional<RuleArgument>& sizes,
          const std::optional<RuleArgument>& strides) {
  const std::vector<Window> windows = windowsOf(rule, rank, sizes, strides);
  if (sizes && !windows.empty()) families::pool(rule, windows);
}

template <int64_t Rank>
void pools(OpRule& rule) {
  pool(rule, Rank, rule.argument("ksize"), rule.argument("strides"));
}

/// `input_sizes` may also hold only the height and the width.
void undoesConvolution(OpRule& rule) {
  const PartialShape written = writtenShape(rule);
  const auto sizes = rule.argumentIn(0);
  if (!written.hasRank() || written.rank() == 4) rule.tolerate(ShapeFaults::All);
  sizes && sizes->size() == 4 ? families::generate(rule, *sizes) : families::signature(rule, "*->????");
}

void addsBias(OpRule& rule) {
  if (hasChannelsFirst(rule)) rule.needRankAtLeast(0, 3);
  rule.needRankAtLeast(0, 2);
  families::alongChannels(rule, hasChannelsFirst(rule) ? 1 : -1);
}

void sumsBias(OpRule& rule) {
  const bool first = hasChannelsFirst(rule);
  if (!rule.needRankAtLeast(0, first ? 3 : 2)) return rule.giveNew(kDynamic);
  RuleArgument axes;
  const int64_t rank = rule.operand(0).rank();
  for (int64_t axis = 0; axis < rank; ++axis) {
    if (axis != (first ? 1 : rank - 1)) axes.values.push_back(axis);
  }
  families::reduce(rule, axes, false);
}

/// While it trains, the mean and the variance that it is given may be empty.
void normalizes(OpRule& rule) {
  const bool isVolume = rule.text("data_format").size() == 5;
  const std::string_view x = hasChannelsFirst(rule) ? (isVolume ? "NcDHW" : "NcHW") : (isVolume ? "NDHWc" : "NHWc");
  families::signature(rule, concat(x, rule.flag("is_training") ? ",c,c,?,?->" : ",c,c,c,c->", x));
}

void comparesWithLabels(OpRule& rule) {
  // The verifier demands only that the two broadcast to a matrix.
  const bool areRanked = rule.operand(0).hasRank() && rule.operand(1).hasRank();
  const size_t larger = rule.operand(1).rank() > rule.operand(0).rank() ? 1 : 0;
  if (!areRanked || !rule.needRank(larger, 2)) return;
  for (const int64_t fromEnd : {2, 1}) {
    const Factor factor = rule.newFactor(fromEnd == 2 ? FactorRole::Parallel : FactorRole::Whole, 1);
    for (const size_t operand : {0, 1}) {
      const int64_t dimension = rule.operand(operand).rank() - fromEnd;
      if (dimension >= 0) rule.joinOrStretch(factor, operand, dimension);
    }
    if (fromEnd == 2) rule.give(factor, 0);
    rule.give(factor, 1);
  }
}

void takesLargest(OpRule& rule) {
  if (!rule.needRankAtLeast(0, 1)) return;
  std::vector<int64_t> sizes(rule.operand(0).sizes().begin(), rule.operand(0).sizes().end());
  const int64_t present = sizes.back();
  sizes.back() = sizeIn(rule, 1);
  if (present != kDynamic && sizes.back() > present) {
    rule.fail(ShapeFaults::Clash, {0, std::ssize(sizes) - 1}, {1})
        << "takes " << sizes.back() << " elements from each row of " << rule.nameOf({0}) << ", which has " << present;
  }
  for (const size_t result : {0, 1}) families::resize(rule, sizes, result);
}

void resizesImages(OpRule& rule) {
  const auto size = rule.argumentIn(1);
  if (!rule.needRank(0, 4) || !size || !rule.needLength(*size, 2, "the height and the width")) return;
  families::resize(rule, std::array{rule.size(0, 0), (*size)[0], (*size)[1], rule.size(0, 3)});
}

/// The four letters of a format, or its two spatial ones. Each may have a pair, such as paddings.
void permutesFormat(OpRule& rule) {
  const PartialShape shape = rule.operand(0);
  if (shape.hasRank())
    families::signature(rule, shape.rank() > 1                                       ? "42"
                              : couldBeSame(shape, Shape(std::array<int64_t, 1>{2})) ? "?"
                                                                                     : "4");
  sameShapes(rule);
}

constexpr ShapeRow kNetworkShapes[] = {
    {"DataFormatDimMap Elu EluGrad FakeQuantWithMinMaxArgs FakeQuantWithMinMaxArgsGradient LeakyRelu LeakyReluGrad "
     "QuantizeAndDequantize Relu Relu6 Relu6Grad ReluGrad Selu SeluGrad Softplus SoftplusGrad Softsign SoftsignGrad",
     "", sameShapes, ShapeFaults::None},
    {"Dequantize QuantizeAndDequantizeV2 QuantizeAndDequantizeV3 QuantizeAndDequantizeV4 LRN", "", likeFirst},
    {"FakeQuantWithMinMaxVars", "*,,", likeFirst},
    {"FakeQuantWithMinMaxVarsPerChannel", "...c,c,c", likeFirst},
    {"DataFormatVecPermute", "", permutesFormat, ShapeFaults::None},
    {"Softmax", "...C->...C"},
    {"LogSoftmax", "", [](OpRule& rule) { families::along(rule, {{-1}}); }, ShapeFaults::Argument},
    {"SoftmaxCrossEntropyWithLogits", "", comparesWithLabels, ShapeFaults::Result},
    unverified("SparseSoftmaxCrossEntropyWithLogits", "bC,b->b,bC", "b?,b"),
    unverified("L2Loss", "*->"),
    unverified("InTopKV2", "bC,b,->b"),
    {"TopKV2", "...?,", takesLargest},

    {"BiasAdd", "", addsBias, ShapeFaults::Result},
    {"BiasAddV1", "", addsBias},
    {"BiasAddGrad", "", sumsBias, ShapeFaults::Result},
    {"FusedBatchNorm", "????,?,?,?,?", normalizes},
    {"FusedBatchNormV2 FusedBatchNormV3", "", normalizes},
    {"FusedBatchNormGrad FusedBatchNormGradV2 FusedBatchNormGradV3", "",
     [](OpRule& rule) { families::signature(rule, "...,...,C->...,C,C"); }},

    {"Conv2D", "", [](OpRule& rule) { convolve(rule, 4, false); }, ShapeFaults::Argument},
    {"Conv3D", "", [](OpRule& rule) { convolve(rule, 5, false); }, ShapeFaults::Argument},
    {"_FusedConv2D", "", [](OpRule& rule) { convolve(rule, 4, false); }},
    {"DepthwiseConv2dNative", "", [](OpRule& rule) { convolve(rule, 4, true); }},
    {"Conv2DBackpropInput", "*,????,????", undoesConvolution, ShapeFaults::Argument},
    {"AvgPoolGrad AvgPool3DGrad Conv3DBackpropInputV2 DepthwiseConv2dNativeBackpropInput", "", shapedBy<0>},
    {"Conv2DBackpropFilter Conv3DBackpropFilterV2 DepthwiseConv2dNativeBackpropFilter", "", shapedBy<1>},
    {"AvgPool MaxPool", "", pools<4>},
    {"AvgPool3D MaxPool3D", "", pools<5>},
    {"MaxPoolV2", "", [](OpRule& rule) { pool(rule, 4, rule.argumentIn(1), rule.argumentIn(2)); }},
    {"MaxPoolGrad", "????,????,????", likeFirst},
    {"MaxPool3DGrad MaxPoolGradV2", "", likeFirst},
    {"ResizeBicubic ResizeBilinear ResizeNearestNeighbor", "", resizesImages},
};

}  // namespace

std::span<const ShapeRow> networkShapes() { return kNetworkShapes; }

}  // namespace irpad::tf
