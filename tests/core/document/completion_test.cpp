#include "ide/completion.h"

#include <random>

#include "document/marked_text.h"
#include "ide/hover.h"
#include "ide/navigation.h"
#include "views/inspector/inspection.h"

namespace irpad {
namespace {

using testing::AllOf;
using testing::Contains;
using testing::ElementsAre;
using testing::IsEmpty;
using testing::Not;
using testing::UnorderedElementsAre;

std::vector<std::string> labels(const std::string& text) {
  MarkedText marked(text);
  std::vector<std::string> labels;
  for (const Completion& item : completionsAt(marked.document, marked.offset).items) labels.push_back(item.label);
  return labels;
}

/// The text after taking the first item, with its cursor.
std::string accepted(const std::string& text) {
  MarkedText marked(text);
  const auto [range, items] = completionsAt(marked.document, marked.offset);
  if (items.empty()) return "nothing";
  return applied(marked.document, {{{range.from, range.to, items[0].before + "|" + items[0].after}}});
}

std::string inFunction(const std::string& line) {
  return "func.func @f(%a: tensor<2xf32>) {\n  %b = \"a.b\"() : () -> i1\n  " + line +
         "\n  %later = \"a.b\"() : () -> i1\n  return\n}";
}

TEST(Completion, OpNamesInTheFormThatTheOpHas) {
  EXPECT_EQ(accepted(inFunction("%c = arith.subi|")), inFunction("%c = arith.subi|"));
  EXPECT_EQ(accepted(inFunction("%c = subf|")), inFunction("%c = arith.subf|"));
  EXPECT_EQ(accepted(inFunction("call_i|")), inFunction("call_indirect|"));
  EXPECT_EQ(accepted(inFunction("%c = MatMul|")), inFunction("%c = \"tf.MatMul\"(|)"));
  EXPECT_EQ(accepted(inFunction("%c = \"tf.matmu|")), inFunction("%c = \"tf.MatMul\"(|)"));
  EXPECT_EQ(accepted(inFunction("%c = \"tf.MatM|xx\"(%a)")), inFunction("%c = \"tf.MatMul\"|(%a)"));
  EXPECT_THAT(labels(inFunction("%c = |")), AllOf(Contains("a.b"), testing::SizeIs(100)));
  EXPECT_THAT(labels("func.f|"), ElementsAre("func.func"));
}

TEST(Completion, ValuesInScopeNearestFirst) {
  EXPECT_THAT(labels(inFunction("%c = arith.addi %|")), ElementsAre("%b", "%a"));
  EXPECT_THAT(labels(inFunction("%c = \"a.b\"(%a, %|) : (i1, i1) -> i1")), ElementsAre("%b", "%a"));
  EXPECT_THAT(labels(inFunction("scf.if %b {\n %in = \"a.b\"() : () -> i1\n }\n \"a.b\"(%|")), ElementsAre("%b", "%a"));
  EXPECT_THAT(labels(inFunction("%r = scf.if %b -> i1 {\n scf.yield %|\n }")), ElementsAre("%b", "%a"));
  EXPECT_THAT(labels("%out = \"a.b\"() : () -> i1\nfunc.func @f(%in: i1) {\n  return %|"), ElementsAre("%in"));
  EXPECT_THAT(labels("%p:2 = \"a.b\"() : () -> (i1, i1)\n\"a.c\"(%p#|"), ElementsAre("%p#0", "%p#1"));
  EXPECT_THAT(labels(inFunction("%|")), IsEmpty());
}

TEST(Completion, AGraphHasLaterAndImpliedValuesToo) {
  EXPECT_THAT(labels("tfg.func @f(%x: tensor<f32>) -> () {\n %c = NoOp [%|\n %d = NoOp name(\"d\")\n return\n}"),
              ElementsAre("%x", "%x.ctl", "%d"));
}

TEST(Completion, KeysThatTheOpLacks) {
  EXPECT_THAT(labels(inFunction("%c = \"tf.MatMul\"(%a, %a) {transpose_a = true, tr|")), ElementsAre("transpose_b"));
  EXPECT_THAT(labels(inFunction("%c = \"tf.MatMul\"(%a, %a) <{tr|, transpose_b = true}> : () -> ()")),
              ElementsAre("transpose_a"));
  EXPECT_THAT(labels(inFunction("%c = \"tf.MatMul\"(%a, %a) {\n  grad_a = true,\n  dev|\n} : () -> ()")),
              ElementsAre("device"));
  EXPECT_THAT(labels(inFunction("%c = \"tf.MatMul\"(%a, %a) {\n  dev|\n} : () -> ()")), ElementsAre("device"));
  EXPECT_THAT(labels(inFunction("%c = \"tf.MatMul\"(%a, %a) {nested = {tr|")), IsEmpty());
  EXPECT_EQ(accepted("\"a.b\"() {size = 1} : () -> ()\n\"a.b\"() {|"),
            "\"a.b\"() {size = 1} : () -> ()\n\"a.b\"() {size = |");
}

TEST(Completion, InsideAWrappedOp) {
  const std::string island =
      "tf_executor.graph {\n%first = tf_executor.ControlTrigger {}\n%o, %c = tf_executor.island wraps ";
  EXPECT_THAT(labels(island + "\"tf.MatMu|\n}"), Contains("tf.MatMul"));
  EXPECT_THAT(labels(island + "\"tf.MatMul\"(%|\n}"), ElementsAre("%first"));
  EXPECT_THAT(labels(island + "\"tf.MatMul\"() {transpose_a = true, tr|\n}"), ElementsAre("transpose_b"));
}

TEST(Completion, AllowedValues) {
  EXPECT_THAT(labels(inFunction("\"tf.BiasAdd\"(%a, %a) {data_format = |")),
              UnorderedElementsAre("\"NHWC\"", "\"NCHW\""));
  EXPECT_EQ(accepted("\"tf.BiasAdd\"() {data_format = \"NC|, x = \"y\"}"),
            "\"tf.BiasAdd\"() {data_format = \"NCHW\"|, x = \"y\"}");
  EXPECT_EQ(accepted("\"tf.BiasAdd\"() {data_format = \"NC|\"}"), "\"tf.BiasAdd\"() {data_format = \"NCHW\"|}");
  EXPECT_THAT(labels(inFunction("%c = arith.cmpi sl|")), ElementsAre("slt", "sle"));
}

TEST(Completion, TheDevicesOfTheDocument) {
  EXPECT_THAT(labels("\"tf.NoOp\"() {device = \"/gpu:1\"} : () -> ()\n\"tf.NoOp\"() {device = \"|"),
              ElementsAre("\"/device:GPU:1\""));
  EXPECT_THAT(labels("tfg.graph #tf_type.version<producer = 1, min_consumer = 0> {\n"
                     "%a = NoOp device(\"/gpu:1\")\n%b = NoOp device(|\n}"),
              ElementsAre("\"/device:GPU:1\""));
}

TEST(Completion, Types) {
  EXPECT_THAT(labels(inFunction("\"a.b\"(%a) : (ten|")), ElementsAre("tensor<2xf32>", "tensor", "!tf_type.tensor"));
  EXPECT_THAT(labels(inFunction("\"a.b\"() : () -> (i1, ind|")), ElementsAre("index"));
  EXPECT_THAT(labels("!t = i1\nfunc.func @f(%a: !|"),
              AllOf(Contains("!t"), Contains("!tf_type.resource"), Not(Contains("i1"))));
  EXPECT_THAT(labels("func.func @f(%a: i1, |"), IsEmpty());
}

TEST(Completion, BlocksSymbolsAndAliases) {
  EXPECT_THAT(labels("func.func @f() {\n^entry:\n cf.br ^|\n^exit:\n return\n}"), ElementsAre("^exit"));
  EXPECT_THAT(labels("func.func private @\"a b\"()\n" + inFunction("call @|")), ElementsAre("@\"a b\"", "@f"));
  EXPECT_THAT(labels("module @m { func.func private @in() }\n\"a.b\"() {k = @m::@|"), ElementsAre("@in"));
  EXPECT_THAT(labels("#map = 1\n\"a.b\"() {k = #ma|"), Contains("#map"));
}

TEST(Completion, NothingInACommentAStringOrANumber) {
  EXPECT_THAT(labels(inFunction("\"a.b\"() {k = 1|")), IsEmpty());
  EXPECT_THAT(labels(inFunction("// %|")), IsEmpty());
  EXPECT_THAT(labels(inFunction("\"a.b\"() {k = \"%|")), IsEmpty());
}

// Under the sanitizers this also finds any reading out of bounds.
TEST(EditorQueries, StayInsideATextThatIsCutAnywhere) {
  const std::string whole = R"(#m = [@f::@g]
func.func @f(%a: i1 {tf.device = "/cpu:0"}) -> i1 attributes {k = #m} {
  %p:2 = "tf.MatMul"(%a, %a) <{transpose_a = true}> {device = "é"} : (i1, i1) -> (i1, i1)
  tf_executor.graph { %c = tf_executor.island wraps "tf.NoOp"() : () -> () }
  scf.if %p#1 { } else { }
  cf.br ^b(%a : i1)
^b(%x: i1): return %x : i1 loc("f":1:1)
})";
  std::mt19937 random(1);
  for (size_t cut = 0; cut < whole.size(); ++cut) {
    Document document(std::string(whole).erase(cut, cut % 2 ? std::string::npos : random() % 30));
    const uint32_t size = document.source().toUtf16(static_cast<uint32_t>(document.source().text().size()));
    for (const uint32_t offset :
         {document.source().toUtf16(static_cast<uint32_t>(cut)), static_cast<uint32_t>(random() % (size + 1))}) {
      const TextRange word = completionsAt(document, offset).range;
      EXPECT_TRUE(word.from <= word.to && word.to <= size);
      EXPECT_LE(hoverAt(document, offset).value_or(Hover()).range.to, size);
      applied(document, renameAt(document, offset, "fresh"));
      if (const auto op = inspect(document, offset, 10)) {
        applied(document, setAttribute(document, op->index, "new", "1"));
        for (const AttributeView& view : op->attributes)
          applied(document, removeAttribute(document, op->index, view.key));
      }
    }
  }
}

}  // namespace
}  // namespace irpad
