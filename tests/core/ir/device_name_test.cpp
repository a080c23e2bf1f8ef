#include "ops/interfaces/device_name.h"

#include <gtest/gtest.h>

namespace irpad {
namespace {

DeviceName device(std::string_view text) { return DeviceName::parse(text).value(); }

TEST(DeviceName, SpellingsOfOneDeviceAreEqual) {
  EXPECT_EQ(device("/cpu:0"), device("/device:CPU:0"));
  EXPECT_EQ(device("/gpu:1/job:a/task:9/task:2").str(), "/job:a/task:2/device:GPU:1");
  EXPECT_EQ(device("/job:*/device:GPU"), device("/device:GPU:*"));
  EXPECT_EQ(device("/"), device(""));
  EXPECT_NE(device("/device:cpu:0"), device("/cpu:0"));
}

TEST(DeviceName, RefusesMalformedNames) {
  for (const char* text : {"CPU:0", "/tpu:0", "/job:a-b", "/cpu:0/", "/task:-1", "/task:99999999999999999999"}) {
    EXPECT_FALSE(DeviceName::parse(text)) << text;
  }
}

TEST(DeviceName, OnlyFieldsThatBothSetCanConflict) {
  EXPECT_FALSE(device("/job:a").conflictsWith(device("/gpu:0")));
  EXPECT_TRUE(device("/job:a/gpu:1").conflictsWith(device("/gpu:0")));
  EXPECT_TRUE(device("/job:a/gpu:0").satisfies(device("/device:GPU")));
  EXPECT_FALSE(device("/gpu:0").satisfies(device("/job:a/gpu:0")));
}

}  // namespace
}  // namespace irpad
