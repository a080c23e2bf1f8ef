#pragma once

#include <cstdint>
#include <optional>
#include <string>

namespace irpad {

/// A partial name of a device. A field that is not set matches anything.
struct DeviceName {
  std::optional<std::string> job;
  std::optional<int32_t> replica;
  std::optional<int32_t> task;
  std::optional<std::string> type;
  std::optional<int32_t> index;

  /// Reads `/job:worker/replica:0/task:1/device:GPU:2`, any part of it, or the short `/gpu:2`.
  static std::optional<DeviceName> parse(std::string_view text);

  /// The one spelling that all spellings of this name share. Empty if no field is set.
  std::string str() const;
  /// True if every field is set.
  bool isFull() const { return job && replica && task && type && index; }
  /// This name without the fields that `pattern` leaves unset.
  DeviceName withFieldsOf(const DeviceName& pattern) const;
  /// True if no device could match both: some field is set in both, to different values.
  bool conflictsWith(const DeviceName& other) const;
  /// True if every field that `request` sets has the same value here.
  bool satisfies(const DeviceName& request) const;

  bool operator==(const DeviceName&) const = default;
};

}  // namespace irpad
