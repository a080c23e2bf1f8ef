#pragma once

// Where IR is written. The IR knows nothing of that: these tables lie beside it, in its context, and go by its ids.
// Whatever the text only implies, or was built with no text behind it, has empty ranges.

#include <array>

#include "ir/operation.h"
#include "ir/origins.h"
#include "source/op_source.h"
#include "support/hash_map.h"
#include "support/side_table.h"

namespace irpad {

struct WrittenFile;

class SourceMap final : public Origins {
 public:
  explicit SourceMap(Arena& arena) : arena_(arena) {}
  /// Made on first use.
  static SourceMap& of(Context& context) {
    return context.origins() ? static_cast<SourceMap&>(*context.origins()) : addTo(context);
  }

  /// `operands` is empty, or has a range for each.
  void record(const Operation& op, const OpSource& source, std::span<const SourceRange> operands = {});
  void record(const Value& value, SourceRange name) { values_.set(arena_, value.id(), name); }
  void record(const Block& block, SourceRange label) { blocks_.set(arena_, block.id(), label); }
  void record(const Region& region, SourceRange range) { regions_.set(arena_, region.id(), range); }
  void recordImpliedName(const BlockArgument& argument, std::string_view name);
  /// A lasting copy, which dictionaries that are written alike share.
  std::span<const AttributeSource> share(std::span<const AttributeSource> entries);

  /// Null unless some text is kept that may name the file's aliases or resources.
  const WrittenFile* writtenFile = nullptr;

  void derive(const Operation& made, const Operation& from) override;
  void derive(const Operation& made, const Value& from) override;
  void derive(const Value& made, const Value& from) override;
  void copy(const Operation& clone, const Operation& original) override;
  void fork(Context& other, FunctionRef<Handle(Handle)> import) const override;

 private:
  friend OpSource sourceOf(const Operation& op);
  friend SourceRange rangeOf(const OpOperand& operand);
  friend SourceRange rangeOf(const Value& value);
  friend SourceRange labelOf(const Block& block);
  friend SourceRange rangeOf(const Region& region);
  friend std::string_view impliedNameOf(const BlockArgument& argument);

  static constexpr uint32_t kUnwritten = ~0U;
  static constexpr OpSource kNowhere{};

  /// An `OpSource` is larger than its op. But most ops of a dump are laid out like many others and differ only in where
  /// they begin, so they share one.
  struct Place {
    /// Shifted to begin at 0.
    const OpSource* layout = &kNowhere;
    uint32_t begin = 0;
    /// In `operands_`.
    uint32_t firstOperand = kUnwritten;
  };

  static SourceMap& addTo(Context& context);
  const OpSource& share(const OpSource& layout);

  Arena& arena_;
  SideTable<Place> ops_;
  SideTable<SourceRange> operands_;
  uint32_t operandCount_ = 0;
  SideTable<SourceRange> values_;
  SideTable<SourceRange> blocks_;
  SideTable<SourceRange> regions_;
  /// By `Value::id`.
  HashMap<uint32_t, std::string_view> impliedNames_;
  // What was shared not long ago, by its hash. A newcomer takes the place of what is there.
  std::array<const OpSource*, 2048> recentLayouts_{};
  std::array<std::span<const AttributeSource>, 512> recentEntries_{};
};

/// Once it is inlined, only the field that the caller wants is worked out.
[[gnu::always_inline]] inline OpSource sourceOf(const Operation& op) {
  const SourceMap::Place place = SourceMap::of(op.context()).ops_.get(op.id());
  return place.layout->shifted(place.begin);
}
/// Where a diagnostic about the whole op goes: its name, or that of the nearest op around it that is written.
SourceRange nameRangeOf(const Operation& op);
SourceRange rangeOf(const OpOperand& operand);
/// The name that defines it, `%pair` for both results of `%pair:2`. For a value that is undefined, its first use.
SourceRange rangeOf(const Value& value);
/// `^name`. Empty for an entry block that has no label.
SourceRange labelOf(const Block& block);
/// From `{` to `}`.
SourceRange rangeOf(const Region& region);
/// With its sigil, if the op's syntax gives it a name that no definition spells. Else empty.
std::string_view impliedNameOf(const BlockArgument& argument);

/// As `Operation::walk`, but in the order of the text: a switch writes its first region, the default, last.
void walkAsWritten(Operation& op, FunctionRef<void(Operation&)> visit);

}  // namespace irpad
