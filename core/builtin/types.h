#pragma once

#include <optional>

#include "ir/core_types.h"

namespace irpad {

/// `complex<f32>`
class ComplexType : public Uniqued<ComplexType, Type, Type> {
 public:
  static constexpr std::string_view kName = "builtin.complex";
  using Uniqued::Uniqued;

  Type elementType() const { return parameter<0>(); }

  static bool verify(EmitError emitError, Type elementType);
  void write(Printer& printer) const;
};

/// `tuple<i32, f32>`
class TupleType : public Uniqued<TupleType, Type, std::span<const Type>> {
 public:
  static constexpr std::string_view kName = "builtin.tuple";
  using Uniqued::Uniqued;

  std::span<const Type> types() const { return parameter<0>(); }

  std::string_view aliasName() const { return types().size() > 16 ? "tuple" : ""; }
  void write(Printer& printer) const;
};

/// `!dialect<…>`: a type of a dialect that has no definition here, kept as its text.
class OpaqueType : public Uniqued<OpaqueType, Type, std::string_view, std::string_view> {
 public:
  static constexpr std::string_view kName = "builtin.opaque_type";
  using Uniqued::Uniqued;

  std::string_view dialectName() const { return parameter<0>(); }
  std::string_view body() const { return parameter<1>(); }

  static bool verify(EmitError emitError, std::string_view dialectName, std::string_view body);
  void write(Printer& printer) const;
  void describe(Describer& describer) const;
};

/// Shared by opaque types and attributes.
bool verifyDialectName(EmitError emitError, std::string_view name);

}  // namespace irpad
