#include <gmock/gmock.h>

#include <random>

#include "ide/hover.h"
#include "support/alignment.h"
#include "views/graph/graph.h"
#include "views/steps/comparison.h"
#include "views/steps/log_steps.h"
#include "views/steps/pipeline_outline.h"

namespace irpad {
namespace {

using testing::ElementsAre;
using testing::FieldsAre;
using testing::HasSubstr;
using testing::IsEmpty;

std::string dumpAfter(std::string_view pass, std::string_view ir) {
  return concat("// -----// IR Dump After ", pass, " //----- //\n", ir, "\n");
}

std::vector<StepChange> changesIn(const std::string& log) {
  std::vector<StepChange> changes;
  for (const LogStep& step : logSteps(log, true)) changes.push_back(step.change);
  return changes;
}

std::string baselineOf(const std::string& log, size_t step) {
  const std::vector<LogStep> steps = logSteps(log, true);
  std::string text;
  for (const auto [from, to] : steps.at(step).baseline) text += log.substr(from, to - from);
  return text;
}

/// The lines that differ, each behind its sign.
std::vector<std::string> signedLines(const std::string& earlier, const std::string& later) {
  Document before(earlier);
  Document after(later);
  const TextDiff diff = diffTexts(before, after);
  std::vector<std::string> lines;
  size_t begin = 0;
  for (const char sign : diff.signs) {
    const size_t end = diff.text.find('\n', begin);
    if (sign != ' ') lines.push_back(sign + diff.text.substr(begin, end - begin));
    begin = end + 1;
  }
  return lines;
}

ChangeCounts countChanges(const std::string& earlier, const std::string& later) {
  Document before(earlier);
  Document after(later);
  return findChanges(before, after).counts;
}

constexpr std::string_view kAdd = "func.func @f(%a: i32) -> i32 {\n%0 = arith.addi %a, %a : i32\nreturn %0 : i32\n}\n";
constexpr std::string_view kMul = "func.func @f(%b: i32) -> i32 {\n%m = arith.muli %b, %b : i32\nreturn %m : i32\n}\n";
constexpr std::string_view kCall = "func.func @g(%a: i32) {\n%0 = call @f(%a) : (i32) -> i32\nreturn\n}\n";
using enum StepChange;

TEST(LogHistory, AFunctionIsComparedWithItsOwnLastStateAndAModuleWithAllOfThem) {
  const std::string log = dumpAfter("A", concat("module {\n", kAdd, kCall, "}\n")) + dumpAfter("B", kMul) +
                          dumpAfter("B", kCall) + dumpAfter("C", kMul) +
                          dumpAfter("D", concat("module {\n", kMul, kCall, "}\n")) +
                          dumpAfter("E", concat("module {\n", kMul, "}\n"));
  EXPECT_THAT(changesIn(log), ElementsAre(Unknown, Changed, Unchanged, Unchanged, Unchanged, Changed));
  EXPECT_THAT(baselineOf(log, 1), testing::EndsWith(concat("//\n", kAdd)));
  EXPECT_THAT(baselineOf(log, 4), HasSubstr(concat("module {\n", kMul, kCall, "}\n")));
  EXPECT_THAT(logSteps(log, true)[3], FieldsAre(LogSection::Kind::Dump, "After C", "@f", testing::_, testing::_, 25,
                                                Unchanged, testing::_, 1, false));
}

TEST(LogHistory, TheFirstModuleIsUnchangedOnlyIfAllOfItHasBeenSeen) {
  const std::string functions = dumpAfter("A", kAdd) + dumpAfter("A", kCall);
  const auto lastChange = [&](const std::string& module) { return changesIn(functions + dumpAfter("B", module))[2]; };
  EXPECT_EQ(lastChange(concat("module {\n", kAdd, kCall, "}\n")), Unchanged);
  EXPECT_EQ(lastChange(concat("module attributes {my.x} {\n", kAdd, kCall, "}\n")), Unknown);
  EXPECT_EQ(lastChange(concat("module {\n", kAdd, "}\n")), Changed);
  EXPECT_EQ(lastChange(concat("module {\n", kMul, kCall, "}\n")), Changed);
}

TEST(LogHistory, AnAliasCountsAsWhatItStandsFor) {
  const auto function = [](std::string_view map, std::string_view place) {
    return concat("func.func private @f(memref<4xf32, ", map, ">) loc(", place, ")\n");
  };
  const std::string module =
      concat("#map = affine_map<(d0) -> (d0 + 1)>\nmodule {\n", function("#map", "#loc"), "}\n#loc = loc(\"a\":1:2)\n");
  const std::string log = dumpAfter("A", module) +
                          dumpAfter("B", function("affine_map<(d0) -> (d0 + 1)>", "\"a\":1:2")) +
                          dumpAfter("C", function("affine_map<(d0) -> (d0 + 2)>", "\"a\":1:2"));
  EXPECT_THAT(changesIn(log), ElementsAre(Unknown, Unchanged, Changed));
  EXPECT_THAT(signedLines(baselineOf(log, 1), function("affine_map<(d0) -> (d0 + 1)>", "\"a\":1:2")), IsEmpty());
}

TEST(LogHistory, SwappedOperandsAreAChangeAndASeparatorStartsAnotherProgram) {
  const auto function = [](std::string_view operands) {
    return concat("func.func @f(%a: i32, %b: i32) {\n%0 = arith.subi ", operands, " : i32\nreturn\n}\n");
  };
  const std::string log = dumpAfter("A", function("%a, %b")) + dumpAfter("B", function("%b, %a")) + "// -----\n" +
                          dumpAfter("A", function("%b, %a"));
  EXPECT_THAT(changesIn(log), ElementsAre(Unknown, Changed, Unknown));
}

TEST(LogSteps, AStepTakesAndGivesThePlacesOfTheWholeText) {
  const std::string text = "%x = \"my.op\"() : () -> i32\n\"my.use\"(%y) : (i32) -> ()\n";
  Document step(text, {.origin = {.units = 1000, .lines = 50}});
  const DiagnosticRecord error = step.diagnostics().at(0);
  EXPECT_THAT(std::tuple(error.line, error.column, error.from), FieldsAre(52, 10, 1000 + text.find("%y")));
  EXPECT_THAT(hoverAt(step, 1001).value().range, FieldsAre(1000, 1002));
}

TEST(Comparison, RemovedLinesSpeakInTheLaterNames) {
  const auto function = [](std::string_view body) { return concat("func.func @f(%a: i32) -> i32 {\n", body, "}\n"); };
  const std::string before = function(
      "%0 = arith.addi %a, %a : i32\n%1 = arith.addi %a, %a : i32\n%2 = arith.muli %0, %1 : i32\n"
      "%3 = arith.subi %2, %a : i32\nreturn %3 : i32\n");
  const std::string after = function(
      "%0 = arith.addi %a, %a : i32\n%1 = arith.muli %0, %0 : i32\n%2 = arith.subi %1, %a : i32\nreturn %2 : i32\n");
  EXPECT_THAT(
      signedLines(before, after),
      ElementsAre("-%1′ = arith.addi %a, %a : i32", "-%1 = arith.muli %0, %1′ : i32", "+%1 = arith.muli %0, %0 : i32"));
  EXPECT_THAT(countChanges(before, after), FieldsAre(0, 1, 1, 0));
}

TEST(Comparison, AnOpThatIsReplacedDoesNotChangeItsUsers) {
  EXPECT_THAT(countChanges(std::string(kAdd), std::string(kMul)), FieldsAre(1, 0, 1, 0));
  EXPECT_THAT(signedLines(std::string(kAdd), std::string(kMul)), testing::SizeIs(2));
}

TEST(Comparison, RenamedBlocksAreTheSameAndARedirectedBranchIsNot) {
  const auto function = [](std::string_view yes, std::string_view no, std::string_view targets) {
    return concat("func.func @f(%c: i1) {\ncf.cond_br %c, ", targets, "\n", yes, ":\n\"my.a\"() : () -> ()\n", no,
                  ":\n\"my.b\"() : () -> ()\n}\n");
  };
  const std::string before = function("^bb1", "^bb2", "^bb1, ^bb2");
  EXPECT_THAT(signedLines(before, function("^bb2", "^bb1", "^bb2, ^bb1")), IsEmpty());
  EXPECT_THAT(countChanges(before, function("^bb1", "^bb2", "^bb2, ^bb1")), FieldsAre(0, 1, 0, 0));
}

TEST(Comparison, AnAliasShowsOnlyWhereItsMeaningIsNewOrLost) {
  const std::string before = "#a = 1\n#b = 2\n\"my.x\"() {v = #a} : () -> ()\n\"my.y\"() {v = #b} : () -> ()\n";
  const std::string after = "#a = 3\n#c = 2\n\"my.x\"() {v = #a} : () -> ()\n\"my.y\"() {v = #c} : () -> ()\n";
  EXPECT_THAT(signedLines(before, after), ElementsAre("-#a′ = 1", "-\"my.x\"() {v = #a′} : () -> ()", "+#a = 3",
                                                      "+\"my.x\"() {v = #a} : () -> ()"));
}

TEST(Comparison, TheGraphIsShadedByIt) {
  Document before{std::string(kAdd)};
  Document after{std::string(kMul)};
  const GraphView view = graphView(after, {.changes = findChanges(before, after).marks});
  std::vector<std::string> added;
  for (const GraphBox& box : view.boxes) {
    if (box.kind == BoxKind::Op && box.mark.shade == 0) added.push_back(box.mark.op);
  }
  EXPECT_THAT(added, ElementsAre("arith.muli"));
}

/// Few kinds of op, so that many look alike.
struct RandomProgram {
  struct Op {
    uint32_t kind;
    uint32_t input;
    uint32_t setting = 0;
    bool isExtra = false;
  };

  std::string text(std::string_view sigil, bool withExtras) const {
    std::string out = concat(sigil, "0 = \"my.source\"() : () -> i32\n");
    for (size_t i = 0; i < ops.size(); ++i) {
      if (ops[i].isExtra && !withExtras) continue;
      out += concat(sigil, i + 1, " = \"my.op", ops[i].kind, "\"(", sigil, ops[i].input, ") {s = ", ops[i].setting,
                    "} : (i32) -> i32\n");
    }
    return out;
  }

  std::vector<Op> ops;
};

TEST(Comparison, FindsJustTheEditsThatWereMadeToARandomProgram) {
  std::mt19937 random(7);
  for (int round = 0; round < 60; ++round) {
    RandomProgram program;
    std::vector<uint32_t> usable{0};
    uint32_t extras = 0;
    for (uint32_t i = 1, size = 2 + random() % 40; i <= size; ++i) {
      const bool isExtra = i > 1 && random() % 6 == 0;
      const uint32_t kind = random() % 3;
      program.ops.push_back({isExtra ? 9 : kind, usable[random() % usable.size()], 0, isExtra});
      if (!isExtra) usable.push_back(i);
      extras += isExtra ? 1 : 0;
    }
    const std::string before = program.text("%v", false);
    SCOPED_TRACE(before);
    EXPECT_THAT(countChanges(before, program.text("%w", false)), FieldsAre(0, 0, 0, 0));
    EXPECT_THAT(countChanges(before, program.text("%w", true)), FieldsAre(extras, 0, 0, 0));
    EXPECT_THAT(countChanges(program.text("%w", true), before), FieldsAre(0, 0, extras, 0));
    EXPECT_THAT(signedLines(before, program.text("%w", true)), testing::SizeIs(extras));

    program.ops[usable[1 + random() % (usable.size() - 1)] - 1].setting = 1;
    EXPECT_THAT(countChanges(before, program.text("%w", false)), FieldsAre(0, 1, 0, 0)) << program.text("%w", false);
  }
}

TEST(Alignment, PairsEqualKeysInOrderAndFindsMostOfWhatWasKept) {
  std::mt19937 random(11);
  for (const auto [size, kinds] : {std::pair{50U, 3U}, {5000U, 100000U}, {5000U, 2000U}}) {
    std::vector<uint64_t> before;
    std::vector<uint64_t> after;
    size_t kept = 0;
    for (uint32_t i = 0; i < size; ++i) {
      const uint64_t key = random() % kinds;
      const uint32_t fate = random() % 20;
      if (fate != 0) before.push_back(key);
      if (fate != 1) after.push_back(key);
      kept += fate > 1 ? 1 : 0;
    }
    const std::vector<AlignedPair> pairs = alignSequences(before, after);
    EXPECT_GE(pairs.size(), kept - kept / 100);
    for (size_t i = 0; i < pairs.size(); ++i) {
      ASSERT_EQ(before[pairs[i].before], after[pairs[i].after]);
      ASSERT_TRUE(i == 0 || (pairs[i - 1].before < pairs[i].before && pairs[i - 1].after < pairs[i].after));
    }
  }
}

TEST(PipelineOutline, SaysWhereEachPassAndEachFaultIs) {
  Document document("");
  const PipelineOutline outline = outlinePipeline(document, "builtin.module(any(cse), tf-place{soft devices=é,b} )");
  ASSERT_THAT(outline.passes, testing::SizeIs(2));
  EXPECT_THAT(outline.passes[0], FieldsAre("cse", FieldsAre(19, 22), IsEmpty()));
  EXPECT_THAT(outline.passes[1].range, FieldsAre(25, 51));
  EXPECT_THAT(outline.passes[1].options, testing::Contains(ElementsAre("é", "b")));
  EXPECT_EQ(outline.end, 51);
  EXPECT_EQ(outlinePipeline(document, "func.func(cse)").end, 14);
  EXPECT_THAT(outlinePipeline(document, "cse, cze").faultRange, FieldsAre(5, 8));
  EXPECT_THAT(outlinePipeline(document, "cse{x=1}").faultRange, FieldsAre(4, 5));
  EXPECT_THAT(outlinePipeline(document, "any(cse").faultRange, FieldsAre(7, 7));
}

}  // namespace
}  // namespace irpad
