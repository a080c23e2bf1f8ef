#pragma once

#include <string>
#include <vector>

#include "ir/handle.h"
#include "source/written_file.h"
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
  /// In place of both: takes the aliases that the source has, and makes no others.
  void adopt(const WrittenFile& file, std::string_view source);
  bool areAdopted() const { return areAdopted_; }
  /// MLIR defines an alias for an argument's location, though it spells that out.
  void noteSpelledOut(Handle handle) { spelledOut_.insert(handle); }
  bool wasSpelledOut(Handle handle) const { return spelledOut_.contains(handle); }

  /// Each comes after those it uses.
  std::span<const Alias> all() const { return aliases_; }
  /// Null if `handle` has no alias.
  const Alias* find(Handle handle) const;
  /// Empty if `handle` has no alias that may stand anywhere.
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
  HashSet<Handle> spelledOut_;
  bool isCollecting_ = true;
  bool areAdopted_ = false;
};

}  // namespace irpad
