#include "builtin/numbers.h"

#include <gmock/gmock.h>

#include "dialects/all_dialects.h"
#include "formats/mlir/reader.h"
#include "ir/dense_array.h"

namespace irpad {
namespace {

using testing::ElementsAre;

class Numbers : public testing::Test {
 protected:
  Type type(std::string_view text) { return Type::parse(context, text); }
  Attribute attribute(std::string_view text) { return Attribute::parse(context, text); }

  /// What each fix of the one diagnostic turns `text` into. All of those must read with no diagnostic.
  std::vector<std::string> fixes(const std::string& text) {
    Diagnostics diagnostics;
    readAttribute(context, SourceText(text), diagnostics);
    EXPECT_EQ(diagnostics.count(), 1U) << text;
    std::vector<std::string> mended;
    for (const Diagnostic::Fix& fix : diagnostics.all().at(0).fixes) {
      const auto& [range, replacement] = fix.edits.at(0);
      mended.push_back(std::string(text).replace(range.begin, range.size(), replacement));
      Diagnostics remaining;
      readAttribute(context, SourceText(mended.back()), remaining);
      EXPECT_EQ(remaining.count(), 0U) << mended.back();
    }
    return mended;
  }

  Context context{allDialects()};
};

TEST_F(Numbers, SpellingsOfOneValueAreOneAttribute) {
  EXPECT_EQ(attribute("16 : i32"), attribute("0x10 : i32"));
  EXPECT_EQ(attribute("-1 : i8"), IntegerAttr::get(context, type("i8"), 255));
  EXPECT_EQ(attribute("-1 : i1"), BoolAttr::get(context, true));
  EXPECT_EQ(attribute("1.0 : f16"), attribute("0x3C00 : f16"));
  EXPECT_NE(attribute("0.0"), attribute("-0.0"));
  EXPECT_FALSE(attribute("1 : ui1").isa<BoolAttr>());
}

TEST_F(Numbers, KeepTheirValueOnBothSidesOfEachByte) {
  for (int bits = 0; bits < 63; ++bits) {
    const int64_t power = int64_t{1} << bits;
    for (const int64_t value : {power - 1, power, -power, -power - 1}) {
      const auto integer = attribute(concat(value, " : i128")).cast<IntegerAttr>();
      EXPECT_EQ(integer.toInt64(), value);
      EXPECT_EQ(integer.str(), concat(value, " : i128"));
    }
  }
  EXPECT_EQ(attribute("18446744073709551615 : ui64").cast<IntegerAttr>().toInt64(), -1);
}

TEST_F(Numbers, AWideTypeCostsNothing) {
  EXPECT_EQ(attribute("-1 : i16777215").storage()->bytes(), attribute("-1 : i8").storage()->bytes());
}

TEST_F(Numbers, GetCheckedRefusesWhatTheReaderRefuses) {
  const EmitError silent = EmitError::silent();
  for (const std::string_view name : {"i0", "i1", "si1", "ui1", "i8", "si8", "ui8", "index", "f32", "none"}) {
    for (const int64_t value : {-129, -128, -2, -1, 0, 1, 2, 127, 128, 255, 256}) {
      const std::string text = concat(value, " : ", name);
      EXPECT_EQ(IntegerAttr::getChecked(silent, context, type(name), value), attribute(text)) << text;
    }
  }
  const Float one = Float::fromDouble(*FloatFormat::named("f16"), 1);
  EXPECT_TRUE(FloatAttr::getChecked(silent, context, type("f16"), one));
  EXPECT_FALSE(FloatAttr::getChecked(silent, context, type("bf16"), one));
  EXPECT_FALSE(FloatAttr::getChecked(silent, context, type("i16"), one));
  EXPECT_FALSE(FloatAttr::getChecked(silent, context, type("f16"), Float(one.format(), 0x10000)));
  EXPECT_FALSE(DenseArrayAttr::getChecked(silent, context, type("i4"), ""));
  EXPECT_FALSE(DenseArrayAttr::getChecked(silent, context, type("i16"), "abc"));
  EXPECT_FALSE(DenseArrayAttr::getChecked(silent, context, type("i1"), "\2"));
}

TEST_F(Numbers, ArraysGiveBackTheirIntegers) {
  const auto array = DenseArrayAttr::ofIntegers(context, 16, std::array<int64_t, 3>{-1, 0, 300});
  EXPECT_EQ(array, attribute("array<i16: -1, 0, 300>"));
  EXPECT_THAT(array.integers(), ElementsAre(-1, 0, 300));
  EXPECT_THAT(DenseArrayAttr::parse(context, "array<i1: true, false>").integers(), ElementsAre(1, 0));
  EXPECT_THAT(DenseArrayAttr::parse(context, "array<ui8: 255>").integers(), ElementsAre(255));
}

TEST_F(Numbers, FixesMendTheLiteralOrItsType) {
  EXPECT_THAT(fixes("300 : i8"), ElementsAre("300 : i16"));
  EXPECT_THAT(fixes("-3 : ui8"), ElementsAre("-3 : i8"));
  EXPECT_THAT(fixes("255 : i8"), ElementsAre("255 : i16", "-1 : i8"));
  EXPECT_THAT(fixes("-1 : f32"), ElementsAre("-1.0 : f32"));
  EXPECT_THAT(fixes("2.0 : i32"), ElementsAre("2 : i32", "2.0 : f32"));
  EXPECT_THAT(fixes("1e-5 : f32"), ElementsAre("1.0e-5 : f32"));
  EXPECT_THAT(fixes("1.0e-50 : f16"), ElementsAre("1.0e-50 : f64"));
  EXPECT_THAT(fixes("1.0 : tensor<2xf32>"), ElementsAre("dense<1.0> : tensor<2xf32>"));
  EXPECT_THAT(fixes("array<i1: true, 0>"), ElementsAre("array<i1: true, false>"));
  EXPECT_THAT(fixes("dense<[1, 70000]> : tensor<2xui8>"), ElementsAre("dense<[1, 70000]> : tensor<2xui32>"));
  EXPECT_THAT(fixes("dense<1> : i32"), ElementsAre("dense<1> : tensor<i32>"));
  EXPECT_THAT(fixes("dense<[1]> : tensor<3xi8>"), ElementsAre("dense<[1]> : tensor<1xi8>", "dense<1> : tensor<3xi8>"));
}

}  // namespace
}  // namespace irpad
