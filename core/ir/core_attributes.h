#pragma once

// The builtin attributes that ops themselves need. The others are in builtin/.

#include "ir/uniqued.h"

namespace irpad {

/// `unit`: says all by being there.
class UnitAttr : public Uniqued<UnitAttr, Attribute> {
 public:
  static constexpr std::string_view kName = "builtin.unit";
  using Uniqued::Uniqued;

  static void write(Printer& printer);
};

/// `"bytes"`, or rarely `"bytes" : type`
class StringAttr : public Uniqued<StringAttr, Attribute, std::string_view, Type> {
 public:
  static constexpr std::string_view kName = "builtin.string";
  using Uniqued::get;
  using Uniqued::Uniqued;

  static StringAttr get(Context& context, std::string_view value) { return get(context, value, Type()); }

  std::string_view value() const { return parameter<0>(); }
  Type type() const { return parameter<1>(); }

  static void canonicalize(Arena& scratch, std::string_view& value, Type& type);
  void write(Printer& printer) const;
};

/// The value of a string attribute. Empty if `attribute` is null or anything else.
std::string_view stringValue(Attribute attribute);

/// A type where an attribute is wanted.
class TypeAttr : public Uniqued<TypeAttr, Attribute, Type> {
 public:
  static constexpr std::string_view kName = "builtin.type";
  using Uniqued::Uniqued;

  Type value() const { return parameter<0>(); }

  void write(Printer& printer) const;
};

/// `[1, "two"]`
class ArrayAttr : public Uniqued<ArrayAttr, Attribute, std::span<const Attribute>> {
 public:
  static constexpr std::string_view kName = "builtin.array";
  using Uniqued::Uniqued;

  std::span<const Attribute> elements() const { return parameter<0>(); }
  size_t size() const { return elements().size(); }

  void write(Printer& printer) const;
  void describe(Describer& describer) const;
};

struct NamedAttribute {
  StringAttr name;
  Attribute value;

  /// `name = value`, or the name alone for a unit.
  void write(Printer& printer) const;
};

/// `{key = value}`. Entries may be given in any order, and are kept sorted by key.
class DictionaryAttr : public Uniqued<DictionaryAttr, Attribute, std::span<const NamedAttribute>> {
 public:
  static constexpr std::string_view kName = "builtin.dictionary";
  using Uniqued::Uniqued;

  std::span<const NamedAttribute> entries() const { return parameter<0>(); }
  bool empty() const { return entries().empty(); }
  /// Null if there is no such key.
  Attribute lookup(std::string_view key) const;
  /// A copy in which `key` has `value`, or is gone if `value` is null.
  DictionaryAttr with(std::string_view key, Attribute value) const;

  static void canonicalize(Arena& scratch, std::span<const NamedAttribute>& entries);
  static bool verify(EmitError emitError, std::span<const NamedAttribute> entries);
  void write(Printer& printer) const;
  void describe(Describer& describer) const;
};

/// `@root::@nested`
class SymbolRefAttr : public Uniqued<SymbolRefAttr, Attribute, std::string_view, std::span<const std::string_view>> {
 public:
  static constexpr std::string_view kName = "builtin.symbol_ref";
  using Uniqued::get;
  using Uniqued::Uniqued;

  static SymbolRefAttr get(Context& context, std::string_view name) { return get(context, name, {}); }

  std::string_view root() const { return parameter<0>(); }
  std::span<const std::string_view> nested() const { return parameter<1>(); }
  bool isFlat() const { return nested().empty(); }
  std::string_view leaf() const { return isFlat() ? root() : nested().back(); }

  void write(Printer& printer) const;
};

/// Stands for an attribute that could not be read, and keeps its text.
class PoisonAttr : public Uniqued<PoisonAttr, Attribute, std::string_view> {
 public:
  static constexpr std::string_view kName = "builtin.invalid";
  static constexpr bool kIsPoison = true;
  using Uniqued::Uniqued;

  std::string_view text() const { return parameter<0>(); }

  void write(Printer& printer) const;
};

}  // namespace irpad
