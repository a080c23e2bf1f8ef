#include "document/marked_text.h"
#include "ide/hover.h"
#include "views/sharding/sharding_queries.h"

namespace irpad {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

constexpr std::string_view kShardyMeshes = R"(
  sdy.mesh @m = <["x"=2, "y"=4]>
  sdy.mesh @line = <["all"=8]>
  sdy.mesh @turned = <["x"=2, "y"=4], device_ids=[7, 6, 5, 4, 3, 2, 1, 0]>
  sdy.mesh @small = <["x"=2]>
)";

/// The picture of the last value in the text.
ShardingPicture lastPicture(Document& document) {
  const ShardingEntry last = surveyShardings(document, "", 100).values.back();
  return shardingAt(document, last.offset, last.value)->picture;
}

std::string reshardCost(std::string_view from, std::string_view to) {
  Document document(concat(kShardyMeshes, "func.func @f(%a: tensor<8x8xf32> {sdy.sharding = #sdy.sharding<", from,
                           ">}) {\n%b = sdy.reshard %a <", to, "> : tensor<8x8xf32>\nreturn }"));
  EXPECT_EQ(document.summary().errors, 0U);
  return lastPicture(document).communication;
}

/// The text after the last value's `dimension` is given the choice that reads `label`.
std::string resharded(const std::string& text, uint32_t dimension, std::string_view label) {
  Document document(text);
  const ShardingPicture picture = lastPicture(document);
  const std::vector<std::string>& choices = picture.dimensions[dimension].choices;
  const auto choice = static_cast<uint32_t>(std::find(choices.begin(), choices.end(), label) - choices.begin());
  return applied(document, reshard(document, *picture.value, dimension, choice, /*withCompanions=*/false));
}

TEST(Sharding, NamesTheCommunicationThatAChangeImplies) {
  EXPECT_EQ(reshardCost(R"(@m, [{"x"}, {"y"}])", R"(@m, [{"x"}, {}])"), "all-gather over y");
  EXPECT_EQ(reshardCost(R"(@m, [{}, {}])", R"(@m, [{"x", "y"}, {}])"), "slice over x and y");
  EXPECT_EQ(reshardCost(R"(@m, [{"y"}, {}])", R"(@m, [{}, {"y"}])"), "all-to-all over y");
  EXPECT_EQ(reshardCost(R"(@m, [{"x", "y"}, {}])", R"(@m, [{"y", "x"}, {}])"), "permute over x and y");
  EXPECT_EQ(reshardCost(R"(@m, [{"y"}, {}])", R"(@m, [{"y":(1)2}, {}])"), "all-gather over y:(2)2");
  EXPECT_EQ(reshardCost(R"(@m, [{}, {}], unreduced={"x", "y"})", R"(@m, [{"y"}, {}])"),
            "reduce-scatter over y, then all-reduce over x");
  EXPECT_EQ(reshardCost(R"(@m, [{"x"}, {}])", R"(@turned, [{"x"}, {}])"), "permute");
  EXPECT_EQ(reshardCost(R"(@m, [{"x"}, {}])", R"(@small, [{"x"}, {}])"), "move to another mesh");
  EXPECT_EQ(reshardCost(R"(@m, [{"x", "y"}, {}])", R"(@line, [{"all"}, {?}])"), "");
  EXPECT_EQ(reshardCost(R"(@m, [{}, {}])", R"(@turned, [{}, {}])"), "");
}

TEST(Sharding, AValueWithNoneIsUnknown) {
  MarkedText marked(R"(%a = "demo.a"() {mhlo.sharding = "{replicated}"} : () -> tensor<2xf32>
                       %b = "demo.|b"(%a) : (tensor<2xf32>) -> tensor<2xf32>)");
  EXPECT_FALSE(shardingAt(marked.document, marked.offset, std::nullopt));
  EXPECT_EQ(surveyShardings(marked.document, "", 10).valueCount, 1U);
}

TEST(Sharding, TheOperandOfAReductionIsPartialAndItsTypeLocal) {
  Document document(R"(func.func @f(%a: tensor<4x4xf32>) {
    %part = "tf.Neg"(%a) : (tensor<4x4xf32>) -> tensor<4x4xf32>
    %groups = "tf.Const"() {value = dense<[[0, 1], [2, 3]]> : tensor<2x2xi32>} : () -> tensor<2x2xi32>
    %all = "tf.DTensorAllReduce"(%part, %groups) {device_type = "CPU", reduce_op = "Max",
      _layout = ["sharding_specs:x,unsharded, mesh:|x=2,y=2|*CPU"]} : (tensor<4x4xf32>, tensor<2x2xi32>) -> tensor<4x4xf32>
    return
  })");
  const ShardingEntry part = surveyShardings(document, "%part", 10).values.at(0);
  EXPECT_EQ(part.label, "[x, *] partial");
  const ShardingPicture before = shardingAt(document, part.offset, part.value)->picture;
  EXPECT_THAT(before.sentence, HasSubstr("the maximum along y is yet to be taken"));
  EXPECT_EQ(before.replicationFactor, 1);
  const ShardingPicture after = lastPicture(document);
  EXPECT_EQ(after.communication, "all-reduce over y");
  EXPECT_THAT(after.dimensions[0].edges, ElementsAre(0, 4, 8));
  EXPECT_EQ(after.bytesPerDevice, 64);
}

TEST(Sharding, AManualComputationsAxesAreNoCopies) {
  Document document(concat(kShardyMeshes, R"(func.func @f(%a: tensor<8xf32>) {
    sdy.manual_computation(%a) in_shardings=[<@m, [{"x"}]>] out_shardings=[] manual_axes={"x"} (%half: tensor<4xf32>) {
      %b = sdy.reshard %half <@m, [{}]> : tensor<4xf32>
      sdy.return
    } : (tensor<8xf32>) -> ()
    return
  })"));
  const ShardingPicture inside = lastPicture(document);
  EXPECT_EQ(inside.replicationFactor, 4);
  EXPECT_EQ(inside.communication, "");
  EXPECT_THAT(inside.dimensions[0].choices, ElementsAre("not split", "y (4)"));
}

TEST(Sharding, AnEditKeepsAllThatItDoesNotChange) {
  const auto shardy = [](std::string_view sharding) {
    return concat(kShardyMeshes,
                  "#s = #sdy.sharding<@m, [{}, {}]>\nfunc.func @f(%a: tensor<8x8xf32> {sdy.sharding = ", sharding,
                  "}) { return }");
  };
  EXPECT_EQ(resharded(shardy(R"(#sdy.sharding<@m,[ {"x" , ?}p1 ,{} ], replicated={"y"}>)"), 1, "y (4)"),
            shardy(R"(#sdy.sharding<@m,[ {"x" , ?}p1 ,{"y"} ]>)"));
  EXPECT_EQ(resharded(shardy(R"(#sdy.sharding<@m, [{"x"}p1, {}]>)"), 1, "x (2)"),
            shardy(R"(#sdy.sharding<@m, [{}, {"x"}]>)"));
  EXPECT_EQ(resharded(shardy("#s"), 0, "x (2)"), shardy(R"(#sdy.sharding<@m, [{"x"}, {}]>)"));
}

TEST(Sharding, AnXlaEditUsesTheMeshThatTheWholeTextImplies) {
  const auto xla = [](std::string_view sharding) {
    return concat(R"(func.func @f(%a: tensor<8x8xf32> {mhlo.sharding = "{devices=[2,4]<=[8]}"},)",
                  R"(%b: tensor<8x8xf32> {mhlo.sharding = ")", sharding, R"("}) { return })");
  };
  const std::string rows = xla("{devices=[4,1,2]<=[2,4]T(1,0) last_tile_dim_replicate}");
  EXPECT_EQ(resharded(xla("{replicated}"), 0, "axis 1 (4)"), rows);
  EXPECT_EQ(resharded(rows, 0, "not split"), xla("{replicated}"));
  EXPECT_EQ(resharded(rows, 1, "axis 0 (2)"), xla("{devices=[4,2]<=[2,4]T(1,0)}"));
  EXPECT_EQ(resharded(xla(R"({devices=[2,2]3,0,1,2 metadata={op_name=\22a\22}})"), 0, "axis 1 (2)"),
            xla(R"({devices=[2,1,2]3,1,0,2 last_tile_dim_replicate metadata={op_name=\22a\22}})"));
}

TEST(Sharding, MeshesOfTwoTypesOfDeviceShareNone) {
  Document document(R"(func.func @f(%a: tensor<4xf32> {tf._layout = "sharding_specs:x, mesh:|x=2|*CPU"}) {
    %b = "tf.Relayout"(%a) {layout = "sharding_specs:x, mesh:|x=2|*TPU"} : (tensor<4xf32>) -> tensor<4xf32>
    return
  })");
  EXPECT_EQ(lastPicture(document).communication, "move to another mesh");
}

TEST(Sharding, HoverReadsItAloud) {
  MarkedText marked(R"(%|a = "demo.a"() {mhlo.sharding = "{devices=[2,1]1,0}"} : () -> tensor<2x2xf32>)");
  const auto isSentence = testing::Field(&HoverFact::text, "Rows split 2 ways, columns whole on every device.");
  EXPECT_THAT(hoverAt(marked.document, marked.offset)->facts, testing::Contains(isSentence));
}

}  // namespace
}  // namespace irpad
