#pragma once

#include <vector>

#include "ir/core_types.h"

namespace irpad {

/// `array<i32: 1, 2, 3>`. The parameters are the element type and the little-endian elements; an `i1` takes a byte.
class DenseArrayAttr : public Uniqued<DenseArrayAttr, Attribute, Type, std::string_view> {
 public:
  static constexpr std::string_view kName = "builtin.dense_array";
  using Uniqued::Uniqued;

  /// An array of signless integers, `width` being 1, 8, 16, 32 or 64.
  static DenseArrayAttr ofIntegers(Context& context, unsigned width, std::span<const int64_t> values);

  static size_t elementBytes(Type elementType) { return std::max((scalarWidth(elementType) + 7) / 8, 1U); }

  Type elementType() const { return parameter<0>(); }
  std::string_view bytes() const { return parameter<1>(); }
  size_t size() const { return bytes().size() / elementBytes(elementType()); }
  /// The bytes of one element.
  std::string_view bytesAt(size_t index) const;
  /// The elements must be integers of at most 64 bits.
  int64_t integerAt(size_t index) const;
  std::vector<int64_t> integers() const;

  static bool verify(EmitError emitError, Type elementType, std::string_view bytes);
  void write(Printer& printer) const;
};

}  // namespace irpad
