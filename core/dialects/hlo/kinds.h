#pragma once

// HLO's shapes and the values of its attributes. Each prints as it is written.

#include "builtin/shaped_types.h"
#include "ir/operation.h"

namespace irpad::hlo {

/// `f32[8,<=16]{1,0:T(8,128)}`. A bounded dimension counts as its bound.
class ArrayShape : public Uniqued<ArrayShape, TensorType, RankedTensorType, std::string_view> {
 public:
  static constexpr std::string_view kName = "hlo.array";
  static constexpr bool kWritesWholeSpelling = true;
  using Uniqued::Uniqued;

  /// All of it but the layout.
  RankedTensorType tensor() const { return parameter<0>(); }
  std::string_view text() const { return parameter<1>(); }
  /// `f32`
  std::string_view elementName() const { return text().substr(0, text().find_first_of("[ ")); }
  /// What stands between the braces. Empty if it has none.
  std::string_view layout() const;

  void write(Printer& printer) const;
  void describe(Describer& describer) const;
};

/// `(f32[8], s32[])`
class TupleShape : public Uniqued<TupleShape, Type, std::span<const Type>> {
 public:
  static constexpr std::string_view kName = "hlo.tuple";
  static constexpr bool kWritesWholeSpelling = true;
  using Uniqued::Uniqued;

  std::span<const Type> items() const { return parameter<0>(); }

  void write(Printer& printer) const;
};

/// `token[]`, `opaque[]` or a buffer such as `b(f32[8])`.
class PlainShape : public Uniqued<PlainShape, Type, std::string_view> {
 public:
  static constexpr std::string_view kName = "hlo.shape";
  static constexpr bool kWritesWholeSpelling = true;
  /// The shape of what an excerpt uses and does not define.
  static constexpr std::string_view kUnknown = "?";
  using Uniqued::Uniqued;

  std::string_view text() const { return parameter<0>(); }

  void write(Printer& printer) const;
};

/// What stands behind `key=`: its text, and what the reader has made of that.
class ValueAttr : public Uniqued<ValueAttr, Attribute, std::string_view, Shape, std::span<const NamedAttribute>> {
 public:
  static constexpr std::string_view kName = "hlo.value";
  static constexpr bool kWritesWholeSpelling = true;
  using Uniqued::Uniqued;

  std::string_view text() const { return parameter<0>(); }
  /// Of a number, a flag or a list. In a list of lists, `kEndOfRow` follows each.
  Shape integers() const { return parameter<1>(); }
  static constexpr int64_t kEndOfRow = -1;
  /// The parts that have names, such as a window's `size`, and the computations that it refers to.
  std::span<const NamedAttribute> fields() const { return parameter<2>(); }
  /// Null if it has no such field.
  Attribute field(std::string_view name) const;

  void write(Printer& printer) const;
  void describe(Describer& describer) const;
};

// These take what is absent or of another kind too, and give nothing for it.
std::string_view textOf(Attribute attribute);
Shape integersOf(Attribute attribute);
Attribute fieldOf(Attribute attribute, std::string_view name);
std::optional<int64_t> integerOf(Attribute attribute);
/// Without its quotes and escapes.
std::string stringOf(Attribute attribute);
std::vector<SymbolRefAttr> computationsOf(Attribute attribute);

/// The element type that HLO calls `name`. Null if there is none.
Type elementTypeNamed(Context& context, std::string_view name);
void forEachElementName(FunctionRef<void(std::string_view)> visit);

/// The items of a tuple, else the shape itself.
std::vector<Type> itemsOrSelf(Type shape);

enum class Precision : uint8_t { Same, Any };
/// True if they differ at most in their layouts, or in the widths of their floats if `precision` allows that.
bool areCompatible(Type a, Type b, Precision precision = Precision::Same);
bool haveSameElements(ArrayShape a, ArrayShape b, Precision precision);

}  // namespace irpad::hlo
