#pragma once

// What the author of a program calls its inputs and outputs. A compiler knows them only as `%arg7`, but a frontend
// leaves each one's place in the author's own data structures beside it.

#include <string>

#include "ir/operation.h"

namespace irpad {

/// The path of a function's argument, or of a value that a function returns, as the frontend wrote it:
/// `params['params']['b1']['down']['kernel']`. Empty if the text gives none.
std::string_view userPathOf(const Value& value);
/// The same for the result number `index` of a function.
std::string_view userPathOfResult(const Operation& function, size_t index);

/// A path as one would say it: `b1/down/kernel`, `opt[0]/mu/b1/down/kernel`.
std::string shortPath(std::string_view path);

/// The user's name of this value. Empty if it has none, and then it goes by the name that it has in the text.
inline std::string userNameOf(const Value& value) { return shortPath(userPathOf(value)); }

}  // namespace irpad
