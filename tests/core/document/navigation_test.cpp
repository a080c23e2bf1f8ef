#include "ide/navigation.h"

#include "document/marked_text.h"

namespace irpad {
namespace {

using testing::AllOf;
using testing::HasSubstr;

std::string renamed(const std::string& text, const std::string& name) {
  MarkedText marked(text);
  return applied(marked.document, renameAt(marked.document, marked.offset, name));
}

/// `text` with each `~` as `name`.
std::string with(std::string text, const std::string& name) {
  for (size_t at = text.find('~'); at != std::string::npos; at = text.find('~', at)) text.replace(at, 1, name);
  return text;
}

/// From each `~`, renaming `from` to `to` changes every `~` and nothing else.
void expectRenames(const std::string& text, const std::string& from, const std::string& to) {
  for (size_t at = text.find('~'); at != std::string::npos; at = text.find('~', at + 1)) {
    EXPECT_EQ(renamed(with(std::string(text).insert(at, "|"), from), to), with(text, to)) << "from offset " << at;
  }
}

TEST(Navigation, FindsTheDefinitionAndTheUses) {
  MarkedText marked("// 😀\n%a = \"a.b\"() : () -> i1\n\"a.c\"(%a, %a|) : (i1, i1) -> ()");
  const References references = referencesAt(marked.document, marked.offset).value();
  EXPECT_EQ(references.name, "%a");
  EXPECT_EQ(references.definition->from, 6U);
  EXPECT_EQ(references.useCount, 2U);
  EXPECT_EQ(references.uses.at(1).to, marked.offset);
  EXPECT_FALSE(referencesAt(marked.document, 1));
}

TEST(Navigation, AnUndefinedNameHasUsesOnly) {
  MarkedText marked("\"a.c\"(%|a, %a) : (i1, i1) -> ()");
  const References references = referencesAt(marked.document, marked.offset).value();
  EXPECT_FALSE(references.definition);
  EXPECT_EQ(references.useCount, 2U);
  EXPECT_THAT(renameAt(marked.document, marked.offset, "b").refusal, HasSubstr("nothing defines"));
}

TEST(Rename, AGroupOfResultsKeepsItsNumbers) {
  expectRenames(R"(%~:2, %xs = "a.b"() : () -> (i1, i1, i1) // %x
                   "a.c"(%~#1, %~, %xs) {s = "%x"} : (i1, i1, i1) -> ())",
                "x", "pair");
}

TEST(Rename, StaysInItsScope) {
  expectRenames(R"(func.func @f(%x: i1) -> i1 { return %x : i1 }
                   func.func @x(%~: i1) -> i1 {
                     "a.r"() ({ "a.use"(%~) : (i1) -> () }) : () -> ()
                     return %~ : i1
                   })",
                "x", "y");
  expectRenames(R"("a.r"() ({ ^bb0(%~: i1): "a.use"(%~) : (i1) -> () },
                            { ^bb0(%x: i1, %y: i1): "a.use"(%x) : (i1) -> () }) : () -> ())",
                "x", "y");
}

TEST(Rename, TakesAnImpliedNameAlong) {
  const std::string function = R"(tfg.func @f(%~: tensor<f32>) -> (tensor<f32>) {
    %ctl = NoOp [%~.ctl] name("x")
    return(%~) : tensor<f32>
  })";
  expectRenames(function, "x", "input");
  EXPECT_THAT(renamed(with(std::string(function).insert(13, "|"), "x"), "0"), HasSubstr("no valid name"));
}

TEST(Rename, Blocks) {
  expectRenames(R"("a.r"() ({
                     "a.br"()[^~] : () -> ()
                   ^~:
                     "a.r"() ({ "a.br"()[^b] : () -> ()  ^b: "a.end"() : () -> () }) : () -> ()
                     "a.br"()[^~] : () -> ()
                   }) : () -> ())",
                "b", "loop");
}

TEST(Rename, SymbolsInTheirTables) {
  expectRenames(R"(func.func private @f()
                   module @m {
                     func.func private @~()
                     "a.b"() {k = [@~], opaque = #a.ref<@~>} : () -> ()
                   }
                   "a.b"() {outer = @f, inner = @m::@~} : () -> ())",
                "f", "g");
}

TEST(Rename, QuotesASymbolWhereItMust) {
  EXPECT_EQ(renamed("func.func private @|f()\n\"a.b\"() {k = @\"\\66\"} : () -> ()", "a b"),
            "func.func private @\"a b\"()\n\"a.b\"() {k = @\"a b\"} : () -> ()");
  EXPECT_THAT(renamed(R"("func.func"() <{sym_name = "a b", function_type = () -> ()}> ({}) : () -> ()
                         "a.b"() {k = @"a| b"} : () -> ())",
                      "@g"),
              AllOf(HasSubstr("sym_name = \"g\""), HasSubstr("k = @g}")));
}

TEST(Rename, Aliases) {
  expectRenames("#~ = 1\n!a = i1\n\"a.b\"() {k = [#~, #a.b]} : () -> !a", "a", "one");
  expectRenames("\"a.b\"() : () -> () loc(#~)\n#~ = loc(unknown)", "loc", "here");
}

TEST(Rename, ReachesIntoBrokenText) {
  expectRenames("func.func @f(%~: i1) {\n  %y = arith.addi %~, \n  ? %~\n  \"a.b\"(%~", "x", "z");
}

TEST(Rename, RefusesAClash) {
  const std::string values = "func.func @f(%|x: i1, %y: i1) {\n\"a.r\"() ({ ^b(%z: i1): }) : () -> ()\n return }";
  EXPECT_EQ(renamed(values, "y"), "refused: '%y' is already defined on line 1");
  EXPECT_EQ(renamed(values, "%z"), "refused: '%z' is already defined on line 2");
  EXPECT_THAT(renamed("func.func private @|f()\nfunc.func private @g()", "\"g\""), HasSubstr("already defined"));
}

TEST(Rename, RefusesAnInvalidName) {
  for (const char* name : {"", "%", "a b", "1a", "x#1", "é", "a//b"}) {
    EXPECT_THAT(renamed("%|x = \"a.b\"() : () -> i1", name), testing::StartsWith("refused")) << name;
  }
  EXPECT_THAT(renamed("#|a = 1", "a.b"), HasSubstr("dialect"));
}

TEST(Folding, RegionsOfSeveralLinesEvenIfOpen) {
  MarkedText marked("|func.func @f() { return }\nfunc.func @g() {\n  return\n}\nfunc.func @h() {\n  return");
  std::vector<std::string> insides;
  for (const TextRange range : foldableRanges(marked.document)) insides.push_back(marked.textOf(range));
  EXPECT_THAT(insides, testing::ElementsAre("\n  return\n", "\n  return"));
}

}  // namespace
}  // namespace irpad
