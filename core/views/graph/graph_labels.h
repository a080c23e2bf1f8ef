#pragma once

#include "ide/shape_queries.h"
#include "views/graph/graph.h"
#include "views/graph/section_titles.h"

namespace irpad {

/// Words the boxes and chips of one outline.
class Labeller {
 public:
  Labeller(Document& document, const OpGraph& graph, const DeviceTable& devices, const Outline& outline,
           DeviceMode mode);

  /// These fill in the mark's key, op, texts and offset.
  void labelBox(GraphMark& mark, ItemId id) const;
  /// `folded` is the chip's node, and then all that are folded behind it.
  void labelChip(GraphMark& mark, std::span<const NodeId> folded) const;
  /// See `GraphBox::outcome`.
  std::string outcomeOf(ItemId section) const;

 private:
  void labelNode(GraphMark& mark, NodeId id) const;
  void labelOp(GraphMark& mark, NodeId id) const;
  void labelSection(GraphMark& mark, ItemId id) const;
  void forEachIn(ItemId group, FunctionRef<void(ItemId)> visit) const;
  bool endsTwig(ItemId id) const;
  /// Empty if the shape is inferred, as a mark has a place of its own for that.
  std::string writtenShapeOf(const Value& value) const;
  /// The user's name of it, else the one in the text.
  std::string nameOf(const Value& value) const;
  SourceRange rangeOfNode(NodeId id) const;

  const SourceText& source_;
  const InferredShapes& shapes_;
  const OpGraph& graph_;
  const Outline& outline_;
  std::vector<std::string> deviceLabels_;
  mutable SectionTitles sectionTitles_;
};

}  // namespace irpad
