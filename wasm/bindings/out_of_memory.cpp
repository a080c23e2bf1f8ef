// Without this, an allocation that fails would reach the user as "Aborted()".

#include <new>

#include "bind.h"

namespace irpad {
namespace {

[[noreturn]] void throwOutOfMemory() {
  using emscripten::val;
  val::global("RangeError").new_(val("out of memory: the engine can use 2 GB at most")).throw_();
}

}  // namespace

EMSCRIPTEN_BINDINGS(out_of_memory) { std::set_new_handler(throwOutOfMemory); }

}  // namespace irpad
