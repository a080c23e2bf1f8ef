#include <gmock/gmock.h>

#include <random>

#include "document/document.h"

namespace irpad {
namespace {

constexpr std::string_view kProgram = R"(#map = affine_map<(i)[n] -> (i * 2 + n)>
!row = tensor<2xf32>
module @outer attributes {demo.list = [1, "two", {three = 3.0}]} {
  func.func @loop(%n: index {demo.note} loc("n"), %m: memref<?xf32, #map>) -> i32 {
    %c = arith.constant dense<[1.5, 2.0]> : !row
    %one = arith.constant 1 : index
    %sum = scf.for %i = %one to %n step %one iter_args(%acc = %c) -> (!row) {
      %next = arith.addf %acc, %c : !row
      scf.yield %next : !row
    } loc(#here)
    %p:2 = "demo.pair"(%sum) <{kind = #demo.kind<"a">}> ({
    ^bb0(%x: i1):
      "demo.end"() : () -> ()
    }) {s = sparse<[[0]], [1]> : tensor<2xi8>, q = !quant.uniform<i8:f32, 0.5:1>} : (!row) -> (i1, i32)
    cf.cond_br %p#0, ^exit(%p#1 : i32), ^exit(%p#1 : i32)
  ^exit(%r: i32):
    return %r : i32
  }
  func.func @islands(%a: tensor<f32>) -> tensor<f32> {
    %0 = tf_executor.graph {
      %out, %ctl = tf_executor.island wraps "tf.Neg"(%a) {device = "/cpu:0"} : (tensor<f32>) -> tensor<f32>
      tf_executor.fetch %out : tensor<f32>
    }
    return %0 : tensor<f32>
  }
  tfg.graph #tf_type.version<producer = 1, min_consumer = 0> {
    %x, %ctl = Placeholder device("/gpu:0") name("x") {dtype = f32, shape = #tf_type.shape<?>} : () -> (!row)
    %ctl_0 = NoOp [%ctl] name("done")
  }
}
#here = loc(callsite("f" at fused["a.py":1:2, "b"]))
)";

std::vector<std::string> codesOf(std::string text) {
  std::vector<std::string> codes;
  for (const DiagnosticRecord& diagnostic : Document(std::move(text)).diagnostics()) codes.push_back(diagnostic.code);
  return codes;
}

std::string repeated(std::string_view text, size_t count) {
  std::string out;
  while (count-- > 0) out += text;
  return out;
}

/// What must hold of any text at all.
void expectSane(const std::string& text) {
  Document document(text);
  const DocumentSummary summary = document.summary();
  for (const Diagnostic& diagnostic : document.rawDiagnostics().all()) {
    ASSERT_LE(diagnostic.range.begin, diagnostic.range.end) << text;
    ASSERT_LE(diagnostic.range.end, text.size()) << text;
  }
  const std::string printed = document.print({.locations = true});
  if (summary.errors > 0) return;
  for (const Operation* op : document.ops()) ASSERT_FALSE(op->isBroken()) << text;
  ASSERT_EQ(Document(printed).summary().errors, 0) << text << printed;
}

TEST(Recovery, TheProgramIsValid) { EXPECT_THAT(codesOf(std::string(kProgram)), testing::IsEmpty()); }

TEST(Recovery, EveryPrefixIsRead) {
  for (size_t size = 0; size < kProgram.size(); ++size) expectSane(std::string(kProgram.substr(0, size)));
}

TEST(Recovery, RandomEditsAreRead) {
  std::mt19937 random(1);
  for (int round = 0; round < 1500; ++round) {
    std::string text(kProgram);
    const std::string_view pasted = kProgram.substr(random() % kProgram.size(), random() % 12);
    text.replace(random() % text.size(), random() % 12, pasted);
    expectSane(text);
  }
}

TEST(Recovery, LineEndingsAndAByteOrderMarkChangeNothing) {
  std::string saved = "\xEF\xBB\xBF\r\n";
  for (const char c : kProgram) saved += c == '\n' ? "\r\n\r\n" : std::string(1, c);
  EXPECT_THAT(codesOf(saved), testing::ElementsAre("skipped-text"));
  EXPECT_EQ(Document(saved).print({}), Document(std::string(kProgram)).print({}));
}

TEST(Recovery, ABrokenOpKeepsItsEdgesAndAttributes) {
  const Document document(R"(
    %a = "demo.a"() : () -> i32
    %b = "demo.b"(%a {device = "/cpu:0"} : (i32) -> i32
    "demo.c"(%b) : (i32) -> ())");
  const auto ops = document.ops();
  ASSERT_EQ(ops.size(), 4);
  EXPECT_EQ(document.summary().errors, 1);
  EXPECT_TRUE(ops[2]->isBroken());
  EXPECT_EQ(ops[2]->operand(0).definingOp(), ops[1]);
  EXPECT_EQ(ops[3]->operand(0).definingOp(), ops[2]);
  EXPECT_EQ(stringValue(ops[2]->attribute("device")), "/cpu:0");
}

TEST(Limits, DeepNestingIsOneError) {
  const auto inOp = [](const std::string& attribute) { return "\"demo.op\"() {a = " + attribute + "} : () -> ()"; };
  for (const std::string_view opener : {"[", "{a = ", "tuple<", "(", "distinct[0]<", "loc(fused<"}) {
    EXPECT_THAT(codesOf(inOp(repeated(opener, 100000))), testing::ElementsAre("limit-nesting")) << opener;
  }
  EXPECT_THAT(codesOf(repeated("module {", 100000)), testing::ElementsAre("limit-nesting"));
  EXPECT_THAT(codesOf(inOp(repeated("[", 250) + repeated("]", 250))), testing::IsEmpty());
}

TEST(Limits, AliasesCountAsWhatTheyStandFor) {
  std::string doubling = "#a0 = 0\n";
  std::string deepening = doubling;
  for (int i = 0; i < 60; ++i) doubling += concat("#a", i + 1, " = [#a", i, ", #a", i, "]\n");
  for (int i = 0; i < 300; ++i) deepening += concat("#a", i + 1, " = [#a", i, "]\n");
  EXPECT_THAT(codesOf(doubling), testing::ElementsAre("limit-expansion"));
  EXPECT_THAT(codesOf(deepening), testing::ElementsAre("limit-nesting"));
}

}  // namespace
}  // namespace irpad
