#include "dialects/dtensor/layout.h"

#include <algorithm>

#include "ops/interfaces/device_name.h"
#include "source/source_map.h"

namespace irpad::dtensor {
namespace {

constexpr size_t kNotFound = std::string_view::npos;
constexpr std::string_view kUseXlaSpmd = "use_xla_spmd";

/// Every piece of text that it passes around is a view into the whole, and so knows its own place.
class LayoutReader {
 public:
  LayoutReader(std::string_view text, ReportPart report) : text_(text), report_(report) {}

  std::optional<Mesh> readMesh(std::string_view text) {
    Mesh mesh;
    if (text == "empty_mesh") return mesh;
    const std::vector<std::string_view> parts = split(text, '|');
    if (parts.size() <= 1) return readSingleDevice(text);
    if (parts.size() == 2 || parts.size() == 4 || parts.size() > 7) {
      return fault("sharding-syntax"_code, text)
             << "a mesh is 'name|dims|*TYPE' or 'name|dims|global ids|local ids|local devices', but this has "
             << parts.size() << " parts";
    }
    mesh.name = parts[0];
    const bool isRead =
        readAxes(parts[1], mesh) && (parts.size() == 3 ? readType(parts[2], mesh) : readDevices(parts, mesh));
    return isRead ? std::optional(std::move(mesh)) : std::nullopt;
  }

  std::optional<Layout> readLayout() {
    Layout layout;
    if (text_ == "empty_layout") return layout;
    const size_t space = text_.find(' ');
    if (space == kNotFound) return reportMissingSpace();
    if (const size_t second = text_.find(' ', space + 1); second != kNotFound) {
      return fault("sharding-syntax"_code, text_.substr(second, 1))
             << "a layout has exactly one space, before 'mesh:', but here is another";
    }
    const std::string_view head = text_.substr(0, space);
    std::string_view meshText = text_.substr(space + 1);
    if (meshText.starts_with("mesh:")) meshText.remove_prefix(sizeof "mesh:" - 1);

    const std::string_view prefix = head.substr(0, head.find(':'));
    layout.kind = prefix == "sharding_specs" ? Layout::Kind::Tiled
                  : prefix == "parted"       ? Layout::Kind::Parted
                  : prefix == "maximal"      ? Layout::Kind::SingleDevice
                                             : Layout::Kind::Empty;
    if (layout.kind == Layout::Kind::Empty || prefix == head) {
      return fault("sharding-syntax"_code, prefix)
             << "a layout starts with 'sharding_specs:', 'parted:' or 'maximal:', but found " << inQuotes(prefix);
    }
    std::optional<Mesh> mesh = readMesh(meshText);
    if (!mesh) return std::nullopt;
    if (layout.hasRank() ? mesh->axes.empty() : !mesh->isSingleDevice()) {
      return fault("sharding-syntax"_code, meshText)
             << "a layout that starts with " << inQuotes(prefix) << " needs "
             << (layout.hasRank() ? "a mesh with dimensions" : "the name of one device as its mesh");
    }
    layout.sharding.mesh = std::make_shared<const Mesh>(std::move(*mesh));
    layout.specList = rangeOf(head);
    if (layout.hasRank() && !readSpecs(head.substr(prefix.size() + 1), layout)) return std::nullopt;
    return layout;
  }

 private:
  SourceRange rangeOf(std::string_view part) const {
    const auto begin = static_cast<uint32_t>(part.data() - text_.data());
    return {begin, begin + static_cast<uint32_t>(part.size())};
  }
  Report fault(Code code, std::string_view part) const { return report_(code, rangeOf(part)); }

  /// No text is no items.
  static std::vector<std::string_view> split(std::string_view text, char separator) {
    std::vector<std::string_view> items;
    for (size_t begin = 0; !text.empty() && begin <= text.size(); begin += items.back().size() + 1) {
      items.push_back(text.substr(begin, text.find(separator, begin) - begin));
    }
    return items;
  }

  Report reportMissingSpace() const {
    const size_t mesh = text_.find("mesh:");
    if (mesh == kNotFound) {
      return fault("sharding-syntax"_code, text_) << "expected a layout such as 'sharding_specs:x, mesh:|x=2|*CPU'";
    }
    return (fault("sharding-syntax"_code, text_.substr(mesh, sizeof "mesh:" - 1)) << "a space must precede 'mesh:'")
        .replaceWith(" mesh:");
  }

  /// As `std::stoi`, which DTensor uses: it skips space before the number, and ignores what follows it.
  std::optional<int64_t> readNumber(std::string_view text, std::string_view what) const {
    std::string_view digits = text.substr(std::min(text.find_first_not_of(" \t\r\n"), text.size()));
    const bool isNegative = digits.starts_with('-');
    if (isNegative || digits.starts_with('+')) digits.remove_prefix(1);
    int64_t number = 0;
    size_t length = 0;
    for (; length < digits.size() && isDigit(digits[length]) && number <= INT32_MAX; ++length) {
      number = number * 10 + (digits[length] - '0');
    }
    if (length > 0 && number <= INT32_MAX) return isNegative ? -number : number;
    return fault("sharding-syntax"_code, text) << "expected " << what << ", found " << inQuotes(text);
  }

  bool readIds(std::string_view list, std::vector<int64_t>& ids) const {
    for (const std::string_view item : split(list, ',')) {
      const std::optional<int64_t> id = readNumber(item, "a device's id");
      if (!id) return false;
      ids.push_back(*id);
    }
    return true;
  }

  bool readAxes(std::string_view list, Mesh& mesh) const {
    std::vector<int64_t> sizes;
    for (const std::string_view item : split(list, ',')) {
      const std::string_view name = item.substr(0, item.find('='));
      if (name == item) {
        return fault("sharding-syntax"_code, item.empty() ? list : item)
               << "expected a mesh dimension such as 'x=2', found " << inQuotes(item);
      }
      const std::string_view sizeText = item.substr(name.size() + 1);
      const std::optional<int64_t> size = readNumber(sizeText, "the size of a mesh dimension");
      if (!size) return false;
      if (*size < 1) return fault("mesh-axes"_code, sizeText) << "a mesh dimension's size must be at least 1";
      if (name == kUnsharded || name == "any" || name == "match" || name == "scalar") {
        return fault("mesh-axes"_code, name) << inQuotes(name) << " has a meaning of its own in a layout, so no mesh "
                                             << "dimension can have that name";
      }
      if (mesh.findAxis(name)) return fault("mesh-axes"_code, name) << "the mesh has two dimensions " << inQuotes(name);
      mesh.axes.push_back({std::string(name), *size});
      sizes.push_back(*size);
      if (!meshSize(sizes)) return explainMeshLimit(fault("limit-mesh"_code, item));
    }
    return true;
  }

  /// `*CPU` stands for as many devices of that type as the mesh needs.
  bool readType(std::string_view text, Mesh& mesh) const {
    const std::vector<std::string_view> halves = split(text, '*');
    if (halves.size() == 2) mesh.deviceType = halves[1];
    if (!mesh.deviceType.empty() && DeviceName::parse(concat("/device:", mesh.deviceType, ":0"))) return true;
    return fault("sharding-syntax"_code, text)
           << "expected '*' and a type of device, as in '*CPU', found " << inQuotes(text);
  }

  std::optional<Mesh> readSingleDevice(std::string_view name) const {
    const auto colons = std::count(name.begin(), name.end(), ':');
    if (colons != 4 && colons != 5) {
      return fault("sharding-syntax"_code, name)
             << "expected a mesh such as '|x=2|*CPU', or the full name of a device, found " << inQuotes(name);
    }
    Mesh mesh;
    mesh.deviceIds = {0};
    mesh.deviceNames = {std::string(name)};
    return mesh;
  }

  bool checkLocalDevices(std::span<const std::string_view> names, std::string& type) const {
    for (const std::string_view name : names) {
      const std::optional<DeviceName> device = DeviceName::parse(name);
      if (!device || !device->job || !device->task || !device->type) {
        return fault("mesh-devices"_code, name)
               << "a mesh needs full names such as '/job:localhost/task:0/device:CPU:0', but found " << inQuotes(name);
      }
      if (!type.empty() && type != device->type) {
        return fault("mesh-devices"_code, name)
               << "a mesh has one type of device, but this is a " << *device->type << " and the first is a " << type;
      }
      type = *device->type;
    }
    return true;
  }

  bool readDevices(std::span<const std::string_view> parts, Mesh& mesh) const {
    std::vector<int64_t> localIds;
    if (!readIds(parts[2], mesh.deviceIds) || !readIds(parts[3], localIds)) return false;
    const auto count = static_cast<int64_t>(mesh.deviceIds.size());
    const int64_t needed = mesh.axes.empty() ? 0 : mesh.deviceCount();
    if (count != needed) {
      return fault("mesh-devices"_code, count > 0 ? parts[2] : parts[1])
             << "the mesh's dimensions make room for " << counted(needed, "device") << ", but it lists " << count;
    }
    if (localIds.size() > mesh.deviceIds.size()) {
      return fault("mesh-devices"_code, parts[3])
             << "the mesh has " << counted(count, "device") << ", so " << localIds.size() << " cannot be local";
    }
    const std::vector<std::string_view> localNames = split(parts[4], ',');
    if (localNames.size() != localIds.size()) {
      return fault("mesh-devices"_code, localNames.empty() ? parts[3] : parts[4])
             << "the mesh has " << counted(static_cast<int64_t>(localIds.size()), "local id") << ", but names "
             << counted(static_cast<int64_t>(localNames.size()), "local device");
    }
    if (!checkLocalDevices(localNames, mesh.deviceType)) return false;
    if (parts.size() == 7 && !parts[6].empty() && parts[6] != kUseXlaSpmd) {
      return fault("sharding-syntax"_code, parts[6]) << "expected 'use_xla_spmd', found " << inQuotes(parts[6]);
    }

    const bool listsGlobalNames = parts.size() > 5 && parts[5] != kUseXlaSpmd && !parts[5].empty();
    const std::vector<std::string_view> names = listsGlobalNames ? split(parts[5], ',') : localNames;
    if (names.size() == mesh.deviceIds.size() && (listsGlobalNames || localIds == mesh.deviceIds)) {
      mesh.deviceNames.assign(names.begin(), names.end());
    }
    return true;
  }

  Report reportUnknownAxis(std::string_view spec, const Mesh& mesh) const {
    NearestName nearest(spec);
    nearest.consider(kUnsharded);
    std::string names;
    for (const Mesh::Axis& axis : mesh.axes) {
      nearest.consider(axis.name);
      names += concat(names.empty() ? "" : ", ", inQuotes(axis.name));
    }
    return (fault("sharding-unknown-axis"_code, spec)
            << "the mesh has no dimension " << inQuotes(spec) << ", only " << names)
        .suggest(spec.empty() ? spec : nearest.best());
  }

  bool readSpecs(std::string_view list, Layout& layout) const {
    std::vector<std::string_view> specs = split(list, ',');
    if (specs.empty()) return true;
    if (specs.back() != "scalar") layout.droppedSpec = rangeOf(specs.back());
    specs.pop_back();
    if (specs.size() == 1 && specs.front() == "scalar") return true;

    const Mesh& mesh = *layout.sharding.mesh;
    HashMap<std::string_view, size_t> firstUses;
    for (const std::string_view spec : specs) {
      Sharding::Dimension dimension;
      dimension.isOpen = spec == "any" || spec == "match";
      if (const std::optional<uint32_t> axis = mesh.findAxis(spec)) {
        dimension.axes = {mesh.wholeAxis(*axis)};
      } else if (spec == "scalar") {
        return fault("sharding-syntax"_code, spec) << "'scalar' means that there are no dimensions, so it stands alone";
      } else if (spec != kUnsharded && !dimension.isOpen) {
        return reportUnknownAxis(spec, mesh);
      }
      const auto [first, isNew] = firstUses.try_emplace(spec, layout.specs.size());
      if (!isNew && spec != kUnsharded && spec != "any") {
        return fault("sharding-axis-reused"_code, spec)
               << inQuotes(spec) << " is the spec of dimension " << first->second << " already, and can be used once";
      }
      layout.sharding.dimensions.push_back(std::move(dimension));
      layout.specs.push_back(rangeOf(spec));
    }
    return true;
  }

  std::string_view text_;
  ReportPart report_;
};

}  // namespace

std::optional<Mesh> readMesh(std::string_view text, ReportPart report) {
  return LayoutReader(text, report).readMesh(text);
}

std::optional<Layout> readLayout(std::string_view text, ReportPart report) {
  return LayoutReader(text, report).readLayout();
}

Report explainDroppedSpec(Report report, std::string_view spec) {
  return (report << "DTensor ignores " << inQuotes(spec) << ", because no comma follows it")
      .replaceWith(concat(spec, ','));
}

bool checkRank(const Layout& layout, Shape shape, ReportPart report) {
  if (!layout.hasRank() || layout.specs.size() == shape.size()) return true;
  return explainRank(report("sharding-rank"_code, layout.specList), layout.specs.size(), shape.size());
}

bool checkShape(const Layout& layout, Shape shape, ReportPart report) {
  if (!checkRank(layout, shape, report)) return false;
  for (size_t dimension = 0; layout.kind == Layout::Kind::Tiled && dimension < shape.size(); ++dimension) {
    const int64_t count = layout.sharding.tileCount(dimension);
    if (shape[dimension] <= 0 || shape[dimension] % count == 0) continue;
    return report("sharding-indivisible"_code, layout.specs[dimension])
           << "dimension " << dimension << " has size " << shape[dimension] << ", which cannot be cut into " << count
           << " equal parts";
  }
  return true;
}

}  // namespace irpad::dtensor
