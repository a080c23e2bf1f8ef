#include "dialects/tfg/tfg_dialect.h"

#include "dialects/tf/attribute_checks.h"
#include "dialects/tf/bodies.h"
#include "dialects/tf/collectives.h"
#include "dialects/tf/registry_checks.h"
#include "dialects/tf/shapes.h"
#include "dialects/tf/tf_placement.h"
#include "dialects/tf/tf_runtime.h"
#include "dialects/tf_type/attributes.h"
#include "dialects/tf_type/types.h"
#include "dialects/tfg/definitions.h"
#include "dialects/tfg/node.h"
#include "dialects/tfg/node_syntax.h"
#include "dialects/tfg/region_attr.h"
#include "ops/interfaces/control_flow.h"

namespace irpad {
namespace tfg {
namespace {

constexpr std::string_view kPrefix = "tfg.";

void verifyRegistryNode(OpVerifier& verifier, const Operation& op) {
  tf::checkForMisspeltAttributes(verifier, op);
  // In a generic function one value may stand for several.
  if (op.parentOp() && op.parentOp()->name() == kFunc && isGeneric(*op.parentOp())) return;
  if (!hasControlOperandsLast(op)) return;
  const size_t before = verifier.diagnostics().count();
  tf::checkValuesAgainstRegistry(verifier, op, dataOperands(op), dataResults(op), tf::DerivedAttributes::Binding);
  if (verifier.diagnostics().count() != before) return;
  for (const OpCheck check : op.definition()->checks) check(verifier, op);
}

void verifyPartitionedCall(OpVerifier& verifier, const Operation& op) {
  if (const auto callee = op.attribute<tf_type::FuncAttr>("f")) checkCall(verifier, op, callee.name());
}

/// A function is called by using its name as an op's.
SymbolRefAttr calleeOfUnknownNode(const Operation& op) {
  return SymbolRefAttr::get(op.context(), op.name().substr(kPrefix.size()));
}

void verifyUnknownNode(OpVerifier& verifier, const Operation& op) { checkCall(verifier, op, calleeOfUnknownNode(op)); }

ControlFlow callByName(const Operation& op) {
  return {.bodies = {calleeOfUnknownNode(op)}, .arguments = op.operands(), .results = op.results()};
}

/// `fullName` must outlive the definition.
std::unique_ptr<OpDefinition> defineFromRegistry(std::string_view fullName, const OpDefinition& facts) {
  auto op = std::make_unique<OpDefinition>(facts);
  op->name = fullName;
  op->summary = "A node of a TensorFlow graph. Its attributes and element types are held against the op registry.";
  op->traits = op->traits | Trait::Advisory;
  const auto isList = [](const ValueDefinition& group) { return group.arity == Arity::Variadic; };
  if (std::none_of(op->operands.begin(), op->operands.end(), isList))
    op->operands.push_back({"controls", &kControl, Arity::Variadic});
  op->results.push_back({"ctl", &kControl});
  useNodeSyntax(*op);
  op->verify = verifyRegistryNode;
  tf::addAttributeChecks(*op);
  tf::addDimensionRule(*op);
  tf::addBodies(*op);
  tf::addCollective(*op);
  if (fullName == "tfg.PartitionedCall" || fullName == "tfg.StatefulPartitionedCall")
    op->checks.push_back(verifyPartitionedCall);
  return op;
}

class Placement final : public PlacementInterface {
 public:
  std::string_view fieldKey(const Operation& op, NodeField field) const override {
    // These are not nodes, but hold nodes together.
    if (op.hasTrait(Trait::Terminator | Trait::IsolatedFromAbove) || op.name() == "tfg.get_result") return {};
    switch (field) {
      case NodeField::Name:
        return kNodeName;
      case NodeField::RequestedDevice:
        return kRequestedDevice;
      case NodeField::AssignedDevice:
        return kAssignedDevice;
      case NodeField::Cluster:
        break;
    }
    return tf::kTpuReplicate;
  }

  const Runtime* runtime() const override { return &tf::runtime(); }
};

class TfgDialect final : public Dialect {
 public:
  TfgDialect() : Dialect(kDialectName, Coverage::Open, {tf_type::kDialectName, "tf"}) {
    addAttribute({"region_attrs", RegionAttr::read});
  }

  void addOps() override {
    const auto add = [this](OpDefinition definition) {
      tf::addBodies(definition);
      addOp(std::move(definition));
    };
    defineContainers(add);
    defineFunctionalControlFlow(add);
    defineRegionControlFlow(add);
    useNodeSyntax(unknownNode_);
  }

  const OpDefinition* findOp(std::string_view fullName) const override {
    if (const OpDefinition* own = Dialect::findOp(fullName)) return own;
    if (const auto found = nodes_.find(fullName); found != nodes_.end()) return found->second.get();
    if (!fullName.starts_with(kPrefix)) return nullptr;
    const std::string_view kind = fullName.substr(kPrefix.size());
    if (!tf::isInRegistry(kind)) return &unknownNode_;
    auto op = defineFromRegistry(definedNames_.copy(fullName), *tf::findInTable(kind));
    const std::string_view name = op->name;
    return nodes_.emplace(name, std::move(op)).first->second.get();
  }

  void forEachOpName(FunctionRef<void(std::string_view)> visit) const override {
    if (nodeNames_.empty()) {
      tf::forEachNameInTable([&](std::string_view kind) {
        std::string name = concat(kPrefix, kind);
        if (tf::isInRegistry(kind) && !Dialect::findOp(name)) nodeNames_.push_back(std::move(name));
      });
    }
    Dialect::forEachOpName(visit);
    for (const std::string& name : nodeNames_) visit(name);
  }

  const ShapeInterface* shapes() const override { return &tf::shapeInterface(); }
  const PlacementInterface* placement() const override { return &placement_; }

 private:
  /// A graph may hold ops that a library has registered, so any name is read as a node.
  OpDefinition unknownNode_{
      .name = "tfg.",
      .summary = "A node that is not in TensorFlow's registry: a call of the function of that name, or a custom op.",
      .traits = Trait::Unverified | Trait::Advisory,
      .verify = verifyUnknownNode,
      .controlFlow = callByName,
  };
  Placement placement_;
  mutable HashMap<std::string_view, std::unique_ptr<OpDefinition>> nodes_;
  mutable Arena definedNames_;
  mutable std::vector<std::string> nodeNames_;
};

}  // namespace
}  // namespace tfg

std::unique_ptr<Dialect> createTfgDialect() { return std::make_unique<tfg::TfgDialect>(); }

}  // namespace irpad
