#include "analysis/sections.h"

#include <gmock/gmock.h>

#include <numeric>

namespace irpad {
namespace {

TEST(Sections, CoverEveryMemberAndStaySmall) {
  for (const size_t count : {49, 201, 7000, 100000}) {
    const std::vector<size_t> sizes = sectionSizes(std::vector<SectionMember>(count));
    EXPECT_EQ(std::accumulate(sizes.begin(), sizes.end(), size_t{0}), count);
    EXPECT_THAT(sizes, testing::Each(testing::AllOf(testing::Gt(1U), testing::Le(200U))));
  }
}

TEST(Sections, AreCutWhereTheGraphIsNarrowest) {
  std::vector<SectionMember> members(300, {.liveValues = 5});
  members[26].liveValues = 1;
  EXPECT_EQ(sectionSizes(members).front(), 27U);
}

TEST(Sections, AreCutWhereTheDeviceChanges) {
  std::vector<SectionMember> members(300, {.device = 1});
  std::fill_n(members.begin(), 13, SectionMember{.device = 0});
  EXPECT_EQ(sectionSizes(members).front(), 13U);
}

TEST(Sections, StayWhenOneOpMoves) {
  std::vector<SectionMember> members(300, {.device = 0});
  const std::vector<size_t> before = sectionSizes(members);
  members[13].device = 1;
  EXPECT_EQ(sectionSizes(members), before);
}

}  // namespace
}  // namespace irpad
