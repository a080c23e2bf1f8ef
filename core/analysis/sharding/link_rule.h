#pragma once

// A dimension rule as propagation needs it: which factors the tensors of one link share.

#include "semantics/dimension_rule.h"

namespace irpad {

struct LinkRule {
  /// What sort of op the factors show it to be. That decides how early axes may pass through it.
  enum class Kind : uint8_t {
    /// Each element of the result comes from those in the same place.
    Elementwise,
    /// The same elements in another shape or order: a reshape or a transpose.
    Rearrangement,
    /// The result has dimensions that the operand lacks.
    Broadcast,
    /// A part of the operand, at a place that is known only at run time, is read or replaced.
    DynamicPart,
    Other,
  };
  struct Loop {
    /// The largest, where its dimensions differ. May be `kDynamic`.
    int64_t size;
    FactorRole role;
  };
  /// One factor of one dimension.
  struct Part {
    /// The operands count first, and then the results.
    uint32_t tensor;
    uint32_t dimension;
    /// An index into `factors`.
    uint32_t factor;
  };

  /// `operands` tensors of that shape, and one result, which all go together.
  static LinkRule alike(Shape shape, uint32_t operands, Kind kind);
  /// One operand, and a result that is cut into `pieces` along each dimension to give it.
  static LinkRule whole(Shape part, Shape pieces);
  /// A rule with no fault. One that is `written` on an op is taken as it is, and says nothing of the op's kind.
  static LinkRule of(const DimensionRule& rule, bool isWritten);

  std::span<const Part> partsOf(uint32_t tensor) const;

  Kind kind = Kind::Other;
  uint32_t operandCount = 0;
  std::vector<Loop> factors = {};
  /// By tensor, then by dimension, and then the major factor first. A dimension may have none.
  std::vector<Part> parts = {};
};

}  // namespace irpad
