#include "support/wide_int.h"

#include <gmock/gmock.h>

#include <random>

#include "support/strings.h"

namespace irpad {
namespace {

WideInt wide(std::string_view literal) {
  return literal.starts_with('-') ? -WideInt::fromLiteral(literal.substr(1)) : WideInt::fromLiteral(literal);
}

TEST(WideInt, ConvertsBetweenBases) {
  EXPECT_EQ(concat(wide("0xFFFFFFFFFFFFFFFF")), "18446744073709551615");
  EXPECT_EQ(concat(wide("-0x10000000000000000")), "-18446744073709551616");
  EXPECT_EQ(wide("340282366920938463463374607431768211456"), wide("0x100000000000000000000000000000000"));
  EXPECT_EQ(wide("0x000000000000000000000007"), WideInt(7));
  EXPECT_EQ(wide("-0000000000000000000000000"), WideInt());
}

TEST(WideInt, KeepsZerosInsideLongDecimals) {
  for (size_t zeros = 15; zeros < 80; ++zeros) {
    const std::string digits = concat('7', std::string(zeros, '0'), '3');
    EXPECT_EQ(concat(wide(digits)), digits);
  }
}

TEST(WideInt, FitsUpToTheEndsOfARange) {
  EXPECT_TRUE(WideInt(-128).fits(8, true));
  EXPECT_FALSE(WideInt(-129).fits(8, true));
  EXPECT_FALSE(WideInt(128).fits(8, true));
  EXPECT_TRUE(WideInt(255).fits(8, false));
  EXPECT_FALSE(WideInt(-1).fits(8, false));
  EXPECT_TRUE(WideInt(0).fits(0, true));
  EXPECT_FALSE(WideInt(-1).fits(0, true));
  EXPECT_TRUE(wide("-0x10000000000000000").fits(65, true));
  EXPECT_FALSE(wide("-0x10000000000000001").fits(65, true));
  EXPECT_EQ(WideInt(INT64_MIN).toInt64(), INT64_MIN);
  EXPECT_EQ((-WideInt(INT64_MIN)).toInt64(), std::nullopt);
}

TEST(WideInt, WrapsAsTwosComplementDoes) {
  std::mt19937_64 random(1);
  for (int round = 0; round < 2000; ++round) {
    const uint64_t bits = random() >> random() % 64;
    const auto value = static_cast<int64_t>(round % 2 == 0 ? bits : -bits);
    const unsigned spare = random() % 64;
    const uint64_t top = static_cast<uint64_t>(value) << spare;
    EXPECT_EQ(WideInt(value).wrapped(64 - spare, true), WideInt(static_cast<int64_t>(top) >> spare));
    EXPECT_EQ(WideInt(value).wrapped(64 - spare, false), WideInt::fromUnsigned(top >> spare));
  }
  EXPECT_EQ(WideInt(-1).wrapped(68, false), wide("0xFFFFFFFFFFFFFFFFF"));
  EXPECT_EQ(wide("0xF0000000000000000").wrapped(68, true), wide("-0x10000000000000000"));
}

TEST(WideInt, PadsItsBytesWithZeros) {
  std::string bytes;
  WideInt(-2).appendBytes(bytes, 12);
  EXPECT_EQ(bytes, "\xFE\x0F");
  EXPECT_EQ(WideInt::fromBytes("\xFE\xAF", 12, true), WideInt(-2));
  EXPECT_EQ(WideInt::fromBytes("\xFE\xAF", 12, false), WideInt(4094));
}

TEST(WideInt, OrdersByValue) {
  const std::array ascending{
      wide("-0x20000000000000000"), wide("-0x10000000000000001"), WideInt(-1), WideInt(0), WideInt(INT64_MAX),
      wide("0x10000000000000000"),  wide("0x10000000000000001")};
  for (size_t i = 0; i < ascending.size(); ++i) {
    for (size_t j = 0; j < ascending.size(); ++j) EXPECT_EQ(ascending[i] <=> ascending[j], i <=> j) << i << ' ' << j;
  }
}

TEST(WideInt, RoundsToTheNearestDouble) {
  EXPECT_EQ(wide("0x10000000000000800000000").toDouble(), 0x1p88);
  EXPECT_EQ(wide("-0x10000000000000800000001").toDouble(), -0x1.0000000000001p88);
}

}  // namespace
}  // namespace irpad
