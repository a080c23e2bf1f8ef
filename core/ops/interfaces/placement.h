#pragma once

#include "ir/operation.h"
#include "ops/interfaces/device_name.h"

namespace irpad {

class Runtime;

/// What an op can say about itself as a node of a placed graph.
enum class NodeField : uint8_t { Name, RequestedDevice, AssignedDevice, Cluster };

/// How a dialect says where its ops run.
class PlacementInterface {
 public:
  /// The key of the attribute that holds `field` on this op, or would. Empty if the op cannot have the field.
  virtual std::string_view fieldKey(const Operation& op, NodeField field) const = 0;
  /// The field as the op spells it. Empty if it is not set.
  virtual std::string_view field(const Operation& op, NodeField field) const;
  /// The text of the attribute that would give the op `value` for `field`. Empty if it is to have no such attribute.
  virtual std::string spellField(const Operation& op, NodeField field, std::string_view value) const;
  /// What a device's name means, if it is in a notation of the dialect's own, which views then keep.
  virtual std::optional<DeviceName> parseDevice(std::string_view /*spelling*/) const { return std::nullopt; }
  /// The device that a value is on, if its type tells. That need not be where the op that defines it runs.
  virtual std::string_view deviceOfType(Type /*type*/) const { return {}; }
  /// True if the ops inside `op` run on its device, unless they name their own.
  virtual bool placesBody(const Operation& /*op*/) const { return false; }
  /// The device that an attribute of a function argument names. Asked of the dialect that its key starts with.
  virtual std::string_view argumentDevice(NamedAttribute /*attribute*/) const { return {}; }
  /// The system that runs its ops. Null if nothing is known of it.
  virtual const Runtime* runtime() const { return nullptr; }

 protected:
  ~PlacementInterface() = default;
};

// These ask the right dialect, and give an empty string where there is no answer.

std::string_view nodeFieldKey(const Operation& op, NodeField field);
std::string_view nodeField(const Operation& op, NodeField field);
/// The nearest op around `op` that places its body and names a device. Null if there is none.
const Operation* placingAncestor(const Operation& op);
/// The device that `op` asks for itself, else the one that it inherits.
std::string_view requestedDevice(const Operation& op);
/// The assigned device, else the requested one.
std::string_view effectiveDevice(const Operation& op);
std::string_view argumentDevice(const Value& argument);
std::string_view deviceOfType(Type type);

}  // namespace irpad
