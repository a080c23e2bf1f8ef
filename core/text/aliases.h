#pragma once

#include <string>
#include <vector>

#include "ir/handle.h"
#include "support/hash_map.h"

namespace irpad {

/// Chooses the aliases of a printed file, such as `#map1` and `#loc7`. They are numbered as MLIR numbers them: those
/// that hold no other alias first, and then in the order in which a trial printing meets them.
class Aliases {
 public:
  struct Alias {
    Handle handle;
    /// With its sigil.
    std::string name;
    /// True if it is used only as the location of ops, so that it can be defined at the end of the file.
    bool isDeferred;
  };

  /// True until `assignNames`.
  bool isCollecting() const { return isCollecting_; }
  void collect(Handle handle, bool mayDefer) { visit(handle, mayDefer); }
  void assignNames();

  /// Each comes after those it uses.
  std::span<const Alias> all() const { return aliases_; }
  /// Empty if `handle` has no alias.
  std::string_view nameOf(Handle handle) const;

 private:
  struct Visit {
    /// 0 if there is no alias in it; else the length of the longest path down to one.
    uint32_t depth = 0;
    bool mayDefer = false;
    uint32_t aliasIndex = ~0U;
  };

  uint32_t visit(Handle handle, bool mayDefer);

  /// In order of first meeting.
  HashMap<Handle, Visit> visits_;
  std::vector<Alias> aliases_;
  bool isCollecting_ = true;
};

}  // namespace irpad
