#pragma once

// A named op is a short way to write one `linalg.generic`. Its name stands for indexing maps and a body, and that is
// all that a row of the table in named_op_table.cpp says.

#include "dialects/linalg/maps.h"
#include "ir/builder.h"

namespace irpad::linalg {

/// What the body of a named op yields, from the inputs' elements `a`, `b`, … and the output's `out`.
enum class Formula : uint8_t {
  /// `out + a * b`
  Product,
  /// `out + (a - c) * (b - d)`
  QuantizedProduct,
  /// `function(out, a)`. The second input only says how large the window is.
  Pool,
  /// `function(a, …)`
  Apply,
  /// The same, with the function that the attribute `kind` names.
  ApplyKind,
  /// `a`, cast to the output's type.
  Copy,
  /// `a`, which is a scalar of that type.
  Fill,
};

struct NamedOp {
  /// How its maps can be changed.
  enum class Steering : uint8_t {
    None,
    /// By `strides` and `dilations`.
    Windows,
    /// By `indexing_maps`, which take the place of its own.
    Maps,
  };

  std::string_view name;
  std::string_view summary;
  /// A letter for each loop, the outermost first.
  std::string_view loops = {};
  /// `"m k, k n -> m n"`. In `h+y`, the first loop is multiplied by a stride and the second by a dilation. With no
  /// signature, all operands go along with the output, whatever its rank is.
  std::string_view signature = {};
  Steering steering = Steering::None;
  Formula formula = Formula::Product;
  Function function = Function::Add;

  size_t windowCount() const { return std::count(signature.begin(), signature.end(), '+'); }
  bool isProduct() const { return formula == Formula::Product || formula == Formula::QuantizedProduct; }
  /// Such an op has no maps of its own, and must be given them.
  bool needsMaps() const { return isProduct() && signature.empty(); }
  /// True if the attribute `cast` says how its inputs are brought to the output's type.
  bool takesCast() const { return formula == Formula::Copy || (isProduct() && steering == Steering::Maps); }
  /// `kind` is the op's attribute, and may be null.
  size_t inputCount(Attribute kind) const;
};

std::span<const NamedOp> namedOps();
/// The name is that of a row.
const NamedOp& namedOp(std::string_view name);

/// The attribute of an op, which may be yet to be created. Null if absent.
using AttributeOf = FunctionRef<Attribute(std::string_view key)>;

/// The maps that the row gives an op with operands of these types, unless it is given others.
std::vector<AffineMapAttr> ownMaps(Context& context, const NamedOp& row, std::span<const Type> operands,
                                   AttributeOf attributeOf);
/// The same for an op that has no attribute.
inline std::vector<AffineMapAttr> usualMaps(Context& context, const NamedOp& row, std::span<const Type> operands) {
  return ownMaps(context, row, operands, [](std::string_view) { return Attribute(); });
}
/// Gives `state` all that the op's name implies: its maps and its body. It has its operands, as many as the row needs,
/// and its attributes. The answer is why there can be no such op, to follow its name, and is empty if all went well.
std::string addImpliedParts(OperationState& state, const Builder& builder);

StructuredOp namedStructure(const Operation& op);

}  // namespace irpad::linalg
