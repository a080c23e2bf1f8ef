#pragma once

#include "formats/bytecode/decode.h"

namespace irpad {

/// Reads bytecode with all the dialects and encodings that irpad has. Nothing else in the core refers to those, so the
/// page downloads them only for such a file.
bytecode::DecodedFile decodeBytecode(std::string_view file);

}  // namespace irpad
