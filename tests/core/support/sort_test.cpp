#include "support/sort.h"

#include <gtest/gtest.h>

#include <random>

namespace irpad {
namespace {

TEST(StableSort, AgreesWithTheStandardLibrary) {
  std::mt19937 random(1);
  const auto byKey = [](const auto& a, const auto& b) { return a.first < b.first; };
  for (unsigned size = 0; size < 100; ++size) {
    std::vector<std::pair<unsigned, unsigned>> ours;
    for (unsigned i = 0; i < size; ++i) ours.emplace_back(random() % 10, i);
    auto theirs = ours;
    stableSort(ours.begin(), ours.end(), byKey);
    std::stable_sort(theirs.begin(), theirs.end(), byKey);
    ASSERT_EQ(ours, theirs);
  }
}

}  // namespace
}  // namespace irpad
