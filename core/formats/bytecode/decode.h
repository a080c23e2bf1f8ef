#pragma once

#include "formats/bytecode/encoding.h"

namespace irpad::bytecode {

struct DecodedFile {
  /// "mlir-bytecode", unless an encoding names another.
  std::string format;
  std::string text;
  /// A sentence or two on each way in which the text falls short of the file. The text starts with them, as comments.
  std::vector<std::string> notes;
  /// False if the text lacks more than large constants.
  bool isWhole = false;
  /// Why there is no text, as a predicate to follow the file's name. Empty if there is one.
  std::string cause;
};

/// Turns MLIR's bytecode into its text, with locations. `file` is bytecode, or a serialized `jax.export.Exported`.
DecodedFile decode(std::string_view file, const Vocabulary& dialects, Encodings encodings);

}  // namespace irpad::bytecode
