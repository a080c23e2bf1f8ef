#pragma once

#include <deque>

#include "ops/interfaces/device_name.h"
#include "ops/interfaces/placement.h"
#include "ops/verifier.h"

namespace irpad::tf {

/// Warns of device names that are malformed or disagree. It reads each distinct name once.
class DeviceChecker {
 public:
  explicit DeviceChecker(OpVerifier& verifier) : verifier_(verifier) {}

  /// The requested and the assigned device.
  void checkNode(const Operation& op);
  /// `text` is written in the attribute `key`. Null if it is malformed, or is the alias of a replica's device.
  const DeviceName* checkName(const Operation& op, std::string_view key, std::string_view text);
  /// `nodes` are those of one function or graph.
  void checkColocation(std::span<const Operation* const> nodes);

 private:
  /// Null if it is malformed.
  const DeviceName* parse(std::string_view text);
  /// Whole dumps lack their names, so there is one note for a document.
  void noteLostAnchors(std::span<const Operation* const> nodes);

  OpVerifier& verifier_;
  HashMap<std::string_view, const DeviceName*> parsed_;
  std::deque<DeviceName> names_;
  bool hasNotedLostAnchors_ = false;
};

}  // namespace irpad::tf
