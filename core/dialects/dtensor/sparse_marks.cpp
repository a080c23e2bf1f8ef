#include "dialects/dtensor/sparse_marks.h"

#include <algorithm>

#include "builtin/elements.h"
#include "dialects/dtensor/sparse_values.h"

namespace irpad::dtensor {
namespace {

constexpr MarkKind kSparseMark{
    "sparse", "DTensor holds it as three tensors: the indices of its elements, their values, and its shape.",
    MarkKind::Look::Beaded};

/// The most numbers that are spelt out for a picture. A splat could stand for any amount.
constexpr int64_t kMaxSpeltNumbers = 1 << 16;

/// Null unless it is a constant of numbers, perhaps given a layout, and few enough.
DenseElementsAttr smallConstant(const Value& value) {
  const DenseElementsAttr dense = laidOutConstant(value);
  const bool isSmall = dense && dense.type().elementCount().value_or(kMaxSpeltNumbers + 1) <= kMaxSpeltNumbers;
  return isSmall ? dense : DenseElementsAttr();
}

std::optional<std::vector<int64_t>> constantIntegers(const Value& value) {
  const DenseElementsAttr dense = smallConstant(value);
  if (!dense || !dense.type().elementType().isa<IntegerType>()) return std::nullopt;
  std::vector<int64_t> integers;
  for (int64_t i = 0; i < *dense.type().elementCount(); ++i)
    integers.push_back(dense.integerAt(i).toInt64().value_or(-1));
  return integers;
}

/// The tensor that a `tf.SparseToDense` of constants gives.
struct ConstantSparseTensor {
  std::vector<int64_t> coordinates;
  std::vector<int64_t> shape;
  DenseElementsAttr values;
  DenseElementsAttr filler;

  int64_t entries() const { return std::ssize(coordinates) / std::ssize(shape); }
  size_t stride() const { return filler.bytes().size(); }
  RankedTensorType typeWith(Shape sizes) const {
    return RankedTensorType::get(values.context(), sizes, values.type().elementType());
  }

  /// Empty if TensorFlow could build it.
  std::string_view fault() const {
    if (coordinates.size() % shape.size() != 0) return "an index does not have one coordinate for each dimension";
    if (values.type().rank() > 0 && values.type().elementCount() != entries()) {
      return "there are not as many values as indices";
    }
    if (*std::min_element(shape.begin(), shape.end()) < 0) return "a size is negative";
    if (!typeWith(shape).elementCount()) return "it has too many elements";
    for (size_t i = 0; i < coordinates.size(); ++i) {
      if (coordinates[i] < 0 || coordinates[i] >= shape[i % shape.size()]) return "an index lies outside the shape";
    }
    return {};
  }

  /// What is not listed is zero.
  Attribute asSparse() const {
    Context& context = values.context();
    const std::string_view bytes(reinterpret_cast<const char*>(coordinates.data()),
                                 coordinates.size() * sizeof(int64_t));
    const auto indexType = RankedTensorType::get(context, std::array{entries(), int64_t{std::ssize(shape)}},
                                                 IntegerType::get(context, 64));
    return SparseElementsAttr::get(
        context, typeWith(shape), DenseElementsAttr::get(context, indexType, bytes),
        DenseElementsAttr::get(context, typeWith(std::array{entries()}), entries() > 0 ? values.bytes() : ""));
  }

  /// Null if it is too large.
  Attribute asDense() const {
    const int64_t count = *typeWith(shape).elementCount();
    if (count > kMaxSpeltNumbers) return {};
    std::string bytes;
    for (int64_t i = 0; i < count; ++i) bytes += filler.bytes();
    for (size_t entry = 0; entry < static_cast<size_t>(entries()); ++entry) {
      int64_t position = 0;
      for (size_t axis = 0; axis < shape.size(); ++axis) {
        position = position * shape[axis] + coordinates[entry * shape.size() + axis];
      }
      const size_t source = values.bytes().size() == stride() ? 0 : entry * stride();
      bytes.replace(static_cast<size_t>(position) * stride(), stride(), values.bytes().substr(source, stride()));
    }
    return DenseElementsAttr::get(values.context(), typeWith(shape), bytes);
  }
};

std::optional<ConstantSparseTensor> asConstants(const SparseComponents& parts) {
  if (parts.origin->operands().size() != 4) return std::nullopt;
  auto coordinates = constantIntegers(*parts.indices);
  auto shape = constantIntegers(*parts.denseShape);
  const DenseElementsAttr values = smallConstant(*parts.values);
  const DenseElementsAttr filler = smallConstant(parts.origin->operand(3));
  if (!coordinates || !shape || shape->empty() || !values || !filler || filler.type().rank() != 0 ||
      filler.type().elementType() != values.type().elementType()) {
    return std::nullopt;
  }
  return ConstantSparseTensor{std::move(*coordinates), std::move(*shape), values, filler};
}

class SparseMarks final : public MarkInterface {
 public:
  void findMarks(Operation& root, FunctionRef<void(const Mark&)> add) const override {
    SparseValues sparse;
    root.walk([&](const Operation& op) {
      for (const Value& result : op.results()) {
        if (sparse.isSparse(result)) add({&result, &kSparseMark});
      }
    });
  }

  MarkDetails details(const Mark& mark) const override {
    SparseValues sparse;
    const std::optional<SparseComponents> parts = sparse.components(*mark.value);
    if (!parts) return {};
    MarkDetails details{
        .parts = {{"indices", parts->indices}, {"values", parts->values}, {"dense shape", parts->denseShape}}};
    const std::optional<ConstantSparseTensor> tensor = asConstants(*parts);
    if (!tensor) return details;
    if (const Operation* changer = sparse.changerOf(*mark.value)) {
      details.reason = concat("Its constants tell what it was before ", inQuotes(changer->name()), '.');
    } else if (const std::string_view fault = tensor->fault(); !fault.empty()) {
      details.reason = concat("Its constants make no tensor: ", fault, '.');
    } else {
      const bool fillsWithZero = tensor->filler.bytes().find_first_not_of('\0') == std::string_view::npos;
      details.constant = fillsWithZero ? tensor->asSparse() : tensor->asDense();
    }
    return details;
  }
};

}  // namespace

const MarkInterface& sparseMarks() {
  static constexpr SparseMarks kMarks;
  return kMarks;
}

}  // namespace irpad::dtensor
