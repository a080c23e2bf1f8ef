#include "dialects/pir/layer_shapes.h"

#include "dialects/pir/op_arguments.h"
#include "dialects/pir/types.h"

namespace irpad::pir::layers {
namespace {

using families::Window;

constexpr std::string_view kOneForEachSpatial = "one for each spatial dimension";

int64_t firstSpatialDimension(const OpRule& rule) { return hasChannelsLast(rule) ? 1 : 2; }

/// Windows of these sizes over operand 0, which has its rank. None after a fault.
std::vector<Window> windowsOf(OpRule& rule, Shape sizes) {
  const int64_t spatial = std::ssize(sizes);
  const std::string_view algorithm = textOf(rule.attribute("padding_algorithm"));
  const bool isPadded = algorithm != "SAME" && algorithm != "VALID";
  const RuleArgument ones{std::vector<int64_t>(spatial, 1)};
  const RuleArgument strides = rule.argument("strides").value_or(ones);
  const RuleArgument dilations = rule.argument("dilations").value_or(ones);
  const std::optional<RuleArgument> paddings = isPadded ? rule.argument("paddings") : std::nullopt;
  const int64_t sides = paddings && paddings->size() == 2 * spatial ? 2 : 1;
  if (!rule.needLength(strides, spatial, kOneForEachSpatial) ||
      !rule.needLength(dilations, spatial, kOneForEachSpatial) ||
      (paddings && !rule.needLength(*paddings, sides * spatial, "or twice as many, for the spatial dimensions"))) {
    return {};
  }
  std::vector<Window> windows;
  for (int64_t i = 0; i < spatial; ++i) {
    Window& window = windows.emplace_back(Window{.size = sizes[i], .stride = strides[i], .dilation = dilations[i]});
    if (algorithm == "SAME") window.padding = Window::Padding::Same;
    if (paddings) window.before = (*paddings)[sides * i];
    if (paddings) window.after = (*paddings)[sides * i + sides - 1];
    // Paddle's division rounds towards zero, so a first window that hangs over the end always counts.
    const int64_t padded =
        sumOfSizes(rule.size(0, firstSpatialDimension(rule) + i), sumOfSizes(window.before, window.after));
    const bool hangsOver = window.size > 0 && productOfSizes(window.size - 1, window.dilation) >= padded;
    window.roundsUp = rule.flag("ceil_mode") || hangsOver;
  }
  return windows;
}

std::vector<Window> windowsOfFilter(OpRule& rule, int64_t spatial) {
  if (!rule.needRank(0, spatial + 2) || !rule.needRank(1, spatial + 2)) return {};
  return windowsOf(rule, rule.operand(1).sizes().subspan(2));
}

/// The batch and the channels stay.
void resizeSpatially(OpRule& rule, Shape spatialSizes) {
  std::vector<int64_t> sizes(rule.operand(0).sizes().begin(), rule.operand(0).sizes().end());
  std::transform(spatialSizes.begin(), spatialSizes.end(), sizes.begin() + firstSpatialDimension(rule),
                 [](int64_t size) { return size > 0 ? size : kDynamic; });
  families::resize(rule, sizes);
}

/// The size that a convolution with this window would turn into `size`.
int64_t sizeBefore(int64_t size, const Window& window, int64_t extra) {
  if (size < 1 || window.size < 1 || window.padding == Window::Padding::Same) return kDynamic;
  const int64_t last =
      sumOfSizes(productOfSizes(size - 1, window.stride), productOfSizes(window.size - 1, window.dilation));
  const int64_t padded = sumOfSizes(last, sumOfSizes(extra, 1));
  const int64_t padding = sumOfSizes(window.before, window.after);
  return padded == kDynamic || padding == kDynamic || padding > padded ? kDynamic : padded - padding;
}

}  // namespace

void convolve(OpRule& rule, int64_t spatial) {
  std::vector<Window> windows = windowsOfFilter(rule, spatial);
  if (windows.empty()) return;
  families::convolution(rule, {.windows = std::move(windows),
                               .hasChannelsFirst = !hasChannelsLast(rule),
                               .hasFilterChannelsFirst = true,
                               .groups = rule.integer("groups").value_or(kDynamic)});
}

void convolveTransposed(OpRule& rule, int64_t spatial) {
  const std::vector<Window> windows = windowsOfFilter(rule, spatial);
  if (windows.empty()) return;
  const std::optional<RuleArgument> asked = argumentNamed(rule, "output_size");
  const RuleArgument extra = rule.argument("output_padding").value_or(RuleArgument());
  const int64_t groups = rule.integer("groups").value_or(kDynamic);
  const int64_t first = firstSpatialDimension(rule);
  const int64_t channels = first == 1 ? spatial + 1 : 1;
  rule.join(rule.factorOf(0, channels, groups == 1 ? FactorRole::Reduced : FactorRole::Whole), 1, 0);
  rule.give(rule.factorOf(0, 0));
  for (int64_t dimension = 1; dimension < spatial + 2; ++dimension) {
    if (dimension == channels) {
      rule.give(rule.factorOf(1, 1, groups == 1 ? FactorRole::Parallel : FactorRole::Whole),
                productOfSizes(rule.size(1, 1), groups), 0);
      continue;
    }
    const int64_t i = dimension - first;
    int64_t size = sizeBefore(rule.size(0, dimension), windows[i], i < extra.size() ? extra[i] : 0);
    if (!asked || asked->size() > 0) size = asked && i < asked->size() ? std::max((*asked)[i], kDynamic) : kDynamic;
    rule.factorOf(1, i + 2, FactorRole::Reduced);
    rule.give(rule.factorOf(0, dimension, FactorRole::Shifted), size, 0);
  }
}

void pool(OpRule& rule, int64_t spatial) {
  if (!rule.needRank(0, spatial + 2)) return;
  const bool isAdaptive = rule.flag("adaptive");
  if (rule.flag("global_pooling")) return resizeSpatially(rule, std::vector(spatial, isAdaptive ? kDynamic : 1));
  const RuleArgument sizes =
      argumentNamed(rule, "kernel_size").value_or(RuleArgument{std::vector(spatial, kUnknownValue)});
  if (!rule.needLength(sizes, spatial, kOneForEachSpatial)) return;
  if (isAdaptive) return resizeSpatially(rule, sizes.values);
  std::vector<Window> windows = windowsOf(rule, sizes.values);
  if (windows.empty()) return;
  windows.insert(hasChannelsLast(rule) ? windows.end() : windows.begin(), Window());
  windows.insert(windows.begin(), Window());
  families::pool(rule, windows);
}

void interpolate(OpRule& rule) {
  if (!rule.needRankAtLeast(0, 3) || rule.operand(0).rank() > 5) return;
  // Sizes may also come from a scale or from any of three operands, which all overrule these attributes.
  const auto others = rule.op().operands().subspan(1);
  const bool isOverruled = !rule.op().attribute<ArrayAttribute>("scale").elements().empty() ||
                           std::any_of(others.begin(), others.end(),
                                       [](const OpOperand& operand) { return !isKeyword(operand.type(), kNullType); });
  std::vector<int64_t> sizes;
  for (const std::string_view key : {"out_d", "out_h", "out_w"}) {
    sizes.push_back(isOverruled ? kDynamic : rule.integer(key).value_or(kDynamic));
  }
  resizeSpatially(rule, Shape(sizes).last(rule.operand(0).rank() - 2));
}

void normalizeChannels(OpRule& rule) {
  if (!rule.needRankAtLeast(0, 2)) return;
  const int64_t rank = rule.operand(0).rank();
  const int64_t channels = hasChannelsLast(rule) ? rank - 1 : 1;
  const FactorRole role = rule.flag("is_test") ? FactorRole::Parallel : FactorRole::Whole;
  for (int64_t dimension = 0; dimension < rank; ++dimension) {
    const Factor factor = rule.factorOf(0, dimension, role);
    for (size_t operand = 1; dimension == channels && operand < rule.operandCount(); ++operand) {
      if (rule.needRank(operand, 1)) rule.join(factor, operand, 0);
    }
    rule.give(factor);
  }
}

void normalizeLayer(OpRule& rule) {
  const std::optional<RuleArgument> first = rule.argument("begin_norm_axis");
  if (!first || !rule.operand(0).hasRank()) return;
  const int64_t rank = rule.operand(0).rank();
  const std::optional<int64_t> axis = rule.needAxis((*first)[0], rank, first->place);
  if (!axis) return;
  // The scale and the bias are flat, however many dimensions are normalized.
  const int64_t count = PartialShape(rule.operand(0).sizes().subspan(*axis)).elementCount();
  for (size_t operand = 1; operand < rule.operandCount(); ++operand) {
    const int64_t own = rule.operand(operand).elementCount();
    if (count == kDynamic || own == kDynamic || own == count) continue;
    rule.fail(ShapeFaults::Clash, {operand, rule.operand(operand).rank() - 1}, {0, *axis})
        << "normalizes " << counted(count, "element") << " of " << rule.nameOf({0}) << " at a time, but "
        << rule.nameOf({operand}) << " has " << own;
  }
  families::along(rule, axesBetween(*axis, rank));
}

}  // namespace irpad::pir::layers
