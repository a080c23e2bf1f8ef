#include <algorithm>

#include "ops/dialect.h"
#include "ops/interfaces/control_flow.h"
#include "ops/rewriting/effects.h"
#include "ops/verifier.h"
#include "passes/general_passes.h"
#include "passes/symbol_uses.h"

namespace irpad {
namespace {

constexpr RewritePattern kInlineCall{"inline-call", "Puts a copy of a function's body in the place of a call to it."};

/// The op that does nothing but jump to a block and pass it values. Empty if no dialect has one.
std::string_view findJump(const DialectRegistry& registry) {
  std::string_view jump;
  for (const auto& dialect : registry.dialects()) {
    if (dialect->coverage() != Dialect::Coverage::Whole || !jump.empty()) continue;
    dialect->forEachOpName([&](std::string_view name) {
      const OpDefinition& op = *dialect->findOp(name);
      if (op.passedValues && op.successors.size() == 1 && op.operands.size() == 1) jump = op.name;
    });
  }
  return jump;
}

bool hasBody(const Operation& op) {
  return op.hasTrait(Trait::Function) && !op.regions().empty() && !op.region(0).empty();
}

class Inliner {
 public:
  explicit Inliner(const PassRun& run)
      : run_(run), rewriter_(run.rewriter), verifier_(run.source, faults_, Anchor::AtPart) {}

  void run(Operation& root) {
    root.walk([&](Operation& op) {
      if (!hasBody(op)) return;
      HashSet<Operation*> callees;
      for (const Call& call : callsIn(op)) callees.insert(call.callee);
      staying_.insert(callees.begin(), callees.end());
      callees_[&op] = std::move(callees);
    });
    for (Operation* function : calleesFirst()) {
      // Simplifying may bring a call to light, such as one through a constant.
      simplify(*function);
      for (int64_t round = *run_.options.integer("max-iterations"); round > 0 && inlineCallsIn(*function); --round) {
        simplify(*function);
      }
      sizes_.erase(function);
    }
    eraseUnusedSymbols(root, run_,
                       [&](const Operation& symbol) { return hasBody(symbol) && !staying_.contains(&symbol); });
  }

 private:
  struct Call {
    Operation* op;
    Operation* callee;
    /// The call whose inlining has brought this one here, by its place in the list.
    std::optional<size_t> cause = {};
  };

  Operation* calleeOf(const Operation& op) {
    const Region* body = calledBodyOf(op, verifier_.symbols());
    return body ? body->parentOp() : nullptr;
  }

  std::vector<Call> callsIn(Operation& outer) {
    std::vector<Call> calls;
    outer.walk([&](Operation& op) {
      if (Operation* callee = calleeOf(op)) calls.push_back({&op, callee});
    });
    return calls;
  }

  /// Each function after those that it calls, as far as recursion allows.
  std::vector<Operation*> calleesFirst() {
    std::vector<Operation*> order;
    HashSet<Operation*> seen;
    for (const auto& start : callees_) {
      std::vector<std::pair<Operation*, size_t>> path;
      if (seen.insert(start.first).second) path.emplace_back(start.first, 0);
      while (!path.empty()) {
        const auto [function, next] = std::exchange(path.back(), {path.back().first, path.back().second + 1});
        const std::vector<Operation*>& callees = callees_.find(function)->second.values();
        if (next == callees.size()) {
          order.push_back(function);
          path.pop_back();
        } else if (callees_.contains(callees[next]) && seen.insert(callees[next]).second) {
          path.emplace_back(callees[next], 0);
        }
      }
    }
    return order;
  }

  void simplify(Operation& function) {
    if (run_.options.text("default-pipeline").empty()) return;
    applyGreedily(function, {}, rewriter_, {.simplifies = true, .isTopDown = true});
  }

  bool inlineCallsIn(Operation& caller) {
    std::vector<Call> calls = callsIn(caller);
    // The last goes first, so that no op moves twice when blocks are split.
    std::ranges::reverse(calls);
    bool hasChanged = false;
    for (size_t i = 0; i < calls.size(); ++i) {
      const Call call = calls[i];
      const HashSet<Operation*>& onward = callees_[call.callee];
      bool isRecursive = onward.contains(call.callee) || onward.contains(&caller) || call.callee == &caller;
      for (auto cause = call.cause; cause; cause = calls[*cause].cause)
        isRecursive |= calls[*cause].callee == call.callee;
      if (isRecursive) rewriter_.leave(*call.op) << "the function is recursive, so to inline it would never end";
      if (isRecursive || !mayInline(*call.op, *call.callee)) continue;
      const std::optional<std::vector<Operation*>> copies = inlineCall(*call.op, *call.callee);
      if (!copies) continue;
      hasChanged = true;
      staying_.erase(call.callee);
      for (Operation* copy : *copies) {
        if (Operation* callee = calleeOf(*copy)) calls.push_back({copy, callee, i});
      }
    }
    return hasChanged;
  }

  bool mayInline(const Operation& call, const Operation& callee) {
    if (call.attribute("no_inline") || callee.attribute("no_inline"))
      return rewriter_.leave(call) << "'no_inline' forbids it";
    const Operation& parent = *call.parentOp();
    if (!callee.region(0).hasOneBlock() && !parent.hasTrait(Trait::Function) &&
        parent.mightHaveTrait(Trait::SingleBlock)) {
      return rewriter_.leave(call) << "the function has several blocks, and " << inQuotes(parent.name())
                                   << " can hold only one";
    }
    const auto [entry, isNew] = sizes_.try_emplace(&callee);
    Size& size = entry->second;
    if (isNew) {
      callee.walk([&](const Operation& op) {
        ++size.ops;
        if (!op.isWellFormed() || sourceOf(op).isLoose) size.unknown = op.name();
      });
    }
    if (!size.unknown.empty()) {
      return rewriter_.leave(call) << "the function holds " << inQuotes(size.unknown)
                                   << ", which is not known to mean the same elsewhere";
    }
    return rewriter_.mayCopy(call, size.ops);
  }

  /// The new ops, at any depth. Nothing if they are not valid there, as when an op needs its operand to be an argument
  /// of the function.
  std::optional<std::vector<Operation*>> inlineCall(Operation& call, const Operation& callee) {
    rewriter_.begin(kInlineCall, call);
    Cloner cloner(call.context());
    Operation& copy = rewriter_.clone(callee, cloner);
    std::vector<Operation*> copies = opsInside(copy, WalkOrder::LastFirst);
    Region& body = copy.region(0);
    if (body.hasOneBlock()) {
      const Values results = rewriter_.inlineBody(*body.front(), valuesOf(call.operands()), rewriter_);
      rewriter_.erase(copy);
      std::erase_if(copies, [&](const Operation* op) { return rewriter_.isErased(*op); });
      if (!call.parentOp()->hasTrait(Trait::Function) && !keepIfValid(copies, call)) return std::nullopt;
      rewriter_.replace(call, results);
      return copies;
    }

    if (jump_.empty()) jump_ = findJump(dialectsOf(call.context()));
    Block& head = *call.block();
    Block& rest = rewriter_.splitBlock(call, typesOf(call.results()));
    for (const Block& block : body.blocks()) {
      Operation& last = *block.back();
      if (!last.successors().empty()) continue;
      rewriter_.before(last).onBehalfOf(last).create(
          {.name = jump_, .operands = valuesOf(last.operands()), .successors = {&rest}});
      rewriter_.erase(last);
    }
    const Block* entry = body.front();
    rewriter_.inlineBlock(*body.front(), valuesOf(call.operands()), rewriter_.atEnd(head));
    rewriter_.eraseBlocks(body, [&](const Block& block) { return &block == entry; });
    rewriter_.inlineRegion(body, head);
    rewriter_.erase(copy);
    rewriter_.replace(call, valuesOf(rest.arguments()));
    return copies;
  }

  bool keepIfValid(std::span<Operation* const> copies, const Operation& call) {
    const size_t faults = faults_.errorCount();
    // Where an op may stand is a rule that spans many ops, and so is its dialect's to check.
    const auto invalid = std::ranges::find_if(copies, [&](const Operation* op) {
      if (op->parentOp()->dialect() != op->dialect() || op->block() == call.block())
        op->dialect()->verifyWhole(verifier_, *op);
      return faults_.errorCount() > faults;
    });
    if (invalid == copies.end()) return true;
    // Users come first in the list.
    for (Operation* op : copies) {
      if (!rewriter_.isErased(*op)) rewriter_.erase(*op);
    }
    return rewriter_.leave(call) << "the function's " << inQuotes((*invalid)->name()) << " would not be valid inside "
                                 << inQuotes(call.parentOp()->name());
  }

  struct Size {
    uint64_t ops = 0;
    /// The name of an op in it that has no definition.
    std::string_view unknown;
  };

  const PassRun& run_;
  Rewriter& rewriter_;
  Diagnostics faults_;
  OpVerifier verifier_;
  /// For each function with a body, those that it called at the start.
  HashMap<Operation*, HashSet<Operation*>> callees_;
  /// Those that were called and have not been inlined. As in MLIR, one stays even if its calls were dead code.
  HashSet<const Operation*> staying_;
  HashMap<const Operation*, Size> sizes_;
  std::string_view jump_;
};

void inlineCalls(Operation& root, const PassRun& run) {
  const std::string pipeline = run.options.text("default-pipeline");
  if (!pipeline.empty() && pipeline != kCanonicalizePass.name) {
    run.diagnostics.error("invalid-pipeline"_code, {})
        << "the pipeline must set 'default-pipeline' to canonicalize or to ''";
  } else if (root.hasTrait(Trait::SymbolTable)) {
    Inliner(run).run(root);
  } else if (root.parentOp()) {
    run.diagnostics.error("invalid-pipeline"_code, nameRangeOf(root))
        << "'inline' runs on a symbol table such as a module, but the pipeline gives it " << inQuotes(root.name());
  }
}

constexpr std::array kInlineOptions{
    PassOptionDefinition{"default-pipeline", PassOptionDefinition::Kind::Text,
                         "What is run on each function before and after: canonicalize, or '' for nothing.",
                         "canonicalize"},
    PassOptionDefinition{"max-iterations", PassOptionDefinition::Kind::Integer,
                         "How often a function's calls are inlined and it is simplified again.", "4", 1}};

}  // namespace

constinit const Pass kInlinePass{"inline",
                                 "Replaces calls by the bodies of their functions, and simplifies the result.",
                                 kInlineOptions, inlineCalls};

}  // namespace irpad
