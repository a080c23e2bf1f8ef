// Slices, pads, concatenations and splits: where the parts lie along a dimension of the whole.

#include <algorithm>

#include "views/pictures/sketch.h"

namespace irpad::pictures {
namespace {

using Runs = std::span<const ElementRun>;

/// The place of its last element. Nothing if that is unknown or too far out, or if it is empty.
std::optional<int64_t> lastOf(const ElementRun& run) {
  if (run.count < 1 || !isDrawable(run.start) || !isDrawable(run.step) || run.step == 0) return std::nullopt;
  const int64_t reach = productOfSizes(run.count - 1, std::abs(run.step));
  if (reach == kDynamic || !isDrawable(reach)) return std::nullopt;
  return run.start + (run.step > 0 ? reach : -reach);
}

bool runHas(const ElementRun& run, int64_t place) {
  if (!lastOf(run) || (place - run.start) % run.step != 0) return false;
  const int64_t index = (place - run.start) / run.step;
  return 0 <= index && index < run.count;
}

/// "indices 2 to 8 in steps of 3"
std::string spellRun(const ElementRun& run) {
  if (run.count == 0) return "nothing";
  const std::string steps = run.step == 1 || run.step == kUnknownValue ? "" : concat(" in steps of ", run.step);
  if (const std::optional<int64_t> last = lastOf(run)) {
    return run.count == 1 ? concat("index ", run.start) : concat("indices ", run.start, " to ", *last, steps);
  }
  return concat(run.count == kDynamic ? "elements" : counted(run.count, "element"), " from ",
                run.start == kUnknownValue ? "a start known only at run time" : concat("index ", run.start), steps);
}

/// Empty if there is none.
std::string spellPadding(const ElementRun& run) {
  std::vector<std::string> parts;
  const auto add = [&](int64_t amount, std::string_view where) {
    if (amount != 0) parts.push_back(amount == kUnknownValue ? concat("?", where) : concat(amount, where));
  };
  add(run.start, " before");
  add(run.step == kUnknownValue ? run.step : run.step - 1, " between each two elements");
  add(run.after, " after");
  return listed(parts);
}

/// The runs are all those along one dimension of the whole.
void drawStrip(Sketch& sketch, Runs runs, int64_t length) {
  const RulePlace whole = runs.front().whole;
  const bool isPad = sketch.details.kind == RuleKind::Pad;
  int64_t begin = 0;
  int64_t end = length;
  Numbers focus;
  for (const ElementRun& run : runs) {
    const std::optional<int64_t> last = lastOf(run);
    if (!last && run.count != 0) return;
    if (!last) continue;
    begin = std::min({begin, run.start, *last});
    end = std::max({end, run.start + 1, *last + 1});
    if (focus.size() < kTicksAcross) focus.insert(focus.end(), {run.start, *last});
    if (runs.size() == 1) focus.insert(focus.end(), {run.start + run.step, 0, length - 1});
  }
  if (end <= begin || !isDrawable(end)) return;

  const auto tickAt = [&](int64_t place) {
    Tick tick{.label = concat(place)};
    const auto run = std::ranges::find_if(runs, [&](const ElementRun& each) { return runHas(each, place); });
    if (run != runs.end()) tick.state = TickState::Taken;
    if (run != runs.end() && runs.size() > 1) tick.part = static_cast<uint32_t>(run - runs.begin());
    if (run == runs.end() && isPad) tick.kind = TickKind::Padding;
    if (place < 0 || (length != kDynamic && place >= length)) tick.kind = TickKind::Outside;
    return tick;
  };
  TickRuler ruler{.ticks = ticksAround(begin, end, focus, kTicksAcross, tickAt)};
  if (length == kDynamic) ruler.ticks.push_back({TickKind::Gap});
  std::string caption = "D" + sketch.spellOf(whole.tensor, {whole.dimension}).substr(1);
  if (runs.size() > 1) caption += runs.front().part < sketch.result() ? ", by operand" : ", by result";
  sketch.picture.boards.push_back({caption, {}, ruler});
}

}  // namespace

void drawRuns(Sketch& sketch) {
  constexpr size_t kMostStrips = 8;
  const RuleKind kind = sketch.details.kind;
  const Runs all = sketch.details.runs;
  if (all.empty()) return;
  const RulePlace whole = all.front().whole;
  // A result is as long as the rule says, whatever its type does.
  const auto lengthOf = [&](RulePlace place) {
    const PartialShape given = place.tensor < sketch.result() ? PartialShape() : sketch.rule.result(0);
    return place.dimension < given.rank() ? given.sizes()[place.dimension]
                                          : sketch.sizeOf(place.tensor, place.dimension);
  };
  if (whole.tensor >= sketch.result() + sketch.rule.resultCount()) return;

  std::vector<std::string> parts;
  if (kind == RuleKind::Concatenation || kind == RuleKind::Split) {
    for (const ElementRun& run : all) parts.push_back(concat(sketch.nameOf(run.part), " (", spellRun(run), ")"));
    const std::string along = sketch.spellOf(whole.tensor, {whole.dimension});
    sketch.say(kind == RuleKind::Split ? concat("Cuts ", along, " into ", listed(parts), ".")
                                       : concat("Joins ", listed(parts), " along ", along, "."));
    return drawStrip(sketch, all, lengthOf(whole));
  }
  for (const ElementRun& run : all) {
    const int64_t length = lengthOf(run.whole);
    const bool isAll =
        run.step == 1 && run.count == length && (run.start == 0 || (run.start == kUnknownValue && length != kDynamic));
    if (kind == RuleKind::Pad ? spellPadding(run).empty() : isAll) continue;
    parts.push_back(concat("along ", sketch.spell(0, {run.whole.dimension}), ", ",
                           kind == RuleKind::Pad ? spellPadding(run) : spellRun(run)));
    if (sketch.picture.boards.size() < kMostStrips) drawStrip(sketch, {&run, 1}, length);
  }
  const std::string action = kind == RuleKind::Pad      ? "Pads "
                             : kind == RuleKind::Update ? concat("Writes ", sketch.nameOf(all.front().part), " over ")
                                                        : "Takes from ";
  if (parts.empty()) parts.emplace_back(kind == RuleKind::Pad ? "nothing is added" : "all of it");
  sketch.say(concat(action, sketch.nameOf(0), ": ", joined(parts, "; "), "."));
}

}  // namespace irpad::pictures
