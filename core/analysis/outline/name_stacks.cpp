#include "analysis/outline/name_stacks.h"

#include <algorithm>
#include <optional>
#include <utility>

#include "builtin/call_stack.h"
#include "ops/interfaces/node_name.h"
#include "ops/interfaces/user_names.h"
#include "support/hash_map.h"

namespace irpad {
namespace {

/// Far longer than any real stack. It keeps the cost of each op small.
constexpr size_t kMaxStackBytes = 1000;
/// In a block of more ops than the first, so many in a row from one line are a group.
constexpr size_t kCrowdedBlock = 100;
constexpr size_t kMinLineRun = 4;
/// Deeper scopes are left as they are.
constexpr size_t kMaxLineDepth = 8;

/// In the order in which they hold: what transposes a derivative is backward, though it is also a derivative.
enum class Phase : uint8_t { None, Forward, Backward };

struct StackedOp {
  NodeId node = kNoNode;
  Phase phase = Phase::None;
  /// `Model/b1/down/`
  std::string scopes = {};
};

/// Takes `jvp` off `jvp(Model)`. Empty if `part` is no transformation.
std::string_view takeTransformation(std::string_view& part) {
  const size_t open = part.find('(');
  if (open == 0 || open == std::string_view::npos || !part.ends_with(')')) return {};
  const std::string_view name = part.substr(0, open);
  if (!isBareIdentifier(name)) return {};
  part = part.substr(open + 1, part.size() - open - 2);
  return name;
}

/// Up to the first `/` outside all brackets.
std::string_view firstPartOf(std::string_view stack) {
  int depth = 0;
  for (size_t at = 0; at < stack.size(); ++at) {
    if (stack[at] == '(' || stack[at] == '[') ++depth;
    if (stack[at] == ')' || stack[at] == ']') --depth;
    if (stack[at] == '/' && depth <= 0) return stack.substr(0, at);
  }
  return stack;
}

bool isNameStack(std::string_view name) {
  std::string_view first = firstPartOf(name);
  return first.size() < name.size() && !takeTransformation(first).empty();
}

/// The frontend adds scopes of its own, such as the formula of each einsum.
bool isModelScope(std::string_view part) {
  return !part.empty() && part != "checkpoint" && part.find("->") == std::string_view::npos;
}

/// stack ::= (part `/`)* part, where part ::= scope | transformation `(` part? `)`. The last part is the primitive.
StackedOp readNameStack(NodeId node, std::string_view stack) {
  StackedOp op{node};
  bool isRecomputed = false;
  while (!stack.empty()) {
    // The graph shows a loop by its regions.
    if (stack.starts_with("while/body/") || stack.starts_with("while/cond/")) {
      stack.remove_prefix(std::string_view("while/body/").size());
      continue;
    }
    std::string_view part = firstPartOf(stack);
    const bool isPrimitive = part.size() == stack.size();
    stack.remove_prefix(std::min(part.size() + 1, stack.size()));
    bool isCompiledFunction = false;
    // The backward pass of a checkpoint has the whole stack of its forward pass again.
    if (op.phase == Phase::Backward && part.starts_with("jvp(")) op.scopes.clear();
    for (std::string_view name = takeTransformation(part); !name.empty(); name = takeTransformation(part)) {
      if (name == "jvp") op.phase = std::max(op.phase, Phase::Forward);
      if (name == "transpose") op.phase = Phase::Backward;
      isCompiledFunction = name == "jit" || name == "pjit";
    }
    if (part == "rematted_computation") {
      isRecomputed = true;
    } else if (!isPrimitive && !isCompiledFunction && isModelScope(part)) {
      op.scopes += concat(part, std::exchange(isRecomputed, false) ? "/recomputed/" : "/");
    }
  }
  if (isRecomputed) op.scopes += "recomputed/";
  return op;
}

std::string_view outerScopeOf(std::string_view scopes) { return scopes.substr(0, scopes.find('/') + 1); }

/// What all the ops of a block have in common tells none of them from another.
void dropWhatAllShare(std::span<StackedOp> ops) {
  std::string_view shared = ops.front().scopes;
  bool sharePhase = true;
  for (const StackedOp& op : ops) {
    shared = {shared.begin(), std::mismatch(shared.begin(), shared.end(), op.scopes.begin(), op.scopes.end()).first};
    sharePhase &= op.phase == ops.front().phase;
  }
  const size_t length = shared.rfind('/') + 1;
  for (StackedOp& op : ops) {
    op.scopes.erase(0, length);
    if (sharePhase) op.phase = Phase::None;
  }
}

/// If one scope holds all the others that are differentiated, it is the model. Its layers take its place, and what
/// lies between its forward and its backward pass is the loss.
void openModel(std::span<StackedOp> ops) {
  std::string model;
  bool hasLayers = false;
  size_t lastForward = ops.size();
  size_t firstBackward = ops.size();
  for (size_t at = 0; at < ops.size(); ++at) {
    const StackedOp& op = ops[at];
    if (op.phase == Phase::None || op.scopes.empty()) continue;
    if (model.empty()) model = outerScopeOf(op.scopes);
    if (!op.scopes.starts_with(model)) return;
    hasLayers |= op.scopes.size() > model.size();
    if (op.phase == Phase::Backward) firstBackward = std::min(firstBackward, at);
    if (op.phase == Phase::Forward && at < firstBackward) lastForward = at;
  }
  if (!hasLayers) return;
  for (size_t at = 0; at < ops.size(); ++at) {
    if (ops[at].phase == Phase::None) continue;
    ops[at].scopes = at > lastForward && at < firstBackward ? "loss/" : ops[at].scopes.erase(0, model.size());
  }
}

/// `name/` for the first time that something is met, and then `name (2)/`.
std::string numberedScope(std::string_view name, uint32_t time) {
  return time == 1 ? concat(name, '/') : concat(name, " (", time, ")/");
}

/// A scope that is entered again after another, as in a loop over layers, is another group. As one group it would
/// both feed and be fed by what lies between.
void separateVisits(std::span<StackedOp> ops) {
  HashMap<std::string, uint32_t> visits;
  std::string last;
  for (StackedOp& op : ops) {
    const std::string outer(outerScopeOf(op.scopes));
    if (outer.empty() || op.phase == Phase::None) continue;
    std::string visit = concat(static_cast<int>(op.phase), outer);
    uint32_t& time = visits[visit];
    time += visit == last ? 0 : 1;
    last = std::move(visit);
    op.scopes.replace(0, outer.size(), numberedScope(outer.substr(0, outer.size() - 1), time));
  }
}

/// The scopes that both end in.
std::string_view sharedEnding(std::string_view a, std::string_view b) {
  const size_t length = std::mismatch(a.rbegin(), a.rend(), b.rbegin(), b.rend()).first - a.rbegin();
  const auto startsScope = [&](std::string_view all) {
    return length == all.size() || all[all.size() - length - 1] == '/';
  };
  const std::string_view ending = a.substr(a.size() - length);
  return startsScope(a) && startsScope(b) ? ending : ending.substr(outerScopeOf(ending).size());
}

/// `b1/down/kernel/` for the op that gives `result[0]/b1/down/kernel`. Nothing if it gives no result with a name.
std::optional<std::string> scopesOfResult(const Operation& op) {
  if (op.results().empty() || userPathOf(op.result(0)).empty()) return std::nullopt;
  const std::string path = userNameOf(op.result(0)) + '/';
  return path.substr(outerScopeOf(path).size());
}

/// What follows the backward pass is the optimiser, if it makes the function's results from its arguments. An op that
/// has no scope there goes with the weight that it serves: the ending that the paths of all its results share.
void gatherOptimiser(const OpGraph& graph, std::span<StackedOp> ops) {
  HashMap<NodeId, std::string> weights;
  std::vector<StackedOp*> members;
  bool readsArguments = false;
  bool givesResults = false;
  const auto isBackward = [](const StackedOp& op) { return op.phase == Phase::Backward; };
  const auto backward = std::find_if(ops.begin(), ops.end(), isBackward);
  for (auto op = ops.end(); op != backward;) {
    if ((--op)->phase != Phase::None) continue;
    std::optional<std::string> weight = scopesOfResult(*graph[op->node].op);
    givesResults |= weight.has_value();
    for (const Edge& use : graph.outputs(op->node)) {
      const auto user = weights.find(use.to);
      if (user != weights.end()) weight = std::string(weight ? sharedEnding(*weight, user->second) : user->second);
    }
    for (const Edge& input : graph.inputs(op->node)) readsArguments |= graph[input.from].kind == Node::Kind::Argument;
    weights[op->node] = weight.value_or("");
    members.push_back(&*op);
  }
  if (!readsArguments || !givesResults) return;
  for (StackedOp* op : members) op->scopes = "optimiser/" + (op->scopes.empty() ? weights[op->node] : op->scopes);
}

/// `train.py:14`: the innermost line of the user's own that made the op. May be empty.
std::string ownLineOf(const Operation& op) {
  for (const Frame& frame : framesOf(op.location.attribute)) {
    if (!frame.isInLibrary())
      return concat(abbreviated(fileNameOf(frame.place.file()), kMaxStackBytes), ':', frame.place.line());
  }
  return {};
}

/// Ops that stand between the layers of a scope, or in no scope at all, are grouped by the line that made them, unless
/// it made one of those layers too. A line that runs again makes another group.
void groupByLine(const OpGraph& graph, std::span<StackedOp> ops) {
  std::vector<std::string> lines;
  HashSet<std::string> outerScopes{""};
  HashSet<std::string> linesOfLayers;
  for (const StackedOp& op : ops) {
    lines.push_back(ownLineOf(*graph[op.node].op));
    for (size_t end = 0, depth = 0; end < op.scopes.size() && depth < kMaxLineDepth; ++depth) {
      linesOfLayers.insert(*outerScopes.insert(op.scopes.substr(0, end)).first + lines.back());
      end = op.scopes.find('/', end) + 1;
    }
  }
  HashMap<std::string, uint32_t> runs;
  for (size_t begin = 0, end = 0; begin < ops.size(); begin = end) {
    const StackedOp first = ops[begin];
    const auto continues = [&](size_t at) {
      return ops[at].phase == first.phase && ops[at].scopes == first.scopes && lines[at] == lines[begin];
    };
    while (end < ops.size() && continues(end)) ++end;
    const std::string group = first.scopes + lines[begin];
    const bool isLoose = outerScopes.contains(first.scopes) && !linesOfLayers.contains(group);
    if (!isLoose || lines[begin].empty() || end - begin < kMinLineRun) continue;
    const uint32_t run = ++runs[concat(static_cast<int>(first.phase), group)];
    for (size_t at = begin; at < end; ++at) ops[at].scopes = numberedScope(group, run);
  }
}

std::string_view stackOf(const Node& node) {
  const bool isMember = node.isOp() && !node.op->hasTrait(Trait::Terminator) && !node.op->hasTrait(Trait::Symbol);
  return isMember ? nodeName(*node.op).substr(0, kMaxStackBytes) : std::string_view();
}

}  // namespace

std::string modelScopesOf(std::string_view name) {
  const std::string scopes = readNameStack(kNoNode, name.substr(0, kMaxStackBytes)).scopes;
  return scopes.substr(0, scopes.rfind('/'));
}

std::vector<std::string> scopesFromNameStacks(const OpGraph& graph) {
  NodeId first = kRootNode + 1;
  while (first < graph.size() && !isNameStack(stackOf(graph[first]))) ++first;
  if (first >= graph.size()) return {};

  HashMap<NodeId, std::vector<StackedOp>> blocks;
  for (NodeId id = kRootNode + 1; id < graph.size(); ++id) {
    const std::string_view stack = stackOf(graph[id]);
    if (!stack.empty()) blocks[graph[id].parent].push_back(readNameStack(id, stack));
  }
  std::vector<std::string> scopes(graph.size());
  for (auto& [block, ops] : blocks) {
    dropWhatAllShare(ops);
    openModel(ops);
    separateVisits(ops);
    gatherOptimiser(graph, ops);
    if (ops.size() > kCrowdedBlock) groupByLine(graph, ops);
    for (const StackedOp& op : ops) {
      const std::string_view pass = op.phase == Phase::Forward ? kForwardScope : kBackwardScope;
      scopes[op.node] = op.phase == Phase::None ? op.scopes : concat(pass, '/', op.scopes);
    }
  }
  // A constant has no name, and goes with the op that it is for.
  for (NodeId id = graph.size(); id-- > kRootNode + 1;) {
    if (!graph[id].isOp() || !stackOf(graph[id]).empty() || graph.outputs(id).empty()) continue;
    const NodeId user = graph.outputs(id).front().to;
    if (graph[user].parent == graph[id].parent) scopes[id] = scopes[user];
  }
  return scopes;
}

}  // namespace irpad
