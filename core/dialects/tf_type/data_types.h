#pragma once

#include "ir/handle.h"

namespace irpad::tf_type {

/// One of the kinds of element that a TensorFlow tensor can hold.
struct DataType {
  /// As TensorFlow's registry has it: `float`.
  std::string_view name;
  /// `f32`
  std::string_view spelling;
  /// The mnemonic of a reference to it: `f32ref`.
  std::string_view referenceMnemonic;

  static std::span<const DataType> all();
  /// Null if there is none of that name.
  static const DataType* named(std::string_view name);
  /// Looks through references and subtypes. Null for a type that TensorFlow has no name for.
  static const DataType* of(Type elementType);

  /// Its place in `all()`.
  size_t index() const { return static_cast<size_t>(this - all().data()); }
};

}  // namespace irpad::tf_type
