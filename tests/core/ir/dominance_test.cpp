#include "ir/dominance.h"

#include <gtest/gtest.h>

#include <random>
#include <set>

#include "document/document.h"

namespace irpad {
namespace {

/// The definition itself: the blocks that can be reached from the entry without passing `avoided`.
std::set<const Block*> reachableAvoiding(const Region& region, const Block* avoided) {
  std::set<const Block*> reached;
  std::vector<const Block*> pending{region.front()};
  while (!pending.empty()) {
    const Block* block = pending.back();
    pending.pop_back();
    if (block == avoided || !reached.insert(block).second) continue;
    pending.insert(pending.end(), block->successors().begin(), block->successors().end());
  }
  return reached;
}

TEST(Dominance, AgreesWithItsDefinitionOnRandomGraphs) {
  std::mt19937 random(1);
  for (int round = 0; round < 300; ++round) {
    const unsigned count = 2 + random() % 20;
    std::string text = "\"demo.op\"() ({\n";
    for (unsigned block = 0; block < count; ++block) {
      const auto target = [&] { return concat("^b", 1 + random() % (count - 1)); };
      const std::string first = block + 1 < count && random() % 2 == 0 ? concat("^b", block + 1) : target();
      text +=
          concat("^b", block, ": \"demo.br\"()[", first, random() % 3 == 0 ? "" : ", " + target(), "] : () -> ()\n");
    }
    const Document document(text + "}) : () -> ()");
    ASSERT_TRUE(document.diagnostics().empty()) << text;

    const Region& region = document.ops()[1]->region(0);
    Dominance dominance;
    for (const Block& a : region.blocks()) {
      EXPECT_EQ(dominance.isReachable(a), reachableAvoiding(region, nullptr).contains(&a)) << text;
      const auto without = reachableAvoiding(region, &a);
      for (const Block& b : region.blocks()) ASSERT_EQ(dominance.dominates(a, b), !without.contains(&b)) << text;
    }
  }
}

}  // namespace
}  // namespace irpad
