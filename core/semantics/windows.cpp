#include "semantics/factor_lists.h"

namespace irpad::families {
namespace {

/// Gives the result the places that the window takes along a dimension of operand 0. `sizePlace` is where its size is
/// from.
void slide(DimensionRule& rule, int64_t dimension, const Window& window, RulePlace sizePlace) {
  const int64_t size = rule.size(0, dimension);
  const bool staysPut = window.size == 1 && window.stride == 1 && window.before == 0 && window.after == 0;
  const Factor factor = rule.factorOf(0, dimension, staysPut ? FactorRole::Parallel : FactorRole::Shifted);
  const auto give = [&](int64_t places) { rule.give(factor, places, 0); };
  if (size == kDynamic || window.stride < 1 || window.dilation < 1) return give(kDynamic);
  if (window.padding == Window::Padding::Same) return give(size / window.stride + (size % window.stride != 0));

  const int64_t reach = window.size < 1 ? kDynamic : sumOfSizes(productOfSizes(window.size - 1, window.dilation), 1);
  const int64_t padded = sumOfSizes(size, sumOfSizes(window.before, window.after));
  if (reach == kDynamic || padded == kDynamic) return give(kDynamic);
  const int64_t room = padded - reach;
  if (room >= 0) return give(room / window.stride + 1 + (window.roundsUp && room % window.stride != 0));
  // A window that misses by no more than a stride gives an empty result, which the real systems let pass.
  if (-room <= window.stride) return give(window.roundsUp && -room < window.stride ? 1 : 0);
  rule.fail(ShapeFaults::Clash, {0, dimension}, sizePlace)
      << "slides a window of " << reach << " along dimension " << dimension << " of " << rule.nameOf({0})
      << ", which has only " << padded << (padded == size ? "" : " with its padding");
}

int64_t groupsOf(const Convolution& convolution, int64_t channels, int64_t takenByFilter) {
  if (convolution.groups != kDynamic) return convolution.groups;
  return channels > 0 && takenByFilter > 0 && channels % takenByFilter == 0 ? channels / takenByFilter : 1;
}

/// Ties the input's channels to the filter's, and gives the factors of the result's channels.
std::vector<Factor> mixChannels(DimensionRule& rule, const Convolution& convolution, int64_t channels,
                                int64_t filterInputs, int64_t filterOutputs) {
  const Factor outputs = rule.factorOf(1, filterOutputs);
  const int64_t present = rule.size(0, channels);
  const int64_t taken = rule.size(1, filterInputs);
  const bool areKnown = present != kDynamic && taken != kDynamic;
  const int64_t groups = groupsOf(convolution, present, taken);
  if (convolution.isDepthwise || groups <= 1) {
    const Factor inputs =
        rule.factorOf(0, channels, convolution.isDepthwise ? FactorRole::Parallel : FactorRole::Reduced);
    rule.join(inputs, 1, filterInputs);
    return convolution.isDepthwise ? std::vector{inputs, outputs} : std::vector{outputs};
  }

  rule.factorOf(0, channels, FactorRole::Whole);
  rule.factorOf(1, filterInputs, FactorRole::Whole);
  if (areKnown && productOfSizes(taken, groups) != present) {
    rule.fail(ShapeFaults::Clash, {1, filterInputs}, {0, channels})
        << "has " << counted(groups, "group") << " of the " << counted(taken, "channel") << " that " << rule.nameOf({1})
        << " takes, but " << rule.nameOf({0}) << " has " << present;
  }
  return {outputs};
}

}  // namespace

void pool(DimensionRule& rule, std::span<const Window> windows) {
  if (!rule.needRank(0, std::ssize(windows))) return;
  rule.giveRank();
  for (int64_t dimension = 0; dimension < std::ssize(windows); ++dimension) {
    slide(rule, dimension, windows[dimension], {});
  }
}

void convolution(DimensionRule& rule, const Convolution& convolution) {
  const int64_t spatial = std::ssize(convolution.windows);
  if (!rule.needRank(0, spatial + 2) || !rule.needRank(1, spatial + 2)) return;
  const bool first = convolution.hasChannelsFirst;
  const bool filterFirst = convolution.hasFilterChannelsFirst;
  const int64_t inputs = first ? 1 : spatial + 1;
  const int64_t filterInputs = filterFirst ? 1 : spatial;
  const int64_t filterOutputs = filterFirst ? 0 : spatial + 1;
  const std::vector<Factor> channels = mixChannels(rule, convolution, inputs, filterInputs, filterOutputs);
  int64_t channelCount = 1;
  for (const Factor factor : channels) channelCount = productOfSizes(channelCount, rule.sizeOf(factor));

  rule.give(rule.factorOf(0, 0));
  if (first) rule.giveProduct(channels, channelCount);
  for (int64_t i = 0; i < spatial; ++i) {
    const int64_t inFilter = i + (filterFirst ? 2 : 0);
    Window window = convolution.windows[i];
    window.size = rule.sizeOf(rule.factorOf(1, inFilter, FactorRole::Reduced));
    slide(rule, i + (first ? 2 : 1), window, {1, inFilter});
  }
  if (!first) rule.giveProduct(channels, channelCount);

  // This has no bearing on the result, so a wrong result is told first.
  const int64_t groups = groupsOf(convolution, rule.size(0, inputs), rule.size(1, filterInputs));
  if (convolution.isDepthwise || groups <= 1 || channelCount == kDynamic || channelCount % groups == 0) return;
  rule.checkResults();
  rule.fail(ShapeFaults::Argument, {1, filterOutputs}, {0, inputs})
      << "has " << counted(groups, "group") << ", as " << rule.nameOf({0}) << " has channels for that many, but the "
      << counted(channelCount, "filter") << " of " << rule.nameOf({1}) << " cannot be shared among them";
}

}  // namespace irpad::families
