#pragma once

#include "ir/uniqued.h"

namespace irpad {

/// `loc(…)`: where an op came from in the program that it was compiled from.
class LocationAttr : public Attribute {
 public:
  static constexpr Category kCategory{"LocationAttr"};
  static constexpr std::array kCategories{&kCategory};
  using Attribute::Attribute;

  static bool classof(Handle handle) { return handle.isIn(kCategory); }
};

/// The location of an op or a block argument.
struct Location {
  static constexpr uint32_t kNowhere = ~0U;

  /// Null if the text gives none. The location is then the place in the text, which costs nothing until printed.
  LocationAttr attribute;
  uint32_t offset = kNowhere;

  friend bool operator==(const Location& a, const Location& b) {
    return a.attribute == b.attribute && (a.attribute || a.offset == b.offset);
  }
};

}  // namespace irpad
