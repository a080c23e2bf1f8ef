#pragma once

// All that a file of bindings needs. A function brings its types with it, into the generated TypeScript too:
//
//   EMSCRIPTEN_BINDINGS(outline) {
//     bindFunction("edgesOf", &edgesOf);  // std::vector<Edge> edgesOf(Document&, uint32_t op)
//   }
//
// | C++                          | TypeScript                                                    |
// |------------------------------|---------------------------------------------------------------|
// | bool, numbers up to 32 bits  | boolean, number (64-bit integers are bigint)                  |
// | std::string, BulkText        | string; invalid UTF-8 becomes U+FFFD                          |
// | std::vector<T>               | T[]                                                           |
// | std::optional<T>             | T | undefined                                                 |
// | an enum                      | a union of its enumerators in lower camel case, and no other  |
// | a struct with no base        | a plain object type of the same name, with all its fields     |
// | Document&                    | Document                                                      |

#include "conversions.h"
#include "type_script.h"

namespace irpad {

/// Makes a type of an argument or a result known to Embind, once.
template <typename T>
void bindType() {
  if constexpr (IsConverted<T> || reflection::IsOptional<T>) {
    static bool isBound = false;
    if (std::exchange(isBound, true)) return;
    if constexpr (IsConverted<T>) {
      emscripten::register_type<T>(type_script::nameOf<T>().c_str());
      type_script::declarations().push_back(type_script::declare<T>);
    } else {
      bindType<typename T::value_type>();
      emscripten::register_optional<typename T::value_type>();
    }
  }
}

template <typename... Types>
void bindTypes() {
  (bindType<std::remove_cvref_t<Types>>(), ...);
}

/// Makes `function` a method of the module. For a lambda, write `+[](Document& document) { … }`.
template <typename Result, typename... Arguments>
void bindFunction(const char* name, Result (*function)(Arguments...)) {
  static_assert(!(std::is_same_v<Arguments, std::string_view> || ...), "take a const std::string& in a lambda");
  bindTypes<Result, Arguments...>();
  emscripten::function(name, function);
}

}  // namespace irpad
