#include "text/op_syntax.h"

#include <gmock/gmock.h>

#include "builtin/constraints.h"
#include "dialects/all_dialects.h"
#include "dialects/builtin/builtin_dialect.h"
#include "ir/verifier.h"
#include "text/compiled_syntax.h"
#include "text/reader.h"

namespace irpad {
namespace {

using enum AttributeDefinition::Presence;
using testing::HasSubstr;

class OneOpDialect final : public Dialect {
 public:
  explicit OneOpDialect(OpDefinition definition) : Dialect("my", Coverage::Partial) {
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
