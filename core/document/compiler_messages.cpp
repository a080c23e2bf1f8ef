#include "document/compiler_messages.h"

#include <algorithm>

#include "source/logs/digest.h"
#include "source/source_map.h"

namespace irpad {
namespace {

constexpr size_t kLongestMessage = 1000;
/// Finding a message's op takes a look at every op.
constexpr size_t kMostPlacedMessages = 100;

/// A line has one number in the text as pasted and in the clean one.
bool isInExcerpt(const PastedText& pasted, uint32_t line) {
  const SourceText& text = pasted.withAllLines();
  const auto excerpt = std::partition_point(pasted.excerpts.begin(), pasted.excerpts.end(),
                                            [&](SourceRange range) { return text.line(range.end) < line; });
  return excerpt != pasted.excerpts.end() && text.line(excerpt->begin) <= line;
}

/// Finds the op that a message is about, by the line that it quotes, the place that it gives and the op that it names.
class OpFinder {
 public:
  OpFinder(const PastedText& pasted, Operation& module) : pasted_(pasted) {
    const SourceText& source = pasted.source;
    const std::string_view text = source.text();
    firstLine_ = source.line(std::min(text.find_first_not_of(" \t\n"), text.size()));
    module.walk([&](Operation& op) {
      if (sourceOf(op).range.empty()) return;
      const uint32_t line = source.line(nameRangeOf(op).begin);
      std::string_view rest = text.substr(source.lineStart(line));
      const bool sharesLine = !ops_.empty() && ops_.back().line == line;
      ops_.push_back({&op, sharesLine ? ops_.back().written : withoutOuterSpace(takeLine(rest)), line,
                      nameRangeOf(op).begin - source.lineStart(line) + 1, isInExcerpt(pasted, line)});
    });
  }

  /// Null if no op fits, or several fit equally well.
  const Operation* inSource(const PastedText::Message& message) const {
    const Operation* best = nullptr;
    unsigned bestFit = 0;
    const std::string_view named = namedBy(message);
    for (const WrittenOp& op : ops_) {
      const unsigned fit = op.isExcerpt ? 0 : fitOf(op, message, named);
      if (fit >= bestFit) best = fit > bestFit ? op.op : nullptr;
      bestFit = std::max(fit, bestFit);
    }
    return best;
  }

  /// The op that `introduction` ends with, or that begins on the line under it.
  const Operation* behind(const PastedText::Message& introduction) const {
    const uint32_t line = pasted_.withAllLines().line(introduction.range.begin);
    const auto op = std::find_if(ops_.begin(), ops_.end(), [&](const WrittenOp& it) { return it.line >= line; });
    return op != ops_.end() && op->isExcerpt ? op->op : nullptr;
  }

 private:
  struct WrittenOp {
    const Operation* op;
    /// Its line, without the space around it.
    std::string_view written;
    uint32_t line;
    uint32_t column;
    bool isExcerpt;
  };

  /// The message may be about another file, or about what a pass has made of this one. So a line number alone says
  /// nothing, and a quote that differs rules the op out.
  unsigned fitOf(const WrittenOp& op, const PastedText::Message& message, std::string_view named) const {
    const bool isQuoted = message.quote.ends_with(op.written);  // It may have its number before it.
    const bool isNamed = op.op->name() == named;
    if (!isQuoted && !message.quote.empty()) return isNamed && isDump() ? 1 : 0;
    const bool isOnLine = message.said.line == op.line - firstLine_ + 1;
    const bool isInColumn = message.said.column == op.column;
    if (!isQuoted && !isNamed && !(isOnLine && isInColumn)) return 0;
    return 2 + 4 * isOnLine + 2 * isNamed + isInColumn;
  }

  /// A dump is not what a message quotes, but may well have the op that it names.
  bool isDump() const { return pasted_.isPartial && pasted_.excerpts.empty(); }

  /// The first `'dialect.op'` in it.
  static std::string_view namedBy(const PastedText::Message& message) {
    std::string_view rest = message.said.text.substr(0, kLongestMessage);
    rest.remove_prefix(std::min(rest.find('\''), rest.size()));
    return rest.empty() ? rest : rest.substr(1, rest.find('\'', 1) - 1);
  }

  const PastedText& pasted_;
  /// Where the IR begins, which is line 1 to the compiler.
  uint32_t firstLine_ = 0;
  std::vector<WrittenOp> ops_;
};

/// Of the first message and its notes, the one that the op at fault follows. Null if there is none.
const PastedText::Message* introductionOf(std::span<const PastedText::Message> messages) {
  if (messages.front().said.severity == "note") return nullptr;
  for (const PastedText::Message& message : messages) {
    if (&message != messages.data() && message.said.severity != "note") break;
    if (message.said.currentOp) return &message;
  }
  return nullptr;
}

bool speaksOfSurroundings(Code code) {
  for (const Code other : {"undefined-value"_code, "undefined-block"_code, "undefined-alias"_code,
                           "undefined-symbol"_code, "resource-missing"_code, "wrong-parent"_code}) {
    if (code.name == other.name) return true;
  }
  return false;
}

}  // namespace

void noteCompilerMessages(const PastedText& pasted, Operation& module, Diagnostics& onOps, Diagnostics& onLines) {
  if (pasted.messages.empty()) return;
  const OpFinder finder(pasted, module);
  for (size_t i = 0; i < pasted.messages.size(); ++i) {
    const PastedText::Message& message = pasted.messages[i];
    if (message.said.currentOp && message.said.severity == "note") continue;
    const Operation* op = i < kMostPlacedMessages ? finder.inSource(message) : nullptr;
    if (const auto* introduction = introductionOf(std::span(pasted.messages).subspan(i)); introduction && !op) {
      op = i < kMostPlacedMessages ? finder.behind(*introduction) : nullptr;
    }
    (op ? onOps : onLines).report(Severity::Note, "compiler-message"_code, op ? nameRangeOf(*op) : message.range)
        << "the compiler's " << message.said.severity << ": " << abbreviated(message.said.text, kLongestMessage);
  }
}

bool excuseExcerpts(const PastedText& pasted, Operation& module, Diagnostics& diagnostics) {
  // With some left unlisted, there is no telling what remains.
  if (pasted.excerpts.empty() || diagnostics.count() > diagnostics.all().size()) return false;
  Diagnostics kept;
  bool hasExcused = false;
  bool hasNoted = false;
  for (const Diagnostic& diagnostic : diagnostics.all()) {
    const bool isExcerpts = isInExcerpt(pasted, pasted.source.line(diagnostic.range.begin));
    const bool isPlaceholder = isExcerpts && diagnostic.code.name == "printer-placeholder"_code.name;
    const bool isExcused = isExcerpts && speaksOfSurroundings(diagnostic.code);
    hasExcused |= isExcused || isPlaceholder;
    if (isExcused && !std::exchange(hasNoted, true)) {
      kept.report(Severity::Note, "compiler-message"_code, diagnostic.range)
          << "the compiler printed this op alone, so what it needs from the IR around it is not checked";
    }
    if (isExcused) continue;
    const Report copy =
        kept.report(isPlaceholder ? Severity::Note : diagnostic.severity, diagnostic.code, diagnostic.range)
        << diagnostic.message;
    for (const Diagnostic::Note& note : diagnostic.notes) copy.note(note);
    for (const Diagnostic::Fix& fix : diagnostic.fixes) copy.fix(fix);
  }
  diagnostics = std::move(kept);
  module.walk([&](Operation& op) {
    const bool isAtTop = op.parentOp() == &module && !sourceOf(op).range.empty();
    if (hasExcused && isAtTop && isInExcerpt(pasted, pasted.source.line(nameRangeOf(op).begin))) op.markBroken();
  });
  return hasExcused;
}

}  // namespace irpad
