#pragma once

#include "formats/bytecode/encoding.h"

namespace irpad::bytecode {

/// VHLO is StableHLO as a portable artifact has it: each op, type and attribute has a version, and never changes. It
/// has no definitions here, because it becomes StableHLO as it is read.
extern const DialectEncoding kVhloEncoding;

}  // namespace irpad::bytecode
