#pragma once

// Teaches Embind to pass the facade's data by value, so that JavaScript gets no handle that it would have to delete.

#include <emscripten/bind.h>

#include "reflection.h"

namespace irpad {

using emscripten::val;

val decodeUtf8(std::string_view utf8);
std::string encodeUtf8(const val& text);

// `enumerators` is as `reflection::enumerators` gives them, and a `name` is static.

val nameOfEnumerator(std::string_view enumerators, size_t value);
/// Throws a TypeError in JavaScript if `name` is none of them.
size_t valueOfEnumerator(std::string_view enumerators, const val& name);
void setField(val& record, const char* name, const val& value);
/// Throws a TypeError in JavaScript if it is required and missing.
val getField(const val& record, const char* name, bool isRequired);

template <typename T>
val toJavaScript(const T& value) {
  using namespace reflection;
  if constexpr (std::same_as<T, BulkText>) {
    return decodeUtf8(value.utf8);
  } else if constexpr (std::is_enum_v<T>) {
    return nameOfEnumerator(enumerators<T>(), static_cast<size_t>(value));
  } else if constexpr (IsOptional<T>) {
    return value ? toJavaScript(*value) : val::undefined();
  } else if constexpr (std::same_as<T, std::vector<double>>) {
    return val::global("Array").call<val>("from", emscripten::typed_memory_view(value.size(), value.data()));
  } else if constexpr (IsVector<T>) {
    val array = val::array();
    for (size_t i = 0; i < value.size(); ++i) array.set(i, toJavaScript<typename T::value_type>(value[i]));
    return array;
  } else if constexpr (IsRecord<T>) {
    val record = val::object();
    forEachField<T>(
        [&]<size_t kIndex>(const char* name) { setField(record, name, toJavaScript(boost::pfr::get<kIndex>(value))); });
    return record;
  } else {
    static_assert(std::is_arithmetic_v<T> || std::same_as<T, std::string>, "a record owns plain data");
    return val(value);
  }
}

template <typename T>
T fromJavaScript(const val& value) {
  using namespace reflection;
  if constexpr (std::same_as<T, BulkText>) {
    return {encodeUtf8(value)};
  } else if constexpr (std::is_enum_v<T>) {
    return static_cast<T>(valueOfEnumerator(enumerators<T>(), value));
  } else if constexpr (IsOptional<T>) {
    return value.isUndefined() ? T() : T(fromJavaScript<typename T::value_type>(value));
  } else if constexpr (IsVector<T>) {
    T elements(value["length"].as<size_t>());
    for (size_t i = 0; i < elements.size(); ++i) elements[i] = fromJavaScript<typename T::value_type>(value[i]);
    return elements;
  } else if constexpr (IsRecord<T>) {
    T record{};
    forEachField<T>([&]<size_t kIndex>(const char* name) {
      using Field = boost::pfr::tuple_element_t<kIndex, T>;
      boost::pfr::get<kIndex>(record) = fromJavaScript<Field>(getField(value, name, !IsOptional<Field>));
    });
    return record;
  } else {
    return value.as<T>();
  }
}

/// Embind itself deals with numbers, strings and an optional argument or result.
template <typename T>
concept IsConverted = std::same_as<T, std::remove_cv_t<T>> &&
                      (std::same_as<T, BulkText> || std::is_enum_v<T> || reflection::IsVector<T> ||
                       (std::is_class_v<T> && reflection::IsRecord<T>));

}  // namespace irpad

template <irpad::IsConverted T>
struct emscripten::internal::BindingType<T> {
  using WireType = EM_VAL;

  // Later releases of Embind pass a return policy, which means nothing for a value.
  static WireType toWireType(const T& value, auto...) { return irpad::toJavaScript(value).release_ownership(); }
  static T fromWireType(WireType wire) { return irpad::fromJavaScript<T>(val::take_ownership(wire)); }
};
