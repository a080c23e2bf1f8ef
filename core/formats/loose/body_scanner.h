#pragma once

#include <vector>

#include "formats/mlir/lexer.h"

namespace irpad {

/// Finds the end of a `<…>` that need not be made of tokens. Only its brackets and strings must match.
class BodyScanner {
 public:
  struct Outcome {
    bool isClosed = false;
    /// Behind the closing bracket. Without one: of a bad string, or of the bracket that is most to blame.
    uint32_t offset = 0;
  };

  Outcome scan(const Lexer& lexer, uint32_t opener);

 private:
  Outcome failure(const Lexer& lexer, uint32_t opener) const;

  std::vector<uint32_t> open_;
  /// What was open when the last failed scan stopped, in text order. A scan from any of these would stop at the same
  /// place, so a text with one on every line is scanned just once.
  std::vector<uint32_t> unclosed_;
  uint32_t fault_ = 0;
};

}  // namespace irpad
