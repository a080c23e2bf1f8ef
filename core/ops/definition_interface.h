#pragma once

// How a dialect whose ops define other dialects explains them to the editor, which knows none of its ops.

#include <optional>
#include <string>
#include <vector>

#include "ir/operation.h"
#include "ops/dialect.h"

namespace irpad {

/// The IR may be broken, since the editor asks while a definition is half typed.
class DefinitionInterface {
 public:
  /// One line of a definition's description.
  struct Clause {
    /// What the part is called, or "where" for a constraint that several parts share.
    std::string_view role;
    /// `rhs: optional %T`, or `%T: f32 or f64`
    std::string text;
  };
  struct Definition {
    /// `!dialect.type`, `#dialect.attribute` or `dialect.op`. Empty until it has a name.
    std::string title;
    /// "type", "attribute" or "op"
    std::string_view kind;
    std::string summary;
    std::vector<Clause> clauses;
  };

  /// What may be typed in an op's custom form, where its definition does not tell.
  struct Suggestions {
    struct Word {
      std::string text;
      std::string detail = {};
    };
    std::vector<Word> words = {};
    /// True if nothing else may, apart from values and symbols.
    bool areComplete = false;
    bool takesAnyAttribute = false;
  };

  /// Nothing if `op` defines nothing. `text` is what it was read from.
  virtual std::optional<Definition> describe(const Operation& op, std::string_view text) const = 0;
  /// What the constraint that a result stands for accepts.
  virtual std::string describeConstraint(const Value& result) const = 0;
  virtual Suggestions suggestIn(const Operation& op, bool isAfterColon, const DialectRegistry& registry) const = 0;

 protected:
  ~DefinitionInterface() = default;
};

/// That of the op's dialect. Null if it has none, or if `op` is null.
inline const DefinitionInterface* definitionInterfaceOf(const Operation* op) {
  return op && op->dialect() ? op->dialect()->definitions() : nullptr;
}

}  // namespace irpad
