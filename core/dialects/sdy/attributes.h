#pragma once

// Shardy's attributes. Each is read and written in two ways: in full, and *stripped* of its `#sdy.name` where an op's
// syntax or another attribute says what it must be.

#include "ir/core_attributes.h"

namespace irpad {
class Parser;
}

namespace irpad::sdy {

using Names = std::span<const std::string_view>;
using Numbers = std::span<const int64_t>;

/// `"x"=2`. A mesh keeps just the names and sizes.
class MeshAxisAttr : public Uniqued<MeshAxisAttr, Attribute, std::string_view, int64_t> {
 public:
  static constexpr std::string_view kName = "sdy.mesh_axis";
  using Uniqued::Uniqued;

  std::string_view name() const { return parameter<0>(); }
  int64_t size() const { return parameter<1>(); }

  static bool verify(EmitError emitError, std::string_view name, int64_t size);
  static MeshAxisAttr readStripped(Parser& parser);
  void write(Printer& printer) const;
};

/// `#sdy.mesh<["x"=2, "y"=4], device_ids=[…]>`. With no axes it is a placeholder, or with one id that device alone.
class MeshAttr : public Uniqued<MeshAttr, Attribute, Names, Numbers, Numbers> {
 public:
  static constexpr std::string_view kName = "sdy.mesh";
  using Uniqued::Uniqued;

  Names axisNames() const { return parameter<0>(); }
  Numbers axisSizes() const { return parameter<1>(); }
  /// Empty for 0, 1, 2, …
  Numbers deviceIds() const { return parameter<2>(); }
  bool isPlaceholder() const { return axisNames().empty() && deviceIds().empty(); }
  bool isMaximal() const { return axisNames().empty() && !deviceIds().empty(); }
  std::optional<uint32_t> findAxis(std::string_view name) const;

  static void canonicalize(Arena& scratch, Names& names, Numbers& sizes, Numbers& ids);
  /// It reports an axis as parameter `kFirstAxis` plus its index.
  static bool verify(EmitError emitError, Names names, Numbers sizes, Numbers ids);
  static constexpr unsigned kFirstAxis = 3;
  static MeshAttr readStripped(Parser& parser);
  void writeStripped(Printer& printer) const;
  void write(Printer& printer) const;
  void describe(Describer& describer) const;
};

/// `(2)4`: a pre-size and a size. A reference to an axis keeps just the numbers.
class SubAxisAttr : public Uniqued<SubAxisAttr, Attribute, int64_t, int64_t> {
 public:
  static constexpr std::string_view kName = "sdy.sub_axis_info";
  using Uniqued::Uniqued;

  int64_t preSize() const { return parameter<0>(); }
  int64_t size() const { return parameter<1>(); }

  static SubAxisAttr readStripped(Parser& parser);
  void write(Printer& printer) const;
};

/// `"x"`, or the sub-axis `"x":(2)4`. Its two numbers are the pre-size and the size.
class AxisRefAttr : public Uniqued<AxisRefAttr, Attribute, std::string_view, Numbers> {
 public:
  static constexpr std::string_view kName = "sdy.axis_ref";
  using Uniqued::Uniqued;

  std::string_view name() const { return parameter<0>(); }
  bool isSubAxis() const { return !parameter<1>().empty(); }
  int64_t preSize() const { return parameter<1>()[0]; }
  int64_t size() const { return parameter<1>()[1]; }

  static bool verify(EmitError emitError, std::string_view name, Numbers subAxis);
  static AxisRefAttr readStripped(Parser& parser);
  void writeStripped(Printer& printer) const;
  void write(Printer& printer) const;
};

using AxisRefs = std::span<const AxisRefAttr>;

/// For a message.
std::string spellAxis(AxisRefAttr axis);

/// `{"x", "y", ?}p1`: the axes that split one dimension, whether more may follow, and how early it is propagated.
class DimensionAttr : public Uniqued<DimensionAttr, Attribute, AxisRefs, bool, int64_t> {
 public:
  static constexpr std::string_view kName = "sdy.dimension_sharding";
  static constexpr int64_t kNoPriority = -1;
  using Uniqued::Uniqued;

  AxisRefs axes() const { return parameter<0>(); }
  bool isOpen() const { return parameter<1>(); }
  int64_t priority() const { return parameter<2>(); }

  static DimensionAttr readStripped(Parser& parser);
  void writeStripped(Printer& printer) const;
  void write(Printer& printer) const;
};

/// `#sdy.sharding<@mesh, [{"x"}, {}], replicated={"y"}, unreduced={"z"}>`. Whether it fits its mesh and its tensor can
/// be told only where it is used.
class ShardingAttr : public Uniqued<ShardingAttr, Attribute, Attribute, std::span<const DimensionAttr>, AxisRefs,
                                    AxisRefs, std::string_view> {
 public:
  static constexpr std::string_view kName = "sdy.sharding";
  using Uniqued::Uniqued;

  /// A `MeshAttr`, or the symbol of an `sdy.mesh`.
  Attribute mesh() const { return parameter<0>(); }
  std::span<const DimensionAttr> dimensions() const { return parameter<1>(); }
  AxisRefs replicated() const { return parameter<2>(); }
  AxisRefs unreduced() const { return parameter<3>(); }
  /// `max` or `min`. Empty for a sum.
  std::string_view reduction() const { return parameter<4>(); }

  static ShardingAttr readStripped(Parser& parser);
  void writeStripped(Printer& printer) const;
  /// What follows the dimensions.
  void writeOtherAxes(Printer& printer) const;
  void write(Printer& printer) const;
  void describe(Describer& describer) const;
};

/// `#sdy.sharding_per_value<[<@mesh, [{"x"}]>, …]>`: one for each result or operand. Stripped, it is just the list.
class ShardingListAttr : public Uniqued<ShardingListAttr, Attribute, std::span<const ShardingAttr>> {
 public:
  static constexpr std::string_view kName = "sdy.sharding_per_value";
  using Uniqued::Uniqued;

  std::span<const ShardingAttr> shardings() const { return parameter<0>(); }

  static ShardingListAttr readStripped(Parser& parser);
  void writeStripped(Printer& printer) const;
  void write(Printer& printer) const;
};

/// `#sdy<manual_axes{"x", "y"}>`
class ManualAxesAttr : public Uniqued<ManualAxesAttr, Attribute, Names> {
 public:
  static constexpr std::string_view kName = "sdy.manual_axes";
  using Uniqued::Uniqued;

  Names names() const { return parameter<0>(); }
  bool contains(std::string_view name) const;

  static ManualAxesAttr readStripped(Parser& parser);
  void writeStripped(Printer& printer) const;
  void write(Printer& printer) const;
};

}  // namespace irpad::sdy
