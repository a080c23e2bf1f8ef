#pragma once

// The control-flow graph of one region: its blocks, and the branches between them.

#include "document/document.h"

namespace irpad {

// A place is an offset in the text. After a pass, it is that of what the op came from.

struct BlockLine {
  /// The op as it is spelled, up to the end of its first line.
  std::string text;
  /// Its place among the ops of the block.
  uint32_t position = 0;
  uint32_t offset = 0;
};

struct BlockBox {
  /// `^bb1`, or `entry` for a first block that has no label.
  std::string name;
  /// `%i: index`
  std::vector<std::string> arguments;
  uint32_t offset = 0;
  /// Of a long block, only the first and the last few.
  std::vector<BlockLine> lines;
  uint32_t ops = 0;
  uint32_t errors = 0;
  /// The nearest block that every way from the entry to this one passes. -1 for the entry, and if there is no way.
  int32_t dominator = -1;
  bool isReachable = true;
};

struct BlockBranch {
  uint32_t from = 0;
  uint32_t to = 0;
  /// `true`, `false`, `default` or `case 3`. Empty if it is the only branch of its block.
  std::string when;
  /// `%argument ← %value`, for the first few arguments of its destination.
  std::vector<std::string> passed;
  /// True if its destination dominates it, so that it closes a loop.
  bool isBackEdge = false;
};

struct BlockGraph {
  /// A title for each region of the document that has branches or several blocks.
  std::vector<std::string> regions;
  /// The one of those that is shown.
  uint32_t region = 0;
  /// In the order of the text. None if the region is too large to draw.
  std::vector<BlockBox> blocks;
  std::vector<BlockBranch> branches;
  uint32_t blockCount = 0;
  uint32_t branchCount = 0;
};

/// True if `blockGraph` has a region to show.
bool hasBlockGraph(const Document& document);

/// `isRewritten` says that passes have made the document, so that its text does not spell its ops.
BlockGraph blockGraph(Document& document, uint32_t region, bool isRewritten);

/// Each is -1 where the offset is in none.
struct BlockPlace {
  int32_t region = -1;
  int32_t block = -1;
  int32_t position = -1;
};

/// In the innermost such region. Where passes have made several ops of one, it is the first of those.
BlockPlace blockPlaceAt(Document& document, uint32_t offset);

}  // namespace irpad
