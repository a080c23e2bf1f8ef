#pragma once

#include "views/devices/device_scene.h"

namespace irpad {

/// Reads as a sentence: the subject, the text, then the object or the device. Only the text is always there.
struct StepRecord {
  std::optional<Mention> subject;
  std::string text;
  std::optional<Mention> object;
  std::string device;
};

struct MendRecord {
  Mention op;
  /// Of the op, in `Document::operations()`.
  uint32_t index = 0;
  /// What it should ask for. Empty for nothing.
  std::string device;
};

struct FaultRecord {
  std::string code;
  std::string message;
  std::optional<Mention> culprit;
  std::vector<StepRecord> steps;
  std::vector<MendRecord> mends;
  bool softPlacementHelps = false;
  /// A device whose presence would help, or empty.
  std::string missingDevice;
};

FaultRecord toRecord(const Document& document, const PlacementFault& fault);

struct DeviceReason {
  Mention subject;
  /// The placer's answer. Empty if it found none.
  std::string device;
  /// The device in the text, if that conflicts with the placer's.
  std::string otherwiseWritten;
  std::vector<StepRecord> steps;
  /// As in a `DeviceSurvey`.
  std::string omission;
};

/// Why the placer puts the op or argument at a UTF-16 offset where it does. If the scenario does not ask for the
/// placer, it is run with its defaults, and a runtime that has none tells from the text. Nothing if it does not deal
/// with what stands there.
std::optional<DeviceReason> deviceReason(Document& document, const Scenario& scenario, uint32_t offset);

/// The ops that `name` stands for: a node name, a value such as `%0`, a line number or a kind, whichever first matches.
std::vector<Mention> findOps(Document& document, const std::string& name);

}  // namespace irpad
