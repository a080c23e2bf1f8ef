#pragma once

// What terminals, loggers and mail programs put around a line of IR. Each function looks at the start of its argument,
// and gives a length in bytes, which is 0 if the thing is not there.

#include <string_view>

namespace irpad {

/// One terminal escape sequence, such as a colour code.
size_t colourCodeLength(std::string_view text);

/// All the prefixes of glog, TensorFlow, Python's logging and CI services, with the one space that follows each, so
/// that the line keeps its indentation. No line of IR begins like one. The line must be free of colour codes.
size_t logPrefixLength(std::string_view line);

/// One `> `. A line of IR may begin like that too.
size_t quoteLength(std::string_view line);

/// The `12: ` that CTest puts before a test's output. A line of IR may begin like that too.
size_t testNumberLength(std::string_view line);

/// A prefix of the shape of `sample`, which another line has: the same words and signs, where a word with a digit in it
/// stands for any other such, however they are spaced. No more of the space behind it is taken than `sample` ends with.
size_t repeatedPrefixLength(std::string_view sample, std::string_view line);

/// The prompt of a shell, a debugger, Python or a notebook.
size_t promptLength(std::string_view line);

}  // namespace irpad
