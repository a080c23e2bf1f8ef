#include "views/inspector/value_marks.h"

namespace irpad {

ValueMarks::ValueMarks(Document& document) {
  HashMap<const MarkKind*, uint32_t> numbers;
  for (const auto& dialect : dialectsOf(document.context()).dialects()) {
    const MarkInterface* finder = dialect->marks();
    if (!finder) continue;
    finder->findMarks(document.module(), [&](const Mark& mark) {
      const MarkKind& kind = *mark.kind;
      const auto [entry, isNew] = numbers.try_emplace(&kind, numbers.size());
      if (entry->second >= kMaxKinds) return;
      if (isNew) kinds_.push_back({std::string(kind.name), std::string(kind.meaning), kind.look});
      MarkSummary& summary = kinds_[entry->second];
      ++summary.values;
      if (kind.totalsBytes) summary.volume.add(mark.bytes);
      byValue_[mark.value].push_back({mark, finder, entry->second});
    });
  }
}

std::span<const ValueMarks::Found> ValueMarks::of(const Value& value) const {
  const auto found = byValue_.find(&value);
  return found == byValue_.end() ? std::span<const Found>() : found->second;
}

std::optional<Grid> markedConstantGrid(Document& document, uint32_t id, const std::vector<double>& start) {
  const auto& uniqued = document.context().uniqued();
  return id < uniqued.size() ? elementsGrid(Handle(uniqued[id]), start) : std::nullopt;
}

}  // namespace irpad
