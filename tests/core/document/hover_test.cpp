#include "ide/hover.h"

#include "document/marked_text.h"

namespace irpad {
namespace {

using testing::AllOf;
using testing::HasSubstr;

/// What is marked, and then the card, as lines.
std::string hover(const std::string& text) {
  MarkedText marked(text);
  const auto hover = hoverAt(marked.document, marked.offset);
  if (!hover) return "nothing";
  std::string out =
      concat('<', marked.textOf(hover->range), "> ", hover->title, " (", hover->kind, ")\n", hover->summary);
  for (const HoverFact& fact : hover->facts) out += concat('\n', fact.name, ": ", fact.text);
  return concat(out, '\n', hover->note);
}

TEST(Hover, Values) {
  EXPECT_THAT(hover("%p:2 = \"a.b\"() : () -> (i1, i8)\n\"a.c\"(%p|#1) : (i8) -> ()"),
              AllOf(HasSubstr("<%p#1> %p#1 : i8 (result)"), HasSubstr("op: a.b"), HasSubstr("on line 1; 1 use")));
  EXPECT_THAT(hover("|%p:2 = \"a.b\"() : () -> (i1, i8)"), HasSubstr("%p : i1, i8 (results)"));
  EXPECT_THAT(hover("func.func @f(|%a: i1, %b: i8) { return }"),
              AllOf(HasSubstr("%a : i1 (argument)"), HasSubstr("of: @f")));
  EXPECT_THAT(hover("\"a.c\"(|%a"), HasSubstr("(undefined)"));
}

TEST(Hover, Ops) {
  EXPECT_THAT(hover("func.func @f() { |return }"),
              AllOf(HasSubstr("<return> func.return (op)"), HasSubstr("operands: ")));
  EXPECT_THAT(hover("%0 = \"tf.Mat|Mul\"(%a, "), HasSubstr("transpose_a?"));
  EXPECT_THAT(hover("\"a|.b\"() : () -> ()"), HasSubstr("not checked"));
}

TEST(Hover, KeysAttributesAndTypes) {
  EXPECT_THAT(hover("\"tf.MatMul\"() {trans|pose_a = true} : () -> ()"),
              AllOf(HasSubstr("<transpose_a>"), HasSubstr("default: false")));
  EXPECT_THAT(hover("\"a.b\"() {k = [|0x10 : i32]} : () -> ()"), HasSubstr("<0x10 : i32> 16 : i32 (builtin.integer)"));
  EXPECT_THAT(hover("\"a.b\"() : () -> |tensor<2x?xf32>"), AllOf(HasSubstr("(builtin.tensor)"), HasSubstr("[2, ?]")));
  EXPECT_THAT(hover("\"a.b\"() : () -> tensor<2x|f32>"), HasSubstr("<f32>"));
}

TEST(Hover, SymbolsBlocksAndAliases) {
  EXPECT_THAT(hover("func.func private @f(i1)\n\"a.b\"() {k = |@f} : () -> ()"), HasSubstr("@f : (i1) -> () (symbol)"));
  EXPECT_THAT(hover("\"a.r\"() ({ \"a.br\"()[|^b] : () -> ()\n^b(%a: i1): }) : () -> ()"),
              HasSubstr("^b(%a: i1) (block)"));
  EXPECT_THAT(hover("func.func @f(%x: i1) { cf.br ^b(%x : i1)\n^b(|%a: i1): cf.br ^b(%a : i1) }"),
              HasSubstr("passed: %x from the entry, %a from ^b"));
  EXPECT_THAT(hover("!t = i8\n\"a.b\"() : () -> |!t"), HasSubstr("!t = i8 (alias)"));
}

TEST(Hover, NothingOnCommentsOrSpace) {
  EXPECT_EQ(hover("%a = \"a.b\"() : () -> i1 // |%a"), "nothing");
  EXPECT_EQ(hover("%a| = \"a.b\"() : () -> i1"), "nothing");
}

}  // namespace
}  // namespace irpad
