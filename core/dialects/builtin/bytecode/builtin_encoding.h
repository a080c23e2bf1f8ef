#pragma once

#include "formats/bytecode/entry_reader.h"

namespace irpad::bytecode {

extern const DialectEncoding kBuiltinEncoding;

// VHLO has its own codes for these.
Handle readArray(EntryReader& reader);
Handle readDictionary(EntryReader& reader);
Handle readString(EntryReader& reader);
Handle readInteger(EntryReader& reader);
Handle readFloat(EntryReader& reader);
Handle readDenseElements(EntryReader& reader);
Handle readRankedTensor(EntryReader& reader);
Handle readEncodedTensor(EntryReader& reader);

}  // namespace irpad::bytecode
