#include "dialects/quant/quant_dialect.h"

#include <algorithm>

#include "dialects/quant/quant_syntax.h"
#include "dialects/quant/quant_types.h"
#include "ops/builtin_constraints.h"
#include "ops/verifier.h"

namespace irpad::quant {
namespace {

using namespace constraints;

Type scalarOf(Type type) { return type.isa<TensorType>() ? elementTypeOrSelf(type) : type; }

constexpr Constraint kQuantizedType{"a quantized type", is<QuantizedType>};
constexpr Constraint kFloats = aloneOrIn<kFloat, kTensor>;
constexpr Constraint kQuantized = aloneOrIn<kQuantizedType, kTensor>;
constexpr Constraint kStored = aloneOrIn<anyOf<kSignlessInteger, kQuantizedType>, kTensor>;

bool haveSameShape(Type a, Type b) {
  if (!a.isa<TensorType>() && !b.isa<TensorType>()) return true;
  if (a.kindId() != b.kindId()) return false;
  const Shape first = a.cast<ShapedType>().shape();
  const Shape second = b.cast<ShapedType>().shape();
  return std::equal(first.begin(), first.end(), second.begin(), second.end());
}

/// Checks the scales of a quantized type against the tensor that they are for.
class LayoutCheck {
 public:
  LayoutCheck(OpVerifier& verifier, const Operation& op, Type container)
      : verifier_(verifier), op_(op), container_(container) {}

  bool check(UniformQuantizedPerAxisType type) {
    if (container_.isa<UnrankedTensorType>()) return true;
    if (!container_.isa<TensorType>())
      return error() << "has a scale for each slice, so it needs a tensor, not a scalar";
    if (!checkAxis(type.axis())) return false;
    const int64_t size = sizeOn(type.axis());
    return size == kDynamic || checkCount(type.axis(), std::ssize(type.scales()), size, "slice");
  }

  bool check(UniformQuantizedSubChannelType type) {
    if (!container_.isa<RankedTensorType>())
      return error() << "has a scale for each block, so it needs a ranked tensor";
    const Shape given = type.blockCounts();
    std::vector<int64_t> counts(shape().size(), 1);
    for (size_t i = 0; i < type.axes().size(); ++i) {
      const int64_t axis = type.axes()[i];
      const int64_t blockSize = type.blockSizes()[i];
      if (!checkAxis(axis)) return false;
      const int64_t size = sizeOn(axis);
      if (size != kDynamic && size % blockSize != 0) {
        return error() << "has blocks of " << blockSize << " on axis " << axis << ", which do not divide its size, "
                       << size;
      }
      counts[static_cast<size_t>(axis)] = size == kDynamic ? kDynamic : size / blockSize;
    }
    if (std::count(shape().begin(), shape().end(), 0) > 0) return error() << "cannot cut an empty tensor into blocks";
    if (given.size() != counts.size()) {
      return error() << "has scales nested " << given.size() << " deep, but the tensor has rank " << counts.size();
    }
    for (size_t axis = 0; axis < counts.size(); ++axis) {
      if (counts[axis] != kDynamic && !checkCount(static_cast<int64_t>(axis), given[axis], counts[axis], "block")) {
        return false;
      }
    }
    return true;
  }

 private:
  Report error() { return verifier_.error("quant-tensor-layout"_code, op_); }
  Shape shape() const { return container_.cast<ShapedType>().shape(); }
  int64_t sizeOn(int64_t axis) const { return shape()[static_cast<size_t>(axis)]; }

  bool checkAxis(int64_t axis) {
    return axis < std::ssize(shape()) || error() << "is quantized along axis " << axis << ", but the tensor has rank "
                                                 << shape().size();
  }

  bool checkCount(int64_t axis, int64_t scales, int64_t parts, std::string_view noun) {
    return scales == parts || error() << "has " << counted(scales, "scale") << " along axis " << axis
                                      << ", but the tensor has " << counted(parts, noun) << " there";
  }

  OpVerifier& verifier_;
  const Operation& op_;
  Type container_;
};

/// One side is quantized, and the other is its expressed type or else its storage type.
void verifyCast(OpVerifier& verifier, const Operation& op) {
  const Type from = op.operand(0).type();
  const Type to = op.result(0).type();
  const bool isFromQuantized = static_cast<bool>(QuantizedType::elementOf(from));
  if (isFromQuantized == static_cast<bool>(QuantizedType::elementOf(to))) {
    verifier.error("quant-cast-types"_code, op)
        << "needs a quantized type on exactly one side, but found " << from << " and " << to;
    return;
  }
  if (!haveSameShape(from, to)) {
    verifier.error("elementwise-shape"_code, op)
        << "changes only the element type, but " << from << " and " << to << " differ in shape";
    return;
  }

  const QuantizedType quantized = QuantizedType::elementOf(isFromQuantized ? from : to);
  const Type plain = scalarOf(isFromQuantized ? to : from);
  const bool isReal = plain.isa<FloatType>();
  const Type wanted = isReal ? quantized.expressedType() : quantized.storageType();
  if (plain != wanted) {
    verifier.error("quant-cast-types"_code, op)
        << "has " << plain << " on one side, but the " << (isReal ? "expressed" : "storage") << " type of the other is "
        << (wanted ? concat(wanted) : "not given");
  }
  LayoutCheck layout(verifier, op, from);
  if (const auto perAxis = quantized.dyn_cast<UniformQuantizedPerAxisType>()) layout.check(perAxis);
  if (const auto subChannel = quantized.dyn_cast<UniformQuantizedSubChannelType>()) layout.check(subChannel);
}

struct Cast {
  std::string_view name;
  const Constraint& from;
  const Constraint& to;
  std::string_view summary;
};

constexpr Cast kCasts[] = {
    {"quant.qcast", kFloats, kQuantized, "Rounds real numbers to the nearest that a quantized type can store."},
    {"quant.dcast", kQuantized, kFloats, "Gives the real numbers that quantized values stand for."},
    {"quant.scast", kStored, kStored,
     "Reads quantized values as their stored integers, or the reverse; no bit changes."},
};

class QuantDialect final : public Dialect {
 public:
  QuantDialect() : Dialect("quant", Coverage::Whole) {
    addType({"any", readAnyType});
    addType({"uniform", readUniformType});
    addType({"calibrated", readCalibratedType});
  }

  void addOps() override {
    for (const Cast& cast : kCasts) {
      addOp({
          .name = cast.name,
          .summary = cast.summary,
          .traits = Trait::Pure,
          .operands = {{"input", &cast.from}},
          .results = {{"result", &cast.to}},
          .syntax = "$input attr-dict `:` type($input) `to` type($result)",
          .verify = verifyCast,
      });
    }
  }
};

}  // namespace
}  // namespace irpad::quant

std::unique_ptr<irpad::Dialect> irpad::createQuantDialect() { return std::make_unique<quant::QuantDialect>(); }
