#include "views/devices/devices.h"

#include <gmock/gmock.h>

namespace irpad {
namespace {

using testing::_;
using testing::ElementsAre;
using testing::FieldsAre;

TEST(DeviceSummary, TwoSpellingsAreOneDevice) {
  Document document(R"(
    func.func @f(%x: tensor<f32> {tf.device = "/gpu:10"}) {
      "tf.NoOp"() {device = "/cpu:0"} : () -> ()
      "tf.NoOp"() {device = "/device:CPU:0"} : () -> ()
      "tf.NoOp"() {device = "/gpu:2"} : () -> ()
      "tf.NoOp"() {device = ""} : () -> ()
      "tf.NoOp"() {device = "TPU_REPLICATED_HOST_0"} : () -> ()
      return
    })");
  EXPECT_THAT(deviceSummary(document), ElementsAre(FieldsAre("/device:CPU:0", "CPU:0", 0, 2, 0, 2, 0),
                                                   FieldsAre("/device:GPU:2", "GPU:2", 1, 1, 0, 1, 0),
                                                   FieldsAre("/device:GPU:10", "GPU:10", 2, 0, 0, 0, 1),
                                                   FieldsAre("TPU_REPLICATED_HOST_0", _, 3, 1, 0, 1, 0)));
}

TEST(DeviceSummary, ARequestThatWasMetHasTheColourOfItsDevice) {
  Document document(R"mlir(
    tfg.graph #tf_type.version<producer = 1, min_consumer = 0> {
      %a = NoOp device("/cpu:1") assigned_device("/job:j/replica:0/task:0/cpu:1") name("a")
      %b = NoOp device("/gpu:0") assigned_device("/job:j/replica:0/task:0/cpu:0") name("b")
    })mlir");
  EXPECT_THAT(deviceSummary(document),
              ElementsAre(FieldsAre("/device:CPU:1", "CPU:1", 1, 1, 0, 0, 0),
                          FieldsAre("/device:GPU:0", "GPU:0", 2, 1, 0, 0, 0), FieldsAre(_, "CPU:0", 0, 0, 1, 1, 0),
                          FieldsAre(_, "CPU:1", 1, 0, 1, 1, 0)));
}

TEST(DeviceStripes, FollowInheritedAndOwnDevices) {
  Document document(R"(func.func @f() {
      "tf_device.launch"() <{device = "/cpu:0"}> ({
        "tf.NoOp"() : () -> ()
        "tf.NoOp"() {device = "/gpu:0"} : () -> ()
        tf_device.return
      }) : () -> ()
      return
    })");
  EXPECT_THAT(deviceStripes(document, DeviceMode::Effective, 0, 100),
              ElementsAre(FieldsAre(2, 3, "/device:CPU:0", 0), FieldsAre(4, 4, "/device:GPU:0", 1),
                          FieldsAre(5, 6, "/device:CPU:0", 0)));
  EXPECT_THAT(deviceStripes(document, DeviceMode::Effective, 3, 3), ElementsAre(FieldsAre(3, 3, _, 0)));
  EXPECT_THAT(deviceStripes(document, DeviceMode::Assigned, 0, 100), ElementsAre());
}

}  // namespace
}  // namespace irpad
