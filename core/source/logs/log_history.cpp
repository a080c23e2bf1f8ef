#include "source/logs/log_history.h"

#include <algorithm>
#include <deque>

#include "source/logs/digest.h"
#include "support/limits.h"
#include "support/sort.h"
#include "support/strings.h"

namespace irpad {
namespace {

constexpr std::string_view kModuleKey = "module";

/// An op that a pass may run on, as one section shows it: a symbol, or whatever the dump is of.
struct DumpedOp {
  /// Its kind and its symbol.
  std::string key;
  uint32_t section = 0;
  SourceRange range;
  /// Of its lines but those of `children`.
  Digest own;
  std::vector<DumpedOp*> children;
  /// The next dump that is of just this op.
  DumpedOp* later = nullptr;
  /// If this is all of its dump: the state that it was compared with.
  const DumpedOp* earlier = nullptr;
  /// True once a later dump has shown this op, or what holds it.
  bool isOutdated = false;
  /// The digests of its lines, whatever their values are called. Sorted, and made when first asked for.
  std::vector<uint64_t> lines = {};

  bool isModule() const { return key.substr(0, key.find('@')) == kModuleKey; }
};

std::string keyOfDumpedOp(std::string_view line) {
  std::string_view kind = line.substr(line.starts_with('"') ? 1 : 0);
  kind = kind.substr(0, kind.find_first_of(" \"(<{"));
  return concat(kind == "builtin.module" ? kModuleKey : kind, symbolDefinedBy(line));
}

/// Finds the symbols of a section by its lines and brackets. Values are numbered afresh in each, as they first occur.
class DumpOutliner {
 public:
  DumpOutliner(std::string_view text, std::deque<DumpedOp>& storage) : text_(text), storage_(storage) {}

  /// The one op of the section, or else a module that stands for all of it.
  DumpedOp& outline(SourceRange range, uint32_t section) && {
    std::string_view rest = range.of(text_);
    digester_.defineAliases(rest);
    DumpedOp& whole = storage_.emplace_back(DumpedOp{std::string(kModuleKey), section, range});
    open_.push_back({&whole, -1});
    while (!rest.empty()) {
      const std::string_view written = takeLine(rest);
      const auto begin = static_cast<uint32_t>(written.data() - text_.data());
      readLine(withoutOuterSpace(written), {begin, static_cast<uint32_t>(begin + written.size())});
    }
    while (open_.size() > 1) closeOp();
    return whole.children.size() == 1 && whole.own.empty() ? *whole.children[0] : whole;
  }

 private:
  struct OpenOp {
    DumpedOp* op;
    /// Of the brackets around it.
    int64_t depth;
    /// By the hash of a name.
    HashMap<uint64_t, uint64_t> numbers = {};
  };

  void readLine(std::string_view line, SourceRange range) {
    if (line.empty() || line.starts_with("//") || !aliasDefinedBy(line).empty()) return;
    while (open_.size() > 1 && depth_ <= open_.back().depth && !continuesOp(line)) closeOp();
    // Ops at the top that define values may use each other's, so they are left to the section as a whole.
    const bool isAtTop = open_.size() == 1 && !line.starts_with('%') && !line.starts_with('(');
    if ((isAtTop || !symbolDefinedBy(line).empty()) && open_.size() < kMaxNesting) {
      DumpedOp& parent = *open_.back().op;
      parent.children.push_back(&storage_.emplace_back(DumpedOp{keyOfDumpedOp(line), parent.section, range}));
      open_.push_back({parent.children.back(), depth_});
    }
    OpenOp& current = open_.back();
    current.op->own.append(digester_.digest(line, [&](std::string_view name) {
      return current.numbers.try_emplace(hashBytes(name), current.numbers.size()).first->second;
    }));
    depth_ = std::max<int64_t>(0, depth_ + nestingChange(line));
    end_ = range.end;
  }

  void closeOp() {
    open_.back().op->range.end = end_;
    open_.pop_back();
  }

  std::string_view text_;
  std::deque<DumpedOp>& storage_;
  Digester digester_;
  std::vector<OpenOp> open_;
  int64_t depth_ = 0;
  /// Of the last line that counts.
  uint32_t end_ = 0;
};

/// How much of two ops' lines is in both, from 0 to 1.
double likeness(std::span<const uint64_t> one, std::span<const uint64_t> other) {
  if (one.size() > other.size()) std::swap(one, other);
  const auto shared = static_cast<double>(std::count_if(
      one.begin(), one.end(), [&](uint64_t line) { return std::binary_search(other.begin(), other.end(), line); }));
  return shared / std::max(1.0, static_cast<double>(one.size() + other.size()) - shared);
}

/// True if `dump` has a line that `one` has and `other` has not.
bool speaksFor(std::span<const uint64_t> dump, std::span<const uint64_t> one, std::span<const uint64_t> other) {
  return std::any_of(dump.begin(), dump.end(), [&](uint64_t line) {
    return std::binary_search(one.begin(), one.end(), line) && !std::binary_search(other.begin(), other.end(), line);
  });
}

class HistoryTracer {
 public:
  HistoryTracer(std::string_view text, std::span<const LogSection> sections) : text_(text), sections_(sections) {}

  SectionHistory trace(uint32_t index) {
    const LogSection& section = sections_[index];
    if (section.startsRun) {
      namesakes_.clear();
      strays_.clear();
      lastModule_ = nullptr;
    }
    DumpedOp& root = DumpOutliner(text_, storage_).outline(section.range, index);
    roots_.push_back(&root);
    history_ = {};
    if (section.kind == LogSection::Kind::Excerpt) return {};
    if (section.kind == LogSection::Kind::Case) {
      if (lastCase_) compare(root, *lastCase_);
      lastCase_ = &root;
      return std::move(history_);
    }

    DumpedOp* earlier = findNamesake(root);
    if (!earlier && root.isModule() && !compareWithStrays(root)) earlier = findRenamedModule(root);
    if (root.key == kModuleKey) forgetStrays(strays_.begin());
    if (earlier) {
      compare(root, *earlier);
      outdate(*earlier, 0);
      earlier->later = &root;
      root.earlier = earlier;
    } else if (root.key != kModuleKey) {
      strays_.push_back(&root);
    }
    if (root.isModule()) {
      lastModule_ = &root;
    } else {
      history_.symbol = root.key.substr(std::min(root.key.find('@'), root.key.size()));
    }
    remember(root);
    return std::move(history_);
  }

 private:
  /// Bounds the work on one dump: the namesakes that are weighed, and the earlier dumps that are looked through.
  static constexpr size_t kMostWeighed = 32;
  /// Ops that are less alike than this have little to do with each other.
  static constexpr double kAlike = 0.5;

  /// In the order of their last dumps. Those that are outdated are dropped when they are met.
  struct Namesakes {
    std::vector<DumpedOp*> all;
    /// Those before it are dropped.
    size_t first = 0;
  };

  void remember(DumpedOp& op) {
    namesakes_[op.key].all.push_back(&op);
    for (DumpedOp* child : op.children) remember(*child);
  }

  static void outdate(DumpedOp& first, unsigned depth) {
    DumpedOp* op = &first;
    while (op->later) op = op->later;
    if (std::exchange(op->isOutdated, true) || depth == kMaxNesting) return;
    op->lines = std::vector<uint64_t>();
    for (DumpedOp* child : op->children) outdate(*child, depth + 1);
  }

  void forgetStrays(std::vector<DumpedOp*>::iterator first) {
    for (auto stray = first; stray != strays_.end(); ++stray) outdate(**stray, 0);
    strays_.erase(first, strays_.end());
  }

  std::span<const uint64_t> linesOf(DumpedOp& op) const {
    if (!op.lines.empty()) return op.lines;
    // One dump has aliases where another spells them out, so neither names nor aliases count.
    for (std::string_view rest = op.range.of(text_); !rest.empty();) {
      Digest line;
      forEachWord(takeLine(rest), [&](std::string_view word) {
        if (word.find_first_of("%^#") != 0) line.addText(word);
      });
      if (!line.empty()) op.lines.push_back(line.value());
    }
    stableSort(op.lines.begin(), op.lines.end());
    op.lines.erase(std::unique(op.lines.begin(), op.lines.end()), op.lines.end());
    return op.lines;
  }

  /// The state in which `op` went into the pass that has now printed `dump`, if it has been through that before.
  const DumpedOp* stateBeforeSamePass(const DumpedOp* op, const DumpedOp& dump) const {
    for (size_t count = 0; op->earlier && count < kMostWeighed; op = op->earlier, ++count) {
      if (sections_[op->section].title == sections_[dump.section].title) return op->earlier;
    }
    return nullptr;
  }

  /// A banner does not say which module its function is in. So of several with one name, it is the likeliest.
  DumpedOp* findNamesake(DumpedOp& dump) {
    auto& [all, first] = namesakes_[dump.key];
    std::vector<DumpedOp*> candidates;
    for (; first < all.size() && candidates.size() < kMostWeighed; ++first) {
      if (!all[first]->isOutdated) candidates.push_back(all[first]);
    }
    const bool hasMore = first < all.size();
    first -= candidates.size();
    std::copy(candidates.begin(), candidates.end(), all.begin() + static_cast<ptrdiff_t>(first));
    if (candidates.empty()) return nullptr;
    if (candidates.size() == 1) {
      history_.isUncertain = mayBeAnotherStray(dump, *candidates[0]);
      return candidates[0];
    }

    std::vector<double> scores;
    for (DumpedOp* candidate : candidates) scores.push_back(likeness(linesOf(dump), linesOf(*candidate)));
    const size_t best = std::max_element(scores.begin(), scores.end()) - scores.begin();
    DumpedOp* chosen = candidates[best];
    const DumpedOp* before = stateBeforeSamePass(chosen, dump);
    history_.isUncertain = hasMore && scores[best] < 1;
    for (size_t i = 0; i < candidates.size(); ++i) {
      DumpedOp* rival = candidates[i];
      if (i == best) continue;
      // A twin that has not been through this pass yet would come out of it the same.
      if (before && digestOf(*rival) == digestOf(*before) && !stateBeforeSamePass(rival, dump)) {
        history_.isUncertain = digestOf(*rival) != digestOf(*chosen);
        return rival;
      }
      const bool isRuledOut =
          scores[i] < scores[best] * kAlike || (scores[best] == 1 && scores[i] < 1) ||
          (speaksFor(dump.lines, chosen->lines, rival->lines) && !speaksFor(dump.lines, rival->lines, chosen->lines));
      history_.isUncertain |= !isRuledOut && digestOf(*rival) != digestOf(*chosen);
    }
    return chosen;
  }

  /// Until a module is printed, a second symbol of one name shows only in that the passes begin again, on other IR.
  bool mayBeAnotherStray(DumpedOp& dump, DumpedOp& known) const {
    const DumpedOp* first = &known;
    for (size_t count = 0; first->earlier && count < kMostWeighed; ++count) first = first->earlier;
    if (dump.key == kModuleKey || first->earlier || roots_[first->section] != first ||
        sections_[first->section].title != sections_[dump.section].title) {
      return false;
    }
    const bool followsAtOnce = first == &known;
    return followsAtOnce ? digestOf(dump) != digestOf(known) : likeness(linesOf(dump), linesOf(known)) < kAlike;
  }

  /// A pass may name or rename the module, but two modules with names are more often two nested ones.
  DumpedOp* findRenamedModule(DumpedOp& dump) {
    if (!lastModule_ || lastModule_->isOutdated) return nullptr;
    if (dump.key == kModuleKey || lastModule_->key == kModuleKey) return lastModule_;
    history_.isUncertain = likeness(linesOf(dump), linesOf(*lastModule_)) >= kAlike;
    return history_.isUncertain ? lastModule_ : nullptr;
  }

  /// With the aliases that its section defines above and below its op.
  void compare(const DumpedOp& root, const DumpedOp& earlier) {
    const SourceRange section = sections_[earlier.section].range;
    const SourceRange op = roots_[earlier.section]->range;
    addPiece({section.begin, op.begin});
    const bool isSame = addLastState(earlier, 0) == digestOf(root);
    addPiece({op.end, section.end});
    history_.change = isSame ? StepChange::Unchanged : StepChange::Changed;
  }

  /// The first module of a log that has shown only functions so far. It stands in for what is not known of itself.
  /// False if it holds none of them.
  bool compareWithStrays(const DumpedOp& module) {
    HashMap<std::string_view, const DumpedOp*> unplaced;
    const auto isPart = [&](const DumpedOp* stray) { return module.key == kModuleKey || !stray->isModule(); };
    // Those before the last module that has a name belong to that, or to the module around it.
    const auto first = std::find_if_not(strays_.rbegin(), strays_.rend(), isPart).base();
    for (auto stray = first; stray != strays_.end(); ++stray) unplaced[(*stray)->key] = *stray;
    const SourceRange section = sections_[module.section].range;
    bool isSame = true;
    uint32_t written = section.begin;
    for (const DumpedOp* child : module.children) {
      const auto stray = unplaced.find(child->key);
      if (stray == unplaced.end() || !stray->second) continue;
      addPiece({std::exchange(written, child->range.end), child->range.begin});
      isSame &= addLastState(*std::exchange(stray->second, nullptr), 0) == digestOf(*child);
    }
    if (written == section.begin) return false;
    forgetStrays(first);
    for (const auto& [key, gone] : unplaced) {
      if (gone) addLastState(*gone, 0);
      isSame &= !gone;
    }
    addPiece({written, section.end});

    Digest bare;
    bare.addText("module{}");
    const bool isAllKnown = module.own.value() == bare.value() && module.children.size() == unplaced.size();
    history_.change = !isSame ? StepChange::Changed : isAllKnown ? StepChange::Unchanged : StepChange::Unknown;
    return true;
  }

  /// Adds to the baseline the op as it last stood, and gives the digest of that.
  uint64_t addLastState(const DumpedOp& first, unsigned depth) {
    const DumpedOp* op = &first;
    while (op->later && depth < kMaxNesting) op = op->later;
    history_.since = std::max(history_.since, op->section);
    Digest digest = op->own;
    uint32_t written = op->range.begin;
    for (const DumpedOp* child : op->children) {
      addPiece({std::exchange(written, child->range.end), child->range.begin});
      digest.addNumber(addLastState(*child, depth + 1));
    }
    addPiece({written, op->range.end});
    return digest.value();
  }

  static uint64_t digestOf(const DumpedOp& op) {
    Digest digest = op.own;
    for (const DumpedOp* child : op.children) digest.addNumber(digestOf(*child));
    return digest.value();
  }

  void addPiece(SourceRange piece) {
    std::vector<SourceRange>& pieces = history_.baseline;
    if (!pieces.empty() && pieces.back().end == piece.begin) {
      pieces.back().end = piece.end;
    } else if (!piece.empty()) {
      pieces.push_back(piece);
    }
  }

  std::string_view text_;
  std::span<const LogSection> sections_;
  std::deque<DumpedOp> storage_;
  /// By section.
  std::vector<DumpedOp*> roots_;
  /// By key.
  HashMap<std::string_view, Namesakes> namesakes_;
  const DumpedOp* lastCase_ = nullptr;
  DumpedOp* lastModule_ = nullptr;
  /// The first dumps of ops that no module has shown.
  std::vector<DumpedOp*> strays_;
  SectionHistory history_;
};

}  // namespace

std::vector<SectionHistory> traceHistory(std::string_view text, std::span<const LogSection> sections) {
  HistoryTracer tracer(text, sections);
  std::vector<SectionHistory> histories;
  for (uint32_t index = 0; index < sections.size(); ++index) histories.push_back(tracer.trace(index));
  return histories;
}

}  // namespace irpad
