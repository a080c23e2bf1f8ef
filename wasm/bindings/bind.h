#pragma once

// All that a file of bindings needs. Each declaration also reaches the generated TypeScript types:
//
//   EMSCRIPTEN_BINDINGS(outline) {
//     bindEnum<EdgeKind>({"data", "control"});
//     Record<Edge>().field("kind", &Edge::kind).field("label", &Edge::label);
//     bindFunction("edgesOf", &edgesOf);  // std::vector<Edge> edgesOf(Document&, uint32_t op)
//   }
//
// | C++                          | TypeScript                                          |
// |------------------------------|-----------------------------------------------------|
// | bool, numbers up to 32 bits  | boolean, number (64-bit integers are bigint)        |
// | std::string, BulkText        | string; invalid UTF-8 becomes U+FFFD                |
// | std::vector<T>               | T[]                                                 |
// | std::optional<T>             | T | undefined                                       |
// | an enum, after `bindEnum`    | a union of strings                                  |
// | a struct with a `Record`     | a plain object type of the same name                |
// | Document&                    | Document                                            |
//
// A struct has one `Record` in the whole program, in any file. It may hold a vector of itself.

#include <initializer_list>
#include <optional>
#include <utility>

#include "conversions.h"

namespace irpad {
namespace detail {

/// `Box` from the signature of a function instantiated with `irpad::Box`.
std::string unqualifiedArgument(std::string_view signature);
std::string unionOfStrings(const std::vector<std::string_view>& names);

template <typename T>
inline constexpr bool kIsVector = false;
template <typename T>
inline constexpr bool kIsVector<std::vector<T>> = true;
template <typename T>
inline constexpr bool kIsOptional = false;
template <typename T>
inline constexpr bool kIsOptional<std::optional<T>> = true;

template <typename T>
std::string typeScriptName() {
  if constexpr (std::is_same_v<T, bool>) {
    return "boolean";
  } else if constexpr (std::is_arithmetic_v<T>) {
    return std::is_integral_v<T> && sizeof(T) == 8 ? "bigint" : "number";
  } else if constexpr (std::is_same_v<T, std::string> || std::is_same_v<T, BulkText>) {
    return "string";
  } else if constexpr (std::is_enum_v<T>) {
    return unionOfStrings(enumeratorNames<T>());
  } else if constexpr (kIsVector<T>) {
    return "Array<" + typeScriptName<typename T::value_type>() + ">";
  } else if constexpr (kIsOptional<T>) {
    return typeScriptName<typename T::value_type>() + " | undefined";
  } else {
    return unqualifiedArgument(__PRETTY_FUNCTION__);
  }
}

/// Registers the vectors and optionals in `T`, each once.
template <typename T>
void bindContainers() {
  if constexpr (kIsVector<T> || kIsOptional<T>) {
    static bool isBound = false;
    if (std::exchange(isBound, true)) return;
    bindContainers<typename T::value_type>();
    if constexpr (kIsVector<T>) {
      emscripten::register_type<T>(typeScriptName<T>().c_str());
    } else {
      emscripten::register_optional<typename T::value_type>();
    }
  }
}

}  // namespace detail

/// `names` are in the order of the enumerators, which count from 0. Call it before binding a vector of `Enum`.
template <typename Enum>
void bindEnum(std::initializer_list<std::string_view> names) {
  enumeratorNames<Enum>() = names;
  emscripten::register_type<Enum>(detail::typeScriptName<Enum>().c_str());
}

template <typename Struct>
class Record {
 public:
  Record() : object_(name()) {}

  template <typename Owner, typename Field>
  Record& field(const char* name, Field Owner::* member) {
    static_assert(!std::is_same_v<Field, std::string_view>, "a record owns its strings");
    detail::bindContainers<Field>();
    object_.field(name, member);
    return *this;
  }

  /// For a vector whose elements may be megabytes large, and would be copied at each level of nesting. Embind reads
  /// each field once, from a struct that is its own, so the vector can be moved out.
  template <auto kMember>
  Record& movedField(const char* name) {
    using Field = std::remove_reference_t<decltype(std::declval<Struct&>().*kMember)>;
    detail::bindContainers<Field>();
    object_.field(
        name, +[](const Struct& record) -> Field { return std::move(const_cast<Struct&>(record).*kMember); },
        +[](Struct& record, Field value) { record.*kMember = std::move(value); });
    return *this;
  }

 private:
  static const char* name() {
    static const std::string kName = detail::typeScriptName<Struct>();
    return kName.c_str();
  }

  emscripten::value_object<Struct> object_;
};

/// Makes `function` a method of the module. For a lambda, write `+[](Document& document) { … }`.
template <typename Result, typename... Arguments>
void bindFunction(const char* name, Result (*function)(Arguments...)) {
  static_assert(!(std::is_same_v<Arguments, std::string_view> || ...), "take a const std::string& in a lambda");
  detail::bindContainers<std::remove_cvref_t<Result>>();
  (detail::bindContainers<std::remove_cvref_t<Arguments>>(), ...);
  emscripten::function(name, function);
}

}  // namespace irpad
