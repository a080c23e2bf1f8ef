#pragma once

#include <limits>

#include "ir/uniqued.h"

namespace irpad {

/// `strided<[4, 1], offset: ?>`: a memref layout.
class StridedLayoutAttr : public Uniqued<StridedLayoutAttr, Attribute, int64_t, std::span<const int64_t>> {
 public:
  static constexpr std::string_view kName = "builtin.strided";
  /// What `?` stands for. Unlike a size, a stride may be -1.
  static constexpr int64_t kDynamic = std::numeric_limits<int64_t>::min();
  using Uniqued::Uniqued;

  int64_t offset() const { return parameter<0>(); }
  std::span<const int64_t> strides() const { return parameter<1>(); }

  void write(Printer& printer) const;
  void describe(Describer& describer) const;
};

/// `distinct[0]<attribute>`: the one attribute that has an identity beyond its content.
class DistinctAttr : public Uniqued<DistinctAttr, Attribute, uint32_t, Attribute> {
 public:
  static constexpr std::string_view kName = "builtin.distinct";
  using Uniqued::Uniqued;

  /// Different from every attribute made before.
  static DistinctAttr create(Attribute referenced);

  Attribute referenced() const { return parameter<1>(); }

  std::string_view aliasName() const;
  void write(Printer& printer) const;
};

/// `#dialect<…> : type`: an attribute of a dialect that has no definition here, kept as its text.
class OpaqueAttr : public Uniqued<OpaqueAttr, Attribute, std::string_view, std::string_view, Type> {
 public:
  static constexpr std::string_view kName = "builtin.opaque";
  using Uniqued::Uniqued;

  std::string_view dialectName() const { return parameter<0>(); }
  std::string_view body() const { return parameter<1>(); }
  /// May be null.
  Type type() const { return parameter<2>(); }

  static void canonicalize(Arena& scratch, std::string_view& dialectName, std::string_view& body, Type& type);
  static bool verify(EmitError emitError, std::string_view dialectName, std::string_view body, Type type);
  void write(Printer& printer) const;
  void describe(Describer& describer) const;
};

}  // namespace irpad
