#include "views/inspector/inspection.h"

#include "document/marked_text.h"

namespace irpad {
namespace {

using testing::HasSubstr;

Inspection inspectMarked(const std::string& text, uint32_t limit = 100) {
  MarkedText marked(text);
  return inspect(marked.document, marked.offset, limit).value();
}

const FieldView& fieldOf(const Inspection& op, NodeField field) {
  return *std::find_if(op.fields.begin(), op.fields.end(), [&](const FieldView& view) { return view.field == field; });
}

TEST(Inspection, NothingOutsideAllOps) {
  MarkedText marked("// A com|ment\n\"a.b\"() : () -> ()");
  EXPECT_FALSE(inspect(marked.document, marked.offset, 100));
}

TEST(Inspection, TheIndentationBelongsToTheOpOfItsLine) {
  EXPECT_EQ(inspectMarked("func.func @f() {\n|  return\n}").op.kind, "func.return");
}

TEST(Inspection, OnlyWhatWasCheckedIsVerified) {
  const auto verdict = [](const std::string& text) { return inspectMarked(text).verification.verdict; };
  EXPECT_EQ(verdict("func.func @f() { |return }"), Verdict::Verified);
  EXPECT_EQ(verdict("func.func @f() -> i1 { |return }"), Verdict::Invalid);
  EXPECT_EQ(verdict(R"(|"a.b"() : () -> ())"), Verdict::Unverified);
  EXPECT_EQ(verdict("func.func @f() { |call @f( }"), Verdict::Unverified);
  EXPECT_NE(verdict("func.func @f(%a: tensor<oops>) -> i1 { |return %a : i1 }"), Verdict::Verified);
}

TEST(Inspection, AnOpIsNoMoreVerifiedThanThoseInsideIt) {
  const Inspection op = inspectMarked(R"(|func.func @f() { "a.b"() : () -> () return })");
  EXPECT_EQ(op.verification.verdict, Verdict::Unverified);
  EXPECT_EQ(op.verification.note, "1 op inside it could not be verified.");
}

TEST(Inspection, SaysThatAnOpHasNoRuleForItsShapes) {
  const Inspection op = inspectMarked(R"(|%0 = "tf.Timestamp"() : () -> tensor<2xf64>)");
  EXPECT_THAT(op.verification.note, HasSubstr("shapes"));
  EXPECT_EQ(inspectMarked(R"(|"tf.NoOp"() : () -> ())").verification.note, "");
}

TEST(Inspection, DoesNotVouchForAnOpThatCanNeverRun) {
  const Inspection op = inspectMarked(R"(%a = "t.a"() : () -> tensor<2x3xf32>
    |%0 = "tf.MatMul"(%a, %a) : (tensor<2x3xf32>, tensor<2x3xf32>) -> tensor<2x3xf32>)");
  EXPECT_EQ(op.verification.verdict, Verdict::Suspect);
}

TEST(Inspection, TellsItsOwnProblemsFromThoseInside) {
  const Inspection op = inspectMarked("|func.func @f() -> i1 { return }");
  EXPECT_TRUE(op.problems.empty());
  EXPECT_EQ(op.errorsInside, 1U);
  EXPECT_EQ(op.verification.verdict, Verdict::Invalid);
}

TEST(Inspection, ShowsAttributesAsTheyAreWritten) {
  const Inspection op = inspectMarked("#m = [1]\n|\"a.b\"() {a = 0x10 : i32, b = #m, c} : () -> ()");
  ASSERT_EQ(op.attributes.size(), 3U);
  EXPECT_EQ(op.attributes[0].value, "0x10 : i32");
  EXPECT_EQ(op.attributes[0].kind, "builtin.integer");
  EXPECT_EQ(op.attributes[0].type, "i32");
  EXPECT_EQ(op.attributes[1].value, "#m");
  EXPECT_EQ(op.attributes[1].expansion, "[1]");
  EXPECT_EQ(op.attributes[2].value, "unit");
  EXPECT_TRUE(op.attributes[2].isEditable && op.attributes[2].isRemovable);
}

TEST(Inspection, AValueOfSeveralLinesIsEditedAsItIsWrittenOrNotAtAll) {
  const auto viewOf = [](const std::string& value) {
    return inspectMarked("|\"a.b\"() {a = " + value + "} : () -> ()").attributes.at(0);
  };
  EXPECT_EQ(viewOf("[1, // one\n 2]").value, "[1, // one\n 2]");
  EXPECT_TRUE(viewOf("[1, // one\n 2]").isEditable);
  EXPECT_FALSE(viewOf("[1, // " + std::string(1000, 'x') + "\n 2]").isEditable);
}

TEST(Inspection, AnAttributeThatIsAFieldComesLast) {
  const Inspection op = inspectMarked(R"(|"tf.NoOp"() {device = "/cpu:0", z = 1} : () -> ())");
  EXPECT_EQ(fieldOf(op, NodeField::RequestedDevice).value, "/cpu:0");
  EXPECT_EQ(op.attributes.at(1).key, "device");
  EXPECT_FALSE(op.attributes.at(1).isEditable);
}

TEST(Inspection, AHugeValueIsCutAndNotEditable) {
  const AttributeView view =
      inspectMarked("|\"a.b\"() {a = \"" + std::string(1 << 20, 'x') + "\"} : () -> ()").attributes[0];
  EXPECT_LT(view.value.size(), 1000U);
  EXPECT_EQ(view.fullSize, (1U << 20) + 2);
  EXPECT_FALSE(view.isEditable);
}

TEST(Inspection, LinksOperandsAndBoundsUsers) {
  std::string text = "%p:2 = |\"a.pair\"() : () -> (i1, i8)\n";
  for (int i = 0; i < 50; ++i) text += "\"a.use\"(%p#1, %p#1) : (i8, i8) -> ()\n";
  const Inspection pair = inspectMarked(text, 3);
  EXPECT_EQ(pair.results.values[0].userCount, 0U);
  const ValueView& second = pair.results.values[1];
  EXPECT_EQ(second.name, "%p#1");
  EXPECT_EQ(second.userCount, 50U);
  ASSERT_EQ(second.users.size(), 3U);
  EXPECT_EQ(second.users[0].line, 2U);

  MarkedText marked(text);
  const Inspection user = inspect(marked.document, second.users[0].offset, 1).value();
  EXPECT_EQ(user.operands.count, 2U);
  ASSERT_EQ(user.operands.values.size(), 1U);
  EXPECT_EQ(user.operands.values[0].definition->kind, "a.pair");
}

TEST(Inspection, LinksCallersAndCallees) {
  const std::string callee = R"(func.func @g(%a: i1 {tf.device = "/cpu:0"}) { return })";
  const Inspection call = inspectMarked("func.func @f(%a: i1) { |call @g(%a) : (i1) -> ()\n return }\n" + callee);
  EXPECT_EQ(call.symbols.at(0).target->line, 3U);
  EXPECT_TRUE(call.operands.values.at(0).isArgument);

  const Inspection function = inspectMarked("func.func @f(%a: i1) { call @g(%a) : (i1) -> ()\n return }\n|" + callee);
  EXPECT_EQ(function.referrers.at(0).kind, "func.call");
  EXPECT_EQ(function.arguments.values.at(0).device, "/cpu:0");
  EXPECT_EQ(function.arguments.values.at(0).attributes.at(0).key, "tf.device");
}

TEST(Inspection, AnInheritedDeviceSaysWhereFrom) {
  const Inspection op = inspectMarked(R"("tf_device.launch"() <{device = "/device:GPU:1"}> ({
    |"tf.NoOp"() : () -> ()
    tf_device.return
  }) : () -> ())");
  const FieldView& device = fieldOf(op, NodeField::RequestedDevice);
  EXPECT_EQ(device.value, "");
  EXPECT_EQ(device.inheritedValue, "/device:GPU:1");
  EXPECT_EQ(device.inheritedFrom->kind, "tf_device.launch");
  EXPECT_THAT(device.suggestions, testing::ElementsAre("/device:GPU:1"));
}

TEST(Inspection, AnIslandShowsTheOpThatItWraps) {
  const Inspection op = inspectMarked(R"(func.func @f() {
    tf_executor.graph {
      %first = tf_executor.island wraps "tf.NoOp"() : () -> ()
      %out, %ctl = |tf_executor.island(%first) wraps "a.b"() : () -> tensor<f32>
      %last = tf_executor.island wraps "a.c"(%out) : (tensor<f32>) -> ()
      tf_executor.fetch
    }
    return
  })");
  EXPECT_EQ(op.op.kind, "a.b");
  EXPECT_TRUE(op.operands.values.at(0).isControl);
  EXPECT_EQ(op.operands.values.at(0).definition->kind, "tf.NoOp");
  EXPECT_EQ(op.results.values.at(0).name, "%out");
  EXPECT_EQ(op.results.values.at(0).users.at(0).kind, "a.c");
}

}  // namespace
}  // namespace irpad
