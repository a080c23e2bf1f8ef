#pragma once

#include "formats/bytecode/decoding.h"

namespace irpad::bytecode {

/// The file's module, or a new one around its ops. If they are damaged, it has those that come before the damage.
Operation& readOps(Decoding& decoding);

}  // namespace irpad::bytecode
