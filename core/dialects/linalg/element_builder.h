#pragma once

#include "dialects/linalg/attributes.h"
#include "ir/builder.h"

namespace irpad::linalg {

/// An `arith.constant` of an integer, index or float type.
Value& buildNumber(const Builder& builder, Type type, double value);

/// Writes the body of a named op. Which op of arith or math does a job depends on the elements' type: to add is
/// `arith.addf` for floats, `arith.addi` for integers and `arith.ori` for booleans.
///
/// After an obstacle it goes on with any value, so that a formula needs no test at each step.
class ElementBuilder {
 public:
  explicit ElementBuilder(const Builder& builder) : builder_(builder) {}

  Value& apply(Function function, const Values& operands);
  Value& cast(Value& value, Type type, bool isUnsigned);

  /// The first thing that could not be built. It follows the op's name. Empty if all went well.
  const std::string& obstacle() const { return obstacle_; }

 private:
  Value& refuse(std::string obstacle, Value& standIn);
  Value& castToComplex(Value& value, ComplexType type, bool isUnsigned);
  Value& onComplex(std::string_view name, const Values& operands, Type type) const;

  Builder builder_;
  std::string obstacle_;
};

}  // namespace irpad::linalg
