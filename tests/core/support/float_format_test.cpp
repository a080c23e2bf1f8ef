#include "support/float_format.h"

#include <gmock/gmock.h>

#include <bit>
#include <cmath>
#include <cstdlib>
#include <random>

#include "support/strings.h"

namespace irpad {
namespace {

const FloatFormat& format(std::string_view name) { return *FloatFormat::named(name); }
uint64_t bitsOf(Float value) { return static_cast<uint64_t>(value.bits()); }
std::string printed(std::string_view name, double value) { return concat(Float::fromDouble(format(name), value)); }

TEST(Float, ReadsDecimalsAsTheCLibraryDoes) {
  std::mt19937_64 random(1);
  for (int round = 0; round < 4000; ++round) {
    std::string text = concat(random() % 1000, '.');
    for (uint64_t digits = random() % 45; digits > 0; --digits) text += static_cast<char>('0' + random() % 10);
    const int reach = round % 2 == 0 ? 50 : 340;
    text += concat('e', static_cast<int>(random() % (2 * reach)) - reach);
    EXPECT_EQ(bitsOf(Float::fromDecimal(format("f64"), text)), std::bit_cast<uint64_t>(strtod(text.c_str(), nullptr)))
        << text;
    EXPECT_EQ(bitsOf(Float::fromDecimal(format("f32"), text)), std::bit_cast<uint32_t>(strtof(text.c_str(), nullptr)))
        << text;
  }
}

TEST(Float, ADigitBeyondTheLimitStillBreaksATie) {
  const std::string tie = concat("9007199254740993.", std::string(9000, '0'));
  EXPECT_EQ(Float::fromDecimal(format("f64"), tie).toDouble(), 9007199254740992.0);
  EXPECT_EQ(Float::fromDecimal(format("f64"), tie + "1").toDouble(), 9007199254740994.0);
}

TEST(Float, TakesAnyExponent) {
  EXPECT_TRUE(Float::fromDecimal(format("f128"), "1.0e99999999999999999999").isInfinite());
  EXPECT_TRUE(Float::fromDecimal(format("f128"), "1.0e-99999999999999999999").isZero());
  EXPECT_EQ(Float::fromDecimal(format("f32"), concat("0.", std::string(9000, '0'), "5e9001")).toDouble(), 5);
}

TEST(Float, NarrowsAsTheProcessorDoes) {
  std::mt19937_64 random(2);
  for (int round = 0; round < 20000; ++round) {
    // Few bits, so that ties are common.
    const double value = std::ldexp(static_cast<double>(random() >> 38), static_cast<int>(random() % 280) - 180);
    EXPECT_EQ(bitsOf(Float::fromDouble(format("f32"), value)), std::bit_cast<uint32_t>(static_cast<float>(value)));
  }
}

TEST(Float, EveryFormatReadsBackWhatItPrints) {
  std::mt19937_64 random(3);
  for (const FloatFormat& each : FloatFormat::all()) {
    for (unsigned round = 0; round < (each.width > 64 ? 30U : 256U); ++round) {
      const Float::Bits noise = Float::Bits{random()} << 64 | random();
      const Float value(each, each.width <= 8 ? round % (1U << each.width) : noise >> (128 - each.width));
      const std::string text = concat(value);
      ASSERT_EQ(value.printsAsBits(), text.starts_with("0x"));
      if (value.printsAsBits()) continue;
      EXPECT_TRUE(Float::fromDecimal(each, text).bits() == value.bits()) << text << " : " << each.name;
    }
  }
}

TEST(Float, PrintsShortThenInFullThenAsBits) {
  EXPECT_EQ(printed("f32", 0.1), "1.000000e-01");
  EXPECT_EQ(printed("f16", 0.1), "9.997550e-02");
  EXPECT_EQ(printed("f32", -0.0), "-0.000000e+00");
  EXPECT_EQ(printed("f32", 3.14159265), "3.14159274");
  EXPECT_EQ(printed("f32", 0.00123456789), "0.00123456784");
  EXPECT_EQ(printed("f32", 0.0000123456789), "1.23456794E-5");
  EXPECT_EQ(printed("f128", 0.1), "0.100000000000000005551115123125782702");
  EXPECT_EQ(printed("f32", 123456789), "0x4CEB79A3");
  EXPECT_EQ(printed("bf16", -INFINITY), "0xFF80");
  EXPECT_EQ(printed("f80", NAN), "0x7FFFC000000000000000");
}

TEST(Float, KnowsTheRangeOfEachFormat) {
  struct Range {
    std::string_view name;
    double smallest, largest;
  };
  for (const auto& [name, smallest, largest] : std::initializer_list<Range>{{"f4E2M1FN", 0.5, 6},
                                                                            {"f6E2M3FN", 0.125, 7.5},
                                                                            {"f6E3M2FN", 0.0625, 28},
                                                                            {"f8E3M4", 0x1p-6, 15.5},
                                                                            {"f8E4M3", 0x1p-9, 240},
                                                                            {"f8E4M3FN", 0x1p-9, 448},
                                                                            {"f8E4M3FNUZ", 0x1p-10, 240},
                                                                            {"f8E4M3B11FNUZ", 0x1p-13, 30},
                                                                            {"f8E5M2", 0x1p-16, 57344},
                                                                            {"f8E5M2FNUZ", 0x1p-17, 57344},
                                                                            {"f8E8M0FNU", 0x1p-127, 0x1p127},
                                                                            {"f16", 0x1p-24, 65504}}) {
    EXPECT_EQ(Float::smallestPositive(format(name)).toDouble(), smallest) << name;
    EXPECT_EQ(Float::largest(format(name)).toDouble(), largest) << name;
  }
}

TEST(Float, OverflowsToWhatTheFormatHas) {
  EXPECT_TRUE(Float::fromDouble(format("f16"), 65520).isInfinite());
  EXPECT_EQ(Float::fromDouble(format("f16"), 65519).toDouble(), 65504);
  EXPECT_TRUE(Float::fromDouble(format("f8E4M3FN"), 465).isNan());
  EXPECT_EQ(Float::fromDouble(format("f4E2M1FN"), -100).toDouble(), -6);
  EXPECT_EQ(bitsOf(Float::fromDouble(format("f8E4M3FNUZ"), 1000)), 0x80U);
  EXPECT_EQ(bitsOf(Float::fromDouble(format("f8E4M3FNUZ"), -0.0)), 0U);
}

}  // namespace
}  // namespace irpad
