#pragma once

// How a dialect points something out about a value, such as that it is sparse, to views that know no dialect.

#include <optional>
#include <string>
#include <vector>

#include "ir/operation.h"

namespace irpad {

/// One thing that can be true of a value, and one entry of the graph's legend. A dialect keeps each as a constant:
/// kinds are told apart by their addresses.
struct MarkKind {
  enum class Look : uint8_t {
    /// The edges that carry the value are drawn as a row of beads.
    Beaded,
    /// Something flows through the value: its edges, and the op that defines it, are shaded.
    Flowing,
    /// That flow ends at the value: its edges start with a bar.
    Stopped,
    /// The op that defines the value wears a badge.
    Badge,
  };

  /// A word or two, in lower case: "sparse".
  std::string_view name;
  /// One sentence on what it means for a value to have it.
  std::string_view meaning;
  Look look;
  /// True if the legend adds up the bytes of the values that have it.
  bool totalsBytes = false;
};

struct Mark {
  /// A result or a block's argument.
  const Value* value;
  const MarkKind* kind;
  /// The memory that the value takes, if the kind totals that and the IR tells.
  std::optional<uint64_t> bytes = {};
};

/// What the inspector shows of one mark, beyond its kind.
struct MarkDetails {
  /// Another value that the marked one is made of.
  struct Part {
    std::string_view role;
    const Value* value;
  };

  /// A sentence on why this value has the mark. May be empty.
  std::string reason;
  std::vector<Part> parts;
  /// The value as a constant, to be drawn. Null unless the IR tells.
  Attribute constant;
};

/// Every dialect that has one is asked about every document, whatever ops it holds. The IR may be broken.
class MarkInterface {
 public:
  /// Gives `add` each mark of each value inside `root`, once, and takes at most linear time.
  virtual void findMarks(Operation& root, FunctionRef<void(const Mark&)> add) const = 0;
  /// `mark` is one that `findMarks` gave.
  virtual MarkDetails details(const Mark& /*mark*/) const { return {}; }

 protected:
  ~MarkInterface() = default;
};

}  // namespace irpad
