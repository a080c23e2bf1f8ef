#include <gmock/gmock.h>

#include <sstream>
#include <unordered_set>

#include "builtin/attributes.h"
#include "builtin/elements.h"
#include "dialects/all_dialects.h"

namespace irpad {
namespace {

class UniquedTest : public testing::Test {
 protected:
  Type type(std::string_view text) { return Type::parse(context, text); }
  Attribute attribute(std::string_view text) { return Attribute::parse(context, text); }

  Context context{allDialects()};
};

TEST_F(UniquedTest, EqualKeysGiveOneStorage) {
  const std::vector<int64_t> shape{2, kDynamic};
  EXPECT_EQ(RankedTensorType::get(context, shape, type("f32")), type("tensor< 2 x ? x f32 >"));
  EXPECT_EQ(attribute("16 : i32"), attribute("0x10 : i32"));
  EXPECT_NE(attribute("16 : i32"), attribute("16 : i64"));
  EXPECT_EQ(attribute("{b, a = 1}"), attribute("{a = 1, b = unit}"));
  EXPECT_EQ(type("memref<4xf32, affine_map<(i) -> (i)>, 0>"), type("memref<4xf32>"));

  Context other(allDialects());
  EXPECT_NE(Type::parse(other, "f32"), type("f32"));
}

TEST_F(UniquedTest, OwnsItsParameters) {
  std::string text = "first";
  const auto string = StringAttr::get(context, text);
  text = "other";
  EXPECT_EQ(string.value(), "first");
}

TEST_F(UniquedTest, BorrowsOnlyFromTheLastingText) {
  const std::string_view both = "lasting, passing";
  const std::string_view lasting = both.substr(0, 7);
  Context borrower(allDialects(), lasting);
  EXPECT_EQ(StringAttr::get(borrower, lasting.substr(4)).value().data(), &both[4]);
  EXPECT_NE(StringAttr::get(borrower, both.substr(4, 4)).value().data(), &both[4]);
  EXPECT_NE(StringAttr::get(borrower, both.substr(9)).value().data(), &both[9]);
}

TEST_F(UniquedTest, FindsEverythingAgainAfterItsTableHasGrown) {
  std::vector<StringAttr> made;
  made.reserve(5000);
  for (int i = 0; i < 5000; ++i) made.push_back(StringAttr::get(context, concat('s', i)));
  const auto& all = context.uniqued();
  for (int i = 0; i < 5000; ++i) {
    ASSERT_EQ(StringAttr::get(context, concat('s', i)), made[i]);
    ASSERT_EQ(all.at(made[i].storage()->id), made[i].storage());
  }
}

TEST_F(UniquedTest, Casts) {
  const Type tensor = type("tensor<4xf32>");
  EXPECT_TRUE(tensor.isa<RankedTensorType>());
  EXPECT_TRUE((tensor.isa<VectorType, ShapedType>()));
  EXPECT_FALSE(tensor.isa<Attribute>());
  EXPECT_FALSE(tensor.dyn_cast<VectorType>());
  EXPECT_EQ(tensor.cast<TensorType>().rank(), 1);
  EXPECT_FALSE(Type().dyn_cast_or_null<TensorType>());
  EXPECT_TRUE(attribute("true").isa<BoolAttr>());
  EXPECT_FALSE(attribute("1 : i8").isa<BoolAttr>());
}

TEST_F(UniquedTest, KnowsItsKindDialectAndContext) {
  const Attribute dense = attribute("dense<1> : tensor<2xi8>");
  EXPECT_EQ(dense.kindId(), DenseElementsAttr::id());
  EXPECT_NE(dense.kindId(), ArrayAttr::id());
  EXPECT_EQ(dense.descriptor().name, "builtin.dense");
  EXPECT_EQ(dialectOf(dense)->name(), "builtin");
  EXPECT_EQ(&dense.context(), &context);
  EXPECT_EQ(dense.type(), type("tensor<2xi8>"));
  EXPECT_FALSE(attribute("[]").type());
}

TEST_F(UniquedTest, WorksAsPointerKeyAndText) {
  const Type complex = type("complex<f64>");
  EXPECT_EQ(Type::fromOpaquePointer(complex.asOpaquePointer()), complex);
  EXPECT_EQ(Attribute::fromOpaquePointer(attribute("unit").asOpaquePointer()), attribute("unit"));
  EXPECT_EQ((std::unordered_set<Type>{complex, type("f64"), type("complex<f64>")}).size(), 2);
  std::ostringstream stream;
  stream << complex << ' ' << attribute("[1,2.0]");
  EXPECT_EQ(stream.str(), "complex<f64> [1, 2.000000e+00]");
}

TEST_F(UniquedTest, ParseWantsAllOfOneValidInstance) {
  EXPECT_TRUE(ComplexType::parse(context, "complex<f32>"));
  EXPECT_FALSE(ComplexType::parse(context, "f32"));
  EXPECT_FALSE(type("f32 f32"));
  EXPECT_FALSE(attribute("[1, nonsense]"));
}

TEST_F(UniquedTest, GetCheckedReportsEveryBrokenInvariantWithItsParameter) {
  std::vector<std::pair<std::string_view, unsigned>> reported;
  const auto record = [&](Code code, unsigned parameter) {
    reported.emplace_back(code.name, parameter);
    return Report();
  };
  const std::vector<int64_t> shape{0};
  EXPECT_FALSE(VectorType::getChecked(record, context, shape, type("none"), {}));
  EXPECT_THAT(reported, testing::ElementsAre(testing::Pair("vector-size", 0), testing::Pair("element-type", 1)));
}

TEST_F(UniquedTest, GetAssertsTheInvariants) { EXPECT_DEATH(ComplexType::get(context, type("index")), "verify"); }

TEST_F(UniquedTest, WalkMeetsEachNestedObjectOnce) {
  std::vector<std::string> met;
  attribute("{a = [1 : i8, 1 : i8], b = i8}").walk([&](Handle handle) { met.push_back(handle.str()); });
  EXPECT_THAT(met, testing::ElementsAre("{a = [1 : i8, 1 : i8], b = i8}", "[1 : i8, 1 : i8]", "1 : i8", "i8", "i8"));
}

TEST_F(UniquedTest, ReplaceRebuildsWhatHoldsTheReplaced) {
  const auto swap = [&](std::string_view from, std::string_view to) {
    return [this, from, to](Handle handle) { return handle == type(from) ? Handle(type(to)) : handle; };
  };
  const Attribute nested = attribute("{f = (f32) -> tensor<2xcomplex<f32>>, n = 1}");
  EXPECT_EQ(nested.replace(swap("f32", "f64")), attribute("{f = (f64) -> tensor<2xcomplex<f64>>, n = 1}"));
  EXPECT_EQ(nested.replace(swap("f16", "f64")), nested);
  EXPECT_FALSE(nested.replace(swap("f32", "none")));
}

TEST_F(UniquedTest, AbbreviatesWithoutExpanding) {
  Attribute doubled = attribute("0");
  for (int i = 0; i < 100; ++i) doubled = ArrayAttr::get(context, std::array{doubled, doubled});
  EXPECT_EQ(doubled.abbreviated(3), "[[[…");
  EXPECT_EQ(doubled.storage()->expandedSize, UINT32_MAX);
}

TEST_F(UniquedTest, DistinctAttributesDiffer) {
  EXPECT_NE(DistinctAttr::create(attribute("1")), DistinctAttr::create(attribute("1")));
}

}  // namespace
}  // namespace irpad
