#pragma once

// An instruction's `metadata` says what a location says in MLIR: the name of the op that it came from, and the calls
// that led there. Those are listed once, in four tables below the module's first line.

#include "dialects/hlo/kinds.h"
#include "dialects/hlo/scanner.h"
#include "support/hash_map.h"

namespace irpad::hlo {

class StackFrames {
 public:
  explicit StackFrames(Context& context) : context_(context) {}

  /// tables ::= (heading (integer (string | fields))*)*
  void read(Scanner& in);
  /// As JAX writes it in StableHLO: `"name"(callsite("function"("file":1:2) at …))`. Null if it says nothing of that.
  LocationAttr locationOf(Attribute metadata);

 private:
  struct Frame {
    LocationAttr location;
    unsigned depth = 0;
  };

  void addRow(std::string_view heading, int64_t id, Attribute row);
  /// `prefix` is what the names of the fields for lines and columns begin with.
  LocationAttr placeIn(std::string_view file, Attribute fields, std::string_view prefix) const;

  Context& context_;
  // By id.
  HashMap<int64_t, std::string> files_;
  HashMap<int64_t, std::string> functions_;
  HashMap<int64_t, LocationAttr> places_;
  HashMap<int64_t, Frame> frames_;
  /// What the first frame gives as its parent, though it has none. Some releases print each parent's id one too high.
  int64_t noParent_ = 0;
  /// By the metadata.
  HashMap<const void*, LocationAttr> locations_;
};

}  // namespace irpad::hlo
