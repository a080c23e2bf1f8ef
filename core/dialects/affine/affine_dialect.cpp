#include "dialects/affine/affine_dialect.h"

#include "dialects/affine/affine_ops.h"
#include "dialects/affine/affine_passes.h"
#include "dialects/affine/roles.h"

namespace irpad::affine {
namespace {

class AffineDialect final : public Dialect {
 public:
  AffineDialect() : Dialect("affine", Coverage::Growing, {"arith", "scf", "memref"}) {
    for (const Pass* pass : {&kLowerPass, &kUnrollPass, &kTilePass}) addPass(*pass);
  }

  void addOps() override {
    for (const auto define :
         {defineFor, defineIf, defineYield, defineParallel, defineApply, defineMin, defineMax, defineDelinearize,
          defineLinearize, defineLoad, defineStore, defineVectorLoad, defineVectorStore, definePrefetch}) {
      OpDefinition definition = define();
      definition.simplifications = simplificationsOf(definition.name);
      addOp(std::move(definition));
    }
  }

  void verifyWhole(OpVerifier& verifier, const Operation& root) const override { verifyRoles(verifier, root, *this); }
  std::string_view constantOp() const override { return "arith.constant"; }
};

}  // namespace
}  // namespace irpad::affine

std::unique_ptr<irpad::Dialect> irpad::createAffineDialect() { return std::make_unique<affine::AffineDialect>(); }
