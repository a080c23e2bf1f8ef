#include "source/source_text.h"

#include <gtest/gtest.h>

#include <array>
#include <random>

#include "support/strings.h"

namespace irpad {
namespace {

TEST(SourceText, CountsUtf16UnitsAtEveryCharacter) {
  const std::array<std::pair<std::string_view, uint32_t>, 5> characters{
      {{"a", 1}, {"\n", 1}, {"é", 1}, {"猫", 1}, {"😀", 2}}};
  struct Place {
    uint32_t offset, units, line, column;
  };
  std::mt19937 random(1);
  std::string text;
  std::vector<Place> places{{0, 0, 1, 1}};
  for (int i = 0; i < 2000; ++i) {
    const auto [character, units] = characters[random() % characters.size()];
    text += character;
    const Place last = places.back();
    const bool breaksLine = character == "\n";
    places.push_back({static_cast<uint32_t>(text.size()), last.units + units, last.line + breaksLine,
                      breaksLine ? 1 : last.column + units});
  }

  const SourceText source(text);
  for (const Place& place : places) {
    ASSERT_EQ(source.toUtf16(place.offset), place.units);
    ASSERT_EQ(source.fromUtf16(place.units), place.offset);
    ASSERT_EQ(source.lineColumn(place.offset).line, place.line);
    ASSERT_EQ(source.lineColumn(place.offset).column, place.column);
  }
  EXPECT_EQ(source.fromUtf16(UINT32_MAX), text.size());
}

TEST(Strings, QuotedTextIsShortAndOnOneLine) {
  EXPECT_EQ(inQuotes("a\nb\x1B"), R"('a\0Ab\1B')");
  EXPECT_EQ(abbreviated("a猫b", 3), "a…");
}

TEST(Strings, NearestNameForgivesSlipsAndNoMore) {
  const auto nearest = [](std::string_view written) {
    NearestName name(written);
    for (const std::string_view candidate : {"return", "MatMul", "call"}) name.consider(candidate);
    return name.best();
  };
  EXPECT_EQ(nearest("retrun"), "return");
  EXPECT_EQ(nearest("matmul"), "MatMul");
  EXPECT_EQ(nearest("yield"), "");
}

}  // namespace
}  // namespace irpad
