#include "builtin/elements.h"

#include <gmock/gmock.h>

#include "dialects/all_dialects.h"
#include "formats/mlir/literal_parsers.h"
#include "ir/printer.h"

namespace irpad {
namespace {

using testing::ElementsAre;

/// Opaque elements, each of whose bytes stands for two equal elements.
class DoubledAttr : public Uniqued<DoubledAttr, ElementsAttr, ShapedType, std::string_view> {
 public:
  static constexpr std::string_view kName = "packed.doubled";
  using Uniqued::Uniqued;

  ShapedType type() const { return parameter<0>(); }
  std::string_view bytes() const { return parameter<1>(); }

  Attribute decode() const {
    std::string doubled;
    for (const char byte : bytes()) doubled.append(2, byte);
    return DenseElementsAttr::getChecked(EmitError::silent(), context(), type(), doubled);
  }
  void write(Printer& printer) const { printer << "doubled<" << bytes() << '>'; }
};

std::string at(ElementsAttr elements, std::initializer_list<int64_t> index) {
  const Attribute value = elements.valueAt(index);
  return value ? value.str() : "nothing";
}

std::vector<std::string> allValues(ElementsAttr elements) {
  std::vector<std::string> values;
  while (const Attribute value = elements.valueAtFlat(std::ssize(values))) values.push_back(value.str());
  return values;
}

class Elements : public testing::Test {
 protected:
  ShapedType type(std::string_view text) { return Type::parse(context, text).cast<ShapedType>(); }
  ElementsAttr elements(std::string_view text) { return Attribute::parse(context, text).cast<ElementsAttr>(); }

  Context context{allDialects()};
};

TEST_F(Elements, DenseValuesAreInRowMajorOrder) {
  const ElementsAttr dense = elements("dense<[[1, 2, 3], [4, 5, -6]]> : tensor<2x3xi4>");
  EXPECT_EQ(at(dense, {1, 0}), "4 : i4");
  EXPECT_EQ(dense.valueAtFlat(5).str(), "-6 : i4");
  EXPECT_EQ(dense.cast<DenseElementsAttr>().integerAt(5), WideInt(-6));
  EXPECT_EQ(at(dense, {0, 3}), "nothing");
  EXPECT_EQ(at(dense, {-1, 0}), "nothing");
  EXPECT_EQ(at(dense, {0}), "nothing");
  EXPECT_FALSE(dense.valueAtFlat(6));
}

TEST_F(Elements, EachSortOfElementHasAValue) {
  EXPECT_THAT(allValues(elements(R"(dense<"0x05"> : tensor<3xi1>)")), ElementsAre("true", "false", "true"));
  EXPECT_THAT(allValues(elements("dense<(1, 2)> : tensor<2xcomplex<i64>>")), ElementsAre("[1, 2]", "[1, 2]"));
  EXPECT_THAT(allValues(elements(R"(dense<["a", "\62"]> : tensor<2x!demo.s>)")), ElementsAre(R"("a")", R"("b")"));
  EXPECT_THAT(allValues(elements("dense<0.5> : tensor<bf16>")), ElementsAre("5.000000e-01 : bf16"));
  EXPECT_THAT(allValues(elements("dense<1> : tensor<2x0xi8>")), ElementsAre());
}

TEST_F(Elements, EqualElementsAreOneSplat) {
  const ElementsAttr splat = elements("dense<7> : tensor<3xi16>");
  EXPECT_EQ(splat, elements("dense<[7, 7, 7]> : tensor<3xi16>"));
  EXPECT_EQ(splat, elements(R"(dense<"0x070007000700"> : tensor<3xi16>)"));
  EXPECT_EQ(elements(R"(dense<"0xF101"> : tensor<2xi4>)"), elements("dense<1> : tensor<2xi4>"));
  EXPECT_FALSE(elements("dense<[0.0, -0.0]> : tensor<2xf32>").cast<DenseElementsAttr>().isSplat());
}

TEST_F(Elements, ASplatOfAnyShapeStaysOneElement) {
  constexpr int64_t kLast = (int64_t{1} << 40) - 1;
  const ElementsAttr splat = elements("dense<2.5> : tensor<1099511627776x1099511627776xf32>");
  EXPECT_EQ(splat.cast<DenseElementsAttr>().bytes().size(), 4U);
  EXPECT_EQ(at(splat, {kLast, kLast}), "2.500000e+00 : f32");
  EXPECT_EQ(splat.valueAtFlat(INT64_MAX).str(), "2.500000e+00 : f32");
  EXPECT_EQ(splat.cast<DenseElementsAttr>().floatAt(kLast).toDouble(), 2.5);
}

TEST_F(Elements, MoreThanAHundredPrintAsHex) {
  std::string booleans(101, '\0');
  booleans[0] = booleans[9] = booleans[100] = 1;
  const auto many = DenseElementsAttr::get(context, type("tensor<101xi1>"), booleans);
  EXPECT_EQ(many.str(), R"(dense<"0x01020000000000000000000010"> : tensor<101xi1>)");
  EXPECT_EQ(elements(many.str()), many);
  booleans.pop_back();
  EXPECT_THAT(DenseElementsAttr::get(context, type("tensor<100xi1>"), booleans).str(),
              testing::StartsWith("dense<[true, false, "));
}

TEST_F(Elements, SparseValuesAreZeroUnlessListed) {
  EXPECT_THAT(allValues(elements("sparse<[[1, 0], [0, 1]], [5, 6]> : tensor<2x2xi64>")),
              ElementsAre("0 : i64", "6 : i64", "5 : i64", "0 : i64"));
  EXPECT_THAT(allValues(elements(R"(sparse<1, "a"> : tensor<2x!demo.s>)")), ElementsAre(R"("")", R"("a")"));
  EXPECT_EQ(at(elements("sparse<[1, 1], [5, 6]> : tensor<2xi8>"), {1}), "5 : i8");
  const ElementsAttr vast = elements("sparse<[[4294967296, 7]], [1]> : tensor<1099511627776x1099511627776xi8>");
  EXPECT_EQ(at(vast, {4294967296, 7}), "1 : i8");
  EXPECT_EQ(at(vast, {0, 7}), "0 : i8");
}

TEST_F(Elements, AResourceHasTheValuesThatItsBlobHolds) {
  ResourceBlob blob{.key = "weights"};
  const auto resource = DenseResourceElementsAttr::get(context, type("tensor<3xi16>"), &blob);
  EXPECT_THAT(allValues(resource), ElementsAre());
  blob.isDefined = true;
  blob.bytes = "\1\1\xFF\xFF\7";
  EXPECT_THAT(allValues(resource), ElementsAre("257 : i16", "-1 : i16"));
}

TEST_F(Elements, GetCheckedRefusesWhatTheReaderRefuses) {
  const EmitError silent = EmitError::silent();
  EXPECT_FALSE(DenseElementsAttr::getChecked(silent, context, type("tensor<?xi8>"), "a"));
  EXPECT_FALSE(DenseElementsAttr::getChecked(silent, context, type("tensor<3xi8>"), "aa"));
  EXPECT_FALSE(DenseElementsAttr::getChecked(silent, context, type("tensor<3xi8>"), ""));
  EXPECT_FALSE(DenseElementsAttr::getChecked(silent, context, type("tensor<0x!demo.s>"), ""));
  const std::array<std::string_view, 2> strings{"a", "a"};
  EXPECT_FALSE(DenseStringElementsAttr::getChecked(silent, context, type("tensor<2xi8>"), strings));
  EXPECT_FALSE(DenseStringElementsAttr::getChecked(silent, context, type("tensor<3x!demo.s>"), strings));

  const auto sparse = [&](std::string_view indices, std::string_view values) {
    return SparseElementsAttr::getChecked(silent, context, type("tensor<2x2xi8>"),
                                          elements(indices).cast<DenseElementsAttr>(), elements(values));
  };
  EXPECT_TRUE(sparse("dense<[[0, 1]]> : tensor<1x2xi64>", "dense<5> : tensor<1xi8>"));
  EXPECT_FALSE(sparse("dense<[[0, 2]]> : tensor<1x2xi64>", "dense<5> : tensor<1xi8>"));
  EXPECT_FALSE(sparse("dense<[[0, 1]]> : tensor<1x2xi32>", "dense<5> : tensor<1xi8>"));
  EXPECT_FALSE(sparse("dense<[0, 1]> : tensor<2xi64>", "dense<5> : tensor<2xi8>"));
  EXPECT_FALSE(sparse("dense<[[0, 1]]> : tensor<1x2xi64>", "dense<5> : tensor<2xi8>"));
  EXPECT_FALSE(sparse("dense<[[0, 1]]> : tensor<1x2xi64>", "dense<5> : tensor<1xi16>"));
}

TEST(OpaqueElements, AreDecodedByTheirKind) {
  const DialectRegistry registry;
  Context context(registry);
  const auto type = RankedTensorType::get(context, std::array<int64_t, 1>{4}, IntegerType::get(context, 8));
  EXPECT_THAT(allValues(DoubledAttr::get(context, type, "\1\2")), ElementsAre("1 : i8", "1 : i8", "2 : i8", "2 : i8"));
  EXPECT_EQ(at(DoubledAttr::get(context, type, "\1\2\3"), {0}), "nothing");
}

TEST(DecodeHex, TakesExactlyTheHexadecimalDigits) {
  EXPECT_EQ(decodeHex("0x09afAF"), "\x09\xAF\xAF");
  EXPECT_EQ(decodeHex("0x1"), std::nullopt);
  EXPECT_EQ(decodeHex("1234"), std::nullopt);
  for (int code = 0; code < 256; ++code) {
    const auto c = static_cast<char>(code);
    EXPECT_EQ(decodeHex(concat("0x", c, '0')).has_value(), std::isxdigit(code) != 0) << code;
    EXPECT_EQ(decodeHex(concat("0x0", c)).has_value(), std::isxdigit(code) != 0) << code;
  }
}

}  // namespace
}  // namespace irpad
