#pragma once

#include "analysis/outline/outline.h"
#include "document/document.h"
#include "views/devices/device_scene.h"
#include "views/inspector/value_marks.h"
#include "views/origins/origin_queries.h"

namespace irpad {

// The part of a document's outline that is open, as a page needs it to draw. A box or chip is known by its key, which
// most edits leave as it is. What colours it is a shade: an index into `GraphView::shades`, or -1 for none.

struct GraphOptions {
  DeviceMode mode = DeviceMode::Effective;
  Grouping grouping = Grouping::Scope;
  /// The attribute whose values are the shades, or `kBySharding`. If it is empty, the devices are, and in a sharded
  /// program that names no device, the shardings.
  std::string colorBy;
  /// The keys of boxes that differ from the overview. An open op lists all that is folded into it.
  std::vector<uint32_t> opened;
  std::vector<uint32_t> closed;
  /// Unless it is 0, the view is the neighbourhood of the op or argument at the offset `middle`, if one is there.
  uint32_t depth = 0;
  uint32_t middle = 0;
  /// `Changes::marks`. If they are given, they are the shades.
  std::optional<std::string> changes = {};
  /// Whose devices are drawn.
  Scenario scenario = {};
  /// If it is given, the ops that come from it have the only shade.
  std::optional<SourceLine> origin = {};
};

/// No attribute has this key.
inline constexpr std::string_view kBySharding = "⊞";

enum class ShadeSource : uint8_t { Device, Sharding, Attribute, Change, Origin };

/// A device, a set of mesh axes, or a value of the chosen attribute.
struct GraphShade {
  std::string label;
  /// In full.
  std::string name;
  /// Its place in the page's palette.
  uint32_t color = 0;
  uint32_t ops = 0;
};

struct GraphShare {
  int32_t shade = -1;
  uint32_t ops = 0;
};

/// What boxes and chips have in common. The counts include all that is nested or folded in it.
struct GraphMark {
  uint32_t key = 0;
  /// `dialect.op`; empty for what is no op.
  std::string op;
  std::string title;
  std::string detail;
  /// That of its value or first result, where the type leaves it open. May be empty.
  std::string inferredShape;
  /// The name and the types in full, a line each.
  std::string description;
  /// Where it is written; -1 for a group that only the outline has.
  int32_t offset = -1;
  /// For a group, that of most of its boxes.
  int32_t shade = -1;
  /// Empty unless it has a single device. That of an op is its own, whatever is folded into it.
  std::string device;
  std::vector<GraphShare> shares;
  uint32_t ops = 0;
  uint32_t errors = 0;
  uint32_t warnings = 0;
  /// The uses within it that cross devices, and for a chip those that lead from it to its box.
  uint32_t crossings = 0;
  /// What its values are marked as: a bit for each of `GraphView::markKinds`.
  uint32_t marks = 0;
  /// How its values are split over devices. Empty if that is unknown.
  std::string layout;
  /// What is implied by the changes of layout that have no edge to stand on.
  std::string communication;
};

struct GraphChip {
  GraphMark mark;
  /// The chips between it and its box.
  uint32_t depth = 0;
  /// True if its box only waits for it, and takes none of its data.
  bool isControl = false;
};

enum class BoxKind : uint8_t { Op, UnknownOp, Argument, Undefined, Group };

struct GraphBox {
  GraphMark mark;
  BoxKind kind = BoxKind::Op;
  /// The index of the open group that it is in, which comes before it; -1 at the top.
  int32_t parent = -1;
  bool canOpen = false;
  bool isOpen = false;
  std::vector<GraphChip> chips;
  /// The chips that there is no room for.
  uint32_t moreChips = 0;
  /// For a section, what comes of it: the shape of its last result, or its number of twigs.
  std::string outcome;
  /// At the rim of a neighbourhood: its edges from and to what is not drawn.
  uint32_t hiddenInputs = 0;
  uint32_t hiddenOutputs = 0;
};

/// All the uses of one kind between two boxes.
struct GraphEdge {
  uint32_t from = 0;
  uint32_t to = 0;
  EdgeKind kind = EdgeKind::Data;
  uint32_t uses = 0;
  /// The uses whose two ends have devices that conflict.
  uint32_t crossings = 0;
  /// As in a `GraphMark`, of the values that it carries.
  uint32_t marks = 0;
  std::string communication;
  /// Where the first few of its crossings use their values.
  std::vector<TextRange> crossingUses;
};

struct GraphView {
  std::vector<GraphBox> boxes;
  std::vector<GraphEdge> edges;
  std::vector<GraphShade> shades;
  ShadeSource shadedBy = ShadeSource::Device;
  std::vector<MarkSummary> markKinds;
  /// The collectives of the whole document, written or predicted, and the changes of layout that need none.
  uint32_t layoutChanges = 0;
  /// The ops that have no shade, but for those drawn as groups. Where devices are the shades, those that need one.
  uint32_t unshaded = 0;
  /// In the whole document.
  uint32_t crossings = 0;
  /// As in an edge.
  std::vector<TextRange> crossingUses;
  bool isNeighbourhood = false;
  /// See views/graph/block_graph.h.
  bool hasBlockGraph = false;
};

/// Takes time linear in the size of the document. The result's size depends only on what is open.
GraphView graphView(Document& document, const GraphOptions& options);

/// The way to what is written at some place.
struct GraphPath {
  /// The keys of the boxes around it, outermost first, and then its own. Empty if only the module is there.
  std::vector<uint32_t> keys;
  /// How many of them, from the first, have to be open for it to show.
  uint32_t toOpen = 0;
};

GraphPath graphPathTo(Document& document, const GraphOptions& options, uint32_t offset);

/// What `GraphOptions::colorBy` can be: `kBySharding` if anything is sharded, and the attributes in alphabetical order.
std::vector<std::string> graphAttributes(Document& document);

}  // namespace irpad
