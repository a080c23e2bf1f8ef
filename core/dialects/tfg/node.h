#pragma once

#include "ir/operation.h"

namespace irpad::tfg {

inline constexpr std::string_view kDialectName = "tfg";
inline constexpr std::string_view kNodeName = "_mlir_name";
inline constexpr std::string_view kRequestedDevice = "_mlir_device";
inline constexpr std::string_view kAssignedDevice = "_mlir_assigned_device";

/// A view of an op of the tfg dialect as the graph node that it stands for. It is as cheap to copy as a pointer.
///
/// A field that is absent, or is not a string, reads as empty. Setting one to the empty string removes it.
class Node {
 public:
  explicit Node(Operation& op) : op_(&op) { assert(classof(op)); }

  static bool classof(const Operation& op) { return op.operationName().dialectName() == kDialectName; }
  /// Nothing for an op of another dialect.
  static std::optional<Node> from(Operation& op) { return classof(op) ? std::optional(Node(op)) : std::nullopt; }

  Operation& operation() const { return *op_; }
  /// The op's name without the dialect's: `MatMul`.
  std::string_view kind() const { return op_->name().substr(kDialectName.size() + 1); }

  std::string_view name() const { return get(kNodeName); }
  void setName(std::string_view name) const { set(kNodeName, name); }
  std::string_view requestedDevice() const { return get(kRequestedDevice); }
  void setRequestedDevice(std::string_view device) const { set(kRequestedDevice, device); }
  std::string_view assignedDevice() const { return get(kAssignedDevice); }
  void setAssignedDevice(std::string_view device) const { set(kAssignedDevice, device); }
  /// The assigned device, else the requested one.
  std::string_view device() const { return assignedDevice().empty() ? requestedDevice() : assignedDevice(); }
  /// The TPU cluster.
  std::string_view tpuReplicate() const;
  void setTpuReplicate(std::string_view cluster) const;

  std::span<OpOperand> dataOperands() const;
  std::span<OpOperand> controlOperands() const;
  std::span<Value> dataResults() const;
  /// Null for an op that has none, such as a terminator.
  Value* controlResult() const;

 private:
  std::string_view get(std::string_view key) const { return stringValue(op_->attribute(key)); }
  void set(std::string_view key, std::string_view value) const;

  Operation* op_;
};

bool isControl(Type type);

// Control values come last. These split an op's values there, and so also serve for an op that is const.

/// The operands before the first control operand.
std::span<OpOperand> dataOperands(const Operation& op);
std::span<OpOperand> controlOperands(const Operation& op);
/// All results but the last, if that is a control result.
std::span<Value> dataResults(const Operation& op);

}  // namespace irpad::tfg
