#include "semantics/families.h"

#include <gmock/gmock.h>

namespace irpad {
namespace {

using namespace families;
using Sizes = std::vector<int64_t>;
constexpr int64_t kAny = kDynamic;

/// The factors and the first result's shape, or the fault.
std::string outcome(const std::vector<Sizes>& operands, FunctionRef<void(DimensionRule&)> family, size_t results = 1) {
  DimensionRule rule;
  for (const Sizes& sizes : operands) rule.addOperand(Shape(sizes));
  for (size_t i = 0; i < results; ++i) rule.addResult({});
  family(rule);
  return rule.fault() ? rule.fault()->diagnostic.message : concat(rule.str(), " = ", rule.result(0));
}

TEST(FamilyTests, BroadcastingStretchesOnesAndKeepsWhatIsKnown) {
  const auto add = [](DimensionRule& rule) { broadcasting(rule); };
  EXPECT_EQ(outcome({{2, 1, 4}, {3, kAny}}, add), "(i 1 k, j k) -> (i j k) = 2x3x4");
  EXPECT_EQ(outcome({{kAny}, {1}}, add), "(i, 1) -> (i) = ?");
  EXPECT_EQ(outcome({{2, 3}, {4}}, add),
            "lines up dimension 1 of operand #0 and dimension 0 of operand #1, but their sizes are 3 and 4");
}

TEST(FamilyTests, AMatrixProductIsItsEinsum) {
  const std::vector<Sizes> operands{{5, 2, 3}, {4, 3}};
  const std::string product = outcome(operands, [](DimensionRule& rule) {
    matrixProduct(rule, {.transposesRhs = true, .batch = MatrixProduct::Batch::Broadcast});
  });
  EXPECT_EQ(product, "(i j l, k l) -> (i j k) = 5x2x4");
  EXPECT_EQ(product, outcome(operands, [](DimensionRule& rule) { einsum(rule, "...ab,...cb->...ac", {}); }));
}

TEST(FamilyTests, AReductionDropsItsAxesOrKeepsThemAsOnes) {
  EXPECT_EQ(outcome({{2, 3}}, [](DimensionRule& rule) { reduce(rule, {{-1}}, false); }), "(i j) -> (i) = 2");
  EXPECT_EQ(outcome({{2, 3}}, [](DimensionRule& rule) { reduce(rule, {{0}}, true); }), "(j i) -> (1 i) = 1x3");
}

TEST(FamilyTests, AReshapeSplitsAndMergesFactors) {
  EXPECT_EQ(outcome({{6, 4}}, [](DimensionRule& rule) { reshape(rule, {{2, -1}}); }), "(ij k) -> (i jk) = 2x12");
  EXPECT_EQ(outcome({{6, 4}}, [](DimensionRule& rule) { reshape(rule, {{5, -1}}); }),
            "has 24 elements in operand #0, but the shape 5x? holds a multiple of 5");
}

TEST(FamilyTests, AWindowTakesAsManyPlacesAsFit) {
  for (int64_t size = 5; size < 12; ++size) {
    for (int64_t stride = 1; stride < 4; ++stride) {
      const Window window{.size = 3, .stride = stride, .dilation = 2, .before = 1};
      int64_t places = 0;
      for (int64_t first = -1; first + 4 < size; first += stride) ++places;
      EXPECT_EQ(outcome({{size}}, [&](DimensionRule& rule) { pool(rule, {&window, 1}); }),
                concat("(i) -> (i) = ", places));
    }
  }
}

TEST(FamilyTests, AConvolutionSumsOverChannelsAndItsFilter) {
  const Convolution same{.windows = {{.stride = 2, .padding = Window::Padding::Same}}};
  EXPECT_EQ(outcome({{8, 7, 3}, {5, 3, 16}}, [&](DimensionRule& rule) { convolution(rule, same); }),
            "(i j l, m l k) -> (i j k) = 8x4x16");
}

TEST(FamilyTests, PartsAddUpToTheirWhole) {
  EXPECT_THAT(outcome({{2, 3}, {kAny, 4}}, [](DimensionRule& rule) { concatenate(rule, {{1}}); }),
              testing::EndsWith("= 2x7"));
  const RuleArgument sizes{{-1, 3}};
  EXPECT_THAT(
      outcome({{2, 7}}, [&](DimensionRule& rule) { split(rule, {{1}}, &sizes); }, 2), testing::EndsWith("= 2x4"));
  EXPECT_EQ(sizeOfRange(10, std::nullopt, 2, -3), 3);
  EXPECT_EQ(sizeOfRange(10, -100, 100, 4), 3);
}

TEST(FamilyTests, ASignatureSharesLettersAndLeadingDimensions) {
  const auto solve = [](DimensionRule& rule) { signature(rule, "...MM,...Mk,->...Mk"); };
  EXPECT_EQ(outcome({{7, 3, kAny}, {kAny, 3, 2}, {}}, solve), "(i j j, i j k, ) -> (i j k) = 7x3x2");
  EXPECT_EQ(outcome({{3, 3}, {3, 2}, {1}}, solve), "needs operand #2 to be a scalar, but its shape is 1");
}

}  // namespace
}  // namespace irpad
