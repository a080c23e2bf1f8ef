#pragma once

#include "ir/location.h"

namespace irpad {

/// What the kinds of location share.
template <typename Concrete, typename... Params>
class LocationKind : public Uniqued<Concrete, LocationAttr, Params...> {
 public:
  using Uniqued<Concrete, LocationAttr, Params...>::Uniqued;

  static std::string_view aliasName() { return "loc"; }
  void write(Printer& printer) const;
};

/// `loc(…)`, in which only the nested locations may be aliases.
void writeLocation(Printer& printer, LocationAttr location);

template <typename Concrete, typename... Params>
void LocationKind<Concrete, Params...>::write(Printer& printer) const {
  writeLocation(printer, *this);
}

/// `unknown`
class UnknownLoc : public LocationKind<UnknownLoc> {
 public:
  static constexpr std::string_view kName = "builtin.unknown_loc";
  using LocationKind::LocationKind;
};

/// `"file":1:2`, or a range such as `"file":1:2 to 3:4`
class FileLoc : public LocationKind<FileLoc, std::string_view, uint32_t, uint32_t, uint32_t, uint32_t> {
 public:
  static constexpr std::string_view kName = "builtin.file_loc";
  using LocationKind::LocationKind;

  std::string_view file() const { return parameter<0>(); }
  uint32_t line() const { return parameter<1>(); }
  uint32_t column() const { return parameter<2>(); }
  uint32_t endLine() const { return parameter<3>(); }
  uint32_t endColumn() const { return parameter<4>(); }

  void describe(Describer& describer) const;
};

/// `"name"(child)`
class NameLoc : public LocationKind<NameLoc, std::string_view, LocationAttr> {
 public:
  static constexpr std::string_view kName = "builtin.name_loc";
  using LocationKind::LocationKind;

  std::string_view name() const { return parameter<0>(); }
  LocationAttr child() const { return parameter<1>(); }

  void describe(Describer& describer) const;
};

/// `callsite(callee at caller)`
class CallSiteLoc : public LocationKind<CallSiteLoc, LocationAttr, LocationAttr> {
 public:
  static constexpr std::string_view kName = "builtin.callsite_loc";
  using LocationKind::LocationKind;

  LocationAttr callee() const { return parameter<0>(); }
  LocationAttr caller() const { return parameter<1>(); }

  void describe(Describer& describer) const;
};

/// `fused<metadata>[first, second]`
class FusedLoc : public LocationKind<FusedLoc, std::span<const LocationAttr>, Attribute> {
 public:
  static constexpr std::string_view kName = "builtin.fused_loc";
  using LocationKind::LocationKind;

  /// Flattens, and drops repeated and unknown locations. What is left may be a single location of another kind.
  static LocationAttr fuse(Context& context, std::span<const LocationAttr> locations, Attribute metadata);

  std::span<const LocationAttr> locations() const { return parameter<0>(); }
  /// May be null.
  Attribute metadata() const { return parameter<1>(); }
};

}  // namespace irpad
