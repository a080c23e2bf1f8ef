#include "ops/builtin_constraints.h"

#include <gmock/gmock.h>

#include "dialects/all_dialects.h"
#include "ir/context.h"
#include "ops/matcher.h"

namespace irpad {
namespace {

using namespace constraints;
using testing::ElementsAre;
using testing::IsEmpty;

class ConstraintTests : public testing::Test {
 protected:
  /// A type is read as the attribute that holds it.
  Attribute read(std::string_view text) { return Attribute::parse(context_, text); }

  Context context_{allDialects()};
};

TEST_F(ConstraintTests, CombinationsAcceptWhatTheyDescribe) {
  struct Case {
    const Constraint& constraint;
    std::string_view words;
    std::string_view accepted;
    std::string_view refused;
  };
  const Case cases[] = {
      {tensorOf<anyOf<kFloat, kComplex>>, "a tensor of floats or complex numbers", "tensor<*xcomplex<f32>>", "f32"},
      {vectorOf<anyOf<kI1, kI32, kF32>>, "a vector of i1, i32 or f32", "vector<2xi32>", "vector<2xi64>"},
      {memRefOf<kSignlessInteger>, "a memref of signless integers", "memref<?xi8>", "memref<?xui8>"},
      {aloneOrIn<kFloat, kTensor>, "a float, or a tensor of them", "bf16", "vector<2xf32>"},
      {allOf<tensorOf<kI1>, ofRank<1, 2>>, "a tensor of i1, of rank from 1 to 2", "tensor<?xi1>", "tensor<*xi1>"},
      {allOf<arrayOf<kStringAttr>, ofLength<2>>, "an array of strings, of length 2", R"(["a", "b"])", R"(["a", 1])"},
      {allOf<kDenseI64ArrayAttr, ofLength<1>>, "an array<i64: …>, of length 1", "array<i64: 7>", "array<i64>"},
      {allOf<kI32Attr, atLeast<2>>, "an integer of type 'i32', at least 2", "2 : i32", "1 : i32"},
      {arrayOf<arrayOf<kI64Attr>>, "an array of arrays of integers of type 'i64'", "[[1], []]", "[[1 : i32]]"},
      {containerOf<kDenseElementsAttr, kI32>, "a dense<…> of i32", "dense<1> : tensor<i32>", "dense<1> : tensor<i8>"},
  };
  Matcher matcher;
  for (const auto& [constraint, words, accepted, refused] : cases) {
    EXPECT_EQ(constraint.describe(), words);
    EXPECT_TRUE(constraint.accepts(read(accepted))) << words;
    EXPECT_FALSE(constraint.accepts(read(refused))) << words;
    // The second answers are those that the matcher remembers.
    for (int round = 0; round < 2; ++round) {
      EXPECT_TRUE(matcher.accepts(constraint, read(accepted))) << words;
      EXPECT_FALSE(matcher.accepts(constraint, read(refused))) << words;
    }
  }
}

constexpr std::string_view kSides[] = {R"("left")", R"("right")"};
constexpr Constraint kSide{.test = isListedString, .spellings = kSides};
constexpr Constraint kToleratedUnit{.test = is<UnitAttr>};

TEST_F(ConstraintTests, SpellingsAreListedOnlyIfTheyCoverIt) {
  const Constraint& choice = anyOf<kSide, kBoolAttr, kToleratedUnit>;
  EXPECT_THAT(choice.listSpellings(), ElementsAre(R"("left")", R"("right")", "true", "false"));
  EXPECT_THAT((anyOf<kSide, kI32Attr>.listSpellings()), IsEmpty());
  EXPECT_THAT(arrayOf<kSide>.listSpellings(), IsEmpty());
}

TEST_F(ConstraintTests, WhatHasNoWordsIsAcceptedUnmentioned) {
  const Constraint& side = anyOf<kSide, kToleratedUnit>;
  EXPECT_EQ(side.describe(), R"("left" or "right")");
  EXPECT_TRUE(side.accepts(read("unit")));
  EXPECT_FALSE(side.accepts(read(R"("up")")));
}

constexpr Constraint kElement{.parts = partsOf<kFloat>, .isVariable = true};

TEST_F(ConstraintTests, AVariableStandsForOneThingInEachCheck) {
  Constraint tensor = tensorOf<kElement>;
  tensor.isVariable = true;
  Matcher matcher;
  matcher.beginCheck();
  EXPECT_FALSE(matcher.match(kElement, read("f32"), {3, 6}));
  const auto mismatch = matcher.match(tensor, read("tensor<2xf16>"), {});
  ASSERT_TRUE(mismatch);
  Diagnostics diagnostics;
  mismatch->explain(diagnostics.error("operand-type"_code, {}) << "needs it");
  const Diagnostic& made = diagnostics.all().front();
  EXPECT_EQ(made.message, "needs it to hold 'f32', as it is elsewhere, but 'tensor<2xf16>' holds 'f16'");
  EXPECT_EQ(made.notes.at(0).range, (SourceRange{3, 6}));

  matcher.beginCheck();
  EXPECT_FALSE(matcher.match(tensor, read("tensor<2xf16>"), {}));
}

}  // namespace
}  // namespace irpad
