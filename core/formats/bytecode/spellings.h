#pragma once

#include "formats/bytecode/entry_reader.h"

namespace irpad::bytecode {

/// The `spelling` of a `KindEncoding`, with its holes filled by the next fields. Empty if those are wrong.
std::string fillIn(std::string_view spelling, std::string_view dialect, EntryReader& reader);

/// Null unless all of `text` is one valid type, or one valid attribute.
Handle parseAs(Family family, Context& context, std::string_view text);

}  // namespace irpad::bytecode
