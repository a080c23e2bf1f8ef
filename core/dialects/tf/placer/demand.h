#pragma once

#include <array>

#include "dialects/tf/placer/node_graph.h"
#include "ops/interfaces/device_name.h"

namespace irpad::tf {

/// A partial device name in which each part remembers the node that asked for it, so that it can be explained.
class Demand {
 public:
  enum Part : uint8_t { Job, Replica, Task, Type, Index };
  static constexpr std::array kParts{Job, Replica, Task, Type, Index};

  struct Field {
    /// A job or a type is a number from `Vocabulary`.
    int32_t value = 0;
    NodeIndex from = kNobody;

    explicit operator bool() const { return from != kNobody; }
  };

  Field& operator[](Part part) { return fields_[part]; }
  const Field& operator[](Part part) const { return fields_[part]; }

  /// The first part that both set, to different values.
  std::optional<Part> conflictWith(const Demand& other) const;
  /// Sets the parts that are not set.
  void fillFrom(const Demand& other);
  /// Sets all the parts that `other` sets.
  void overrideWith(const Demand& other);
  Demand askedBy(NodeIndex node) const;

 private:
  std::array<Field, kParts.size()> fields_;
};

/// Translates between names and demands.
class Vocabulary {
 public:
  /// A demand that has yet to be `askedBy` a node. Nothing if `spelling` is malformed. The spelling must outlive this.
  std::optional<Demand> read(std::string_view spelling);
  DeviceName nameOf(const Demand& demand) const;

 private:
  int32_t numberOf(const std::string& word);

  HashSet<std::string> words_;
  HashMap<std::string_view, std::optional<Demand>> bySpelling_;
};

}  // namespace irpad::tf
