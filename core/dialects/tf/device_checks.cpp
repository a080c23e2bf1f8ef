#include "dialects/tf/device_checks.h"

#include "dialects/tf/placer/colocation.h"
#include "dialects/tf/placer/device_list.h"
#include "ops/interfaces/node_name.h"

namespace irpad::tf {
namespace {

/// Inside `tf_device.replicate`, an alias stands for another device in each replica.
bool isAlias(const Operation& op, std::string_view text) {
  if (text.starts_with("TPU_REPLICATED_")) return true;
  for (const Operation* outer = op.parentOp(); outer; outer = outer->parentOp()) {
    const auto devices = outer->attribute<DictionaryAttr>("devices");
    if (outer->name() == "tf_device.replicate" && devices && devices.lookup(text)) return true;
  }
  return false;
}

/// The first part of a malformed name, from one `/` to the next, that is malformed by itself.
std::string_view faultyPart(std::string_view text) {
  for (std::string_view rest = text; !rest.empty();) {
    const std::string_view part = rest.substr(0, rest.find('/', 1));
    if (part == "/" || !DeviceName::parse(part)) return part;
    rest.remove_prefix(part.size());
  }
  return text;
}

std::string_view whatIsWanted(std::string_view part) {
  if (!part.starts_with('/')) return "each part must start with '/'";
  if (part == "/") return "a part must follow each '/'";
  if (part.starts_with("/job:")) return "a job's name is a letter and then letters, digits or '_'";
  if (part.starts_with("/replica:") || part.starts_with("/task:")) return "a number or '*' must follow the colon";
  if (part.starts_with("/device:")) return "a device is a type and perhaps a number, as in '/device:GPU:0'";
  return "a part is '/job:NAME', '/replica:N', '/task:N' or '/device:TYPE:N'";
}

/// What `part` was likely meant to be. Empty if nothing is plain.
std::string mended(std::string_view part) {
  if (part.starts_with('/')) part.remove_prefix(1);
  const size_t colon = part.find(':');
  if (colon == std::string_view::npos) return "";
  if (DeviceName::parse(concat('/', part))) return concat('/', part);
  NearestName nearest(part.substr(0, colon));
  for (const std::string_view word : {"job", "replica", "task", "device"}) nearest.consider(word);
  std::string guess = concat('/', nearest.best(), part.substr(colon));
  if (nearest.best().empty()) guess = concat("/device:", inCapitals(part));
  return DeviceName::parse(guess) ? guess : "";
}

std::string missingFields(const DeviceName& name) {
  const std::pair<bool, std::string_view> fields[] = {{name.job.has_value(), "job"},
                                                      {name.replica.has_value(), "replica"},
                                                      {name.task.has_value(), "task"},
                                                      {name.type.has_value(), "device type"},
                                                      {name.index.has_value(), "device number"}};
  std::string missing;
  for (const auto& [isSet, word] : fields) {
    if (!isSet) missing += concat(missing.empty() ? "" : ", ", word);
  }
  return missing;
}

SourceRange deviceRange(const Operation& op) {
  const bool isAssigned = !nodeField(op, NodeField::AssignedDevice).empty();
  const SourceRange range =
      sourceOf(op).find(nodeFieldKey(op, isAssigned ? NodeField::AssignedDevice : NodeField::RequestedDevice)).value;
  return range.empty() ? nameRangeOf(op) : range;
}

/// The groups of nodes that must share a device, as a union-find structure.
class ColocationGroups {
 public:
  struct Member {
    const Operation* op;
    const DeviceName* device;
  };

  size_t add() {
    groups_.push_back({groups_.size(), {}});
    return groups_.size() - 1;
  }

  size_t named(std::string_view name) {
    const auto [entry, isNew] = byName_.try_emplace(name, groups_.size());
    return isNew ? add() : entry->second;
  }

  bool has(std::string_view name) const { return byName_.contains(name); }

  void demand(size_t group, Member member) {
    std::vector<Member>& demands = groups_[root(group)].demands;
    const auto covers = [&](const Member& other) { return other.device->satisfies(*member.device); };
    if (std::none_of(demands.begin(), demands.end(), covers)) demands.push_back(member);
  }

  /// Joins the groups, unless they cannot share a device. It then gives a member of each that is in the way.
  std::optional<std::pair<Member, Member>> join(size_t first, size_t second) {
    first = root(first);
    second = root(second);
    if (first == second) return std::nullopt;
    for (const Member& a : groups_[first].demands) {
      for (const Member& b : groups_[second].demands) {
        if (a.device->conflictsWith(*b.device)) return std::pair(a, b);
      }
    }
    for (const Member& member : groups_[first].demands) demand(second, member);
    groups_[first].parent = second;
    return std::nullopt;
  }

 private:
  struct Group {
    size_t parent;
    /// They agree with each other and none repeats an earlier one, so they are few: a name has five fields.
    std::vector<Member> demands;
  };

  size_t root(size_t group) {
    while (groups_[group].parent != group) group = groups_[group].parent = groups_[groups_[group].parent].parent;
    return group;
  }

  std::vector<Group> groups_;
  HashMap<std::string_view, size_t> byName_;
};

/// Where `part` of the string `text` is written in the attribute `key`. Empty if escapes or an alias hide it.
SourceRange placeOfPart(std::string_view source, const Operation& op, std::string_view key, std::string_view text,
                        std::string_view part) {
  const SourceRange value = sourceOf(op).find(key).value;
  const size_t offset = value.of(source).find(concat('"', text, '"'));
  if (offset == std::string_view::npos) return {};
  const auto begin = static_cast<uint32_t>(value.begin + offset + 1 + (part.data() - text.data()));
  return {begin, static_cast<uint32_t>(begin + part.size())};
}

}  // namespace

const DeviceName* DeviceChecker::parse(std::string_view text) {
  const auto [entry, isNew] = parsed_.try_emplace(text, nullptr);
  if (!isNew) return entry->second;
  if (auto name = DeviceName::parse(text)) entry->second = &names_.emplace_back(std::move(*name));
  return entry->second;
}

const DeviceName* DeviceChecker::checkName(const Operation& op, std::string_view key, std::string_view text) {
  if (text.empty()) return nullptr;
  const DeviceName* name = parse(text);
  const auto warn = [&](Code code, std::string_view part, const std::string& message, const std::string& meant) {
    const SourceRange range = placeOfPart(verifier_.text(), op, key, text, part);
    const Report report = verifier_.warning(code, op, range.empty() ? sourceOf(op).find(key).value : range) << message;
    if (!range.empty()) report.suggest(meant, range);
  };
  if (!name && !isAlias(op, text)) {
    const std::string_view part = faultyPart(text);
    warn("tf-device-name"_code, part,
         concat("has a device name that is malformed at ", inQuotes(part), ": ", whatIsWanted(part)), mended(part));
  } else if (name && name->type && inCapitals(*name->type) != name->type) {
    constexpr std::string_view kLead = "/device:";
    const std::string_view type =
        text.substr(text.rfind(concat(kLead, *name->type)) + kLead.size(), name->type->size());
    warn("tf-device-type"_code, type,
         concat("names the device type ", inQuotes(type), ", which matches no device, since types are in capitals"),
         inCapitals(type));
  }
  return name;
}

void DeviceChecker::checkNode(const Operation& op) {
  const std::string_view requestKey = nodeFieldKey(op, NodeField::RequestedDevice);
  const std::string_view assignmentKey = nodeFieldKey(op, NodeField::AssignedDevice);
  const auto check = [&](std::string_view key) {
    return key.empty() ? nullptr : checkName(op, key, stringValue(op.attribute(key)));
  };
  const DeviceName* requested = check(requestKey);
  const DeviceName* assigned = check(assignmentKey);
  if (!assigned) return;
  if (requested && assigned->conflictsWith(*requested)) {
    (verifier_.warning("tf-assignment-conflict"_code, op, assignmentKey)
     << "is assigned to " << op.attribute(assignmentKey) << ", but asks for " << op.attribute(requestKey))
        .note(sourceOf(op).find(requestKey).value, "the request");
  } else if (const std::string missing = missingFields(*assigned); !missing.empty()) {
    verifier_.warning("tf-assignment-incomplete"_code, op, assignmentKey)
        << "must be assigned to one device by its full name, but this name has no " << missing;
  }
}

void DeviceChecker::noteLostAnchors(std::span<const Operation* const> nodes) {
  if (hasNotedLostAnchors_) return;
  const Colocations lost = findLostAnchors(nodes);
  if (lost.empty()) return;
  hasNotedLostAnchors_ = true;
  const auto& [group, op] = *lost.begin();
  verifier_.report(Severity::Note, "tf-colocation-unnamed"_code, *op, sourceOf(*op).find(kColocation).value)
      << "is colocated with " << inQuotes(group)
      << ", but the text has ops without their node names, so the checks and the placer leave out every colocation "
         "with an op that it does not name";
}

void DeviceChecker::checkColocation(std::span<const Operation* const> nodes) {
  noteLostAnchors(nodes);
  ColocationGroups groups;
  for (const Operation* op : nodes) forEachColocation(*op, [&](std::string_view name) { groups.named(name); });

  // Every demand is in place before any join, so that a conflict is reported at the `_class` which brings it about.
  std::vector<std::pair<const Operation*, size_t>> members;
  HashSet<std::string_view> leaders;
  for (const Operation* op : nodes) {
    const std::string_view name = nodeName(*op);
    const bool leads = !name.empty() && groups.has(name) && isNode(*op) && leaders.insert(name).second;
    if (!leads && !op->attribute(kColocation)) continue;
    members.emplace_back(op, leads ? groups.named(name) : groups.add());
    if (const DeviceName* device = parse(effectiveDevice(*op))) groups.demand(members.back().second, {op, device});
  }
  for (const auto& member : members) {
    const Operation& op = *member.first;
    forEachColocation(op, [&](std::string_view name) {
      const auto conflict = groups.join(member.second, groups.named(name));
      if (!conflict) return;
      const auto& [ours, theirs] = *conflict;
      const Report report = verifier_.warning("tf-colocation"_code, op, kColocation)
                            << "must share a device with the group " << inQuotes(name) << ", but is bound to "
                            << inQuotes(ours.device->str()) << " and the group to " << inQuotes(theirs.device->str());
      report.note(deviceRange(*ours.op), "this binds the op").note(deviceRange(*theirs.op), "this binds the group");
    });
  }
}

}  // namespace irpad::tf
