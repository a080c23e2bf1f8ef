#pragma once

// Teaches Embind to pass the facade's data by value, so that JavaScript gets no handle that it would have to delete.

#include <emscripten/bind.h>

#include <algorithm>
#include <cassert>
#include <string>
#include <string_view>
#include <vector>

namespace irpad {

/// A string that may be megabytes long. Embind's own conversion visits every byte in JavaScript; this one is a single
/// call of TextEncoder or TextDecoder on the heap.
struct BulkText {
  std::string utf8;
};

emscripten::val decodeUtf8(std::string_view utf8);
std::string encodeUtf8(const emscripten::val& text);

/// What JavaScript calls the enumerators of `Enum`, by value.
template <typename Enum>
std::vector<std::string_view>& enumeratorNames() {
  static std::vector<std::string_view> names;
  return names;
}

}  // namespace irpad

// Later releases of Embind pass `toWireType` a return policy, which means nothing for a value.
namespace emscripten::internal {

template <>
struct BindingType<irpad::BulkText> {
  using WireType = EM_VAL;
  static WireType toWireType(const irpad::BulkText& text, auto...) {
    return irpad::decodeUtf8(text.utf8).release_ownership();
  }
  static irpad::BulkText fromWireType(WireType wire) { return {irpad::encodeUtf8(val::take_ownership(wire))}; }
};

template <typename Element>
struct BindingType<std::vector<Element>> {
  using WireType = EM_VAL;

  static WireType toWireType(const std::vector<Element>& elements, auto...) {
    val array = val::array();
    for (const Element& element : elements) array.call<void>("push", element);
    return array.release_ownership();
  }

  static WireType toWireType(std::vector<Element>&& elements, auto...) {
    val array = val::array();
    for (Element& element : elements) array.call<void>("push", std::move(element));
    return array.release_ownership();
  }

  static std::vector<Element> fromWireType(WireType wire) { return vecFromJSArray<Element>(val::take_ownership(wire)); }
};

template <typename Enum>
struct BindingType<Enum, std::enable_if_t<std::is_enum_v<Enum> && !std::is_const_v<Enum>>> {
  using WireType = EM_VAL;

  static WireType toWireType(Enum value, auto...) {
    const auto& names = irpad::enumeratorNames<Enum>();
    assert(static_cast<size_t>(value) < names.size());
    return val(std::string(names[static_cast<size_t>(value)])).release_ownership();
  }

  /// A name that the type does not allow stands for the first enumerator.
  static Enum fromWireType(WireType wire) {
    const auto& names = irpad::enumeratorNames<Enum>();
    const auto found = std::find(names.begin(), names.end(), val::take_ownership(wire).as<std::string>());
    return static_cast<Enum>(found == names.end() ? 0 : found - names.begin());
  }
};

}  // namespace emscripten::internal
