#pragma once

#include <string>

#include "text/aliases.h"
#include "text/written_file.h"

namespace irpad {

/// `ops`, with the definitions of the aliases that they name, and the file's resources.
std::string surroundAsWritten(const WrittenFile& file, const Aliases& aliases, std::string_view source,
                              std::string ops);

}  // namespace irpad
