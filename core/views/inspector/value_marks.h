#pragma once

#include "analysis/devices/traffic.h"
#include "document/document.h"
#include "ops/interfaces/marks.h"
#include "views/attributes/attribute_grids.h"

namespace irpad {

/// One kind of mark, and how much of the document has it.
struct MarkSummary {
  std::string name;
  std::string meaning;
  MarkKind::Look look = MarkKind::Look::Badge;
  uint32_t values = 0;
  /// Empty unless the kind totals bytes.
  Volume volume;
};

/// What all dialects point out about one document's values. Ask `Document::cached` for it.
class ValueMarks {
 public:
  struct Found {
    Mark mark;
    const MarkInterface* finder;
    /// An index into `kinds()`.
    uint32_t kind;
  };
  /// A set of kinds is the bits of a word, so any further ones are left out.
  static constexpr size_t kMaxKinds = 31;

  explicit ValueMarks(Document& document);

  /// Those that some value has.
  const std::vector<MarkSummary>& kinds() const { return kinds_; }
  const HashMap<const Value*, std::vector<Found>>& all() const { return byValue_; }
  std::span<const Found> of(const Value& value) const;

 private:
  std::vector<MarkSummary> kinds_;
  HashMap<const Value*, std::vector<Found>> byValue_;
};

/// The picture of a mark's constant, which is known by its `Storage::id`. See `elementsGrid`.
std::optional<Grid> markedConstantGrid(Document& document, uint32_t id, const std::vector<double>& start);

}  // namespace irpad
