#include "dialects/sdy/sdy_dialect.h"

#include "dialects/sdy/ops.h"
#include "dialects/sdy/value_shardings.h"
#include "formats/mlir/parser.h"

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
  SdyDialect() : Dialect("sdy", Coverage::Partial) {
    addAttribute({"mesh", readAfterMnemonic<MeshAttr>});
    addAttribute({"axis_ref", readAfterMnemonic<AxisRefAttr>});
    addAttribute({"dimension_sharding", readAfterMnemonic<DimensionAttr>});
    addAttribute({"sharding", readAfterMnemonic<ShardingAttr>});
    addAttribute({"sharding_per_value", readShardingList});
    addAttribute({"manual_axes", readAfterMnemonic<ManualAxesAttr>});
    defineOps([&](OpDefinition op) { addOp(std::move(op)); });
  }

  void verifyOpAttribute(OpVerifier& verifier, const Operation& op, NamedAttribute attribute) const override {
    if (attribute.name.value() != kShardingKey) return;
    ShardingVerifier(verifier, op).verifyList(siteOn(op, kShardingKey), typesOf(op.results()), "result");
  }

  void verifyWhole(OpVerifier& verifier, const Operation& root) const override { verifySignatures(verifier, root); }

  const ShardingInterface* sharding() const override { return &shardingsOfValues(); }
};

}  // namespace
}  // namespace sdy

std::unique_ptr<Dialect> createSdyDialect() { return std::make_unique<sdy::SdyDialect>(); }

}  // namespace irpad
