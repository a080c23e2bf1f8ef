#pragma once

// The picture of what one op's attributes mean, drawn from its dimension rule and from what it has devices exchange.
// All of it is bounded, whatever the sizes are. A number that may be large is a `double`, as it is in the page.

#include "document/document.h"

namespace irpad {

// Which dimension goes where

enum class StrandRole : uint8_t { Kept, Batch, Reduced, Moved, Whole, New };

/// A factor of the rule, which runs through the boxes that have it.
struct Strand {
  std::string letter;
  StrandRole role = StrandRole::Kept;
  /// What this sort of op calls the role: "contracting".
  std::string meaning;
};

struct DimensionBox {
  /// Nothing for the box in which the reduced strands end.
  std::optional<uint32_t> dimension;
  /// Its size, or `?`. For that other box, what happens there.
  std::string text;
  /// Indices into `OpPicture::strands`, the major one first.
  std::vector<uint32_t> strands = {};
  /// True for a size of 1 that is repeated along its strand.
  bool isStretched = false;
  bool isClash = false;
};

struct DimensionRow {
  std::string name;
  bool isResult = false;
  /// Stands in for the dimensions if it has none: "scalar".
  std::string note = {};
  /// True if the tensor is at fault as a whole.
  bool isClash = false;
  std::vector<DimensionBox> boxes = {};
};

// Which element goes where

/// In the order in which one hides the other where a row and a column cross.
enum class TickKind : uint8_t { Element, Hole, Padding, Outside, Gap };
/// A cell has the lesser of its row's and its column's.
enum class TickState : uint8_t { Plain, Spanned, Taken };

/// A place along one dimension or, as a `Gap`, a stretch of them that is left out.
struct Tick {
  TickKind kind = TickKind::Element;
  TickState state = TickState::Plain;
  /// Its index, if it has one.
  std::string label = {};
  /// Which of several parts it belongs to.
  std::optional<uint32_t> part = {};
  /// What pointing at it sets the ruler's dial to.
  double choice = 0;
};

struct TickRuler {
  std::string title;
  std::vector<Tick> ticks = {};
  /// An index into `OpPicture::dials`.
  std::optional<uint32_t> dial = {};
};

/// A cell that is more than what its row and its column make of it.
struct BoardCell {
  TickState state = TickState::Plain;
  /// What pressing it sets the first dials to.
  std::vector<double> choices = {};
};

/// The elements of a tensor along one or two of its dimensions.
struct ElementBoard {
  std::string caption;
  std::optional<TickRuler> down;
  TickRuler across;
  /// Row by row. Empty where the rulers say it all.
  std::vector<BoardCell> cells = {};
};

/// A number that the reader chooses.
struct PictureDial {
  std::string label;
  double value = 0;
  double least = 0;
  double most = 0;
  /// True for a value that only a run would tell. The others are the coordinates of one element.
  bool isSupposed = false;
  /// Set if the coordinates are those of a point in a nest of loops: what its loop is called.
  std::string letter = {};
  /// What a supposed value is.
  std::string noun = "index";
};

// Which device talks to which

struct DeviceCell {
  double id = 0;
  std::vector<uint32_t> groups = {};
  /// The ids that it sends to.
  std::vector<double> targets = {};
  bool isClash = false;
};

struct DeviceBoard {
  /// In row-major order.
  std::vector<DeviceCell> cells;
  uint32_t columns = 1;
  /// Empty where there is no mesh to name them.
  std::string downTitle;
  std::string acrossTitle;
  std::vector<std::string> rowLabels;
  std::string caption;
};

struct PictureFact {
  std::string label;
  std::string value;
};

struct OpPicture {
  std::string title;
  /// All that the picture shows, but for what depends on the dials.
  std::string sentence;
  /// What is at odds. Empty if nothing is.
  std::string clash;
  std::vector<PictureFact> facts;
  std::vector<Strand> strands;
  /// A row is joined to the next by the strands that the two share.
  std::vector<DimensionRow> rows;
  uint32_t rowsLeftOut = 0;
  std::vector<PictureDial> dials;
  std::vector<ElementBoard> boards;
  /// In words, what the boards show for the dials as they are set.
  std::string trace;
  std::optional<DeviceBoard> devices;
};

/// Of the op at `index` in `operations()`. `choices` sets the first dials, each as near as it goes. Nothing if there is
/// no such op, or if a picture would say nothing, as for most elementwise ops.
std::optional<OpPicture> opPicture(Document& document, uint32_t index, const std::vector<double>& choices);

}  // namespace irpad
