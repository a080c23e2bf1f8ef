#pragma once

// From an op to the lines of the program that it was compiled from, and back. The core never sees that program: it
// knows only the places that locations name.

#include "document/document.h"

namespace irpad {

struct FrameView {
  std::string file;
  /// May be empty.
  std::string function;
  uint32_t line = 0;
  uint32_t endLine = 0;
  /// As the location has them.
  uint32_t column = 0;
  uint32_t endColumn = 0;
  bool isInLibrary = false;
};

struct CallStack {
  /// What the frontend called the op. May be empty.
  std::string name;
  /// The innermost first.
  std::vector<FrameView> frames;
};

/// Of the op at `offset`.
CallStack callStackAt(Document& document, uint32_t offset);

struct LineTally {
  uint32_t line = 0;
  /// The ops that have the line anywhere in their stack.
  uint32_t ops = 0;
};

struct FileTally {
  /// As the locations spell it. Empty if none names the file.
  std::string path;
  /// In order.
  std::vector<LineTally> lines;
};

/// Of the file called `name`. If several are, the user's own that most ops come from.
FileTally tallyLines(Document& document, const std::string& name);

/// A line of a file.
struct SourceLine {
  std::string path;
  uint32_t line = 0;
};

/// The names of the first `limit` ops that come from the line, in text order.
std::vector<TextRange> opsFromLine(Document& document, const SourceLine& line, uint32_t limit);

}  // namespace irpad
