#pragma once

// What TypeScript calls the types that cross to JavaScript. Embind writes the functions' signatures, and the build adds
// the records from `declareRecords`.

#include "reflection.h"
#include "support/strings.h"

namespace irpad::type_script {

/// Adds the declaration of one type, and of all that it holds.
using Declare = void (*)(std::string& out);

/// Those of the types in the bound functions' signatures.
std::vector<Declare>& declarations();
std::string unionOf(std::string_view enumerators);

template <typename T>
std::string nameOf() {
  using namespace reflection;
  if constexpr (std::same_as<T, bool>) {
    return "boolean";
  } else if constexpr (std::is_arithmetic_v<T>) {
    return std::is_integral_v<T> && sizeof(T) == 8 ? "bigint" : "number";
  } else if constexpr (std::is_enum_v<T>) {
    return unionOf(enumerators<T>());
  } else if constexpr (IsVector<T>) {
    return "Array<" + nameOf<typename T::value_type>() + ">";
  } else if constexpr (IsOptional<T>) {
    return nameOf<typename T::value_type>() + " | undefined";
  } else {
    return std::string(IsRecord<T> ? typeName<T>() : "string");
  }
}

/// False if `out` has the record already.
bool beginRecord(std::string& out, std::string_view name);
void addField(std::string& out, const char* name, const std::string& type);

template <typename T>
void declare(std::string& out) {
  using namespace reflection;
  if constexpr (IsVector<T> || IsOptional<T>) {
    declare<typename T::value_type>(out);
  } else if constexpr (IsRecord<T>) {
    if (!beginRecord(out, typeName<T>())) return;
    forEachField<T>([&]<size_t kIndex>(const char* name) {
      addField(out, name, nameOf<boost::pfr::tuple_element_t<kIndex, T>>());
    });
    out += "};\n";
    forEachField<T>([&]<size_t kIndex>(const char*) { declare<boost::pfr::tuple_element_t<kIndex, T>>(out); });
  }
}

}  // namespace irpad::type_script
