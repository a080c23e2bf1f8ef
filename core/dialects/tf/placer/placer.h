#pragma once

#include "dialects/tf/placer/colocation.h"
#include "dialects/tf/placer/demand.h"
#include "ops/interfaces/device_index.h"

namespace irpad::tf {

/// TensorFlow's placer. It joins the nodes that must share a device into groups, merging what they ask for, and then
/// picks a device for each group. All the while it keeps a record, from which reasons.cpp tells why.
class Placer final : public Placement {
 public:
  Placer(Operation& root, const PlacerOptions& options);

  std::span<const std::string> devices() const override { return deviceNames_; }
  bool covers(Placeable placeable) const override { return graph_.representativeOf(placeable) != kNobody; }
  std::optional<uint32_t> deviceOf(Placeable placeable) const override;
  std::vector<PlacementStep> explain(Placeable placeable) const override;
  size_t faultCount() const override { return badDevices_.size() + faults_.size(); }
  PlacementFault fault(size_t index) const override;
  std::string omission() const override;
  std::string_view argumentKey() const override { return "tf.device"; }

 private:
  class Narrator;

  /// A demand that two nodes share a device. An edge leads `from` its producer `to` its user.
  struct Link {
    NodeIndex from = kNobody;
    NodeIndex to = kNobody;
    Tie tie = Tie::None;
    /// Of a colocation group.
    std::string_view name;
  };

  /// Two nodes, one on each side of a link, that ask for different values of one part.
  struct Clash {
    Link link;
    Demand::Part part = Demand::Job;
    NodeIndex fromSide = kNobody;
    NodeIndex toSide = kNobody;
  };

  /// A clash that did not stop the placer.
  struct Concession {
    enum class Kind : uint8_t { UserOverridden, PartDropped, LinkIgnored };
    Kind kind;
    Clash clash;
    /// How many links had been made before.
    uint32_t time;
  };

  struct Fault {
    enum class Kind : uint8_t { MalformedName, UnknownAssignment, Clash, NoDevice };
    Kind kind;
    NodeIndex node;
    Clash clash = {};
    bool softPlacementHelps = false;
  };

  /// How the node that decided for its group chose among the devices that fit.
  enum class Choice : uint8_t { First, FirstDespiteInput, FirstDespiteUsers, WithInput, WithUsers };

  /// The devices that match a name and have the kernels.
  struct Candidates {
    DeviceName name;
    bool cpuOnly = false;
    uint32_t count = 0;
    uint32_t first = 0;

    bool include(const DeviceName& device) const {
      return device.satisfies(name) && (!cpuOnly || device.type == "CPU");
    }
  };

  /// A set of the union-find. All but `parent` counts only at its root.
  struct Group {
    NodeIndex parent;
    uint32_t size = 1;
    /// Always says at least what the next two say.
    Demand requested;
    /// What the nodes that create state ask for. No merge may drop it.
    Demand resource;
    Demand assigned;
    /// A node whose kind only a CPU can run.
    NodeIndex cpuOnly = kNobody;

    /// The first of its nodes to be placed.
    NodeIndex decider = kNobody;
    Choice choice = Choice::First;
    /// An index into `candidates_`.
    uint32_t candidates = 0;
    bool isSoftened = false;
  };

  void listDevices(const Operation& root, const PlacerOptions& options);
  void startGroups(const PlacerOptions& options);
  void joinAlongEdges();
  void joinColocated();
  void noteLostAnchors();
  /// Changes nothing if the two sides clash.
  std::optional<Clash> join(const Link& link);
  NodeIndex rootOf(NodeIndex node) const;
  Group& groupOf(NodeIndex node) { return groups_[rootOf(node)]; }
  const Group& groupOf(NodeIndex node) const { return groups_[rootOf(node)]; }

  uint32_t findCandidates(const Demand& demand, bool cpuOnly);
  uint32_t findSoftCandidates(const Group& group);
  void assign(NodeIndex node);
  bool followsInput(NodeIndex node) const;

  NodeGraph graph_;
  bool soft_;
  Vocabulary vocabulary_;
  /// In order of preference.
  DeviceIndex devices_;
  std::vector<std::string> deviceNames_;
  std::vector<Candidates> candidates_;
  HashMap<std::string, uint32_t> candidatesByName_;

  // By node.
  std::vector<Group> groups_;
  std::vector<std::optional<uint32_t>> placed_;
  std::vector<bool> wasAssigned_;

  /// The links that joined two groups, in order. They form a forest, so one path leads between two nodes of a group.
  std::vector<Link> links_;
  std::vector<Concession> concessions_;
  /// By scope. Only for those that have any.
  HashMap<const Operation*, Colocations> lostAnchors_;
  std::vector<std::string> badDevices_;
  std::vector<Fault> faults_;
};

}  // namespace irpad::tf
