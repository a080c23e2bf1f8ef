#include "views/attributes/attribute_details.h"

#include <gmock/gmock.h>

namespace irpad {
namespace {

using testing::_;
using testing::ElementsAre;
using testing::Field;
using testing::FieldsAre;
using testing::IsEmpty;
using testing::SizeIs;

AttributeDetails describe(const std::string& scratch, std::vector<double> start = {}) {
  Document document("");
  return attributeDetails(document, {.scratch = scratch, .start = std::move(start)}).value();
}

std::vector<std::string> cellTexts(const std::optional<Grid>& grid) {
  std::vector<std::string> texts;
  for (const GridCell& cell : grid.value().cells) texts.push_back(cell.text);
  return texts;
}

TEST(AttributeDetails, TheCursorMeansTheInnermostObjectOrItsKeysValueOrAllOfTheOps) {
  const std::string text = R"("my.op"() {key = [7 : i8, "x"], other} : () -> ())";
  Document document(text);
  const auto at = [&](std::string_view needle) {
    return attributeDetails(document, {.cursor = static_cast<uint32_t>(text.find(needle))}).value();
  };
  EXPECT_EQ(at("i8").tree.handle.text, "i8");
  EXPECT_EQ(at("7").tree.handle.text, "7 : i8");
  EXPECT_EQ(at("key").tree.handle.text, R"([7 : i8, "x"])");
  EXPECT_EQ(at("my.op").tree.handle.text, R"({key = [7 : i8, "x"], other})");
  EXPECT_FALSE(attributeDetails(document, {.id = 1U << 30}));
}

TEST(AttributeDetails, GivesKindClassesDialectAndType) {
  const AttributeDetails details = describe("dense<1> : tensor<2xi32>");
  EXPECT_THAT(details.isa, ElementsAre("builtin.dense", "ElementsAttr", "Attribute"));
  EXPECT_EQ(details.dialect, "builtin");
  EXPECT_EQ(details.type.value().text, "tensor<2xi32>");
  EXPECT_THAT(describe("tensor<2x?xi32>").pictures.shape.value(), ElementsAre(2, -1));
}

TEST(AttributeDetails, ScratchTextKnowsItsUsesInTheDocumentAndAddsNothingToIt) {
  Document document(R"("my.op"() {a = 16 : i32, b = 16 : i32, c = 16 : i64} : () -> ())");
  EXPECT_EQ(attributeDetails(document, {.scratch = "0x10 : i32"}).value().uses, 2);
  const size_t uniqued = document.context().uniqued().size();
  EXPECT_EQ(attributeDetails(document, {.scratch = "17 : i32"}).value().uses, 0);
  EXPECT_EQ(document.context().uniqued().size(), uniqued);
}

TEST(AttributeDetails, BrokenTextHasProblemsAndNoPicture) {
  const AttributeDetails details = describe("dense<[1, 2, 3]> : tensor<2xi32>");
  EXPECT_FALSE(details.isValid);
  EXPECT_THAT(details.problems, ElementsAre(Field(&DiagnosticRecord::code, "dense-shape-mismatch")));
  EXPECT_FALSE(details.pictures.elements);
}

TEST(AttributeDetails, EveryPrefixOfScratchTextIsValidOrHasAProblem) {
  const std::string text =
      "[sparse<[[0, 1]], [1.5]> : tensor<2x2xf32>, affine_map<(i)[n] -> (i mod n)>, {a = array<i1: true>}, @a::@b]";
  for (size_t length = 1; length <= text.size(); ++length) {
    const AttributeDetails details = describe(text.substr(0, length));
    EXPECT_EQ(details.problems.empty(), length == text.size()) << text.substr(0, length);
  }
}

TEST(AttributeDetails, ALargeTreeIsCutAndSaysByHowMuch) {
  std::string text = "[0";
  for (int i = 1; i < 1000; ++i) text += concat(", ", i);
  const PartRecord tree = describe(text + "]").tree;
  EXPECT_THAT(tree.parts, SizeIs(100));
  EXPECT_EQ(tree.omitted, 900);
}

TEST(AttributeDetails, ALongConstantIsCutButKeepsItsType) {
  const std::string text = concat("dense<\"0x01", std::string(998, '0'), "\"> : tensor<500xi8>");
  EXPECT_THAT(describe(text).tree.handle.text, testing::EndsWith("… : tensor<500xi8>"));
}

TEST(AttributePictures, IntegerBits) {
  EXPECT_THAT(describe("-100 : i8").pictures.integer.value(), FieldsAre(8, "10011100", "-100", "156", true));
  EXPECT_THAT(describe("200 : ui8").pictures.integer.value(), FieldsAre(8, "11001000", "200", std::nullopt, false));
  EXPECT_THAT(describe("true").pictures.integer.value(), FieldsAre(1, "1", "1", std::nullopt, false));
  EXPECT_EQ(describe("-1 : i100000").pictures.integer.value().bits, std::string(128, '1'));
}

TEST(AttributePictures, FloatFields) {
  using enum FloatPicture::Class;
  const auto picture = [](const std::string& text) { return describe(text).pictures.floating.value(); };
  EXPECT_THAT(picture("-0.1 : bf16"), FieldsAre(Normal, "1", "01111011", "1001101", 127, "-205", -11, 7, "-0.1"));
  EXPECT_THAT(picture("0x0001 : f16"),
              FieldsAre(Subnormal, "0", "00000", "0000000001", 15, "1", -24, 10, std::nullopt));
  EXPECT_THAT(picture("1.0 : f80"), FieldsAre(Normal, "0", _, _, 16383, "9223372036854775808", -63, 63, "1.0"));
  EXPECT_THAT(picture("4.0 : f8E8M0FNU"), FieldsAre(Normal, "", "10000001", "", 127, "1", 2, 0, "4.0"));
  EXPECT_EQ(picture("0x7FC00000 : f32").valueClass, Nan);
}

TEST(AttributePictures, ASliceOfATensorHasTheRangeOfTheWhole) {
  const auto grid = describe("dense<[[[1, 2]], [[3, -4]], [[5, 6]]]> : tensor<3x1x2xi32>", {2}).pictures.elements;
  EXPECT_THAT(cellTexts(grid), ElementsAre("5", "6"));
  EXPECT_EQ(grid->least.value().value, -4);
  EXPECT_EQ(grid->greatest.value().value, 6);
}

TEST(AttributePictures, AWindowStaysSmallAndInBounds) {
  const Grid grid = describe("dense<1.0> : tensor<1000000x1000000xf32>", {-5, 1e30}).pictures.elements.value();
  EXPECT_TRUE(grid.isSplat);
  EXPECT_THAT(grid.axes, ElementsAre(FieldsAre(_, 1e6, 0, 32), FieldsAre(_, 1e6, 1e6 - 32, 32)));
  EXPECT_THAT(grid.cells, SizeIs(32 * 32));
}

TEST(AttributePictures, ElementsOfEverySort) {
  const auto cells = [](const std::string& text) { return cellTexts(describe(text).pictures.elements); };
  EXPECT_THAT(cells("array<i1: true, false>"), ElementsAre("true", "false"));
  EXPECT_THAT(cells("dense<(1, 2)> : tensor<complex<i8>>"), ElementsAre("(1, 2)"));
  EXPECT_THAT(cells(R"(dense<["a", "b"]> : tensor<2x!my.string>)"), ElementsAre("\"a\"", "\"b\""));
  EXPECT_THAT(cells("dense<[0x7FC00000, 0xFF800000]> : tensor<2xf32>"), ElementsAre("NaN", "-inf"));
  EXPECT_THAT(cells("dense<> : tensor<0x3xi8>"), IsEmpty());
  EXPECT_THAT(cells("sparse<> : tensor<2xi8>"), ElementsAre("0", "0"));
}

TEST(AttributePictures, ASparseTensorBesideTheDenseOneItStandsFor) {
  const AttributePictures pictures = describe("sparse<[[0, 1], [1, 0]], [7, 0]> : tensor<2x2xi32>").pictures;
  EXPECT_THAT(pictures.sparse.value().entries, ElementsAre(FieldsAre("[0, 1]", "7"), FieldsAre("[1, 0]", "0")));
  EXPECT_THAT(pictures.elements.value().cells, ElementsAre(FieldsAre("0", 0, true), FieldsAre("7", 7, false),
                                                           FieldsAre("0", 0, false), FieldsAre("0", 0, true)));
}

TEST(AttributePictures, AffineMapsAndSetsOnSamplePoints) {
  const auto cells = [](const std::string& text, std::vector<double> start) {
    return cellTexts(describe(text, std::move(start)).pictures.samples);
  };
  EXPECT_THAT(cells("affine_map<(i)[n] -> (i mod n)>", {3, -1}), ElementsAre("2", "0", "1", "2", "0", "1"));
  EXPECT_THAT(cells("affine_map<()[n] -> (1 floordiv n)>", {0}), ElementsAre("undefined"));
  EXPECT_THAT(cells("affine_map<() -> (1, 2)>", {}), ElementsAre("(1, 2)"));
  EXPECT_THAT(cells("affine_set<(i) : (i - 4 >= 0)>", {}), ElementsAre("out", "out", "out", "out", "in", "in"));
}

TEST(AttributePictures, AQuantizedTypeDescribesItsNumberLine) {
  EXPECT_THAT(describe("!quant.uniform<i8:f32, 0.5:-20>").pictures.numberLines,
              ElementsAre(FieldsAre(_, -128, 127, 0.5, -20)));
}

}  // namespace
}  // namespace irpad
