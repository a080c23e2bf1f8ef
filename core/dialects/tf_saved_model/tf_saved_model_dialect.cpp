#include "dialects/tf_saved_model/tf_saved_model_dialect.h"

#include "builtin/shaped_types.h"
#include "dialects/tf_saved_model/exports.h"
#include "ops/builtin_constraints.h"
#include "ops/function_checks.h"

namespace irpad {
namespace tf_saved_model {
namespace {

using namespace constraints;
using enum AttributeDefinition::Presence;

void verifyGlobalTensor(OpVerifier& verifier, const Operation& op) {
  const Type type = op.attribute<TypeAttr>("type").value();
  const Attribute value = op.attribute("value");
  if (!type.isa<TensorType>()) {
    verifier.error("attribute-constraint"_code, op, "type") << "needs 'type' to be a tensor type, but it is " << type;
  } else if (value && (!value.type().isa<TensorType>() || !haveCompatibleShapes(type, value.type()))) {
    verifier.error("type-mismatch"_code, op, "value")
        << "has the type " << type << ", but a value of type " << value.type();
  } else if (!op.attribute("is_mutable") && !type.cast<TensorType>().hasStaticShape()) {
    verifier.error("attribute-constraint"_code, op, "type")
        << "is not mutable, so 'type' needs a static shape, but it is " << type;
  }
}

void verifySessionInitializer(OpVerifier& verifier, const Operation& op) {
  HashSet<Attribute> types;
  for (const Attribute name : op.attribute<ArrayAttr>(kInitializers).elements()) {
    const Operation* function = resolveFunction(verifier, op, kInitializers, kFunc, name.cast<SymbolRefAttr>());
    if (!function || function->attributes().isPoisoned()) continue;
    if (const Attribute type = function->attribute(kInitializerType); type && !types.insert(type).second) {
      verifier.error("saved-model-initializer"_code, *function, kInitializerType)
          << "is the second initializer of the type " << type;
    }
    const auto report = [&] {
      return verifier.error("saved-model-initializer"_code, op, kInitializers)
                 .note(nameRangeOf(*function), "the function")
             << "needs the initializer " << name;
    };
    if (!functionType(*function).results().empty()) report() << " to have no results";
    if (const size_t count = exportedNames(*function).size(); count != 1)
      report() << " to have 1 exported name, but it has " << count;
  }
}

class TfSavedModelDialect final : public Dialect {
 public:
  TfSavedModelDialect() : Dialect("tf_saved_model", Coverage::Whole, {"func", "tf_type", "tf"}) {}

  void addOps() override {
    addOp({
        .name = kGlobalTensor,
        .summary = "A variable or a constant that the model keeps between calls. An exported function binds it to an "
                   "argument.",
        .attributes = {{kSymbolName, &kStringAttr},
                       {"value", &kElementsAttr, Optional},
                       {"type", &kTypeAttr},
                       {"is_mutable", &kUnitAttr, Optional}},
        .verify = verifyGlobalTensor,
    });
    addOp({
        .name = kAsset,
        .summary = "A file that is saved with the model. An exported function binds its path to an argument.",
        .traits = Trait::Symbol,
        .attributes = {{kSymbolName, &kStringAttr}, {"filename", &kStringAttr}},
    });
    addOp({
        .name = kSessionInitializer,
        .summary = "Lists the functions that run once, when the model is loaded.",
        .attributes = {{kInitializers, &arrayOf<kSymbolRefAttr>}},
        .verify = verifySessionInitializer,
    });
  }

  void verifyOpAttribute(OpVerifier& verifier, const Operation& op, NamedAttribute attribute) const override {
    verifyAttribute(verifier, op, attribute);
  }

  void verifyWhole(OpVerifier& verifier, const Operation& root) const override {
    verifySignatureAttributes(verifier, root);
  }
};

}  // namespace
}  // namespace tf_saved_model

std::unique_ptr<Dialect> createTfSavedModelDialect() { return std::make_unique<tf_saved_model::TfSavedModelDialect>(); }

}  // namespace irpad
