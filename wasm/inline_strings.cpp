// The members of std::string, compiled for speed and open to inlining. Emscripten's own are neither, and the printer
// calls them for every few bytes.

#include <string>

template class std::basic_string<char>;
