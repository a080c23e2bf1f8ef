#pragma once

// IR that is whole, but inside another notation: a string with `\n`, a notebook, a diff. Its lines are not those of the
// text, so it cannot be read in place. It gets one error, whose fix unwraps it.

#include <optional>
#include <string>
#include <vector>

#include "source/pasted/pasted_lines.h"

namespace irpad {

struct Wrapping {
  struct Way {
    std::string_view title;
    /// What takes the place of the whole text.
    std::string text;
  };

  std::string_view message;
  /// The first line that is wrapped.
  SourceRange range;
  std::vector<Way> ways;
};

/// Nothing if some of the IR in `text` is not wrapped.
std::optional<Wrapping> findWrapping(std::string_view text, const PastedLines& pasted);

/// True if `line` has IR with `\n` for its line breaks, or begins the cells of a notebook.
bool holdsEscapedIr(std::string_view line);

}  // namespace irpad
