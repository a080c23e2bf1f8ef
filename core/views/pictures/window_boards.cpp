// A window over its padded input, at the place that the reader has chosen.

#include <algorithm>

#include "views/pictures/sketch.h"

namespace irpad::pictures {
namespace {

/// One dimension of the input with its holes and padding. A *place* counts along all of that, from 0.
struct Track {
  const WindowSlide* slide;
  families::Window window;
  int64_t size;
  /// From the first element to the last.
  int64_t spread;
  /// Of the window, from its first tap to its last.
  int64_t reach;
  /// How many windows there are.
  int64_t stops;

  /// Nothing if too little is known, or it is too large. It supposes a small input or window where that is unknown.
  static std::optional<Track> of(const WindowSlide& slide, int64_t size) {
    families::Window window = slide.window;
    if (window.size == kDynamic) window.size = 3;
    if (std::min({window.size, window.stride, window.dilation, window.inputDilation}) < 1) return std::nullopt;
    const int64_t reach = sumOfSizes(productOfSizes(window.size - 1, window.dilation), 1);
    if (reach == kDynamic || !isDrawable(reach) || !isDrawable(window.stride)) return std::nullopt;
    if (size == kDynamic) size = reach + 3 * window.stride;
    const int64_t spread = families::paddedSize(size, 0, 0, window.inputDilation - 1).value_or(kUnknownValue);
    if (!isDrawable(spread) || !isDrawable(window.before) || !isDrawable(window.after)) return std::nullopt;
    if (window.padding == families::Window::Padding::Same) {
      const int64_t lastStart = (spread - 1) / window.stride * window.stride;
      const int64_t total = std::max<int64_t>(lastStart + reach - spread, 0);
      window.before = total / 2;
      window.after = total - window.before;
    }
    const int64_t room = window.before + spread + window.after - reach;
    const int64_t fitting = room < 0 ? 0 : (room + (window.roundsUp ? window.stride - 1 : 0)) / window.stride + 1;
    return Track{&slide, window, size, spread, reach, slide.places == kDynamic ? fitting : slide.places};
  }

  int64_t length() const { return window.before + spread + window.after; }

  /// The index of the input's element there. Nothing for padding and holes.
  std::optional<int64_t> elementAt(int64_t place) const {
    const int64_t offset = place - window.before;
    if (offset < 0 || offset >= spread || place >= length() || offset % window.inputDilation != 0) return std::nullopt;
    return offset / window.inputDilation;
  }

  Tick tickAt(int64_t place, int64_t stop) const {
    Tick tick;
    if (const std::optional<int64_t> element = elementAt(place)) {
      tick.label = concat(*element);
    } else {
      const bool isInside = place >= window.before && place < window.before + spread;
      tick.kind = place >= length() ? TickKind::Outside : isInside ? TickKind::Hole : TickKind::Padding;
    }
    const int64_t within = place - stop * window.stride;
    if (0 <= within && within < reach)
      tick.state = within % window.dilation == 0 ? TickState::Taken : TickState::Spanned;
    // The window whose middle is nearest.
    const int64_t nearest = (place - (reach - 1) / 2 + window.stride / 2) / window.stride;
    tick.choice = static_cast<double>(nearest);
    return tick;
  }

  TickRuler rulerAt(int64_t stop, uint32_t dial, size_t room) const {
    const int64_t start = stop * window.stride;
    Numbers focus{start, start + reach - 1};
    for (int64_t tap = 1; tap < std::min<int64_t>(window.size, kTicksAcross); ++tap) {
      focus.push_back(start + tap * window.dilation);
    }
    const auto tick = [&](int64_t place) { return tickAt(place, stop); };
    return {concat("dimension ", slide->dimension),
            ticksAround(0, std::max(length(), start + reach), focus, room, tick), dial};
  }

  /// "indices 0 and 1 of dimension 2", of the elements under the window.
  std::string spellAt(int64_t stop) const {
    const int64_t start = stop * window.stride;
    Numbers elements;
    // The taps on elements come at even steps, so in a long window a few from either end tell them all.
    constexpr int64_t kMostTaps = 4096;
    const int64_t first = std::max<int64_t>((window.before - start + window.dilation - 1) / window.dilation, 0);
    const int64_t beyond = std::min(window.before + spread, length()) - start;
    const int64_t end = beyond <= 0 ? 0 : std::min((beyond - 1) / window.dilation + 1, window.size);
    for (int64_t tap = first; tap < end; ++tap) {
      if (tap == first + kMostTaps) tap = std::max(tap, end - kMostTaps);
      if (const auto element = elementAt(start + tap * window.dilation)) elements.push_back(*element);
    }
    const bool isRange = elements.size() > 3 && elements[1] == elements[0] + 1;
    const std::string which = elements.empty()       ? "no index"
                              : elements.size() == 1 ? concat("index ", elements[0])
                              : isRange              ? concat("indices ", elements.front(), " to ", elements.back())
                                                     : "indices " + listed(elements);
    return concat(which, " of dimension ", slide->dimension);
  }
};

void describeWindows(Sketch& sketch, std::span<const WindowSlide> slides) {
  using families::Window;
  const auto each = [&](int64_t Window::* field) {
    Numbers values;
    for (const WindowSlide& slide : slides) values.push_back(slide.window.*field);
    return values;
  };
  const auto unless1 = [&](int64_t Window::* field, std::string_view before, std::string_view after) {
    const Numbers values = each(field);
    return std::ranges::count(values, 1) == std::ssize(values) ? "" : concat(before, spellSizes(values), after);
  };
  Numbers dimensions;
  Numbers places;
  std::vector<std::string> paddings;
  for (const WindowSlide& slide : slides) {
    dimensions.push_back(slide.dimension);
    places.push_back(slide.places);
    const int64_t size = sketch.sizeOf(0, slide.dimension);
    const std::optional<Track> track = Track::of(slide, size);
    const Window& window = track ? track->window : slide.window;
    const bool isSupposed = slide.window.size == kDynamic || (size == kDynamic && window.stride > 1);
    const bool isOpen = window.padding == Window::Padding::Same && (!track || isSupposed);
    if (isOpen || window.before == kUnknownValue || window.after == kUnknownValue) {
      paddings.emplace_back("by an unknown amount");
    } else {
      paddings.push_back(concat("with ", window.before, " before and ", window.after, " after"));
    }
  }
  sketch.say(concat("Slides a window of ", spellSizes(each(&Window::size)), " over ", sketch.spellOf(0, dimensions),
                    unless1(&Window::stride, ", in steps of ", ""),
                    unless1(&Window::dilation, ", with its taps ", " apart"), "."));
  if (const std::string spread = unless1(&Window::inputDilation, "The elements are first moved ", " apart.");
      !spread.empty()) {
    sketch.say(spread);
  }
  if (std::ranges::count(paddings, paddings[0]) < std::ssize(paddings)) {
    for (size_t i = 0; i < slides.size(); ++i) paddings[i] = concat("dimension ", dimensions[i], " ", paddings[i]);
    sketch.say(concat("It pads ", joined(paddings, "; "), "."));
  } else if (paddings[0] != "with 0 before and 0 after") {
    sketch.say(concat(slides.size() > 1 ? "It pads each dimension " : "It pads it ", paddings[0], "."));
  }
  if (!sketch.rule.fault()) sketch.say(concat("The window stops at ", spellSizes(places), " places."));
}

/// ", supposing a window of 3×3". Empty if all sizes are known.
std::string spellSupposition(const Sketch& sketch, std::span<const Track> tracks) {
  Numbers inputs;
  Numbers windows;
  bool isInputKnown = true;
  bool isWindowKnown = true;
  for (const Track& track : tracks) {
    inputs.push_back(track.size);
    windows.push_back(track.window.size);
    isInputKnown = isInputKnown && sketch.sizeOf(0, track.slide->dimension) != kDynamic;
    isWindowKnown = isWindowKnown && track.slide->window.size != kDynamic;
  }
  std::vector<std::string> parts;
  if (!isInputKnown) parts.push_back("an input of " + spellSizes(inputs));
  if (!isWindowKnown) parts.push_back("a window of " + spellSizes(windows));
  return parts.empty() ? "" : ", supposing " + listed(parts);
}

void describeChannels(Sketch& sketch) {
  const Numbers summed = sketch.dimensionsIn(0, StrandRole::Reduced);
  sketch.say(concat("At each stop it multiplies by ", sketch.nameOf(1), ", and sums over the window",
                    summed.empty() ? "" : " and the channels in " + sketch.spell(0, summed), "."));
  for (uint32_t strand = 0; strand < sketch.picture.strands.size(); ++strand) {
    if (sketch.picture.strands[strand].role != StrandRole::Batch) continue;
    sketch.say(
        concat("It does so in ", spellSize(sketch.sizeOfStrand(strand)), " groups, each with filters of its own."));
  }
}

}  // namespace

void drawWindows(Sketch& sketch) {
  constexpr size_t kTicksDown = 11;
  const std::span<const WindowSlide> slides = sketch.details.slides;
  if (!slides.empty()) describeWindows(sketch, slides);
  if (sketch.details.kind == RuleKind::Convolution && !sketch.links().empty()) describeChannels(sketch);

  std::vector<Track> tracks;
  for (const WindowSlide& slide : slides) {
    const int64_t size = sketch.sizeOf(0, slide.dimension);
    const std::optional<Track> track = Track::of(slide, size);
    if (!track) return;
    tracks.push_back(*track);
  }
  if (tracks.empty()) return;

  const size_t output = slides.front().output.tensor;
  std::vector<std::string> subscripts(sketch.shapeOf(output).rank(), ":");
  std::vector<std::string> reads;
  std::optional<TickRuler> down;
  const std::string supposition = spellSupposition(sketch, tracks);
  const std::string caption = concat("The window over ", sketch.nameOf(0), supposition);
  for (uint32_t i = 0; i < tracks.size(); ++i) {
    const Track& track = tracks[i];
    const int64_t dimension = track.slide->output.dimension;
    const int64_t stop = sketch.addDial(
        {.label = concat("dimension ", dimension), .most = static_cast<double>(std::max<int64_t>(track.stops - 1, 0))});
    if (dimension < std::ssize(subscripts)) subscripts[dimension] = concat(stop);
    reads.push_back(track.spellAt(stop));
    // The last two dimensions make a grid, and any before them a strip each.
    if (i + 2 == tracks.size()) {
      down = track.rulerAt(stop, i, kTicksDown);
    } else {
      sketch.picture.boards.push_back(
          {sketch.picture.boards.empty() ? caption : "", down, track.rulerAt(stop, i, kTicksAcross)});
    }
  }
  const bool fits = std::ranges::all_of(tracks, [](const Track& track) { return track.stops > 0; });
  sketch.picture.trace = fits ? concat("The window for ", sketch.nameOf(output), "[", joined(subscripts, ", "),
                                       "] covers ", joined(reads, ", and "), supposition, ".")
                              : "The window does not fit.";
}

}  // namespace irpad::pictures
