#pragma once

#include "ir/core_attributes.h"

namespace irpad {
class Parser;
}

namespace irpad::tfg {

/// `#tfg.region_attrs<{…} [{…}] [{…}]>`: the attributes that a function, its arguments and its results had before the
/// function became a region.
class RegionAttr : public Uniqued<RegionAttr, Attribute, DictionaryAttr, ArrayAttr, ArrayAttr> {
 public:
  static constexpr std::string_view kName = "tfg.region_attrs";
  using Uniqued::Uniqued;

  DictionaryAttr attributes() const { return parameter<0>(); }
  ArrayAttr argumentAttributes() const { return parameter<1>(); }
  ArrayAttr resultAttributes() const { return parameter<2>(); }

  static Attribute read(Parser& parser, Type type);
  void write(Printer& printer) const;
  void describe(Describer& describer) const;
};

}  // namespace irpad::tfg
