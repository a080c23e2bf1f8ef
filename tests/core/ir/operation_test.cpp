#include <gmock/gmock.h>

#include "document/document.h"
#include "ops/symbols.h"

namespace irpad {
namespace {

std::vector<std::string_view> usersOf(const Value& value) {
  std::vector<std::string_view> names;
  for (const OpOperand& use : value.uses()) names.push_back(use.owner().name());
  return names;
}

TEST(Operation, KeepsUseListsThroughReplacementAndErasure) {
  Document document(R"(
    "demo.early"(%a) : (i32) -> ()
    %a = "demo.a"() : () -> i32
    %b = "demo.b"() : () -> i32
    "demo.late"(%a, %b) : (i32, i32) -> ())");
  const auto ops = document.ops();
  Value& a = ops[2]->result(0);
  Value& b = ops[3]->result(0);
  EXPECT_THAT(usersOf(a), testing::UnorderedElementsAre("demo.early", "demo.late"));
  EXPECT_TRUE(b.hasOneUse());

  a.replaceAllUsesWith(b);
  EXPECT_TRUE(a.isUnused());
  ops[2]->erase();
  ops[4]->erase();
  EXPECT_THAT(usersOf(b), testing::ElementsAre("demo.early"));
  EXPECT_EQ(document.print({}), "module {\n  \"demo.early\"(%0) : (i32) -> ()\n  %0 = \"demo.b\"() : () -> i32\n}\n");
}

TEST(Operation, KnowsItsOrderAfterAMove) {
  const Document document(R"("demo.a"() : () -> ()  "demo.b"() : () -> ())");
  Operation& a = *document.ops()[1];
  Operation& b = *document.ops()[2];
  EXPECT_TRUE(a.isBeforeInBlock(b));
  Block& block = *a.block();
  block.remove(b);
  block.insertBefore(&a, b);
  EXPECT_FALSE(a.isBeforeInBlock(b));
  EXPECT_EQ(block.front(), &b);
}

TEST(Operation, MovesListedAttributesToItsProperties) {
  const Document document(R"("builtin.module"() ({^bb0:}) {demo.note, sym_name = "m"} : () -> ())");
  EXPECT_EQ(document.module().properties().str(), R"({sym_name = "m"})");
  EXPECT_EQ(document.module().attributes().str(), "{demo.note}");
  EXPECT_EQ(document.module().allAttributes().str(), R"({demo.note, sym_name = "m"})");
}

TEST(Operation, HasRangesForDictionariesThatAreWrittenAlike) {
  const std::string line = "\"demo.op\"() {size = [1, 2], flag} : () -> ()\n";
  const Document document(line + line);
  const AttributeSource second = sourceOf(*document.ops()[2]).find("size");
  EXPECT_EQ(second.value.of(document.source().text()), "[1, 2]");
  EXPECT_EQ(document.source().line(second.entry.begin), 2);
}

TEST(Operation, KeepsItsOwnPartsAmongOpsOfTheSameLength) {
  const Document document(R"(
    %a:2 = "demo.one"() : () -> (i1, i1)
    %b:1 = "demo.one"() : () -> (i10000)
    %c:1 = "demo.two"() : () -> (i10000))");
  EXPECT_EQ(document.ops()[1]->results().size(), 2U);
  EXPECT_EQ(document.ops()[2]->results().size(), 1U);
  EXPECT_EQ(document.ops()[3]->name(), "demo.two");
}

TEST(Operation, HasRangesForAllOfALargeDictionary) {
  std::string entries;
  for (int i = 0; i < 10000; ++i) entries += concat("key", i, " = {inner = \"}=", i, "\"}, ");
  const Document document(concat("\"demo.op\"() {", entries, "last} : () -> ()"));
  const Operation& op = *document.ops()[1];
  EXPECT_EQ(op.attributes().entries().size(), 10001U);
  EXPECT_EQ(sourceOf(op).find("key9999").value.of(document.source().text()), R"({inner = "}=9999"})");
}

TEST(Symbols, ResolveFromTheNearestTable) {
  Document document(R"(
    func.func private @f()
    module @inner { func.func private @f(i32) })");
  const auto ops = document.ops();
  const auto reference = [&](std::string_view text) { return SymbolRefAttr::parse(document.context(), text); };
  SymbolTables symbols;
  EXPECT_EQ(symbols.resolve(*ops[1], reference("@f")), ops[1]);
  EXPECT_EQ(symbols.resolve(*ops[3], reference("@f")), ops[3]);
  EXPECT_EQ(symbols.resolve(*ops[1], reference("@inner::@f")), ops[3]);
  EXPECT_EQ(symbols.resolve(*ops[3], reference("@inner")), nullptr);
  EXPECT_EQ(symbols.resolve(*ops[1], reference("@f::@f")), nullptr);
}

}  // namespace
}  // namespace irpad
