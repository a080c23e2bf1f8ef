// IR is built, cloned and rewritten, with and without a text behind it.

#include <gmock/gmock.h>

#include "builtin/numbers.h"
#include "dialects/all_dialects.h"
#include "document/document.h"
#include "ir/builder.h"
#include "ir/cloner.h"
#include "ops/pass.h"

namespace irpad {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

std::vector<std::string_view> namesIn(const Block& block) {
  std::vector<std::string_view> names;
  for (const Operation& op : block.operations()) names.push_back(op.name());
  return names;
}

TEST(Builder, MakesOpsWithNoText) {
  Context context(allDialects());
  const Type i32 = IntegerType::get(context, 32);
  Block& block = Block::create(context);
  const Builder builder(block);
  Value& one = builder.value("arith.constant", {}, i32, {{"value", IntegerAttr::get(context, i32, 1)}});
  const Value& sum = builder.value("arith.addi", {&one, &one}, i32);

  EXPECT_THAT(namesIn(block), ElementsAre("arith.constant", "arith.addi"));
  EXPECT_EQ(sum.definingOp()->properties().str(), "{overflowFlags = #arith.overflow<none>}");
  EXPECT_EQ(context.origins(), nullptr);
}

TEST(Rewriter, LooksAgainAtTheUsersOfWhatItReplaces) {
  // The user comes first, so that one look at each op would not do.
  const Document document(R"(
    %b = arith.negf %a : f32
    %a = arith.negf %seed : f32
    %seed = "t.seed"() : () -> f32
    "t.use"(%b) : (f32) -> ())");
  static constexpr RewritePattern kSow{"sow", "", "arith.negf", [](Operation& op, Rewriter& rewriter) {
                                         return op.operand(0).definingOp()->name() == "t.seed" &&
                                                rewriter.replace(op, rewriter.value("t.seed", {}, op.result(0).type()));
                                       }};
  const PassOptions options;
  Rewriter rewriter("test", options);
  applyGreedily(document.module(), std::array{&kSow}, rewriter, {.tidies = false, .isTopDown = true});

  const Block& body = *document.module().region(0).front();
  EXPECT_THAT(namesIn(body), ElementsAre("t.seed", "t.seed", "t.seed", "t.use"));
  const Value& used = body.back()->operand(0);
  EXPECT_EQ(rangeOf(used).of(document.source().text()), "%b");
  EXPECT_EQ(document.source().line(nameRangeOf(*used.definingOp()).begin), 2U);
}

TEST(Cloner, KeepsOuterValuesUnlessTheyAreMapped) {
  const Document document(R"(
    %x, %y, %z = "t.three"() : () -> (i32, i32, i32)
    "t.region"() ({
      "t.use"(%x, %y, %later)[^next] : (i32, i32, i32) -> ()
    ^next(%later: i32):
      "t.end"() : () -> ()
    }) : () -> ())");
  const Block& body = *document.module().region(0).front();
  Cloner cloner(body.context());
  cloner.map(body.front()->result(1), body.front()->result(2));
  const Operation& copy = cloner.clone(*body.back());

  const Operation& use = *copy.region(0).front()->front();
  EXPECT_EQ(&use.operand(0), &body.front()->result(0));
  EXPECT_EQ(&use.operand(1), &body.front()->result(2));
  EXPECT_EQ(&use.operand(2), &copy.region(0).back()->argument(0));
  EXPECT_EQ(use.successors()[0], copy.region(0).back());
  EXPECT_EQ(labelOf(*use.successors()[0]).of(document.source().text()), "^next");
}

TEST(Cloner, CopiesADocumentThatThenOutlivesItsOriginal) {
  auto original = std::make_unique<Document>(R"(
    #map = affine_map<(d0) -> (d0)>
    %0 = "t.a"(%nowhere) {d = distinct[7]<1>, r = dense_resource<blob> : tensor<1xi8>} : (i32) -> i32
    t.loose %0 by #map (%i : index loc("here")) { t.inner %i }
    {-# dialect_resources: {builtin: {blob: "0x0100000005"}} #-})");
  const std::string printed = original->print({.locations = true});
  EXPECT_THAT(printed, HasSubstr("0x0100000005"));
  std::unique_ptr<Document> copy = original->run("");
  original.reset();
  copy = copy->run("");

  EXPECT_EQ(copy->print({.locations = true}), printed);
  EXPECT_EQ(copy->diagnostics().at(0).code, "undefined-value");
  EXPECT_EQ(&copy->ops()[1]->result(0).type().context(), &copy->context());
}

}  // namespace
}  // namespace irpad
