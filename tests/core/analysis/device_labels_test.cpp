#include "analysis/devices/device_labels.h"

#include <gmock/gmock.h>

namespace irpad {
namespace {

using testing::ElementsAre;

std::vector<std::string> labelsOf(std::initializer_list<std::string_view> spellings) {
  std::vector<DeviceName> names;
  for (const std::string_view spelling : spellings) names.push_back(DeviceName::parse(spelling).value_or(DeviceName()));
  std::vector<const DeviceName*> pointers;
  pointers.reserve(names.size());
  for (const DeviceName& name : names) pointers.push_back(&name);
  return shortLabels(pointers);
}

TEST(DeviceLabels, KeepOnlyThePartsThatDiffer) {
  EXPECT_THAT(labelsOf({"/job:w/replica:0/task:0/device:CPU:0", "/job:w/replica:0/task:0/device:GPU:1"}),
              ElementsAre("CPU:0", "GPU:1"));
  EXPECT_THAT(labelsOf({"/job:ps/replica:0/task:0/cpu:0", "/job:w/replica:0/task:1/cpu:0"}),
              ElementsAre("ps/task:0", "w/task:1"));
}

TEST(DeviceLabels, AnOnlyDeviceIsNamedByItsLastPart) {
  EXPECT_THAT(labelsOf({"/job:localhost/replica:0/task:0/device:CPU:0"}), ElementsAre("CPU:0"));
  EXPECT_THAT(labelsOf({"/job:ps"}), ElementsAre("ps"));
}

TEST(DeviceLabels, TellAPartialNameFromAFullOne) {
  EXPECT_THAT(labelsOf({"/cpu:0", "/job:localhost/replica:0/task:0/cpu:0"}), ElementsAre("CPU:0", "localhost/CPU:0"));
}

TEST(DeviceLabels, AreNeverTheSameForTwoDevices) {
  EXPECT_THAT(labelsOf({"/job:GPU", "/device:GPU:*"}), ElementsAre("/job:GPU", "/device:GPU:*"));
}

}  // namespace
}  // namespace irpad
