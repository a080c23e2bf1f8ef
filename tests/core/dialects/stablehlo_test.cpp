#include <gmock/gmock.h>

#include "dialects/all_dialects.h"
#include "document/document.h"
#include "ops/interfaces/collective.h"
#include "ops/shapes/op_rule.h"

namespace irpad {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;
using testing::Pair;

/// One op in a function, whose arguments are `%a`, `%b` and `%c`. Each type is given as the inside of a `tensor<…>`.
class OneOp {
 public:
  OneOp(std::string_view op, const std::vector<std::string_view>& operands, std::string_view result)
      : document_(textOf(op, operands, result)) {
    EXPECT_THAT(document_.diagnostics(), IsEmpty());
  }

  const Operation& op() { return *document_.ops()[2]; }

  std::string factors() {
    const FactSource facts(op().context());
    OpRule rule(facts);
    rule.apply(op());
    return rule.str();
  }

  /// A letter for each dimension of a tensor: Parallel, Reduced, Shifted or Whole.
  std::string rolesOf(size_t tensor) {
    const FactSource facts(op().context());
    OpRule rule(facts);
    rule.apply(op());
    std::string roles(rule.operand(tensor).rank(), '-');
    for (const DimensionRule::Link& link : rule.links()) {
      if (link.tensor == tensor) roles[link.dimension] = "PRSW"[static_cast<size_t>(rule.roleOf(link.factor))];
    }
    return roles;
  }

 private:
  static std::string textOf(std::string_view op, const std::vector<std::string_view>& operands,
                            std::string_view result) {
    std::string arguments;
    std::string types;
    for (size_t i = 0; i < operands.size(); ++i) {
      arguments += concat(i > 0 ? ", %" : "%", "abc"[i], ": tensor<", operands[i], ">");
      types += concat(i > 0 ? ", " : "", "tensor<", operands[i], ">");
    }
    return concat("func.func @f(", arguments, ") {\n", op, " : (", types, ") -> tensor<", result, ">\nreturn\n}");
  }

  Document document_;
};

TEST(StablehloTests, EveryOpSaysWhatItDoes) {
  for (const std::string_view name : {"stablehlo", "chlo", "mhlo"}) {
    const Dialect& dialect = *allDialects().find(name);
    dialect.forEachOpName([&](std::string_view op) { EXPECT_TRUE(dialect.findOp(op)->summary.ends_with('.')) << op; });
  }
}

TEST(StablehloTests, ADotHasItsBatchFirstAndSumsOverTheRest) {
  OneOp dot("stablehlo.dot_general %a, %b, batching_dims = [1] x [0], contracting_dims = [2] x [2]",
            {"3x2x4xf32", "2x5x4xf32"}, "2x3x5xf32");
  EXPECT_EQ(dot.factors(), "(j i l, i k l) -> (i j k)");
  EXPECT_EQ(dot.rolesOf(0), "PPR");
}

TEST(StablehloTests, AStretchedDimensionIsNoFactorOfTheOperand) {
  EXPECT_EQ(OneOp("stablehlo.broadcast_in_dim %a, dims = [2, 0]", {"4x1xf32"}, "6x5x4xf32").factors(),
            "(k 1) -> (i j k)");
}

TEST(StablehloTests, TheGroupsOfAConvolutionAreAFactorOfItsChannels) {
  OneOp convolution(
      "stablehlo.convolution(%a, %b) dim_numbers = [b, 0, f]x[0, i, o]->[b, 0, f], window = {} "
      "{batch_group_count = 1, feature_group_count = 2}",
      {"2x9x4xf32", "3x2x6xf32"}, "2x7x6xf32");
  EXPECT_EQ(convolution.factors(), "(i j km, n m kl) -> (i j kl)");
  EXPECT_EQ(convolution.rolesOf(1), "RRP");
}

TEST(StablehloTests, APadThatKeepsTheSizeStillMovesElements) {
  EXPECT_EQ(
      OneOp("stablehlo.pad %a, %b, low = [1, 0], high = [-1, 0], interior = [0, 0]", {"4x6xf32", "f32"}, "4x6xf32")
          .rolesOf(0),
      "SP");
}

TEST(StablehloTests, AGatherNeedsWholeOnlyWhatItIndexes) {
  OneOp gather(R"("stablehlo.gather"(%a, %b) {slice_sizes = array<i64: 1, 1, 8>, dimension_numbers = #stablehlo.gather<
                  offset_dims = [2], collapsed_slice_dims = [1], operand_batching_dims = [0],
                  start_indices_batching_dims = [0], start_index_map = [1], index_vector_dim = 2>})",
               {"2x50x8xf32", "2x7xi32"}, "2x7x8xf32");
  EXPECT_EQ(gather.factors(), "(i l k, i j) -> (i j k)");
  EXPECT_EQ(gather.rolesOf(0), "PWP");
}

TEST(StablehloTests, AScatterSumsOverItsIndices) {
  OneOp scatter(
      R"("stablehlo.scatter"(%a, %b, %c) ({ ^bb0(%x: tensor<f32>, %y: tensor<f32>): stablehlo.return %y : tensor<f32> })
                   {scatter_dimension_numbers = #stablehlo.scatter<update_window_dims = [1], inserted_window_dims = [0],
                   scatter_dims_to_operand_dims = [0], index_vector_dim = 1>})",
      {"50x8xf32", "7xi32", "7x8xf32"}, "50x8xf32");
  EXPECT_EQ(scatter.factors(), "(i j, k, k j) -> (i j)");
  EXPECT_EQ(scatter.rolesOf(2), "RP");
}

TEST(StablehloTests, ACollectiveSaysWhoTakesPart) {
  OneOp exchange(R"("stablehlo.all_to_all"(%a) {split_dimension = 1, concat_dimension = 0, split_count = 2,
                    replica_groups = dense<[[0, 2], [1, 3]]> : tensor<2x2xi64>})",
                 {"4x6xf32"}, "8x3xf32");
  const CollectiveOp collective = collectiveOf(exchange.op()).value_or(CollectiveOp());
  EXPECT_EQ(collective.kind, "all-to-all");
  EXPECT_THAT(collective.groups, ElementsAre(ElementsAre(0, 2), ElementsAre(1, 3)));
  EXPECT_EQ(collective.ids, CollectiveOp::Ids::Replicas);
  EXPECT_EQ(collective.splitDimension, 1);
  EXPECT_EQ(collective.joinedDimension, 0);
  EXPECT_EQ(exchange.factors(), "(j lk) -> (ij k)");

  OneOp ring(R"("stablehlo.collective_permute"(%a) {channel_handle = #stablehlo.channel_handle<handle = 1, type = 1>,
                source_target_pairs = dense<[[0, 1], [1, 0]]> : tensor<2x2xi64>})",
             {"4xf32"}, "4xf32");
  const CollectiveOp permutation = collectiveOf(ring.op()).value_or(CollectiveOp());
  EXPECT_THAT(permutation.pairs, ElementsAre(Pair(0, 1), Pair(1, 0)));
  EXPECT_EQ(permutation.ids, CollectiveOp::Ids::Partitions);
}

}  // namespace
}  // namespace irpad
