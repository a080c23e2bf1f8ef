// The quick kernels are held to the plain ones, bit for bit, on seeded inputs.

#include "semantics/kernels.h"

#include <gmock/gmock.h>

#include <random>

#include "dialects/all_dialects.h"
#include "ir/context.h"
#include "semantics/kernels/real_functions.h"

namespace irpad {
namespace {

class Kernels : public testing::Test {
 protected:
  Type type(std::string_view text) { return Type::parse(context, text); }

  /// Any bits, small numbers, or numbers at the edges of the type. With `isTame`, only small positive ones.
  Tensor randomTensor(Type element, Shape shape, bool isTame) {
    Tensor tensor = Tensor::zeros(element, shape);
    const ElementLayout layout(element);
    const Type bits = IntegerType::get(context, layout.width);
    for (int64_t i = 0; i < tensor.count(); ++i) {
      const auto small = static_cast<double>(random() % 7 + 1) * (layout.format ? 0.7 : 1);
      const uint64_t edge = (uint64_t{random() % 4} << (layout.width - 1) >> 1) - random() % 2;
      const uint64_t choice = isTame ? 0 : random() % 4;
      const Tensor scalar = choice < 2 ? Tensor::ofNumber(element, choice == 0 ? small : -small)
                                       : Tensor::ofInteger(bits, static_cast<int64_t>(choice == 2 ? edge : random()));
      tensor.set(i, scalar.bytes());
    }
    return tensor;
  }

  void expectQuickIsExact(const ElementOp& op, size_t arity, Type from, Type to) {
    for (unsigned variant = 0; variant < 16; ++variant) {
      const Arithmetic arithmetic{.isSigned = (variant & 1) != 0,
                                  .holdsIf = static_cast<unsigned>(random() % 16),
                                  .isTotal = (variant & 2) != 0,
                                  .meetsNoInfinity = variant >= 14};
      // One length spans two batches, and the last operand is sometimes a scalar.
      const std::array<int64_t, 1> shape{variant == 7 ? 300 : variant < 12 ? 11 : 1};
      Computation quick{.resultTypes = {to}};
      for (size_t i = 0; i < arity; ++i) {
        const bool isLast = i > 0 && i + 1 == arity;
        const bool isTame = (variant & 4) != 0 && (isLast || variant != 7);
        quick.operands.emplace_back(randomTensor(from, isLast && variant % 3 == 1 ? Shape() : shape, isTame));
      }
      Computation exact = quick;
      kernels::map(quick, op, arithmetic);
      kernels::map(exact, {op.exact, nullptr, op.function}, arithmetic);
      SCOPED_TRACE(concat(from, " to ", to, ", variant ", variant));
      ASSERT_EQ(quick.obstacle, exact.obstacle);
      if (exact.obstacle.empty()) {
        ASSERT_EQ(quick.results.at(0).bytes(), exact.results.at(0).bytes());
      }
    }
  }

  Context context{allDialects()};
  std::mt19937_64 random{19};
  std::vector<Type> integerTypes{type("i1"),  type("i4"),  type("i8"),   type("i16"),
                                 type("i32"), type("i61"), type("index")};
  std::vector<Type> floatTypes{type("f16"), type("bf16"), type("f32"), type("f64")};
};

TEST_F(Kernels, QuickIntegersAreExact) {
  using namespace integers;
  for (const Type each : integerTypes) {
    for (const ElementOp* op : {&add, &subtract, &multiply, &divide, &integers::remainder, &maximum, &minimum,
                                &bitwiseAnd, &bitwiseOr, &bitwiseXor, &shiftLeft, &shiftRight}) {
      expectQuickIsExact(*op, 2, each, each);
    }
    for (const ElementOp* op : {&negate, &bitwiseNot}) expectQuickIsExact(*op, 1, each, each);
    expectQuickIsExact(compare, 2, each, type("i1"));
    for (const Type other : integerTypes) expectQuickIsExact(integers::resize, 1, each, other);
  }
}

TEST_F(Kernels, QuickFloatsAreExact) {
  using namespace floats;
  for (const Type each : floatTypes) {
    for (const ElementOp* op : {&add, &subtract, &multiply, &divide, &floats::remainder, &maximum, &minimum,
                                &maximumNumber, &minimumNumber, &reals::power}) {
      expectQuickIsExact(*op, 2, each, each);
    }
    for (const ElementOp* op : {&negate, &absolute, &reals::exp, &reals::floor}) expectQuickIsExact(*op, 1, each, each);
    for (const ElementOp* op : {&compare, &compareInTotalOrder}) expectQuickIsExact(*op, 2, each, type("i1"));
    expectQuickIsExact(multiplyAndAdd, 3, each, each);
    for (const Type other : floatTypes) expectQuickIsExact(convert, 1, each, other);
    for (const Type other : integerTypes) {
      expectQuickIsExact(toInteger, 1, each, other);
      expectQuickIsExact(fromInteger, 1, other, each);
    }
  }
}

TEST_F(Kernels, AContractionGivesTheBitsOfItsLoops) {
  for (int turn = 0; turn < 60; ++turn) {
    const Type element = type(std::array{"f32", "f64", "bf16", "i8", "i64"}[turn % 5]);
    // Each tensor takes a random choice of the loops, and one loop is sometimes longer than a tile or a panel.
    std::vector<int64_t> loops(4);
    for (int64_t& size : loops) size = static_cast<int64_t>(random() % 2) + 1;
    loops[random() % 4] = turn % 6 == 0 ? 260 : 19;
    std::vector<Tensor> tensors;
    std::vector<Strided> walks;
    for (int i = 0; i < 3; ++i) {
      std::vector<int64_t> shape = loops;
      for (int64_t& size : shape) size = random() % 3 == 0 ? 1 : size;
      tensors.push_back(randomTensor(element, shape, /*isTame=*/ElementLayout(element).format != nullptr));
      walks.push_back(Strided::whole(shape));
      for (size_t d = 0; d < shape.size(); ++d) walks.back().strides[d] *= shape[d] == 1 ? 0 : 1;
    }
    Tensor expected = tensors[0];
    const bool isFloat = expected.layout().format != nullptr;
    std::vector<int64_t> index(loops.size());
    do {
      const Tensor sum = expected.element(walks[0].positionOf(index));
      const Tensor x = tensors[1].element(walks[1].positionOf(index));
      const Tensor y = tensors[2].element(walks[2].positionOf(index));
      const Tensor product =
          kernels::mapFreely(isFloat ? floats::multiply : integers::multiply, std::array{&x, &y}, element);
      expected.set(
          walks[0].positionOf(index),
          kernels::mapFreely(isFloat ? floats::add : integers::add, std::array{&sum, &product}, element).bytes());
    } while (nextIndex(index, loops));
    kernels::contract(loops, tensors[0], walks[0], tensors[1], walks[1], tensors[2], walks[2]);
    ASSERT_EQ(tensors[0].bytes(), expected.bytes()) << "turn " << turn;
  }
}

TEST_F(Kernels, CopiesShareElementsUntilOneIsChanged) {
  Tensor changed = kernels::iota(type("i32"), std::array<int64_t, 1>{8}, 0);
  const Tensor kept = changed;
  EXPECT_EQ(changed.bytes().data(), kept.bytes().data());
  changed.set(0, kept.at(7));
  const char* own = changed.bytes().data();
  changed.set(1, kept.at(6));
  EXPECT_EQ(changed.bytes().data(), own);
  EXPECT_THAT(changed.integers(), testing::ElementsAre(7, 6, 2, 3, 4, 5, 6, 7));
  EXPECT_THAT(kept.integers(), testing::ElementsAre(0, 1, 2, 3, 4, 5, 6, 7));
}

TEST_F(Kernels, AHugeSplatTakesNoMemory) {
  const std::array<int64_t, 2> huge{int64_t{1} << 40, int64_t{1} << 40};
  const Tensor twos =
      kernels::transpose(kernels::broadcast(Tensor::ofNumber(type("f32"), 2), huge), std::array<int64_t, 2>{1, 0});
  const Tensor fours = kernels::mapFreely(floats::multiply, std::array{&twos, &twos}, twos.elementType());
  EXPECT_EQ(fours.storedCount(), 1U);
  EXPECT_EQ(fours.numberAt(12345), 4);
  EXPECT_THAT(fours.shape(), testing::ElementsAreArray(huge));
}

}  // namespace
}  // namespace irpad
