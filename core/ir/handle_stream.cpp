// In a file of its own, so that a program which never streams a handle links no iostreams.

#include <ostream>

#include "ir/handle.h"

namespace irpad {

std::ostream& operator<<(std::ostream& stream, Handle handle) { return stream << handle.str(); }

}  // namespace irpad
