#include "views/steps/op_trail.h"

#include <algorithm>

#include "passes/pipeline.h"

namespace irpad {
namespace {

using Event = RewriteHistory::Event;
using Change = RewriteHistory::Change;
using OpIds = HashSet<uint32_t>;

std::vector<const Operation*> inWalkOrder(const Operation& root) {
  std::vector<const Operation*> ops;
  root.walk([&](const Operation& op) { ops.push_back(&op); });
  return ops;
}

/// The last pipeline that a document was asked to trace.
struct TracedPipeline {
  struct Step {
    void list(const Operation& module) {
      ops = inWalkOrder(module);
      for (const Operation* op : ops) {
        const OpDefinition* around = op->parentOp() ? op->parentOp()->definition() : nullptr;
        isImplied.push_back(around && around->structured && sourceOf(*op).range.empty());
      }
    }

    /// An op that a later pass erases stays in the arena of `copy`.
    std::vector<const Operation*> ops;
    /// True for the body that an op such as a matrix product has without showing it. It counts as part of that op.
    std::vector<bool> isImplied;
    RewriteHistory history;
  };

  explicit TracedPipeline(Document&) {}

  void run(Document& document, const std::string& wanted) {
    if (copy && pipeline == wanted) return;
    pipeline = wanted;
    copy = document.run("");
    steps.clear();
    steps.emplace_back().list(copy->module());
    Diagnostics ignored;
    const std::optional<Pipeline> parsed = parsePipeline(pipeline, allPasses(dialectsOf(copy->context())), ignored);
    if (!parsed || document.summary().errors > 0 || !document.isSelfContained()) return;
    for (const SinglePass& single : singlePasses(*parsed)) {
      Step step;
      if (!runPipeline(single.pipeline, copy->module(), copy->source(), ignored, &step.history)) return;
      step.list(copy->module());
      steps.push_back(std::move(step));
    }
  }

  std::string pipeline;
  std::unique_ptr<Document> copy;
  std::vector<Step> steps;
};

/// Fills in the ops of `trail`, and drops from `ids` those that the step does not have.
void settle(OpIds& ids, const TracedPipeline::Step& step, TrailStep& trail) {
  OpIds present;
  HashMap<std::string_view, uint32_t> kinds;
  for (uint32_t number = 0; number < step.ops.size(); ++number) {
    const Operation& op = *step.ops[number];
    if (!ids.contains(op.id())) continue;
    present.insert(op.id());
    if (step.isImplied[number]) continue;
    trail.ops.push_back(number);
    ++kinds[op.name()];
  }
  for (const auto& [kind, count] : kinds) trail.kinds.push_back({std::string(kind), count});
  ids = std::move(present);
}

/// An op counts as having become one that was there already only if the rewrite has made nothing of it.
std::vector<Event> followForward(OpIds& ids, std::span<const Event> events) {
  std::vector<Event> followed;
  HashMap<uint32_t, uint32_t> remadeBy;
  for (const Event& event : events) {
    if (!ids.contains(event.from)) continue;
    if (event.change == Change::Made) remadeBy[event.from] = event.rewrite;
    if (event.change != Change::Replaced || remadeBy[event.from] != event.rewrite) ids.insert(event.to);
    followed.push_back(event);
  }
  return followed;
}

// An op that was there already does not come from one whose place it takes.
std::vector<Event> followBackward(OpIds& ids, std::span<const Event> events) {
  std::vector<Event> followed;
  for (size_t i = events.size(); i-- > 0;) {
    const Event& event = events[i];
    if (event.change == Change::Replaced || event.change == Change::Erased || !ids.contains(event.to)) continue;
    ids.insert(event.from);
    followed.push_back(event);
  }
  std::ranges::reverse(followed);
  return followed;
}

}  // namespace

std::vector<TrailStep> traceOp(Document& document, const std::string& pipeline, uint32_t step, uint32_t op) {
  auto& traced = document.cached<TracedPipeline>();
  traced.run(document, pipeline);
  const auto& steps = traced.steps;
  if (step >= steps.size() || op >= steps[step].ops.size()) return {};

  std::vector<TrailStep> trail(steps.size());
  OpIds later{steps[step].ops[op]->id()};
  OpIds earlier = later;
  for (size_t part = op + 1; part < steps[step].ops.size() && steps[step].isImplied[part]; ++part) {
    later.insert(steps[step].ops[part]->id());
  }
  settle(later, steps[step], trail[step]);
  for (size_t at = step + 1; at < steps.size(); ++at) {
    trail[at].rewrites = listRewrites(followForward(later, steps[at].history.events()));
    settle(later, steps[at], trail[at]);
  }
  for (size_t at = step; at > 0; --at) {
    trail[at].rewrites = listRewrites(followBackward(earlier, steps[at].history.events()));
    settle(earlier, steps[at - 1], trail[at - 1]);
  }
  return trail;
}

uint32_t opNumberAt(Document& document, uint32_t offset) {
  const std::vector<const Operation*> ops = inWalkOrder(document.module());
  return std::ranges::find(ops, &document.opAt(document.source().fromUtf16(offset))) - ops.begin();
}

std::vector<uint32_t> linesOfOps(Document& document, const std::vector<uint32_t>& numbers) {
  const std::vector<const Operation*> ops = inWalkOrder(document.module());
  std::vector<uint32_t> lines;
  for (const uint32_t number : numbers) {
    const SourceRange range = number < ops.size() ? sourceOf(*ops[number]).range : SourceRange();
    if (!range.empty()) lines.push_back(document.source().line(range.begin));
  }
  return lines;
}

}  // namespace irpad
