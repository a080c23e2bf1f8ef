#include "document/marked_text.h"

namespace irpad {
namespace {

using testing::HasSubstr;
using testing::StartsWith;

/// Changes an attribute of the op at the `|`. No `value` removes it.
std::string change(const std::string& text, const std::string& key, const char* value = nullptr) {
  MarkedText marked(text);
  Document& document = marked.document;
  const uint32_t index = document.indexOf(document.opAt(marked.bytes));
  return applied(document, value ? setAttribute(document, index, key, value) : removeAttribute(document, index, key));
}

/// The same on an op that has `dictionary`, giving what that becomes.
std::string changeIn(const std::string& dictionary, const std::string& key, const char* value = nullptr) {
  const std::string before = "\"a.b\"()";
  const std::string after = " : () -> ()";
  const std::string text = change("|" + before + dictionary + after, key, value);
  if (!text.starts_with(before) || !text.ends_with(after)) return text;
  return text.substr(before.size(), text.size() - before.size() - after.size());
}

/// For an op that is not written: sets `k = 1` on op number `index`, and checks that the result reads so.
std::string setOnImplied(const std::string& text, uint32_t index) {
  Document document(text);
  const std::string result = applied(document, setAttribute(document, index, "x.k", "1"));
  const Document edited(result);
  EXPECT_EQ(edited.summary().errors, 0U) << result;
  EXPECT_EQ(edited.ops().size(), document.ops().size());
  EXPECT_TRUE(edited.ops()[index]->attribute("x.k")) << result;
  return result;
}

TEST(AttributeEdits, ReplacesOnlyTheValue) {
  EXPECT_EQ(changeIn(R"( {a = "é😀",   b=0x10 : i32 })", "b", "2"), R"( {a = "é😀",   b=2 })");
  EXPECT_EQ(changeIn(" <{a = 1}> {b = 2}", "a", "[3]"), " <{a = [3]}> {b = 2}");
  EXPECT_EQ(changeIn(R"( {"a b" = 1})", "a b", "2"), R"( {"a b" = 2})");
}

TEST(AttributeEdits, TheSameTextNeedsNoEdit) {
  Document document(R"("a.b"() {k = 1, u} : () -> ())");
  EXPECT_TRUE(setAttribute(document, 1, "k", " 1 ").edits.empty());
  EXPECT_TRUE(setAttribute(document, 1, "u", "unit").edits.empty());
  EXPECT_TRUE(removeAttribute(document, 1, "absent").edits.empty());
}

TEST(AttributeEdits, AUnitIsItsKeyAlone) {
  EXPECT_EQ(changeIn(" {a}", "a", "1"), " {a = 1}");
  EXPECT_EQ(changeIn(" {a}", "b", "unit"), " {a, b}");
}

TEST(AttributeEdits, AddsInOrderIfThereIsOne) {
  EXPECT_EQ(changeIn("", "k", "1"), " {k = 1}");
  EXPECT_EQ(changeIn(" {}", "a-b", "1"), R"( {"a-b" = 1})");
  EXPECT_EQ(changeIn(" {b = 1, d = 2}", "a", "0"), " {a = 0, b = 1, d = 2}");
  EXPECT_EQ(changeIn(" {b = 1, d = 2}", "c", "0"), " {b = 1, c = 0, d = 2}");
  EXPECT_EQ(changeIn(" {d = 1, b = 2}", "a", "0"), " {d = 1, b = 2, a = 0}");
}

TEST(AttributeEdits, CommentsStayWithTheirEntries) {
  const std::string lines = " {\n  b = 1, // one\n  // about d\n  d = 2 // two\n}";
  EXPECT_EQ(changeIn(lines, "a", "0"), " {\n  a = 0,\n  b = 1, // one\n  // about d\n  d = 2 // two\n}");
  EXPECT_EQ(changeIn(lines, "c", "0"), " {\n  b = 1, // one\n  c = 0,\n  // about d\n  d = 2 // two\n}");
  EXPECT_EQ(changeIn(lines, "e", "0"), " {\n  b = 1, // one\n  // about d\n  d = 2, // two\n  e = 0\n}");
  EXPECT_EQ(changeIn(lines, "b"), " {\n  // one\n  // about d\n  d = 2 // two\n}");
  EXPECT_EQ(changeIn(lines, "d"), " {\n  b = 1 // one\n  // about d\n  // two\n}");
}

TEST(AttributeEdits, KeepsTheLineBreaksOfTheText) {
  EXPECT_EQ(changeIn(" {\r\n\ta = 1\r\n}", "b", "2"), " {\r\n\ta = 1,\r\n\tb = 2\r\n}");
  EXPECT_EQ(changeIn(" {\r\n\ta = 1,\r\n\tb = 2\r\n}", "a"), " {\r\n\tb = 2\r\n}");
}

TEST(AttributeEdits, RemovesAnEntryAndThenTheDictionary) {
  EXPECT_EQ(changeIn(" {a, b = 1, c}", "a"), " {b = 1, c}");
  EXPECT_EQ(changeIn(" {a, b = 1, c}", "b"), " {a, c}");
  EXPECT_EQ(changeIn(" {a, b = 1, c}", "c"), " {a, b = 1}");
  EXPECT_EQ(changeIn(" <{a = 1}> {b}", "a"), " {b}");
  EXPECT_EQ(changeIn(" <{a = 1}> {b}", "b"), " <{a = 1}>");
  EXPECT_EQ(changeIn(" {a // why\n}", "a"), " { // why\n}");
}

TEST(AttributeEdits, RefusesAValueThatWouldSpill) {
  for (const char* value : {"", "// 1", "1, b = 2", "1}", "[1", "\"open", "dense<1", "(]"}) {
    EXPECT_THAT(changeIn(" {a = 0}", "a", value), StartsWith("refused")) << value;
  }
  EXPECT_EQ(changeIn(" {a = 0}", "a", "1 // one"), " {a = 1}");
  EXPECT_EQ(changeIn(" {a = 0}", "a", "affine_set<(i) : (i >= 0, i <= 9)>"),
            " {a = affine_set<(i) : (i >= 0, i <= 9)>}");
}

TEST(AttributeEdits, WritesAndMendsAValueThatBreaksAnInvariant) {
  EXPECT_EQ(changeIn(" {a = 0}", "a", "300 : i2"), " {a = 300 : i2}");
  EXPECT_EQ(changeIn(" {a = 300 : i2, b}", "a", "1 : i2"), " {a = 1 : i2, b}");
}

TEST(AttributeEdits, APropertyGoesAmongTheProperties) {
  EXPECT_EQ(change(R"(|"builtin.module"() ({}) {x.a} : () -> ())", "sym_name", "\"m\""),
            R"("builtin.module"() <{sym_name = "m"}> ({}) {x.a} : () -> ())");
  EXPECT_EQ(change(R"(|"builtin.module"() ({}) {sym_name = "m"} : () -> ())", "sym_visibility", "\"private\""),
            R"("builtin.module"() ({}) {sym_name = "m", sym_visibility = "private"} : () -> ())");
}

TEST(AttributeEdits, TheKeywordComesAndGoesWithTheDictionary) {
  EXPECT_EQ(change("|func.func @f() { return }", "k", "1"), "func.func @f() attributes {k = 1} { return }");
  EXPECT_EQ(change("|func.func @f() attributes {k = 1} { return }", "k"), "func.func @f() { return }");
}

TEST(AttributeEdits, UsesTheShortFormsOfACustomSyntax) {
  EXPECT_EQ(change("|func.func @f() { return }", "sym_name", "\"a b\""), "func.func @\"a b\"() { return }");
  EXPECT_EQ(change("|func.func @f() { return }", "sym_visibility", "\"private\""), "func.func private @f() { return }");
  EXPECT_EQ(change("|func.func private @f() { return }", "sym_visibility"), "func.func @f() { return }");
  EXPECT_THAT(change("|func.func @f() { return }", "sym_name", "1"), HasSubstr("generic form"));
  EXPECT_THAT(change("func.func @f(%a: i8) { %0 = |arith.cmpi slt, %a, %a : i8\n return }", "predicate", "0 : i64"),
              HasSubstr("arith.cmpi eq, %a, %a : i8"));
}

TEST(AttributeEdits, DoesNotChangeHowACustomFormIsRead) {
  EXPECT_THAT(
      change("tf_executor.graph {\n%a = |tf_executor.ControlTrigger {k}\n%b = tf_executor.ControlTrigger\n}", "k"),
      HasSubstr("ControlTrigger {}\n%b"));
  EXPECT_THAT(change("func.func @f(%n: index) { scf.parallel (%i) = (%n) to (%n) step (%n) { |scf.reduce }\n return }",
                     "k", "1"),
              HasSubstr(R"({ "scf.reduce"() {k = 1 : i64} : () -> () })"));
}

TEST(AttributeEdits, NodeFieldsAreClausesInAGraph) {
  const auto set = [](const std::string& clauses, NodeField field, const std::string& text) {
    Document document("tfg.graph #tf_type.version<producer = 1, min_consumer = 0> {\n%ctl = NoOp" + clauses + "\n}");
    const std::string result = applied(document, setNodeField(document, 2, field, text));
    const size_t begin = result.find("NoOp") + 4;
    return result.substr(begin, result.rfind('\n') - begin);
  };
  EXPECT_EQ(set(R"( name("n"))", NodeField::RequestedDevice, "/cpu:0"), R"( device("/cpu:0") name("n"))");
  EXPECT_EQ(set(R"( device("d") name("n"))", NodeField::AssignedDevice, "a"),
            R"( device("d") assigned_device("a") name("n"))");
  EXPECT_EQ(set(R"( device("d") name("n"))", NodeField::RequestedDevice, ""), R"( name("n"))");
  EXPECT_EQ(set(R"( name("n"))", NodeField::Name, "a\"\\\n"), R"( name("a\22\\\0A"))");
  EXPECT_EQ(set(R"( name("n"))", NodeField::Cluster, "c"), R"( name("n") {_tpu_replicate = "c"})");
}

TEST(AttributeEdits, SpellsOutAnImpliedModule) {
  EXPECT_EQ(setOnImplied("// Top\n#a = 1\n\"a.b\"() : () -> ()\n#b = 2\n\"a.c\"() {k = #b} : () -> () // End\n", 0),
            "// Top\n#a = 1\n#b = 2\nmodule attributes {x.k = 1 : i64} {\n\"a.b\"() : () -> ()\n"
            "\"a.c\"() {k = #b} : () -> () // End\n}\n");
  EXPECT_EQ(setOnImplied("// Nothing", 0), "// Nothing\nmodule attributes {x.k = 1 : i64} {\n}\n");
}

TEST(AttributeEdits, SpellsOutAnImpliedTerminator) {
  EXPECT_THAT(setOnImplied("func.func @f(%c: i1) {\n  scf.if %c {\n  }\n  return\n}", 3),
              HasSubstr("  scf.if %c {\n    \"scf.yield\"() {x.k = 1 : i64} : () -> ()\n  }\n"));
  EXPECT_THAT(setOnImplied(R"(func.func @f() {
  tf_executor.graph {
    %out, %ctl = tf_executor.island wraps "a.b"() {kept = 0x1} : () -> tensor<f32>
    tf_executor.fetch
  }
  return
})",
                           5),
              HasSubstr(R"(%inner0 = "a.b"() {kept = 0x1} : () -> tensor<f32>)"));
}

TEST(AttributeEdits, RefusesWhatCannotBeDone) {
  EXPECT_THAT(changeIn(" {é = 0}", "k", "1"), HasSubstr("mend it first"));
  Document document(R"("a.b"(%)");
  EXPECT_THAT(setAttribute(document, 2, "k", "1").refusal, HasSubstr("no op 2"));
  EXPECT_THAT(setAttribute(document, 1, "", "1").refusal, HasSubstr("needs a name"));
  EXPECT_THAT(setAttribute(document, 1, "k", "1").refusal, HasSubstr("mend it first"));
  EXPECT_THAT(setNodeField(document, 0, NodeField::AssignedDevice, "d").refusal, HasSubstr("no such field"));
}

}  // namespace
}  // namespace irpad
