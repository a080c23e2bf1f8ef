#pragma once

#include "formats/bytecode/encoding.h"

namespace irpad::bytecode {

extern const DialectEncoding kQuantEncoding;

// VHLO has its own codes for these.
Handle readUniformType(EntryReader& reader);
Handle readPerAxisType(EntryReader& reader);

}  // namespace irpad::bytecode
