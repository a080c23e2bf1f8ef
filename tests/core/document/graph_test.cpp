#include "views/graph/graph.h"

#include <gmock/gmock.h>

#include <algorithm>

#include "views/graph/graph_search.h"

namespace irpad {
namespace {

using testing::_;
using testing::Contains;
using testing::ElementsAre;
using testing::FieldsAre;
using testing::UnorderedElementsAre;

/// The boxes in order, with what an open group holds in brackets and each chip after a `+`.
std::string sketch(const GraphView& view, int32_t parent = -1) {
  std::string text;
  for (int32_t index = 0; index < std::ssize(view.boxes); ++index) {
    const GraphBox& box = view.boxes[index];
    if (box.parent != parent) continue;
    text += concat(text.empty() ? "" : " ", box.mark.title);
    for (const GraphChip& chip : box.chips) text += concat('+', chip.mark.title);
    if (box.kind == BoxKind::Group) text += concat('[', sketch(view, index), ']');
  }
  return text;
}

/// `>` for data, `~` for control and `^` for a branch, and `!` after an edge that crosses devices.
std::vector<std::string> edgesOf(const GraphView& view) {
  std::vector<std::string> edges;
  edges.reserve(view.edges.size());
  for (const GraphEdge& edge : view.edges) {
    edges.push_back(concat(view.boxes[edge.from].mark.title, ">~^"[static_cast<int>(edge.kind)],
                           view.boxes[edge.to].mark.title, edge.crossings > 0 ? "!" : ""));
  }
  return edges;
}

GraphView viewOf(std::string text, const GraphOptions& options = {}) {
  Document document(std::move(text));
  return graphView(document, options);
}

GraphBox boxTitled(const GraphView& view, std::string_view title) {
  const auto found =
      std::find_if(view.boxes.begin(), view.boxes.end(), [&](const GraphBox& box) { return box.mark.title == title; });
  EXPECT_NE(found, view.boxes.end()) << title << " is not in " << sketch(view);
  return found == view.boxes.end() ? GraphBox() : *found;
}

/// Opens the way to the first `needle`, as the cursor does.
GraphView viewAt(Document& document, std::string_view needle) {
  const GraphPath path = graphPathTo(document, {}, document.source().text().find(needle));
  return graphView(document, {.opened = {path.keys.begin(), path.keys.begin() + path.toOpen}});
}

/// `%v0` to `%v<length>`, each made from the one before.
std::string chain(int length, std::string_view first = R"("t.input"())") {
  std::string text = concat("%v0 = ", first, " : () -> i32\n");
  for (int i = 1; i <= length; ++i) text += concat("%v", i, " = \"t.step\"(%v", i - 1, ") : (i32) -> i32\n");
  return text;
}

/// A TFG graph of `count` layers. Each multiplies by a variable from another job, and then applies an activation.
std::string layers(int count) {
  std::string text = "tfg.graph #tf_type.version<producer = 1, min_consumer = 0> {\n";
  text += "%y0, %c = Placeholder name(\"x\") : () -> (tensor<*xf32>)\n";
  const auto node = [&](std::string_view result, int layer, std::string_view op, std::string_view job,
                        std::string_view name, std::string_view inputs) {
    text += concat('%', result, layer, ", %c", result, layer, " = ", op, " device(\"/job:", job, "\") name(\"stage",
                   (layer - 1) / 10, "_layer", layer, '/', name, "\") : (", inputs, ") -> (tensor<*xf32>)\n");
  };
  for (int i = 1; i <= count; ++i) {
    node("w", i, "VarHandleOp", "ps", "kernel", "");
    node("r", i, concat("ReadVariableOp(%w", i, ')'), "ps", "read", "tensor<*xf32>");
    node("t", i, concat("Neg(%r", i, ')'), "worker", "neg", "tensor<*xf32>");
    node("m", i, concat("Mul(%y", i - 1, ", %t", i, ')'), "worker", "mul", "tensor<*xf32>, tensor<*xf32>");
    node("y", i, concat("Relu(%m", i, ')'), "worker", "relu", "tensor<*xf32>");
  }
  return text + "}\n";
}

TEST(Graph, AnEmptyDocumentHasNoBoxes) { EXPECT_TRUE(viewOf("").boxes.empty()); }

TEST(Graph, ASmallGraphShowsEveryOp) {
  const GraphView view = viewOf(layers(1));
  EXPECT_EQ(sketch(view),
            "tfg.graph[tfg.Placeholder stage0_layer1[tfg.VarHandleOp tfg.ReadVariableOp tfg.Neg tfg.Mul tfg.Relu]]");
  EXPECT_EQ(boxTitled(view, "tfg.Mul").mark.detail, "mul");
}

TEST(Graph, AnEdgeCrossesOnlyIfTheNamesConflict) {
  const GraphView view = viewOf(R"(
    func.func @f(%x: tensor<f32> {tf.device = "/gpu:0"}) {
      %0 = "tf.Abs"(%x) {device = "/cpu:0"} : (tensor<f32>) -> tensor<f32>
      %1 = "tf.Neg"(%0) {device = "/job:a/device:CPU:0"} : (tensor<f32>) -> tensor<f32>
      %2 = "tf.Exp"(%1) : (tensor<f32>) -> tensor<f32>
      return
    })");
  EXPECT_THAT(edgesOf(view), ElementsAre("%x>tf.Abs!", "tf.Abs>tf.Neg", "tf.Neg>tf.Exp"));
  EXPECT_EQ(boxTitled(view, "%x").mark.device, "/device:GPU:0");
  EXPECT_EQ(boxTitled(view, "@f").mark.device, "");
}

TEST(Graph, AnIslandIsDrawnAsItsOp) {
  const GraphView view = viewOf(R"(
    func.func @f() {
      tf_executor.graph {
        %c = tf_executor.island wraps "tf.NoOp"() : () -> ()
        %0, %d = tf_executor.island(%c) wraps "tf.Const"() {value = dense<1> : tensor<i32>} : () -> tensor<i32>
        %1, %e = tf_executor.island wraps "tf.Neg"(%0) : (tensor<i32>) -> tensor<i32>
        tf_executor.fetch %e : !tf_executor.control
      }
      return
    })");
  EXPECT_THAT(edgesOf(view), ElementsAre("tf.NoOp~tf.Const", "tf.Const>tf.Neg", "tf.Neg~tf_executor.fetch"));
}

TEST(Graph, AConstantShowsItsValueAsWritten) {
  const GraphView view = viewOf(R"(
    %0 = "tf.Const"() {value = dense<[0.1,
                                      2.0]> : tensor<2xf32>} : () -> tensor<2xf32>
    %1 = arith.constant 0x10 : i32)");
  EXPECT_EQ(boxTitled(view, "tf.Const").mark.detail, "[0.1, 2.0]");
  EXPECT_EQ(boxTitled(view, "arith.constant").mark.detail, "0x10");
}

TEST(Graph, ALargeConstantShowsItsShape) {
  EXPECT_EQ(boxTitled(viewOf("%0 = arith.constant dense<1> : tensor<7x7xi8>"), "arith.constant").mark.detail,
            "constant 7×7×i8");
}

TEST(Graph, BlocksAndRegionsAreGroups) {
  const GraphView view = viewOf(R"(
    "t.outer"() ({
      "t.jump"()[^next] : () -> ()
    ^next:
      "t.again"()[^next] : () -> ()
    }, {
      "t.other"() : () -> ()
    }) : () -> ())");
  EXPECT_EQ(sketch(view), "t.outer[region 0[entry[t.jump] ^next[t.again]] region 1[t.other]]");
  EXPECT_THAT(edgesOf(view), UnorderedElementsAre("t.jump^^next", "t.again^^next"));
}

TEST(Graph, DrawsCyclesAndUndefinedValues) {
  const GraphView view = viewOf(R"(
    %a = "t.a"(%b, %lost) : (i32, i32) -> i32
    %b = "t.b"(%a, %b) : (i32, i32) -> i32)");
  EXPECT_THAT(edgesOf(view), UnorderedElementsAre("t.b>t.a", "%lost>t.a", "t.a>t.b", "t.b>t.b"));
  EXPECT_EQ(boxTitled(view, "%lost").kind, BoxKind::Undefined);
  EXPECT_EQ(boxTitled(view, "t.a").mark.errors, 1U);
}

TEST(Graph, EveryPrefixOfADocumentCanBeDrawn) {
  const std::string text = layers(1);
  for (size_t length = 0; length < text.size(); ++length) {
    Document document(text.substr(0, length));
    const GraphView view = graphView(document, {});
    uint32_t ops = 0;
    for (const GraphBox& box : view.boxes) ops += box.parent < 0 ? box.mark.ops : 0;
    EXPECT_EQ(ops + 1, document.ops().size()) << document.source().text();
  }
}

TEST(Graph, ScopesComeFromLocationsToo) {
  EXPECT_EQ(sketch(viewOf(R"(
    %0 = "t.a"() : () -> i32 loc(fused["A:", callsite("model/dense/a@main" at "f.py":1:1)])
    %1 = "t.b"(%0) : (i32) -> i32 loc("model/dense/b")
    %2 = "t.c"(%1) : (i32) -> i32 loc("alone/c"))")),
            "model/dense[t.a t.b] t.c");
}

TEST(Graph, ALargeModelOpensOnFamiliesOfScopes) {
  const GraphView view = viewOf(layers(60));
  EXPECT_EQ(sketch(view), "tfg.graph[tfg.Placeholder stage0*[] stage1*[] stage2*[] stage3*[] stage4*[] stage5*[]]");
  const GraphMark stage = boxTitled(view, "stage2*").mark;
  EXPECT_THAT(stage.shares, UnorderedElementsAre(FieldsAre(0, 20), FieldsAre(1, 30)));
  EXPECT_EQ(view.shades[stage.shade].label, "worker");
  EXPECT_EQ(stage.crossings, 10U);
}

TEST(Graph, AChipKeepsTheDevicesAndProblemsOfItsChain) {
  std::string text = layers(60);
  text.insert(text.find("layer7/kernel\")") + 15, " {_x = 300 : i8}");
  Document document(text);
  EXPECT_EQ(boxTitled(graphView(document, {}), "stage0*").mark.errors, 1U);

  const GraphBox host = boxTitled(viewAt(document, "layer7/mul"), "tfg.Mul");
  ASSERT_EQ(host.chips.size(), 1U);
  const GraphMark& chip = host.chips[0].mark;
  EXPECT_EQ(chip.detail, "kernel");
  EXPECT_THAT(chip.shares, UnorderedElementsAre(FieldsAre(0, 2), FieldsAre(1, 1)));
  EXPECT_EQ(chip.errors, 1U);
  EXPECT_EQ(chip.crossings, 1U);
  EXPECT_EQ(host.mark.errors, 0U);
}

TEST(Graph, WaitingForAFoldedOpIsAChipNotALineFromItsUser) {
  std::string text = layers(60);
  text.insert(text.rfind('}'), "%done = NoOp [%cr1, %cr2, %cr3, %cr4, %cr5, %cr6] name(\"done\")\n");
  const GraphView view = viewOf(text);
  const GraphBox waiter = boxTitled(view, "tfg.NoOp");
  EXPECT_THAT(waiter.chips, testing::AllOf(testing::SizeIs(4), testing::Each(FieldsAre(_, 0, true))));
  EXPECT_EQ(waiter.moreChips, 2U);
  EXPECT_THAT(edgesOf(view), testing::Not(Contains(testing::EndsWith("tfg.NoOp"))));
}

TEST(Graph, TheCursorUnfoldsAChain) {
  Document document(layers(60));
  EXPECT_THAT(sketch(viewAt(document, "layer33/kernel")),
              testing::HasSubstr("stage3_layer33[tfg.Mul+Neg+ReadVariableOp+VarHandleOp tfg.Relu]"));
}

TEST(Graph, GroupingByDeviceKeepsVariablesOnTheirDevice) {
  const GraphView view = viewOf(layers(60), {.grouping = Grouping::Device});
  EXPECT_EQ(boxTitled(view, "ps").mark.ops, 120U);
  EXPECT_EQ(boxTitled(view, "ps").mark.device, "/job:ps");
  EXPECT_EQ(boxTitled(view, "worker").mark.ops, 180U);
}

TEST(Graph, KeysSurviveAnEditElsewhere) {
  std::string text = layers(60);
  const uint32_t key = boxTitled(viewOf(text), "stage3*").mark.key;
  text.insert(text.find("%w1,"), "%extra = NoOp name(\"extra\")\n");
  EXPECT_TRUE(boxTitled(viewOf(text, {.opened = {key}}), "stage3*").isOpen);
}

TEST(Graph, ColoursByAnAttribute) {
  std::string text = "\"t.bare\"() : () -> ()\n";
  for (int i = 0; i < 12; ++i) text += concat("\"t.op\"() {n = \"", std::min(i, 9), "\"} : () -> ()\n");
  Document document(text);
  const GraphView view = graphView(document, {.colorBy = "n"});
  EXPECT_THAT(graphAttributes(document), ElementsAre("n"));
  EXPECT_THAT(view.shades.front(), FieldsAre("\"9\"", _, 0, 3));
  EXPECT_THAT(view.shades.back(), FieldsAre("other", "3 other values", 7, 3));
  EXPECT_EQ(view.unshaded, 1U);
}

TEST(Graph, SectionsFollowOperandsNotTheText) {
  // Two chains, written in step. In the order of the text every cut would sever both.
  std::string text = "%a0 = \"t.a\"() : () -> i32\n%b0 = \"t.b\"() : () -> i32\n";
  for (int i = 1; i < 150; ++i) {
    for (const char name : {'a', 'b'})
      text += concat('%', name, i, " = \"t.", name, "\"(%", name, i - 1, ") : (i32) -> i32\n");
  }
  const GraphView view = viewOf(text);
  EXPECT_EQ(view.boxes.front().mark.title, "a");
  EXPECT_EQ(view.boxes.back().mark.title, "b");
  EXPECT_THAT(view.boxes.front().mark.detail, testing::StartsWith("lines 1–"));
}

TEST(Graph, ShortBranchesOutOfALargeGraphComeLast) {
  std::string text = chain(300);
  for (int i = 3; i <= 300; i += 3) {
    text += concat("%s", i, " = \"t.scale\"(%v", i, ") : (i32) -> i32\n\"t.store\"(%s", i, ") : (i32) -> ()\n");
  }
  const GraphView view = viewOf(text);
  EXPECT_EQ(view.boxes.back().mark.title, "store");
  EXPECT_EQ(view.boxes.back().outcome, "100 short branches");
  EXPECT_EQ(view.boxes.front().outcome, "→ i32");
}

TEST(Graph, ANeighbourhoodReachesItsDepthAndCountsWhatItLeavesOut) {
  std::string text = chain(1000);
  for (int i = 0; i < 100; ++i) text += "\"t.use\"(%v700) : (i32) -> ()\n";
  Document document(text);
  const auto around = [&](std::string_view needle, uint32_t depth) {
    return graphView(document, {.depth = depth, .middle = static_cast<uint32_t>(text.find(needle))});
  };
  const GraphView view = around("%v500 =", 2);
  ASSERT_THAT(view.boxes, testing::SizeIs(5));
  EXPECT_THAT(view.edges, testing::SizeIs(4));
  EXPECT_EQ(view.boxes[0].hiddenInputs, 1U);
  EXPECT_EQ(view.boxes[2].hiddenOutputs, 0U);
  EXPECT_EQ(view.boxes[2].mark.key, graphPathTo(document, {}, text.find("%v500 =")).keys.back());

  const GraphView crowd = around("%v700 =", 1);
  EXPECT_EQ(crowd.boxes.size() + crowd.boxes[1].hiddenOutputs, 103U);
  EXPECT_LT(crowd.boxes.size(), 30U);
}

TEST(Graph, SearchFindsKindsNamesDevicesAndAttributes) {
  Document document(R"(func.func @f(%in: i32) {
    %10 = "t.multiply"(%in) {mode = "SAME"} : (i32) -> i32 loc("dense/gpu")
    %1 = "t.mul"(%10) : (i32) -> i32
    "tf.NoOp"() {device = "/gpu:1"} : () -> ()
    return
  })");
  const auto lines = [&](const std::string& query, uint32_t first = 0) {
    std::vector<uint32_t> found;
    for (const SearchHit& hit : searchGraph(document, query, DeviceMode::Effective, first, 10).hits)
      found.push_back(hit.line);
    return found;
  };
  EXPECT_THAT(lines("MUL"), ElementsAre(3, 2));
  EXPECT_THAT(lines("MUL", 1), ElementsAre(2));
  EXPECT_THAT(lines("%1"), ElementsAre(3, 2));
  EXPECT_THAT(lines("%in"), ElementsAre(1));
  EXPECT_THAT(lines("gpu"), ElementsAre(2, 4));
  EXPECT_THAT(lines("name:gpu"), ElementsAre(2));
  EXPECT_THAT(lines("device:GPU:1"), ElementsAre(4));
  EXPECT_THAT(lines("op:mul mode=same"), ElementsAre(2));
  EXPECT_THAT(lines("op:same"), ElementsAre());
  EXPECT_THAT(lines(" "), ElementsAre());
  EXPECT_EQ(searchGraph(document, "same", DeviceMode::Effective, 0, 1).hits.at(0).attribute, R"(mode = "SAME")");
}

TEST(Graph, ALongChainFromAConstantNeitherRecursesNorVanishes) {
  Document document(chain(100000, R"("tf.Const"() {value = dense<1> : tensor<i32>})"));
  const GraphView overview = graphView(document, {});
  EXPECT_THAT(overview.boxes, testing::SizeIs(testing::AllOf(testing::Ge(6U), testing::Le(Outline::kOverview))));
  const GraphView view = viewAt(document, "%v77777 =");
  EXPECT_LT(view.boxes.size(), 2 * Outline::kMaxGroup);
  EXPECT_THAT(view.boxes,
              Contains(testing::Field(&GraphBox::mark, testing::Field(&GraphMark::detail, "%v77777 · i32"))));
}

TEST(Graph, OneValueMayHaveVeryManyUses) {
  std::string text = chain(0);
  for (int i = 0; i < 100000; ++i) text += "\"t.use\"(%v0) : (i32) -> ()\n";
  const GraphView view = viewOf(text);
  EXPECT_LE(view.boxes.size(), Outline::kOverview);
  EXPECT_EQ(view.edges.size(), view.boxes.size() - 1);
}

}  // namespace
}  // namespace irpad
