#pragma once

#include "formats/bytecode/encoding.h"

namespace irpad::bytecode {

extern const DialectEncoding kAffineEncoding;

}  // namespace irpad::bytecode
