#include "analysis/outline/sections.h"

#include <gmock/gmock.h>

#include <numeric>

namespace irpad {
namespace {

TEST(Sections, CoverEveryMemberAndAreFew) {
  for (const size_t count : {49, 201, 7000, 100000}) {
    const std::vector<size_t> sizes = sectionSizes(std::vector<SectionMember>(count));
    EXPECT_EQ(std::accumulate(sizes.begin(), sizes.end(), size_t{0}), count);
    EXPECT_THAT(sizes, testing::SizeIs(testing::AllOf(testing::Ge(2U), testing::Le(10U))));
  }
}

TEST(Sections, AreCutWhereTheGraphIsNarrowest) {
  std::vector<SectionMember> members(300, {.nearValues = 5});
  members[26].nearValues = 1;
  EXPECT_EQ(sectionSizes(members).front(), 27U);
}

TEST(Sections, AreCutWhereTheDeviceChanges) {
  std::vector<SectionMember> members(300, {.device = 1});
  std::fill_n(members.begin(), 13, SectionMember{.device = 0});
  EXPECT_EQ(sectionSizes(members).front(), 13U);
}

TEST(Sections, AreWholeStagesUnlessACutIsNarrow) {
  std::vector<SectionMember> members(1000, {.device = 3, .liveValues = 30, .nearValues = 3});
  for (size_t at = 0; at < 300; ++at) members[at].device = static_cast<DeviceId>(at / 100);
  EXPECT_THAT(sectionSizes(members), testing::ElementsAre(100, 100, 100, 700));
  members[609] = {.device = 3, .liveValues = 1, .nearValues = 1};
  EXPECT_THAT(sectionSizes(members), testing::ElementsAre(100, 100, 100, 310, 390));
}

TEST(Sections, StayWhenOneOpMoves) {
  std::vector<SectionMember> members(300, {.device = 0});
  const std::vector<size_t> before = sectionSizes(members);
  members[13].device = 1;
  EXPECT_EQ(sectionSizes(members), before);
}

}  // namespace
}  // namespace irpad
