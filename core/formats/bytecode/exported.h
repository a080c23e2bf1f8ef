#pragma once

#include <string_view>

namespace irpad::bytecode {

/// The portable artifact in a serialized `jax.export.Exported`, or as much of it as there is. Empty for any other file.
std::string_view findExportedModule(std::string_view file);

}  // namespace irpad::bytecode
