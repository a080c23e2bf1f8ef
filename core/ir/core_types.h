#pragma once

// The builtin types that ops themselves need. The others are in builtin/.

#include "ir/uniqued.h"
#include "support/float_format.h"

namespace irpad {

enum class Signedness : uint8_t { Signless, Signed, Unsigned };

/// `i32`, `si8`, `ui64`
class IntegerType : public Uniqued<IntegerType, Type, unsigned, Signedness> {
 public:
  static constexpr std::string_view kName = "builtin.integer_type";
  static constexpr unsigned kMaxWidth = (1U << 24) - 1;
  using Uniqued::get;
  using Uniqued::Uniqued;

  static IntegerType get(Context& context, unsigned width) { return get(context, width, Signedness::Signless); }

  unsigned width() const { return parameter<0>(); }
  Signedness signedness() const { return parameter<1>(); }
  bool isSignless() const { return signedness() == Signedness::Signless; }
  bool isSigned() const { return signedness() == Signedness::Signed; }
  bool isUnsigned() const { return signedness() == Signedness::Unsigned; }

  static bool verify(EmitError emitError, unsigned width, Signedness signedness);
  void write(Printer& printer) const;
  void describe(Describer& describer) const;
};

/// `index`
class IndexType : public Uniqued<IndexType, Type> {
 public:
  static constexpr std::string_view kName = "builtin.index";
  /// The width of an index inside attributes.
  static constexpr unsigned kStorageWidth = 64;
  using Uniqued::Uniqued;

  static void write(Printer& printer);
};

/// `f32`, `bf16`, `f8E4M3FN`, …
class FloatType : public Uniqued<FloatType, Type, const FloatFormat*> {
 public:
  static constexpr std::string_view kName = "builtin.float_type";
  using Uniqued::Uniqued;

  /// Null if no format has that keyword.
  static FloatType named(Context& context, std::string_view keyword);

  const FloatFormat& format() const { return *parameter<0>(); }
  unsigned width() const { return format().width; }

  void write(Printer& printer) const;
  void describe(Describer& describer) const;
};

/// `none`
class NoneType : public Uniqued<NoneType, Type> {
 public:
  static constexpr std::string_view kName = "builtin.none";
  using Uniqued::Uniqued;

  static void write(Printer& printer);
};

/// `(i32, f32) -> i1`
class FunctionType : public Uniqued<FunctionType, Type, std::span<const Type>, std::span<const Type>> {
 public:
  static constexpr std::string_view kName = "builtin.function";
  using Uniqued::Uniqued;

  std::span<const Type> inputs() const { return parameter<0>(); }
  std::span<const Type> results() const { return parameter<1>(); }

  void write(Printer& printer) const;
  void describe(Describer& describer) const;
};

/// Stands for a type that could not be read, and keeps its text.
class PoisonType : public Uniqued<PoisonType, Type, std::string_view> {
 public:
  static constexpr std::string_view kName = "builtin.invalid_type";
  static constexpr bool kIsPoison = true;
  using Uniqued::Uniqued;

  std::string_view text() const { return parameter<0>(); }

  void write(Printer& printer) const;
};

bool isSignlessInteger(Type type);
bool isSignlessInteger(Type type, unsigned width);
/// The width of an integer, index or float type, else 0.
unsigned scalarWidth(Type type);

}  // namespace irpad
