#pragma once

#include <string>

#include "formats/mlir/aliases.h"
#include "source/written_file.h"

namespace irpad {

/// `ops`, with the definitions of the aliases that they name, and the file's resources.
std::string surroundAsWritten(const WrittenFile& file, const Aliases& aliases, std::string_view source,
                              std::string ops);

}  // namespace irpad
