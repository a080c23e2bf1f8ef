#include "dialects/sdy/sdy_dialect.h"

#include "dialects/sdy/collectives.h"
#include "dialects/sdy/embedded_shardings.h"
#include "dialects/sdy/ops.h"
#include "dialects/sdy/propagation_edges.h"
#include "dialects/sdy/sharding_rule.h"
#include "dialects/sdy/value_shardings.h"

namespace irpad {
namespace sdy {
namespace {

template <typename Class>
Attribute readAfterMnemonic(Parser& parser, Type /*type*/) {
  return Class::readStripped(parser);
}

/// `<` `[` sharding,* `]` `>`
Attribute readShardingList(Parser& parser, Type /*type*/) {
  const uint32_t opener = parser.position();
  const Attribute list =
      parser.parseToken(TokenKind::Less) ? ShardingListAttr::readStripped(parser) : ShardingListAttr();
  return list && parser.parseClosing(TokenKind::Greater, opener) ? list : Attribute();
}

void verifySignatures(OpVerifier& verifier, const Operation& op) {
  ShardingVerifier shardings(verifier, op);
  forEachSignatureSite(op, kShardingKey,
                       [&](const AttributeSite& site, Type type) { shardings.verifyOne(site, type); });
  if (!op.hasTrait(Trait::SymbolTable) || op.regions().empty() || op.region(0).empty()) return;
  for (const Operation& nested : op.region(0).front()->operations()) verifySignatures(verifier, nested);
}

class SdyDialect final : public Dialect {
 public:
  SdyDialect() : Dialect("sdy", Coverage::Growing) {
    addAttributes<MeshAxisAttr, MeshAttr, SubAxisAttr, AxisRefAttr, DimensionAttr, ShardingAttr, ManualAxesAttr>();
    addAttribute({mnemonicOf(ShardingListAttr::kName), readShardingList});
    addAttributes<AxisListAttr, AxisListsAttr, MoveAttr, MovesAttr>();
    addAttributes<FactorsAttr, TensorFactorsAttr, RuleAttr>();
    addAttributes<EdgeEndAttr, AxisEdgesAttr, StepAttr, EdgesAttr>();
  }

  void addOps() override {
    const auto add = [&](OpDefinition op) { addOp(std::move(op)); };
    defineOps(add);
    defineCollectives(add);
  }

  void verifyOpAttribute(OpVerifier& verifier, const Operation& op, NamedAttribute attribute) const override {
    const std::string_view key = attribute.name.value();
    if (key == kShardingKey)
      ShardingVerifier(verifier, op).verifyList(siteOn(op, key), typesOf(op.results()), "result");
    if (key == kRuleKey) verifyShardingRule(verifier, op);
    if (key == kEdgesKey || key == kResultEdgesKey || key == kArgumentEdgesKey) verifyEdges(verifier, op, key);
  }

  void verifyWhole(OpVerifier& verifier, const Operation& root) const override {
    verifySignatures(verifier, root);
    checkEmbeddedShardings(verifier, root);
  }

  const ShardingInterface* sharding() const override { return &shardingsOfValues(); }

 private:
  template <typename... Classes>
  void addAttributes() {
    (addAttribute({mnemonicOf(Classes::kName), readAfterMnemonic<Classes>}), ...);
  }
};

}  // namespace
}  // namespace sdy

std::unique_ptr<Dialect> createSdyDialect() { return std::make_unique<sdy::SdyDialect>(); }

}  // namespace irpad
