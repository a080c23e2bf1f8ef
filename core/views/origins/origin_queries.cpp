#include "views/origins/origin_queries.h"

#include <algorithm>

#include "builtin/call_stack.h"
#include "ide/op_facts.h"
#include "ops/interfaces/node_name.h"
#include "support/sort.h"

namespace irpad {
namespace {

constexpr size_t kMaxFrameTextBytes = 1000;
/// Of a frame that spans more lines than any statement does, only so many are counted.
constexpr uint32_t kMaxLinesOfFrame = 200;

/// An op that the text only implies has the location of the op around it, and no place to point at.
bool isWrittenWithLocation(const Operation& op) { return op.location.attribute && !sourceOf(op).range.empty(); }

std::string_view likeliestPath(const HashMap<LocationAttr, uint32_t>& opCounts, std::string_view name) {
  HashMap<std::string_view, std::pair<bool, uint64_t>> scores;
  for (const auto& [location, ops] : opCounts) {
    for (const Frame& frame : framesOf(location)) {
      if (!isPathOf(frame.place.file(), name)) continue;
      auto& [isOwn, uses] = scores[frame.place.file()];
      isOwn = !frame.isInLibrary();
      uses += ops;
    }
  }
  const auto best =
      std::max_element(scores.begin(), scores.end(), [](const auto& a, const auto& b) { return a.second < b.second; });
  return best == scores.end() ? std::string_view() : best->first;
}

}  // namespace

CallStack callStackAt(Document& document, uint32_t offset) {
  const Operation& op = unwrapped(document.opAt(document.source().fromUtf16(offset)));
  CallStack stack{abbreviated(nodeName(op), kMaxFrameTextBytes), {}};
  for (const Frame& frame : framesOf(op.location.attribute)) {
    const FileLoc place = frame.place;
    stack.frames.push_back({abbreviated(place.file(), kMaxFrameTextBytes),
                            abbreviated(frame.function, kMaxFrameTextBytes), place.line(), place.endLine(),
                            place.column(), place.endColumn(), frame.isInLibrary()});
  }
  return stack;
}

FileTally tallyLines(Document& document, const std::string& name) {
  HashMap<LocationAttr, uint32_t> opCounts;
  for (const Operation* op : document.ops()) {
    if (isWrittenWithLocation(*op)) ++opCounts[op->location.attribute];
  }
  FileTally tally{std::string(likeliestPath(opCounts, name)), {}};
  if (tally.path.empty()) return tally;

  HashMap<uint32_t, uint32_t> opsByLine;
  for (const auto& [location, ops] : opCounts) {
    HashSet<uint32_t> lines;
    for (const Frame& frame : framesOf(location)) {
      if (!isPathOf(frame.place.file(), tally.path)) continue;
      const uint32_t first = frame.place.line();
      for (uint32_t line = first; frame.covers(line) && line - first < kMaxLinesOfFrame; ++line) lines.insert(line);
    }
    for (const uint32_t line : lines) opsByLine[line] += ops;
  }
  for (const auto& [line, ops] : opsByLine) {
    if (line > 0) tally.lines.push_back({line, ops});
  }
  stableSort(tally.lines.begin(), tally.lines.end(), [](LineTally a, LineTally b) { return a.line < b.line; });
  return tally;
}

std::vector<TextRange> opsFromLine(Document& document, const SourceLine& line, uint32_t limit) {
  FrameFinder finder(line.path, line.line);
  std::vector<TextRange> names;
  for (const Operation* op : document.ops()) {
    if (names.size() == limit) break;
    if (isWrittenWithLocation(*op) && finder.findIn(op->location.attribute)) {
      names.push_back(document.toText(nameRangeOf(*op)));
    }
  }
  return names;
}

}  // namespace irpad
