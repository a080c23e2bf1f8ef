#pragma once

// The constraints that the op table spells, as op_table.h describes it.

#include <optional>

#include "ops/constraint.h"
#include "support/arena.h"
#include "support/hash_map.h"

namespace irpad::tf {

/// Builds each constraint once, so that ops share it.
class TableConstraints {
 public:
  /// `line` is what follows the name of a type set.
  const Constraint& elementTypes(std::string_view line);
  const Constraint& tensors(std::string_view line);

  struct AttributeRule {
    /// `int`, `shape`, …
    std::string_view kind;
    bool isList = false;
    /// Accepts whatever TensorFlow can export to a graph: numbers of any width, placeholders, and mangled strings.
    bool isLenient = false;
    /// The allowed types, unless null.
    const Constraint* types = nullptr;
    /// The allowed strings in their quotes, unless empty.
    std::vector<std::string_view> strings;
    /// Of an integer, or of the length of a list.
    std::optional<int64_t> minimum;
  };
  /// `text` is how the table spells the rule.
  const Constraint& attribute(std::string_view text, const AttributeRule& rule);

 private:
  using Made = HashMap<std::string_view, const Constraint*>;

  const Constraint* make(const Constraint& constraint) { return arena_.make<Constraint>(constraint); }
  std::span<const Constraint* const> keep(const std::vector<const Constraint*>& parts) {
    return arena_.copy(std::span(parts));
  }
  const Constraint* allOf(const std::vector<const Constraint*>& parts) { return make({.parts = keep(parts)}); }
  const Constraint* anyOf(const std::vector<const Constraint*>& parts) {
    return make({.form = Constraint::Form::AnyOf, .parts = keep(parts)});
  }
  const Constraint* dataType(std::string_view name);
  const Constraint* item(const AttributeRule& rule);

  Arena arena_;
  Made dataTypes_;
  Made elementTypes_;
  Made tensors_;
  /// The strict ones, then the lenient.
  Made attributes_[2];
};

}  // namespace irpad::tf
