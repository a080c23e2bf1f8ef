#pragma once

#include <cstdint>
#include <span>
#include <string_view>

#include "support/function_ref.h"

namespace irpad {

class Context;
class Describer;
class Printer;
struct Storage;

/// The families of uniqued objects. They share everything but their handles.
enum class Family : uint8_t { Type, Attribute, AffineExpr };

/// An abstract class of kinds, such as `ShapedType`. Categories are told apart by address.
struct Category {
  std::string_view name;
};

/// When the printer follows an attribute with ` : type`.
enum class TypeSuffix : uint8_t { Always, OutsideArrays, Never };

/// What generic code knows of one kind. `Uniqued` fills it in from the kind's class.
struct KindDescriptor {
  /// `dialect.kind`, such as `builtin.tensor`.
  std::string_view name;
  Family family;
  std::span<const Category* const> categories;
  /// The name that the printer gives its aliases, as `map` in `#map3`. Empty for kinds that print in place.
  std::string_view (*aliasName)(const Storage&);
  void (*write)(const Storage&, Printer&);
  void (*describe)(const Storage&, Describer&);
  /// Null for a kind that has no type.
  const Storage* (*type)(const Storage&);
  TypeSuffix (*typeSuffix)(const Storage&);
  uint32_t (*bytes)(const Storage&);
  void (*forEachChild)(const Storage&, FunctionRef<void(const Storage&)>);
  /// Null for a kind that does not encode another.
  const Storage* (*decode)(const Storage&);
  /// The same kind with other children, which are of the given context. Null if that would break an invariant.
  const Storage* (*mapChildren)(const Storage&, Context&, FunctionRef<const Storage*(const Storage&)>);
  /// True if `write` gives the whole spelling. Otherwise it gives what follows `#dialect.` or `!dialect.`.
  bool writesWholeSpelling;
  bool isPoison;

  std::string_view dialectName() const { return name.substr(0, name.find('.')); }
};

/// Equal for two handles exactly when they are of one kind.
using KindId = const KindDescriptor*;

/// What all objects of one kind in one context have in common, so that each needs just one pointer for it.
struct KindInContext {
  KindId kind;
  Context* context;
};

/// The part that all uniqued objects share. The kind's parameters follow it in memory.
struct Storage {
  const KindInContext* common = nullptr;
  /// Its place in the order of creation: a key for flat side tables.
  uint32_t id = 0;
  uint32_t hash = 0;
  /// About how long it would be if written out with no alias. Saturates.
  uint32_t expandedSize = 0;
  /// 1 without children. Saturates.
  uint16_t depth = 1;
  // These two hold if they do for the object itself or for anything nested in it.
  bool hasPoison = false;
  bool hasAlias = false;

  const KindDescriptor& kind() const { return *common->kind; }
  Context& context() const { return *common->context; }
  /// The memory that it takes, without its children's.
  uint32_t bytes() const { return kind().bytes(*this); }
};

}  // namespace irpad
