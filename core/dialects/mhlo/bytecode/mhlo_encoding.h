#pragma once

#include "formats/bytecode/encoding.h"

namespace irpad::bytecode {

extern const DialectEncoding kMhloEncoding;

}  // namespace irpad::bytecode
