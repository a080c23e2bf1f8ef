#pragma once

// An op that the writer knew has its properties in a layout of its own: a number for each, in the alphabetical order of
// their names, which the file does not have. So they can be read only with the op's definition.

#include "formats/bytecode/decoding.h"
#include "ops/constraint.h"

namespace irpad::bytecode {

class PropertyLayout {
 public:
  struct Field {
    StringAttr name;
    /// Null for any attribute.
    const Constraint* constraint = nullptr;
    /// It then has a flag for whether it is there.
    bool isOptional = false;
    /// If not 0, it is no attribute, but that many sizes of groups of operands or results.
    size_t segmentCount = 0;
    /// If so, it is no attribute, but a byte.
    bool isNativeFlag = false;
  };

  PropertyLayout(Decoding& decoding, const OperationName& op);

  /// Null if `bytes` do not fit. An op gains optional properties over the years, so bytes that fit in just one way
  /// without some of ours, or with some more that are absent, are taken too.
  DictionaryAttr read(Decoding& decoding, std::string_view bytes) const;

 private:
  std::string_view op_;
  std::vector<Field> fields_;
};

}  // namespace irpad::bytecode
