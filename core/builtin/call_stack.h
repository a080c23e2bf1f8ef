#pragma once

// A location as the stack of calls that made an op.

#include <vector>

#include "builtin/locations.h"
#include "support/hash_map.h"

namespace irpad {

struct Frame {
  FileLoc place;
  /// May be empty.
  std::string_view function;

  /// True if its file belongs to an installed package or to the language, and so was not written by the user.
  bool isInLibrary() const;
  bool covers(uint32_t line) const { return place.line() <= line && line <= place.endLine(); }
};

/// The innermost first, and no more than anyone would read. `location` may be null.
std::vector<Frame> framesOf(LocationAttr location);

/// Finds a frame in the locations of many ops, and looks into each location once.
class FrameFinder {
 public:
  /// The frames of a file whose path is `file`, or ends in `/file`. Unless `line` is 0, they must cover it.
  FrameFinder(std::string_view file, uint32_t line) : file_(file), line_(line) {}

  /// The place of the innermost such frame. Null if there is none.
  FileLoc findIn(LocationAttr location);

 private:
  std::string file_;
  uint32_t line_;
  HashMap<LocationAttr, FileLoc> found_;
};

/// Without its folders.
inline std::string_view fileNameOf(std::string_view path) { return path.substr(path.find_last_of("/\\") + 1); }
/// True if `path` is `name`, or ends in it after a separator.
bool isPathOf(std::string_view path, std::string_view name);

}  // namespace irpad
