#pragma once

#include <string>

#include "ir/operation.h"
#include "text/aliases.h"
#include "text/loose_form.h"

namespace irpad {

/// Null unless `op` or an op in it was read loosely.
const WrittenFile* findWrittenFile(const Operation& op);

/// `ops`, with the definitions of the aliases that they name, and the file's resources.
std::string surroundAsWritten(const WrittenFile& file, const Aliases& aliases, std::string_view source,
                              std::string ops);

}  // namespace irpad
