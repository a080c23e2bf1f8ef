#include "views/graph/block_graph.h"

#include <algorithm>

#include "builtin/elements.h"
#include "formats/syntax.h"
#include "ir/dominance.h"
#include "ops/interfaces/control_flow.h"
#include "source/source_map.h"

namespace irpad {
namespace {

constexpr uint32_t kMaxDrawnBlocks = 1000, kMaxDrawnBranches = 2000;
constexpr uint32_t kFirstLines = 12, kLastLines = 4, kMaxListedValues = 6;
constexpr size_t kMaxLineBytes = 160;

bool hasBranches(const Region& region) {
  return !region.empty() && (!region.hasOneBlock() || !region.front()->successors().empty());
}

struct BranchingRegions {
  explicit BranchingRegions(const Document& document) {
    for (const Operation* op : document.ops()) {
      for (const Region* region : op->regions()) {
        if (hasBranches(*region)) all.push_back(region);
      }
    }
  }

  std::vector<const Region*> all;
};

/// What passes have made, printed and read again. So it has the same ops, and a text that spells them.
struct Reprinted {
  explicit Reprinted(const Document& rewritten)
      : document(rewritten.print({}),
                 {.syntax = std::string(rewritten.syntax().name()), .irdl = rewritten.options().irdl}) {}

  Document document;
};

std::string titleOfRegion(const Region& region) {
  const Operation& owner = *region.parentOp();
  const Operation* named = &owner;
  while (named && !symbolName(*named)) named = named->parentOp();
  if (!named) return std::string(owner.name());
  const std::string symbol = concat('@', abbreviated(symbolName(*named).value(), kMaxLineBytes));
  return named == &owner ? symbol : concat(owner.name(), " in ", symbol);
}

/// When a terminator takes one of its successors. It goes by the op's form: a list of cases, or a truth value.
std::string conditionOfBranch(const Operation& op, size_t successor) {
  const size_t count = op.successors().size();
  if (count == 1) return {};
  for (const NamedAttribute& entry : op.allAttributes().entries()) {
    const auto cases = entry.value.dyn_cast<DenseElementsAttr>();
    if (!cases || !cases.type().elementType().isa<IntegerType>() || cases.type().elementCount() != count - 1) continue;
    return successor == 0 ? "default" : concat("case ", cases.integerAt(static_cast<int64_t>(successor) - 1));
  }
  if (count == 2 && !op.operands().empty() && isSignlessInteger(op.operand(0).type(), 1))
    return successor == 0 ? "true" : "false";
  return concat("successor ", successor);
}

class BlockGraphBuilder {
 public:
  /// `spelled` has the same ops as `placed`, and may be it.
  BlockGraphBuilder(const Document& placed, const Document& spelled, BlockGraph& graph)
      : placed_(placed), spelled_(spelled), text_(spelled.source().text()), graph_(graph) {}

  void build(const Region& region) {
    for (const Block& block : region.blocks()) {
      numbers_.emplace(&block, graph_.blockCount++);
      graph_.branchCount += static_cast<uint32_t>(block.successors().size());
    }
    if (graph_.blockCount > kMaxDrawnBlocks || graph_.branchCount > kMaxDrawnBranches) return;
    for (const Block& block : region.blocks()) {
      addBox(block);
      addBranches(block);
    }
    // In this order, the blocks that dominate one are all on the stack.
    std::vector<const Block*> above;
    for (const Block* block : dominance_.inTreeOrder(region)) {
      while (!above.empty() && !dominance_.dominates(*above.back(), *block)) above.pop_back();
      if (!above.empty()) graph_.blocks[numbers_[block]].dominator = static_cast<int32_t>(numbers_[above.back()]);
      above.push_back(block);
    }
    if (&placed_ == &spelled_) countErrors(region);
  }

 private:
  std::string spell(SourceRange range, std::string_view otherwise) const {
    const std::string_view written = range.of(text_);
    return abbreviated(written.empty() ? otherwise : written.substr(0, written.find_first_of("\r\n")), kMaxLineBytes);
  }

  uint32_t offsetOf(const Operation& op) const {
    return placed_.source().toUtf16(nameRangeOf(*placed_.ops()[spelled_.indexOf(op)]).begin);
  }

  void addBox(const Block& block) {
    BlockBox& box = graph_.blocks.emplace_back();
    box.name = spell(labelOf(block), "entry");
    box.isReachable = dominance_.isReachable(block);
    box.offset = &placed_ == &spelled_ && !labelOf(block).empty()
                     ? placed_.source().toUtf16(labelOf(block).begin)
                     : offsetOf(block.empty() ? *block.parentOp() : *block.front());
    for (const BlockArgument* argument : block.arguments()) {
      box.arguments.push_back(
          box.arguments.size() == kMaxListedValues
              ? "…"
              : concat(spell(rangeOf(*argument), "_"), ": ", abbreviated(argument->type().str(), kMaxLineBytes)));
      if (box.arguments.size() > kMaxListedValues) break;
    }
    box.ops = static_cast<uint32_t>(std::distance(block.operations().begin(), block.operations().end()));
    for (uint32_t position = 0; const Operation& op : block.operations()) {
      const bool isShown =
          box.ops <= kFirstLines + kLastLines + 1 || position < kFirstLines || position + kLastLines >= box.ops;
      if (isShown) box.lines.push_back({spell(sourceOf(op).range, op.name()), position, offsetOf(op)});
      ++position;
    }
  }

  void addBranches(const Block& block) {
    if (block.successors().empty()) return;
    const std::vector<std::span<OpOperand>> passed = passedValuesOf(*block.back());
    for (size_t i = 0; i < block.successors().size(); ++i) {
      const Block& target = *block.successors()[i];
      // In broken IR, a branch may name a block that is not there.
      if (!numbers_.contains(&target)) continue;
      BlockBranch& branch = graph_.branches.emplace_back(
          BlockBranch{numbers_[&block], numbers_[&target], conditionOfBranch(*block.back(), i)});
      branch.isBackEdge = dominance_.isReachable(block) && dominance_.dominates(target, block);
      for (size_t at = 0; i < passed.size() && at < passed[i].size() && at <= kMaxListedValues; ++at) {
        const SourceRange argument = at < target.arguments().size() ? rangeOf(target.argument(at)) : SourceRange();
        branch.passed.push_back(
            at == kMaxListedValues ? "…" : concat(spell(argument, "?"), " ← ", spell(rangeOf(passed[i][at]), "?")));
      }
    }
  }

  /// Both the blocks and the diagnostics are in the order of the text.
  void countErrors(const Region& region) {
    const Block* block = region.front();
    for (const Diagnostic& diagnostic : spelled_.rawDiagnostics().all()) {
      if (diagnostic.severity != Severity::Error || !rangeOf(region).contains(diagnostic.range)) continue;
      while (block->next() && labelOf(*block->next()).begin <= diagnostic.range.begin) block = block->next();
      ++graph_.blocks[numbers_[block]].errors;
    }
  }

  const Document& placed_;
  const Document& spelled_;
  std::string_view text_;
  BlockGraph& graph_;
  HashMap<const Block*, uint32_t> numbers_;
  Dominance dominance_;
};

}  // namespace

bool hasBlockGraph(const Document& document) {
  return std::ranges::any_of(document.ops(), [](const Operation* op) {
    return std::ranges::any_of(op->regions(), [](const Region* region) { return hasBranches(*region); });
  });
}

BlockGraph blockGraph(Document& document, uint32_t region, bool isRewritten) {
  BlockGraph graph;
  const std::vector<const Region*>& own = document.cached<BranchingRegions>().all;
  if (own.empty()) return graph;
  for (const Region* each : own) graph.regions.push_back(titleOfRegion(*each));
  graph.region = std::min(region, static_cast<uint32_t>(own.size() - 1));

  Document* spelled = isRewritten ? &document.cached<Reprinted>().document : &document;
  // What a failed pass leaves may not read back as it is.
  if (spelled->ops().size() != document.ops().size() || spelled->cached<BranchingRegions>().all.size() != own.size())
    spelled = &document;
  BlockGraphBuilder(document, *spelled, graph).build(*spelled->cached<BranchingRegions>().all[graph.region]);
  return graph;
}

BlockPlace blockPlaceAt(Document& document, uint32_t offset) {
  const SourceText& source = document.source();
  const std::string_view text = source.text();
  // Indentation counts as part of what follows.
  const auto at = static_cast<uint32_t>(std::min(text.find_first_not_of(" \t", source.fromUtf16(offset)), text.size()));
  BlockPlace best;
  uint32_t narrowest = UINT32_MAX;
  const auto consider = [&](SourceRange range, BlockPlace place) {
    if (range.empty() || at < range.begin || at > range.end || range.size() >= narrowest) return;
    best = place;
    narrowest = range.size();
  };
  BlockPlace place{0};
  for (const Region* region : document.cached<BranchingRegions>().all) {
    consider(sourceOf(*region->parentOp()).range, {place.region});
    place.block = 0;
    for (const Block& block : region->blocks()) {
      if (const SourceRange label = labelOf(block); !label.empty()) {
        const auto end = static_cast<uint32_t>(std::min(text.find('\n', label.end), text.size()));
        consider({label.begin, end}, {place.region, place.block});
      }
      place.position = 0;
      for (const Operation& op : block.operations()) {
        consider(sourceOf(op).range, place);
        ++place.position;
      }
      ++place.block;
    }
    ++place.region;
  }
  return best;
}

}  // namespace irpad
