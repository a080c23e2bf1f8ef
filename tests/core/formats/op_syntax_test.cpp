#include "formats/mlir/op_syntax.h"

#include <gmock/gmock.h>

#include "dialects/all_dialects.h"
#include "dialects/builtin/builtin_dialect.h"
#include "formats/mlir/custom_parts.h"
#include "formats/mlir/reader.h"
#include "formats/mlir/short_forms.h"
#include "ops/builtin_constraints.h"
#include "ops/verifier.h"

namespace irpad {
namespace {

using enum AttributeDefinition::Presence;
using testing::HasSubstr;

constexpr std::string_view kPaceKeywords[] = {"SLOW", "FAST"};
constexpr Enumeration kPaces{"a pace", kPaceKeywords, "my.pace"};
constexpr Enumeration kGears{"a gear", kPaceKeywords, "my.gear", /*hasBrackets=*/true};
constexpr Constraint kPace = constraints::stripped<EnumAttr<kPaces>>("a pace");
constexpr Constraint kGear = constraints::stripped<EnumAttr<kGears>>("a gear");

class OneOpDialect final : public Dialect {
 public:
  explicit OneOpDialect(OpDefinition definition) : Dialect("my", Coverage::Partial) {
    addAttribute({"pace", EnumAttr<kPaces>::read});
    addAttribute({"gear", EnumAttr<kGears>::read});
    addOp(std::move(definition));
    addOp({.name = "my.end", .traits = Trait::Terminator, .syntax = "attr-dict"});
  }
};

/// Reads `line` where `%n : i32` and `%x : f32` are defined. Gives the first error, or else the op as it is printed.
std::string reprint(OpDefinition definition, std::string_view line, PrintOptions options = {}) {
  DialectRegistry registry;
  registry.add(createBuiltinDialect());
  registry.add(std::make_unique<OneOpDialect>(std::move(definition)));
  Context context(registry);
  const SourceText source(concat("%n, %x = \"other.values\"() : () -> (i32, f32)\n", line));
  Diagnostics diagnostics;
  Operation& module = readModule(context, source, diagnostics);
  verify(module, source, diagnostics);
  if (diagnostics.count() > 0) return concat("error: ", diagnostics.all().front().message);
  const std::string text = printFile(module, source, options);
  const size_t begin = text.find("f32)\n  ") + 7;
  return text.substr(begin, text.rfind("\n}") - begin);
}

TEST(OpSyntax, SpacesStayOutOfBrackets) {
  const OpDefinition op{.name = "my.op",
                        .operands = {{"a", &constraints::kI32}, {"b", &constraints::kI32}},
                        .syntax = "$a `[` $b `]` `,` `(` `)` `->` `as` `<` `x` `` `:` ` ` `y` `>` attr-dict"};
  EXPECT_EQ(reprint(op, "my.op %n [ %n ] , ( ) ->as < x :y >{k}"), "my.op %0#0[%0#0], () -> as<x: y> {k}");
}

TEST(OpSyntax, AnOptionalGroupFollowsItsAnchor) {
  const OpDefinition op{.name = "my.op",
                        .operands = {{"values", nullptr, Arity::Variadic}},
                        .attributes = {{"loud", &constraints::kUnitAttr, Optional}},
                        .syntax = "(`loudly` $loud^)? ($values^ `:` type($values))? attr-dict"};
  EXPECT_EQ(reprint(op, "my.op"), "my.op");
  EXPECT_EQ(reprint(op, "my.op {loud}"), "my.op loudly");
  EXPECT_EQ(reprint(op, "my.op loudly %n,%x:i32,f32"), "my.op loudly %0#0, %0#1 : i32, f32");
  EXPECT_THAT(reprint(op, "my.op %n, %x : i32"), HasSubstr("2 operands"));
}

TEST(OpSyntax, DefaultsAreFilledInAndLeftOut) {
  const OpDefinition op{.name = "my.op",
                        .attributes = {{"by", nullptr, Defaulted, "1 : i64"}, {"mode", nullptr, Defaulted, "\"fast\""}},
                        .syntax = "(`by` $by^)? attr-dict-with-keyword"};
  EXPECT_EQ(reprint(op, "my.op by 1 attributes {mode = \"fast\"}"), "my.op");
  EXPECT_EQ(reprint(op, "my.op by 2 attributes {mode = \"slow\"}"), "my.op by 2 : i64 attributes {mode = \"slow\"}");
  EXPECT_THAT(reprint(op, "my.op", {.generic = true}), HasSubstr("<{by = 1 : i64, mode = \"fast\"}>"));
}

TEST(OpSyntax, TypesAreInferredBothWays) {
  const auto toFunction = [](Type type) -> Type { return FunctionType::get(type.context(), {&type, 1}, {}); };
  const OpDefinition op{.name = "my.op",
                        .operands = {{"first"}, {"rest", nullptr, Arity::Variadic, "first"}},
                        .results = {{.name = "same", .typeFrom = "first"},
                                    {.name = "sink", .typeFrom = "first", .transform = toFunction},
                                    {.name = "like", .typeFrom = "seed"},
                                    {"count", &constraints::kIndex}},
                        .attributes = {{"seed"}},
                        .syntax = "$first `[` $rest `]` attr-dict `:` type($same)"};
  EXPECT_THAT(reprint(op, "my.op %x[%x, %x] {seed = 1 : i8} : f32", {.generic = true}),
              HasSubstr(": (f32, f32, f32) -> (f32, (f32) -> (), i8, index)"));
  EXPECT_THAT(reprint(op, "my.op %x[] : f32"), HasSubstr("needs the attribute 'seed'"));
  EXPECT_THAT(reprint(op, "my.op %x[] {seed = []} : f32"), HasSubstr("has none"));
}

TEST(OpSyntax, SegmentSizesAreCountedAndHidden) {
  const OpDefinition op{
      .name = "my.op",
      .operands = {{"maybe", &constraints::kI32, Arity::Optional}, {"many", nullptr, Arity::Variadic}},
      .results = {{"out", nullptr, Arity::Variadic}},
      .attributes = {{OpDefinition::kOperandSegmentSizes, &constraints::kDenseI32ArrayAttr}},
      .syntax = "(`if` $maybe^)? `(` $many `)` attr-dict `:` functional-type($many, results)"};
  constexpr std::string_view kLine = "my.op(%x, %n) : (f32, i32) -> (i1, i1)";
  EXPECT_EQ(reprint(op, kLine), "%1:2 = my.op(%0#1, %0#0) : (f32, i32) -> (i1, i1)");
  EXPECT_THAT(reprint(op, kLine, {.generic = true}), HasSubstr("array<i32: 0, 2>"));
  EXPECT_THAT(reprint(op, "my.op if %n() : () -> ()", {.generic = true}), HasSubstr("array<i32: 1, 0>"));
}

TEST(OpSyntax, ABareTerminatorIsImplied) {
  const OpDefinition op{.name = "my.op",
                        .traits = Trait::SingleBlock,
                        .regions = {{"body"}, {"otherwise"}},
                        .terminator = "my.end",
                        .syntax = "$body (`else` $otherwise^)? attr-dict"};
  EXPECT_EQ(reprint(op, "my.op { my.end }"), "my.op {\n  }");
  EXPECT_EQ(reprint(op, "my.op {} else { my.end {k} }"), "my.op {\n  } else {\n    my.end {k}\n  }");
  EXPECT_THAT(reprint(op, "my.op {}", {.generic = true}), HasSubstr("\"my.end\"()"));
}

TEST(OpSyntax, AGroupMayHaveAnElse) {
  const OpDefinition op{.name = "my.op",
                        .operands = {{"limit", &constraints::kI32, Arity::Optional}},
                        .syntax = "(`until` $limit^):(`forever`)? attr-dict"};
  EXPECT_EQ(reprint(op, "my.op until %n"), "my.op until %0#0");
  EXPECT_EQ(reprint(op, "my.op forever {k}"), "my.op forever {k}");
  EXPECT_THAT(reprint(op, "my.op {k}"), HasSubstr("expected 'forever'"));
}

TEST(OpSyntax, ClausesAreReadInAnyOrderAndWrittenInOne) {
  OpDefinition op{.name = "my.op",
                  .operands = {{"seed", &constraints::kI32, Arity::Optional}},
                  .attributes = {{"loud", &constraints::kUnitAttr, Optional}, {"mode", nullptr, Optional}},
                  .syntax = "any-order(`seed` `(` $seed^ `)` | `loud` $loud^ | `mode` `=` $mode^) attr-dict"};
  EXPECT_EQ(reprint(op, "my.op"), "my.op");
  EXPECT_EQ(reprint(op, "my.op mode = [] loud seed(%n) {k}"), "my.op seed(%0#0) loud mode = [] {k}");
  EXPECT_THAT(reprint(op, "my.op loud mode = [] loud"), HasSubstr("'loud' can be given only once"));

  op.syntax = "`<` any-order-with-commas(`seed` `=` $seed^ | `loud` $loud^ | `mode` `=` $mode^) `>` attr-dict";
  EXPECT_EQ(reprint(op, "my.op<>"), "my.op<>");
  EXPECT_EQ(reprint(op, "my.op<mode = [], loud>"), "my.op<loud, mode = []>");
  EXPECT_THAT(reprint(op, "my.op<loud, mood = []>"), HasSubstr("expected 'seed' or 'mode'"));
}

TEST(OpSyntax, PropertiesHaveADictionaryOfTheirOwn) {
  const OpDefinition op{.name = "my.op",
                        .attributes = {{"by"}, {"mode", nullptr, Defaulted, "\"fast\""}, {"tag", nullptr, Optional}},
                        .syntax = "`by` $by prop-dict attr-dict"};
  EXPECT_EQ(reprint(op, "my.op by [] <{mode = \"fast\"}>"), "my.op by []");
  EXPECT_EQ(reprint(op, "my.op by [] <{tag}> {k, mode = \"slow\"}"), "my.op by [] <{mode = \"slow\", tag}> {k}");
  EXPECT_THAT(reprint(op, "my.op by [] <{by = 1}>"), HasSubstr("its properties cannot give it too"));
}

TEST(OpSyntax, SeveralGroupsShareOneListOfTypes) {
  const OpDefinition op{.name = "my.op",
                        .operands = {{"first"}, {"rest", nullptr, Arity::Variadic}},
                        .results = {{"values", nullptr, Arity::Variadic}, {"flag", &constraints::kI1}},
                        .syntax = "`[` $rest `]` $first attr-dict `:` functional-type(operands, results)"};
  EXPECT_EQ(reprint(op, "my.op[%x, %x] %n : (i32, f32, f32) -> (i8, i1)"),
            "%1:2 = my.op[%0#1, %0#1] %0#0 : (i32, f32, f32) -> (i8, i1)");
  EXPECT_THAT(reprint(op, "my.op[%x] %n : (i32) -> i1"), HasSubstr("has 2 operands, but this gives 1 type"));
  EXPECT_THAT(reprint(op, "my.op[] %n : (i32) -> ()"), HasSubstr("needs at least 1 result"));
}

TEST(OpSyntax, RegionsComeInAnyOrderAndMayNameTheirArguments) {
  const OpDefinition op{.name = "my.op",
                        .traits = Trait::SingleBlock,
                        .regions = {{"first"}, {"second"}},
                        .terminator = "my.end",
                        .syntax = "`(` arguments($second) `)` explicit($second) `after` $first attr-dict"};
  constexpr std::string_view kLine = "my.op(%a: i8) { my.end } after {}";
  EXPECT_EQ(reprint(op, kLine), "my.op(%arg0: i8) {\n    my.end\n  } after {\n  }");
  EXPECT_THAT(reprint(op, kLine, {.generic = true}), HasSubstr("}, {\n  ^bb0(%arg0: i8):"));
  EXPECT_THAT(reprint(op, "my.op() {} after {}"), HasSubstr("to end with 'my.end'"));
}

TEST(OpSyntax, ACommaGoesToTheElementThatFollowsIt) {
  const OpDefinition op{.name = "my.op",
                        .operands = {{"inputs", &constraints::kI32, Arity::Variadic}},
                        .attributes = {{"low", &constraints::kBareI64List, Optional}, {"dim", &constraints::kBareI64}},
                        .syntax = "$inputs (`,` `low` `=` $low^)? `,` `dim` `=` $dim attr-dict `:` type($inputs)"};
  EXPECT_EQ(reprint(op, "my.op %n, %n, dim = -1 : i32, i32"), "my.op %0#0, %0#0, dim = -1 : i32, i32");
  EXPECT_EQ(reprint(op, "my.op %n, low = [1, 2], dim = 0 : i32"), "my.op %0#0, low = [1, 2], dim = 0 : i32");
  EXPECT_THAT(reprint(op, "my.op %n, low = [], dim = 0 : i32", {.generic = true}),
              HasSubstr("<{dim = 0 : i64, low = array<i64>}>"));
}

TEST(OpSyntax, AnEnumerationIsWrittenWithoutItsDialect) {
  const OpDefinition op{.name = "my.op",
                        .attributes = {{"paces", &constraints::bareArrayOf<kPace>}, {"gear", &kGear}},
                        .syntax = "$paces `in` $gear attr-dict"};
  constexpr std::string_view kLine = "my.op [FAST, #my<pace SLOW>] in #my.gear<FAST>";
  EXPECT_EQ(reprint(op, kLine), "my.op [FAST, SLOW] in <FAST>");
  EXPECT_THAT(reprint(op, kLine, {.generic = true}),
              HasSubstr("<{gear = #my.gear<FAST>, paces = [#my<pace FAST>, #my<pace SLOW>]}>"));
  EXPECT_THAT(reprint(op, "my.op [FASTT] in <SLOW>"), HasSubstr("is not a pace (SLOW, FAST); did you mean 'FAST'?"));
  EXPECT_THAT(reprint(op, "my.op [#my.gear<SLOW>] in <SLOW>"), HasSubstr("error: "));
}

TEST(OpSyntax, AssignedArgumentsTakeTheTypesOfTheirOperands) {
  const OpDefinition op{.name = "my.op",
                        .traits = Trait::SingleBlock,
                        .operands = {{"inits", nullptr, Arity::Variadic}},
                        .regions = {{"test"}, {"body"}},
                        .terminator = "my.end",
                        .syntax =
                            "`(` custom<Assignments>($inits, arguments($test), arguments($body)) `)` "
                            "`:` type($inits) $test `do` $body attr-dict",
                        .customParts = {&parts::kAssignments}};
  const std::string generic = reprint(op, "my.op(%a = %x, %b = %n) : f32, i32 {} do {}", {.generic = true});
  EXPECT_THAT(generic, HasSubstr("({\n  ^bb0(%arg2: f32, %arg3: i32):"));
  EXPECT_THAT(generic, HasSubstr(", {\n  ^bb0(%arg0: f32, %arg1: i32):"));
  EXPECT_THAT(reprint(op, "my.op(%a = %x, %b = %n) : f32 {} do {}"), HasSubstr("has 2 operands, but this gives 1"));
}

/// `%argument = %operand as type`
constexpr CustomPart kAssignment{
    .name = "Assignment",
    .read =
        [](OpParser& parser, SlotReader& slots) {
          auto argument = parser.parseArgument(OpParser::ArgumentSyntax::Name);
          const auto use = argument && parser.parseToken(TokenKind::Equal) ? parser.parseValueUse() : std::nullopt;
          if (!use || !parser.parseKeyword("as")) return false;
          argument->type = parser.parseType();
          if (!argument->type) return false;
          slots.arguments(0).push_back(*argument);
          slots.addOperand(1, *use);
          slots.setTypes(2, {&argument->type, 1}, {});
          return true;
        },
    .write =
        [](OpPrinter& printer, const SlotValues& slots) {
          printer << slots.arguments(0).front() << " = " << slots.operands(1).front() << " as "
                  << slots.types(2).front();
        },
    .isNext = [](const Parser& parser) { return parser.at(TokenKind::PercentIdentifier); },
};

/// A `+` for each level.
constexpr CustomPart kLevel{
    .name = "Level",
    .read =
        [](OpParser& parser, SlotReader& slots) {
          const uint32_t begin = parser.position();
          int64_t level = 0;
          while (parser.consume(TokenKind::Plus)) ++level;
          const Type i64 = IntegerType::get(parser.context(), 64);
          return slots.setAttribute(0, IntegerAttr::get(parser.context(), i64, level), parser.rangeFrom(begin));
        },
    .write =
        [](OpPrinter& printer, const SlotValues& slots) {
          printer << std::string(slots.attribute(0).cast<IntegerAttr>().toInt64(), '+');
        },
};

TEST(OpSyntax, ACustomPartFillsTheSlotsThatItIsGiven) {
  const OpDefinition op{
      .name = "my.op",
      .traits = Trait::SingleBlock,
      .operands = {{"start", nullptr, Arity::Optional}},
      .attributes = {{"level", &constraints::kI64Attr}},
      .regions = {{"body"}},
      .terminator = "my.end",
      .syntax = "custom<Level>($level) (custom<Assignment>(arguments($body), $start, type($start))^)? $body attr-dict",
      .customParts = {&kAssignment, &kLevel}};
  EXPECT_EQ(reprint(op, "my.op {}"), "my.op {\n  }");
  EXPECT_EQ(reprint(op, "my.op + + %a = %x as f32 {}"), "my.op ++ %arg0 = %0#1 as f32 {\n  }");
  EXPECT_THAT(reprint(op, "my.op ++ {}", {.generic = true}), HasSubstr("<{level = 2 : i64}>"));
  EXPECT_THAT(reprint(op, "my.op %a = %x as i32 {}"), HasSubstr("'%x' is used as 'i32'"));
}

// A fault in a syntax string is an assertion, which would otherwise wait for the first use of the op.
TEST(OpSyntax, EveryRegisteredSyntaxCompiles) {
  for (const auto& dialect : allDialects().dialects()) {
    dialect->forEachOpName([&](std::string_view name) {
      const OpDefinition* definition = dialect->findOp(name);
      if (!definition || definition->syntax.empty()) return;
      EXPECT_FALSE(OpDefinition::CompiledSyntax::of(*definition).elements.empty()) << name;
    });
  }
}

}  // namespace
}  // namespace irpad
