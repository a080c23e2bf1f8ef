#include "builtin/affine.h"

#include <gmock/gmock.h>

#include <random>

#include "dialects/all_dialects.h"

namespace irpad {
namespace {

using enum AffineKind;

class Affine : public testing::Test {
 protected:
  /// A random expression, and the value at (`dimensions`, `symbols`) of what it was before it was simplified.
  std::pair<AffineExpr, int64_t> generate(int depth, bool symbolic) {
    if (depth == 0) {
      const unsigned position = random() % 2;
      if (random() % 3 == 0) return constant(static_cast<int64_t>(random() % 17) - 8);
      if (symbolic || random() % 3 == 0) return {AffineExpr::symbol(context, position), symbols[position]};
      return {AffineExpr::dimension(context, position), dimensions[position]};
    }
    const AffineKind kind = std::array{Add, Add, Add, Mul, Mul, Mod, FloorDiv, CeilDiv}[random() % 8];
    const auto [lhs, left] = generate(depth - 1, symbolic);
    const auto [rhs, right] = kind == Add || kind == Mul
                                  ? generate(static_cast<int>(random() % depth), kind == Mul || symbolic)
                                  : constant(int64_t{1} << random() % 3);
    return {AffineExpr::combine(kind, lhs, rhs), apply(kind, left, right).value()};
  }

  std::pair<AffineExpr, int64_t> constant(int64_t value) { return {AffineExpr::constant(context, value), value}; }

  Context context{allDialects()};
  std::mt19937 random{1};
  std::array<int64_t, 2> dimensions{-7, 10};
  std::array<int64_t, 2> symbols{3, -5};
};

TEST_F(Affine, DivisionRoundsDownOrUpWhateverTheSigns) {
  EXPECT_EQ(apply(FloorDiv, -7, 2), -4);
  EXPECT_EQ(apply(FloorDiv, 7, -2), -4);
  EXPECT_EQ(apply(FloorDiv, -7, -2), 3);
  EXPECT_EQ(apply(CeilDiv, -7, 2), -3);
  EXPECT_EQ(apply(CeilDiv, 7, 2), 4);
  EXPECT_EQ(apply(CeilDiv, 8, 2), 4);
  EXPECT_EQ(apply(Mod, -7, 4), 1);
}

TEST_F(Affine, WhatIsUndefinedHasNoValue) {
  const auto map = AffineMapAttr::parse(context, "affine_map<(i)[n] -> (i floordiv n, i mod n, i * n)>");
  const auto evaluate = [&](size_t result, int64_t i, int64_t n) {
    return map.results()[result].evaluate({&i, 1}, {&n, 1});
  };
  EXPECT_EQ(evaluate(0, 1, 0), std::nullopt);
  EXPECT_EQ(evaluate(0, INT64_MIN, -1), std::nullopt);
  EXPECT_EQ(evaluate(1, 1, -2), std::nullopt);
  EXPECT_EQ(evaluate(2, INT64_MAX, 2), std::nullopt);
  EXPECT_EQ(map.results()[2].evaluate({}, {}), std::nullopt);
}

TEST_F(Affine, SimplifyingAndPrintingKeepTheValue) {
  for (int round = 0; round < 3000; ++round) {
    dimensions[round % 2] = static_cast<int64_t>(random() % 41) - 20;
    const auto [expr, value] = generate(1 + round % 4, /*symbolic=*/false);
    const std::string text = AffineMapAttr::get(context, 2, 2, std::array{expr}).str();
    ASSERT_EQ(expr.evaluate(dimensions, symbols), value) << text;
    ASSERT_EQ(AffineMapAttr::parse(context, text).results()[0].evaluate(dimensions, symbols), value) << text;
  }
}

TEST_F(Affine, GetCheckedRefusesWhatTheReaderRefuses) {
  const EmitError silent = EmitError::silent();
  const AffineExpr d1 = AffineExpr::dimension(context, 1);
  const AffineExpr s0 = AffineExpr::symbol(context, 0);
  EXPECT_TRUE(AffineExpr::getChecked(silent, context, Mul, 0, d1, s0));
  EXPECT_FALSE(AffineExpr::getChecked(silent, context, Mul, 0, d1, d1));
  EXPECT_FALSE(AffineExpr::getChecked(silent, context, Mod, 0, s0, d1));
  const std::array exprs{AffineExpr::combine(Add, d1, s0)};
  EXPECT_TRUE(AffineMapAttr::getChecked(silent, context, 2, 1, exprs));
  EXPECT_FALSE(AffineMapAttr::getChecked(silent, context, 1, 1, exprs));
  EXPECT_FALSE(AffineMapAttr::getChecked(silent, context, 2, 0, exprs));
  EXPECT_FALSE(IntegerSetAttr::getChecked(silent, context, 1, 1, exprs, std::array<uint8_t, 1>{0}));
  EXPECT_FALSE(IntegerSetAttr::getChecked(silent, context, 2, 1, exprs, {}));
}

TEST_F(Affine, ALongSumCountsAsNesting) {
  const auto sumOf = [&](int terms) {
    std::string text = "affine_map<(i) -> (i";
    for (int term = 1; term < terms; ++term) text += concat(" + i mod ", term + 1);
    return AffineMapAttr::parse(context, text + ")>");
  };
  EXPECT_TRUE(sumOf(250));
  EXPECT_FALSE(sumOf(260));
}

}  // namespace
}  // namespace irpad
