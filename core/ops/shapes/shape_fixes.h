#pragma once

#include "ops/interfaces/control_flow.h"
#include "ops/shapes/written_shapes.h"

namespace irpad {

/// Works out the edits that give values new shapes wherever their types are written, and carry those on: to the results
/// of their users as the dimension rules say, out of regions and functions, and into a function that has one caller.
class ShapeFixes {
 public:
  struct Change {
    const Value* value;
    PartialShape shape;
  };
  struct Edits {
    std::vector<Diagnostic::Edit> edits;
    /// How many other values change with them.
    size_t followers = 0;
  };

  ShapeFixes(const Operation& root, WrittenShapes& places, std::string_view text)
      : root_(root), places_(places), text_(text) {}

  /// Nothing if some type's place is not certain, or if the fixes of this document have taken too long together.
  std::optional<Edits> carry(std::span<const Change> changes);

 private:
  class Carrier;

  /// The ops that run the function with this body.
  std::span<const Operation* const> callersOf(const Region& body);

  const Operation& root_;
  WrittenShapes& places_;
  std::string_view text_;
  SymbolTables symbols_;
  std::optional<HashMap<const Region*, std::vector<const Operation*>>> callers_;
  int64_t stepsLeft_ = 500'000;
};

/// The shape that a result should be written with: the rule's, but with the written sizes where that leaves one open.
std::vector<int64_t> mendedShape(PartialShape given, PartialShape written);

}  // namespace irpad
