#include "dialects/pir/pir_dialects.h"

#include "dialects/pir/interfaces.h"
#include "dialects/pir/op_table.h"
#include "dialects/pir/ops.h"
#include "dialects/pir/text.h"

namespace irpad {
namespace pir {
namespace {

class PaddleDialect : public Dialect {
 public:
  /// It takes those of `ops` that have its name.
  PaddleDialect(std::string_view name, std::span<const OpDefinition> ops) : Dialect(name, Coverage::Partial) {
    for (const OpDefinition& op : ops) {
      if (op.name.substr(0, op.name.find('.')) == name) addOp(op);
    }
  }

  /// No text has the name of the module, or that of a kind of kernel.
  void forEachOpName(FunctionRef<void(std::string_view)> visit) const override {
    Dialect::forEachOpName([&](std::string_view op) {
      if (op != kModuleName && name() != "pd_kernel") visit(op);
    });
  }
  const PlacementInterface* placement() const override { return &pirPlacement(); }
};

/// `pd_op`, whose few ops of control flow are not in the table.
class OperatorDialect final : public PaddleDialect {
 public:
  explicit OperatorDialect(std::span<const OpDefinition> ops) : PaddleDialect("pd_op", ops) {}

  const OpDefinition* findOp(std::string_view fullName) const override {
    const OpDefinition* own = Dialect::findOp(fullName);
    return own ? own : findInTable(fullName);
  }
  void forEachOpName(FunctionRef<void(std::string_view)> visit) const override {
    forEachNameInTable(visit);
    PaddleDialect::forEachOpName(visit);
  }
  void verifyWhole(OpVerifier& verifier, const Operation& root) const override { checkOpNames(verifier, root); }
  const ShapeInterface* shapes() const override { return &pirShapes(); }
};

/// What belongs to PIR as a whole. It also stands in for the dialects that are not known here.
class PirDialect final : public PaddleDialect {
 public:
  PirDialect() : PaddleDialect("pir", {}) {}

  void verifyWhole(OpVerifier& verifier, const Operation& root) const override {
    for (const Region* program : root.regions()) {
      for (Operation& outer : program->front()->operations()) {
        outer.walk([&](const Operation& op) { verifyConventions(verifier, op); });
      }
    }
  }
  const Syntax* syntax() const override { return &pirSyntax(); }
  const ShapeInterface* shapes() const override { return &pirShapes(); }
  const MarkInterface* marks() const override { return &pirMarks(); }
  const ShardingInterface* sharding() const override { return &pirSharding(); }
};

DialectRegistry createRegistry() {
  std::vector<OpDefinition> ops;
  for (const auto list : {builtinOps, controlFlowOps, kernelOps, distributedOps}) {
    for (OpDefinition& op : list()) ops.push_back(std::move(op));
  }
  DialectRegistry registry;
  registry.add(std::make_unique<PirDialect>());
  registry.add(std::make_unique<OperatorDialect>(ops));
  for (const std::string_view name : {"builtin", "cf", "pd_kernel", "pd_dist", "dist_op", "cinn_op", "cinn_runtime"}) {
    registry.add(std::make_unique<PaddleDialect>(name, ops));
  }
  return registry;
}

}  // namespace
}  // namespace pir

const DialectRegistry& pirDialects() {
  static const DialectRegistry registry = pir::createRegistry();
  return registry;
}

}  // namespace irpad
