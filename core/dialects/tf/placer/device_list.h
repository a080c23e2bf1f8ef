#pragma once

#include "dialects/tf/placer/node_graph.h"
#include "ops/interfaces/device_name.h"

namespace irpad::tf {

/// `name` with each missing part as a lone machine has it: `/job:localhost/replica:0/task:0/device:CPU:0`.
DeviceName completed(DeviceName name);

/// A type of device as TensorFlow spells them all, which is in capitals. Any other spelling matches no device.
std::string inCapitals(std::string_view type);

/// Reads an entry of a list of devices, which may be partial or even just `GPU:0`, and completes it. The common types
/// may be in any case. Nothing if no device could have that name.
std::optional<DeviceName> readListedDevice(std::string_view text);

/// The module's `tf.devices`, else a device for each name that the nodes use, and a CPU in each of those tasks.
std::vector<DeviceName> supposeDevices(const Operation& root, const NodeGraph& graph);

/// Drops duplicates, and puts the devices that the placer prefers first: GPUs, CPUs, then the rest, each by name as
/// text.
void sortByPreference(std::vector<DeviceName>& devices);

}  // namespace irpad::tf
