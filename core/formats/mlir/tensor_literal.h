#pragma once

#include "formats/mlir/scalar_reader.h"

namespace irpad {

/// The elements of `dense<…>`, or either half of `sparse<…>`. They come before their type, so they are read in two
/// steps: `parse` finds their shape, and `build` gives them values.
class TensorLiteral {
 public:
  explicit TensorLiteral(Parser& parser) : parser_(parser) {}

  /// literal ::= element | `[` (literal (`,` literal)*)? `]`
  bool parse();

  /// Empty unless it is in brackets.
  Shape shape() const { return shape_; }
  SourceRange range() const { return range_; }
  std::span<const Scalar> scalars() const { return scalars_; }

  /// `spelling` is where the type is written, and may be empty. If `parse` was not called, there are no elements.
  ElementsAttr build(ShapedType type, SourceRange spelling) const;

 private:
  /// The first item found at some depth, which all others at that depth must be like.
  struct Model {
    /// The length of a list, or `kElement`.
    int64_t length = 0;
    /// Empty while none is complete.
    SourceRange range;
  };
  static constexpr int64_t kElement = -1;

  bool parseItem(size_t depth);
  bool parseElement();
  bool matchModel(size_t depth, Model item);

  bool checkShape(ShapedType type, SourceRange spelling) const;
  bool checkPairs(Type elementType, bool isComplex) const;
  ElementsAttr buildStrings(ShapedType type) const;
  ElementsAttr buildFromHex(ShapedType type, const ElementLayout& layout) const;

  Parser& parser_;
  SourceRange range_;
  std::vector<Scalar> scalars_;
  std::vector<Model> models_;
  std::vector<int64_t> shape_;
  /// The first element that is a pair, and the first that is not.
  SourceRange firstPair_;
  SourceRange firstSingle_;
};

}  // namespace irpad
