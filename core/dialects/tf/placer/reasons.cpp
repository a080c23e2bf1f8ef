// Tells, from the placer's record, why a node is where it is and why a graph cannot be placed.

#include <algorithm>

#include "dialects/tf/placer/device_list.h"
#include "dialects/tf/placer/placer.h"
#include "ops/interfaces/placement.h"

namespace irpad::tf {
namespace {

/// Of a longer path, only this many links at each end are told.
constexpr size_t kLinksAtEachEnd = 6;
constexpr size_t kDevicesInMessage = 4;

std::string_view partName(Demand::Part part) {
  constexpr std::array<std::string_view, 5> kNames{"job", "replica", "task", "type", "index"};
  return kNames[part];
}

std::string quotedDevice(std::string_view device) { return concat('\'', abbreviated(device, 100), '\''); }

}  // namespace

/// Builds one chain of steps. It sees the links from one node, and tells each link and each demand at most once.
class Placer::Narrator {
 public:
  explicit Narrator(const Placer& placer) : placer_(placer), graph_(placer.graph_) {}

  std::vector<PlacementStep> explain(NodeIndex node) {
    lookFrom(node);
    const Group& group = placer_.groupOf(node);
    tellDemand(node);
    const std::optional<uint32_t> device = placer_.placed_[node];
    if (device && placer_.wasAssigned_[node]) return std::move(steps_);

    tellLostAnchor(node);
    tellRefusal(node);
    tellConcessions(node);
    tellDemands(group);
    if (!device) {
      say(node, "cannot be placed: no device fits");
      return std::move(steps_);
    }
    const Candidates& candidates = placer_.candidates_[group.candidates];
    if (group.isSoftened) {
      sayDevice(kNobody, "No device can serve", placer_.vocabulary_.nameOf(group.requested).str());
      const std::string rest = candidates.name.str();
      sayDevice(kNobody, rest.empty() ? "Soft placement accepts any device instead" : "Soft placement settles for",
                rest);
    }
    if (candidates.count > 1) tellChoice(group, candidates);
    sayDevice(node, candidates.count > 1 ? "therefore runs on" : "runs on the only device that fits,",
              placer_.deviceNames_[*device]);
    return std::move(steps_);
  }

  PlacementFault describe(const Fault& fault) {
    PlacementFault told = fault.kind == Fault::Kind::Clash      ? describeClash(fault.clash)
                          : fault.kind == Fault::Kind::NoDevice ? describeLack(fault.node)
                                                                : describeName(fault);
    told.steps = std::move(steps_);
    told.softPlacementHelps = fault.softPlacementHelps;
    return told;
  }

 private:
  /// How a node of the group is reached from the one that we look from.
  struct Way {
    NodeIndex previous = kNobody;
    uint32_t link = 0;
    /// How many links had been made when the two came to be in one group.
    uint32_t since = 0;
    bool isReached = false;
    bool isTold = false;
  };

  void lookFrom(NodeIndex start) {
    std::vector<std::vector<uint32_t>> linksAt(graph_.size());
    for (uint32_t index = 0; index < placer_.links_.size(); ++index) {
      linksAt[placer_.links_[index].from].push_back(index);
      linksAt[placer_.links_[index].to].push_back(index);
    }
    start_ = start;
    ways_.assign(graph_.size(), {});
    ways_[start] = {.isReached = true, .isTold = true};
    for (std::vector<NodeIndex> stack{start}; !stack.empty();) {
      const NodeIndex node = stack.back();
      stack.pop_back();
      for (const uint32_t index : linksAt[node]) {
        const Link& link = placer_.links_[index];
        const NodeIndex other = link.from == node ? link.to : link.from;
        if (ways_[other].isReached) continue;
        ways_[other] = {node, index, std::max(ways_[node].since, index + 1), true};
        stack.push_back(other);
      }
    }
  }

  std::span<const DeviceName> devices() const { return placer_.devices_.names(); }
  Placeable subject(NodeIndex node) const { return node == kNobody ? Placeable() : graph_[node].subject; }
  void say(NodeIndex node, std::string text, NodeIndex object = kNobody) {
    steps_.push_back({subject(node), std::move(text), subject(object)});
  }
  void sayDevice(NodeIndex node, std::string text, std::string_view device) {
    steps_.push_back({subject(node), std::move(text), {}, std::string(device)});
  }

  std::string_view spelledDemand(NodeIndex node) const {
    return placer_.wasAssigned_[node] ? nodeField(*graph_[node].subject.op, NodeField::AssignedDevice)
                                      : graph_[node].request;
  }

  void tellDemand(NodeIndex node) {
    if (!toldDemands_.insert(node).second) return;
    const NodeGraph::Node& told = graph_[node];
    if (placer_.wasAssigned_[node]) return sayDevice(node, "is already assigned to", spelledDemand(node));
    if (told.request.empty()) return say(node, "asks for no device");
    const bool inherits = told.subject.op && nodeField(*told.subject.op, NodeField::RequestedDevice).empty();
    sayDevice(node,
              inherits            ? "is in a region that asks for"
              : told.createsState ? "holds state, and asks for"
                                  : "asks for",
              told.request);
  }

  void tellLink(const Link& link, NodeIndex speaker) {
    const bool isUser = speaker == link.to;
    const auto text = [&]() -> std::string {
      switch (link.tie) {
        case Tie::Resource:
          return isUser ? "must be with the resource that it takes from" : "hands a resource to";
        case Tie::Reference:
          return isUser ? "must be with the reference that it takes from" : "hands a reference to";
        case Tie::Dataset:
          return isUser ? "must be with the dataset that it takes from" : "hands a dataset to";
        case Tie::Loop:
          return "is one node with";
        default:
          return concat("is colocated by \"loc:@", abbreviated(link.name, 100), "\" with");
      }
    };
    say(speaker, text(), isUser ? link.from : link.to);
  }

  /// The links that lead to `target`, from where the chain has already been.
  void tellPath(NodeIndex target) {
    std::vector<NodeIndex> path;
    for (NodeIndex node = target; !ways_[node].isTold; node = ways_[node].previous) path.push_back(node);
    std::reverse(path.begin(), path.end());
    for (size_t index = 0; index < path.size(); ++index) {
      Way& way = ways_[path[index]];
      way.isTold = true;
      if (path.size() <= 2 * kLinksAtEachEnd + 1 || index < kLinksAtEachEnd || index + kLinksAtEachEnd >= path.size()) {
        tellLink(placer_.links_[way.link], way.previous);
      } else if (index == kLinksAtEachEnd) {
        say(way.previous, concat("is tied by ", path.size() - 2 * kLinksAtEachEnd, " more links to"),
            path[path.size() - kLinksAtEachEnd - 1]);
      }
    }
  }

  void cite(NodeIndex node) {
    tellPath(node);
    tellDemand(node);
  }

  /// The nodes whose demands the group's request is made of, unless ours says the same.
  void tellDemands(const Group& group) {
    const DeviceName own = DeviceName::parse(graph_[start_].request).value_or(DeviceName());
    for (const Demand::Part part : Demand::kParts) {
      Demand alone;
      alone[part] = group.requested[part];
      if (!own.satisfies(placer_.vocabulary_.nameOf(alone))) cite(alone[part].from);
    }
    const DeviceName name = placer_.vocabulary_.nameOf(group.requested);
    const auto isRuledOut = [&](const DeviceName& device) { return device.type != "CPU" && device.satisfies(name); };
    if (group.cpuOnly != kNobody && std::any_of(devices().begin(), devices().end(), isRuledOut)) {
      tellPath(group.cpuOnly);
      say(group.cpuOnly, "is of a kind that is marked as CPU-only");
    }
  }

  /// The first colocation of the node's group whose anchor cannot be told, its own if it has one.
  void tellLostAnchor(NodeIndex node) {
    const auto scope = placer_.lostAnchors_.find(graph_[node].scope);
    if (scope == placer_.lostAnchors_.end()) return;
    const auto tell = [&](NodeIndex member) {
      std::string_view lost;
      const auto consider = [&](std::string_view group) {
        if (lost.empty() && scope->second.contains(group)) lost = group;
      };
      if (const Operation* op = graph_[member].subject.op) forEachColocation(*op, consider);
      if (lost.empty()) return false;
      tellPath(member);
      say(member, concat("is colocated with ", inQuotes(lost),
                         ", but the text does not tell which op that is, so this answer leaves it out"));
      return true;
    };
    if (tell(node)) return;
    for (NodeIndex member = 0; member < graph_.size(); ++member) {
      if (ways_[member].isReached && tell(member)) return;
    }
  }

  /// A demand on the node's group that the placer cannot meet, the node's own if it has one.
  void tellRefusal(NodeIndex node) {
    const Clash* nearest = nullptr;
    for (const Fault& fault : placer_.faults_) {
      if (fault.kind == Fault::Kind::MalformedName && fault.node == node) {
        say(kNobody, "That is no device name, so the placer refuses the graph. The rest is without that request");
      }
      if (fault.kind != Fault::Kind::Clash) continue;
      const Link& link = fault.clash.link;
      const bool isOwn = link.from == node || link.to == node;
      if (isOwn || (!nearest && (ways_[link.from].isReached || ways_[link.to].isReached))) nearest = &fault.clash;
      if (isOwn) break;
    }
    if (!nearest) return;

    const Link& link = nearest->link;
    const bool isUser = link.to == node || (link.from != node && ways_[link.to].isReached);
    const auto [ours, theirs] =
        isUser ? std::pair(nearest->toSide, nearest->fromSide) : std::pair(nearest->fromSide, nearest->toSide);
    const auto [near, far] = isUser ? std::pair(link.to, link.from) : std::pair(link.from, link.to);
    cite(ours);
    tellPath(near);
    tellLink(link, near);
    if (far != theirs) say(far, "must share a device with", theirs);
    tellDemand(theirs);
    say(kNobody, concat("The ", partName(nearest->part),
                        " differs, so the placer refuses the graph. The rest is without that tie"));
  }

  /// The first concession of each kind that bears on `node`.
  void tellConcessions(NodeIndex node) {
    const Demand& requested = placer_.groupOf(node).requested;
    const std::optional<DeviceName> own = DeviceName::parse(graph_[node].request);
    const bool isOwnLost = own && !placer_.vocabulary_.nameOf(requested).satisfies(*own);
    std::array<bool, 3> isKindTold{};
    for (const auto& [kind, clash, time] : placer_.concessions_) {
      bool& isTold = isKindTold[static_cast<size_t>(kind)];
      if (isTold) continue;
      const Link& link = clash.link;
      const auto wasWith = [&, time = time](NodeIndex end) { return ways_[end].isReached && ways_[end].since <= time; };
      if (kind == Concession::Kind::LinkIgnored && (link.from == node || link.to == node)) {
        tellLink(link, node);
        tellDemand(link.from == node ? clash.toSide : clash.fromSide);
        say(kNobody, concat("The ", partName(clash.part), " differs, so soft placement ignores that colocation"));
        isTold = true;
      } else if (kind == Concession::Kind::UserOverridden && isOwnLost && wasWith(link.to)) {
        cite(clash.fromSide);
        say(node, "loses its request, because state does not move to its users");
        isTold = true;
      } else if (kind == Concession::Kind::PartDropped && ways_[link.to].isReached &&
                 (!requested[clash.part] || (isOwnLost && (wasWith(link.from) || wasWith(link.to))))) {
        cite(clash.fromSide);
        cite(clash.toSide);
        say(kNobody, concat("The ", partName(clash.part), " differs, so soft placement drops it from the requests"));
        isTold = true;
      }
    }
  }

  void tellChoice(const Group& group, const Candidates& candidates) {
    const NodeIndex decider = group.decider;
    const NodeGraph::Node& node = graph_[decider];
    if (decider != start_) {
      tellPath(decider);
      say(decider, "is the first of the group to be placed, and decides for all");
    }
    switch (group.choice) {
      case Choice::WithUsers:
        return say(decider,
                   node.users.size() == 1 ? "has no input, so it follows its user"
                                          : "has no input, so it follows its users, which are all with",
                   node.users[0]);
      case Choice::WithInput:
        return say(decider,
                   node.kind.ends_with("Identity") ? "stands between equal requests, so it follows its input"
                                                   : "reads only a shape, so it follows its input",
                   node.inputs[0].from);
      case Choice::FirstDespiteUsers:
        say(decider, "would follow its users, but they are not all on one device that fits");
        break;
      case Choice::FirstDespiteInput:
        say(decider,
            graph_[node.inputs[0].from].isGenerator ? "would follow its input, but is placed before"
                                                    : "would follow its input, but does not fit the device of",
            node.inputs[0].from);
        break;
      case Choice::First:
        if (!node.inputs.empty()) say(decider, "does not follow its inputs, as most ops do not");
        break;
    }
    say(decider,
        concat("takes the first of the ", candidates.count, " devices that fit: GPUs before CPUs, then by name"));
  }

  void offerMend(PlacementFault& fault, NodeIndex node, std::string_view device) const {
    const Operation* op = graph_[node].subject.op;
    if (!op || placer_.wasAssigned_[node]) return;
    if (device.empty() && nodeField(*op, NodeField::RequestedDevice).empty()) return;
    fault.mends.push_back({op, std::string(device)});
  }

  PlacementFault describeClash(const Clash& clash) {
    const NodeIndex ours = clash.toSide;
    const NodeIndex theirs = clash.fromSide;
    tellDemand(ours);
    lookFrom(ours);
    tellPath(clash.link.to);
    tellLink(clash.link, clash.link.to);
    lookFrom(clash.link.from);
    cite(theirs);

    PlacementFault fault{.code = "placement-clash"_code,
                         .message = concat(quotedName(subject(ours)), " needs ", quotedDevice(spelledDemand(ours)),
                                           " and ", quotedName(subject(theirs)), " needs ",
                                           quotedDevice(spelledDemand(theirs)), ", but they must share a device"),
                         .culprit = subject(ours)};
    offerMend(fault, ours, spelledDemand(theirs));
    offerMend(fault, theirs, spelledDemand(ours));
    return fault;
  }

  PlacementFault describeLack(NodeIndex node) {
    const Group& group = placer_.groupOf(node);
    NodeIndex asker = node;
    for (const Demand::Part part : Demand::kParts) {
      if (group.requested[part]) asker = group.requested[part].from;
    }
    lookFrom(asker);
    tellDemand(asker);
    tellDemands(group);

    const DeviceName name = placer_.vocabulary_.nameOf(group.requested);
    const bool lacksKernel = !placer_.devices_.matching(name).empty();
    const std::string wanted = name.str().empty() ? "any device" : quotedDevice(name.str());
    PlacementFault fault{.code = "placement-no-device"_code,
                         .message = concat(quotedName(subject(asker)), " needs ", wanted),
                         .culprit = subject(asker)};
    if (lacksKernel) {
      fault.message += concat(", but no match is a CPU, and ", quotedName(subject(group.cpuOnly)), " is CPU-only");
    } else {
      fault.message += concat(", but the devices are ", listOfDevices());
    }
    if (name.type && inCapitals(*name.type) != name.type) {
      DeviceName meant = DeviceName::parse(graph_[asker].request).value_or(name);
      meant.type = inCapitals(*name.type);
      offerMend(fault, asker, meant.str());
    } else if (!lacksKernel || !name.type) {
      fault.missingDevice = completed(nearDevices(name)).str();
    }
    offerMend(fault, asker, "");
    return fault;
  }

  PlacementFault describeName(const Fault& fault) {
    const std::string device = quotedDevice(spelledDemand(fault.node));
    const Placeable culprit = subject(fault.node);
    if (fault.kind == Fault::Kind::UnknownAssignment) {
      return {
          "placement-no-device"_code,
          concat(quotedName(culprit), " is already assigned to ", device, ", but the devices are ", listOfDevices()),
          culprit};
    }
    PlacementFault told{"placement-malformed-name"_code,
                        concat(quotedName(culprit), " needs ", device, ", which is not a device name"), culprit};
    offerMend(told, fault.node, "");
    return told;
  }

  DeviceName nearDevices(DeviceName name) const {
    if (!name.job) name.job = devices().front().job;
    return name;
  }

  std::string listOfDevices() const {
    const std::vector<std::string>& names = placer_.deviceNames_;
    std::string list = names.front();
    for (size_t index = 1; index < std::min(names.size(), kDevicesInMessage); ++index) list += ", " + names[index];
    return names.size() > kDevicesInMessage ? concat(list, " and ", names.size() - kDevicesInMessage, " more") : list;
  }

  const Placer& placer_;
  const NodeGraph& graph_;
  NodeIndex start_ = kNobody;
  std::vector<Way> ways_;
  HashSet<NodeIndex> toldDemands_;
  std::vector<PlacementStep> steps_;
};

std::vector<PlacementStep> Placer::explain(Placeable placeable) const {
  const NodeIndex node = graph_.find(placeable);
  return node == kNobody ? std::vector<PlacementStep>() : Narrator(*this).explain(node);
}

PlacementFault Placer::fault(size_t index) const {
  if (index >= badDevices_.size()) return Narrator(*this).describe(faults_[index - badDevices_.size()]);
  return {"placement-malformed-name"_code, concat("the list of devices has ", inQuotes(badDevices_[index]),
                                                  ", which is not a device name such as 'GPU:1'")};
}

std::string Placer::omission() const {
  if (lostAnchors_.empty()) return {};
  size_t count = 0;
  for (const auto& [scope, lost] : lostAnchors_) count += lost.size();
  const std::string others = count > 1 ? concat(" and ", counted(static_cast<int64_t>(count - 1), "other op")) : "";
  return concat("This leaves out colocation with ", inQuotes(lostAnchors_.begin()->second.begin()->first), others,
                ", since the text has ops without their node names.");
}

}  // namespace irpad::tf
