#include "ide/inlay_hints.h"

#include <gmock/gmock.h>

namespace irpad {
namespace {

using testing::ElementsAre;

/// Each hint, after the name that it follows. In `text`, `$T` stands for `tensor<*xf32>`.
std::vector<std::string> hintsOf(std::string text) {
  for (size_t at = 0; (at = text.find("$T", at)) != std::string::npos;) text.replace(at, 2, "tensor<*xf32>");
  Document document(text);
  EXPECT_THAT(document.diagnostics(), testing::IsEmpty());
  std::vector<std::string> hints;
  for (const InlayHint& hint : inlayHints(document, 0, text.size())) {
    const size_t name = text.rfind('%', hint.offset);
    hints.push_back(concat(text.substr(name, hint.offset - name), ' ', hint.text));
  }
  return hints;
}

TEST(InlayHintTests, AFunctionShowsWhatItsCallsShareAndEachCallItsOwnResult) {
  EXPECT_THAT(hintsOf(R"(
func.func @main(%a: tensor<2x3xf32>, %b: tensor<5x3xf32>) {
  %0 = "tf.LegacyCall"(%a) {f = @f} : (tensor<2x3xf32>) -> $T
  %1 = "tf.LegacyCall"(%b) {f = @f} : (tensor<5x3xf32>) -> $T
  return
}
func.func private @f(%x: $T) -> $T {
  %y = "tf.Relu"(%x) : ($T) -> $T
  return %y : $T
})"),
              ElementsAre("%0 2×3", "%1 5×3", "%x ?×3", "%y ?×3"));
}

TEST(InlayHintTests, ALoopKeepsOnlyWhatEveryTripKeeps) {
  EXPECT_THAT(hintsOf(R"(
func.func @main(%a: tensor<2x3xf32>, %go: tensor<i1>) {
  %grown = "tf.WhileRegion"(%a) ({
  ^bb0(%c: $T):
    "tf.Yield"(%go) : (tensor<i1>) -> ()
  }, {
  ^bb0(%x: $T):
    %axis = "tf.Const"() {value = dense<0> : tensor<i32>} : () -> tensor<i32>
    %y = "tf.ConcatV2"(%x, %x, %axis) : ($T, $T, tensor<i32>) -> $T
    "tf.Yield"(%y) : ($T) -> ()
  }) {is_stateless = true} : (tensor<2x3xf32>) -> $T
  return
})"),
              testing::UnorderedElementsAre("%grown ?×3", "%c ?×3", "%x ?×3", "%y ?×3"));
}

TEST(InlayHintTests, SizesAreFollowedThroughShapesAsValues) {
  EXPECT_THAT(hintsOf(R"(
func.func @main(%x: tensor<2x3x4xf32>) {
  %rest = "tf.Const"() {value = dense<-1> : tensor<i32>} : () -> tensor<i32>
  %shape = "tf.Shape"(%x) : (tensor<2x3x4xf32>) -> tensor<3xi32>
  %sizes:3 = "tf.Unpack"(%shape) : (tensor<3xi32>) -> (tensor<i32>, tensor<i32>, tensor<i32>)
  %flat = "tf.Pack"(%sizes#0, %rest) : (tensor<i32>, tensor<i32>) -> tensor<2xi32>
  %y = "tf.Reshape"(%x, %flat) : (tensor<2x3x4xf32>, tensor<2xi32>) -> $T
  %rows:2 = "tf.Unpack"(%y) : ($T) -> ($T, $T)
  return
})"),
              ElementsAre("%y 2×12", "%rows:2 12, 12"));
}

}  // namespace
}  // namespace irpad
