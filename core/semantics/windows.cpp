#include <numeric>

#include "semantics/factor_lists.h"
#include "semantics/rule_details.h"

namespace irpad::families {
namespace {

/// A dimension of operand 0 that a window slides along.
struct Slide {
  Factor factor;
  /// How many places the window takes.
  int64_t places;
};

/// `sizePlace` is where the window's size is from.
int64_t countPlaces(DimensionRule& rule, int64_t dimension, const Window& window, RulePlace sizePlace) {
  const int64_t size = rule.size(0, dimension);
  if (size == kDynamic || window.stride < 1 || window.dilation < 1 || window.inputDilation < 1) return kDynamic;
  if (window.padding == Window::Padding::Same) return size / window.stride + (size % window.stride != 0);

  const int64_t reach = window.size < 1 ? kDynamic : sumOfSizes(productOfSizes(window.size - 1, window.dilation), 1);
  const std::optional<int64_t> padded = paddedSize(size, window.before, window.after, window.inputDilation - 1);
  if (reach == kDynamic || !padded || (*padded < 0 && !window.mayNotFit)) return kDynamic;
  const int64_t room = std::max<int64_t>(*padded, 0) - reach;
  if (room >= 0) return room / window.stride + 1 + (window.roundsUp && room % window.stride != 0);
  // A window that misses by no more than a stride gives an empty result, which the real systems let pass.
  if (-room <= window.stride || window.mayNotFit) return window.roundsUp && -room < window.stride ? 1 : 0;
  rule.fail(ShapeFaults::Clash, {0, dimension}, sizePlace)
      << "slides a window of " << reach << " along dimension " << dimension << " of " << rule.nameOf({0})
      << ", which has only " << *padded << (padded == size ? "" : " with its padding");
  return kDynamic;
}

/// `output` has an element for each place.
Slide slide(DimensionRule& rule, int64_t dimension, const Window& window, RulePlace output, RulePlace sizePlace = {}) {
  const bool staysPut =
      window.size == 1 && window.stride == 1 && window.before == 0 && window.after == 0 && window.inputDilation == 1;
  const Factor factor = rule.factorOf(0, dimension, staysPut ? FactorRole::Parallel : FactorRole::Shifted);
  const int64_t places = countPlaces(rule, dimension, window, sizePlace);
  if (rule.details() && (!staysPut || sizePlace.tensor != RulePlace::kNoTensor)) {
    rule.details()->slides.push_back({dimension, window, output, places, sizePlace});
  }
  const int64_t reach = window.size < 1 ? kDynamic : productOfSizes(window.size - 1, window.dilation);
  if (reach != kDynamic && window.inputDilation == 1 && window.stride > 0) {
    const bool isEven = window.before == 0 && productOfSizes(places, window.stride) == rule.size(0, dimension);
    rule.setHalo(factor, std::max<int64_t>(reach - window.stride + 1, isEven ? 0 : 1));
  }
  return {factor, places};
}

std::vector<ConvolutionLayout> usualLayouts(const Convolution& convolution) {
  const int64_t count = std::ssize(convolution.windows);
  const auto layout = [&](int64_t batch, int64_t channels, int64_t firstSpatial) {
    ConvolutionLayout made{batch, channels, std::vector<int64_t>(count)};
    std::iota(made.spatial.begin(), made.spatial.end(), firstSpatial);
    return made;
  };
  const ConvolutionLayout input = convolution.hasChannelsFirst ? layout(0, 1, 2) : layout(0, count + 1, 1);
  return {input, convolution.hasFilterChannelsFirst ? layout(0, 1, 2) : layout(count + 1, count, 0), input};
}

/// A dimension that is a run for each of the groups. It answers with the factor within a group.
Factor cutIntoGroups(DimensionRule& rule, Factor groups, RulePlace place, FactorRole role, std::string_view noun) {
  const int64_t size = rule.size(place.tensor, place.dimension);
  const int64_t count = rule.sizeOf(groups);
  if (size != kDynamic && size % count != 0) {
    rule.fail(ShapeFaults::Argument, place) << "has " << counted(count, "group") << ", but the " << counted(size, noun)
                                            << " of " << rule.nameOf(place) << " cannot be shared among them";
  }
  const Factor within = rule.newFactor(role, size == kDynamic ? size : size / count);
  rule.follow(groups, place.tensor, place.dimension);
  rule.follow(within, place.tensor, place.dimension);
  return within;
}

/// The factors of the result's batch and channels.
struct Mix {
  Factor batch;
  std::vector<Factor> channels;
};

/// Ties the input's batch and channels to the filter's channels.
Mix mixChannels(DimensionRule& rule, const Convolution& convolution, const ConvolutionLayout& input,
                const ConvolutionLayout& filter) {
  const int64_t present = rule.size(0, input.channels);
  const int64_t taken = rule.size(1, filter.channels);
  const bool areKnown = present != kDynamic && taken != kDynamic;
  const int64_t implied = areKnown && taken > 0 && present % taken == 0 ? present / taken : 1;
  const int64_t count = convolution.groups == kDynamic ? implied : convolution.groups;
  const auto shareFilters = [&](Factor groups) {
    return std::vector{groups, cutIntoGroups(rule, groups, {1, filter.batch}, FactorRole::Parallel, "filter")};
  };
  if (convolution.isDepthwise || count <= 1) {
    const Factor inputs =
        rule.factorOf(0, input.channels, convolution.isDepthwise ? FactorRole::Parallel : FactorRole::Reduced);
    rule.join(inputs, 1, filter.channels);
    rule.noteLetter(inputs, 'c');
    if (convolution.batchGroups > 1) {
      const Factor groups = rule.newFactor(FactorRole::Parallel, convolution.batchGroups);
      return {cutIntoGroups(rule, groups, {0, input.batch}, FactorRole::Parallel, "example"), shareFilters(groups)};
    }
    const Factor outputs = rule.factorOf(1, filter.batch);
    return {rule.factorOf(0, input.batch),
            convolution.isDepthwise ? std::vector{inputs, outputs} : std::vector{outputs}};
  }

  if (areKnown && productOfSizes(taken, count) != present) {
    rule.fail(ShapeFaults::Clash, {1, filter.channels}, {0, input.channels})
        << "has " << counted(count, "group") << " of the " << counted(taken, "channel") << " that " << rule.nameOf({1})
        << " takes, but " << rule.nameOf({0}) << " has " << present;
  }
  const Factor groups = rule.newFactor(FactorRole::Parallel, count);
  const Factor inputs = cutIntoGroups(rule, groups, {0, input.channels}, FactorRole::Reduced, "channel");
  rule.join(inputs, 1, filter.channels);
  rule.noteLetter(inputs, 'c');
  return {rule.factorOf(0, input.batch), shareFilters(groups)};
}

}  // namespace

void pool(DimensionRule& rule, std::span<const Window> windows, Operands inputs) {
  rule.note(RuleKind::Window);
  if (!rule.needRank(0, std::ssize(windows)) || !needOneRank(rule, inputs)) return;
  const size_t results = endOf(rule, inputs);
  for (size_t result = 0; result < results; ++result) rule.giveRank(result);
  for (int64_t dimension = 0; dimension < std::ssize(windows); ++dimension) {
    const auto [factor, places] = slide(rule, dimension, windows[dimension], {rule.operandCount(), dimension});
    for (size_t input = 1; input < results; ++input) rule.join(factor, input, dimension);
    for (size_t result = 0; result < results; ++result) rule.give(factor, places, result);
  }
}

void unpool(DimensionRule& rule, std::span<const Window> windows) {
  rule.note(RuleKind::Window);
  if (!rule.needRank(0, std::ssize(windows)) || !rule.needRank(1, std::ssize(windows))) return;
  rule.giveRank();
  for (int64_t dimension = 0; dimension < std::ssize(windows); ++dimension) {
    const auto [factor, places] = slide(rule, dimension, windows[dimension], {1, dimension});
    const int64_t given = rule.size(1, dimension);
    if (given != places && given != kDynamic && places != kDynamic) {
      rule.fail(ShapeFaults::Clash, {1, dimension}, {0, dimension})
          << "has " << counted(places, "window") << " along dimension " << dimension << " of " << rule.nameOf({0})
          << ", but " << rule.nameOf({1}) << " has " << counted(given, "element") << " for them";
    }
    rule.follow(factor, 1, dimension);
    rule.give(factor);
  }
}

void convolution(DimensionRule& rule, const Convolution& convolution) {
  rule.note(RuleKind::Convolution);
  const int64_t rank = std::ssize(convolution.windows) + 2;
  if (!rule.needRank(0, rank) || !rule.needRank(1, rank)) return;
  const std::vector<ConvolutionLayout> layouts =
      convolution.layouts.empty() ? usualLayouts(convolution) : convolution.layouts;
  const ConvolutionLayout& input = layouts[0];
  const ConvolutionLayout& filter = layouts[1];
  const ConvolutionLayout& output = layouts[2];
  const Mix mix = mixChannels(rule, convolution, input, filter);
  rule.noteLetter(mix.batch, 'n');
  rule.noteLetter(mix.channels.back(), 'o');
  if (mix.channels.size() > 1) rule.noteLetter(mix.channels.front(), 'g');
  int64_t channelCount = 1;
  for (const Factor factor : mix.channels) channelCount = productOfSizes(channelCount, rule.sizeOf(factor));

  for (int64_t dimension = 0; dimension < rank; ++dimension) {
    if (dimension == output.batch) {
      rule.give(mix.batch);
    } else if (dimension == output.channels) {
      rule.giveProduct(mix.channels, channelCount);
    } else {
      const size_t i = std::find(output.spatial.begin(), output.spatial.end(), dimension) - output.spatial.begin();
      Window window = convolution.windows[i];
      const Factor taps = rule.factorOf(1, filter.spatial[i], FactorRole::Reduced);
      window.size = rule.sizeOf(taps);
      const auto [factor, places] =
          slide(rule, input.spatial[i], window, {rule.operandCount(), dimension}, {1, filter.spatial[i]});
      if (const size_t fromEnd = output.spatial.size() - 1 - i; fromEnd < 3) {
        rule.noteLetter(factor, "whd"[fromEnd]);
        rule.noteLetter(taps, "srq"[fromEnd]);
      }
      rule.give(factor, places, 0);
    }
  }
}

}  // namespace irpad::families
