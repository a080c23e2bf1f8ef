#include "dialects/sdy/attributes.h"

#include "dialects/sdy/stripped_lists.h"
#include "ir/describer.h"
#include "ops/interfaces/sharded_tensors.h"

namespace irpad::sdy {
namespace {

bool verifyDeviceIds(EmitError emitError, int64_t count, bool hasAxes, Numbers ids) {
  const auto fault = [&] { return emitError("mesh-devices"_code, 2); };
  if (std::ssize(ids) != count) {
    return fault() << "the mesh's axes make room for " << counted(count, "device") << ", but it lists " << ids.size();
  }
  if (!hasAxes) return ids[0] >= 0 || fault() << "a device's id cannot be negative";
  std::vector<bool> seen(ids.size());
  for (const int64_t id : ids) {
    const bool isInRange = id >= 0 && id < count;
    if (!isInRange || seen[id]) {
      return fault() << "the list must have each of the devices 0 to " << count - 1 << " once, but has " << id
                     << (isInRange ? " twice" : "");
    }
    seen[id] = true;
  }
  return true;
}

}  // namespace

bool MeshAxisAttr::verify(EmitError emitError, std::string_view /*name*/, int64_t size) {
  return size >= 1 || emitError("mesh-axes"_code) << "an axis's size must be at least 1, but is " << size;
}

void MeshAxisAttr::write(Printer& printer) const {
  (printer << "mesh_axis").printString(name());
  printer << '=' << size();
}

std::optional<uint32_t> MeshAttr::findAxis(std::string_view name) const {
  const Names names = axisNames();
  const auto found = std::find(names.begin(), names.end(), name);
  return found == names.end() ? std::nullopt : std::optional<uint32_t>(found - names.begin());
}

void MeshAttr::canonicalize(Arena& /*scratch*/, Names& names, Numbers& sizes, Numbers& ids) {
  const bool arePositive = std::all_of(sizes.begin(), sizes.end(), [](int64_t size) { return size > 0; });
  if (names.empty() || !arePositive || meshSize(sizes) != std::ssize(ids)) return;
  int64_t position = 0;
  if (std::all_of(ids.begin(), ids.end(), [&](int64_t id) { return id == position++; })) ids = {};
}

bool MeshAttr::verify(EmitError emitError, Names names, Numbers sizes, Numbers ids) {
  for (unsigned axis = 0; axis < names.size(); ++axis) {
    const Names earlier = names.first(axis);
    const auto emitForAxis = [&](Code code, unsigned) { return emitError(code, kFirstAxis + axis); };
    if (!MeshAxisAttr::verify(emitForAxis, names[axis], sizes[axis])) return false;
    if (std::find(earlier.begin(), earlier.end(), names[axis]) != earlier.end()) {
      return emitError("mesh-axes"_code, kFirstAxis + axis) << "the mesh has two axes " << inQuotes(names[axis]);
    }
    if (!meshSize(sizes.first(axis + 1))) return explainMeshLimit(emitError("limit-mesh"_code, kFirstAxis + axis));
  }
  return ids.empty() || verifyDeviceIds(emitError, *meshSize(sizes), !names.empty(), ids);
}

void MeshAttr::writeStripped(Printer& printer) const {
  size_t axis = 0;
  printer << "<[";
  printer.printList(axisNames(), [&](std::string_view name) {
    printer.printString(name);
    printer << '=' << axisSizes()[axis++];
  });
  if (!deviceIds().empty()) printer << "], device_ids=[";
  printer.printList(deviceIds());
  printer << "]>";
}

void MeshAttr::write(Printer& printer) const { writeStripped(printer << "mesh"); }

void MeshAttr::describe(Describer& describer) const {
  for (size_t axis = 0; axis < axisNames().size(); ++axis) {
    describer.fact(concat("axis ", axisNames()[axis]), concat(axisSizes()[axis]));
  }
  if (isMaximal()) describer.fact("device", concat(deviceIds()[0]));
  if (!axisNames().empty()) describer.fact("devices", concat(*meshSize(axisSizes())));
}

void SubAxisAttr::write(Printer& printer) const { printer << "sub_axis_info(" << preSize() << ')' << size(); }

bool AxisRefAttr::verify(EmitError emitError, std::string_view /*name*/, Numbers subAxis) {
  if (subAxis.empty() || (subAxis.size() == 2 && subAxis[0] >= 1 && subAxis[1] >= 2)) return true;
  return emitError("sharding-sub-axis"_code) << "a sub-axis needs a pre-size of at least 1 and a size of at least 2";
}

void AxisRefAttr::writeStripped(Printer& printer) const {
  printer.printString(name());
  if (isSubAxis()) printer << ":(" << preSize() << ')' << size();
}

void AxisRefAttr::write(Printer& printer) const { writeStripped(printer << "axis_ref"); }

std::string spellAxis(AxisRefAttr axis) {
  std::string text;
  Printer printer(text, 80);
  axis.writeStripped(printer);
  return text;
}

void DimensionAttr::writeStripped(Printer& printer) const {
  writeItems(printer, "{", axes(), "");
  if (isOpen()) printer << (axes().empty() ? "?" : ", ?");
  printer << '}';
  if (priority() != kNoPriority) printer << 'p' << priority();
}

void DimensionAttr::write(Printer& printer) const { writeStripped(printer << "dimension_sharding"); }

void ShardingAttr::writeStripped(Printer& printer) const {
  printer << '<';
  if (const auto inlined = mesh().dyn_cast<MeshAttr>()) {
    inlined.write(printer);
  } else {
    printer << mesh();
  }
  writeItems(printer, ", [", dimensions(), "]");
  writeOtherAxes(printer);
  printer << '>';
}

void ShardingAttr::writeOtherAxes(Printer& printer) const {
  if (!replicated().empty()) writeItems(printer, ", replicated={", replicated(), "}");
  if (!unreduced().empty()) writeItems(printer << ", unreduced=" << reduction(), "{", unreduced(), "}");
}

void ShardingAttr::write(Printer& printer) const { writeStripped(printer << "sharding"); }

void ShardingAttr::describe(Describer& describer) const {
  describer.part("mesh", mesh());
  for (size_t index = 0; index < dimensions().size(); ++index)
    describer.part(concat("dimension ", index), dimensions()[index]);
  for (const AxisRefAttr axis : replicated()) describer.part("replicated", axis);
  for (const AxisRefAttr axis : unreduced()) describer.part("unreduced", axis);
}

void ShardingListAttr::writeStripped(Printer& printer) const { writeItems(printer, "[", shardings(), "]"); }

void ShardingListAttr::write(Printer& printer) const {
  writeStripped(printer << "sharding_per_value<");
  printer << '>';
}

bool ManualAxesAttr::contains(std::string_view name) const {
  return std::find(names().begin(), names().end(), name) != names().end();
}

void ManualAxesAttr::writeStripped(Printer& printer) const {
  printer << '{';
  printer.printList(names(), [&](std::string_view name) { printer.printString(name); });
  printer << '}';
}

void ManualAxesAttr::write(Printer& printer) const { writeStripped(printer << "manual_axes"); }

}  // namespace irpad::sdy
