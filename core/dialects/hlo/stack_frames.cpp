#include "dialects/hlo/stack_frames.h"

#include "builtin/locations.h"
#include "dialects/hlo/value_parser.h"
#include "source/pasted/hlo_looks.h"

namespace irpad::hlo {
namespace {

/// A deeper stack loses its outer frames, which keeps its location below the limit on nesting.
constexpr unsigned kMostFrames = 128;

int64_t numberIn(Attribute fields, std::string_view name) { return integerOf(fieldOf(fields, name)).value_or(0); }

}  // namespace

void StackFrames::read(Scanner& in) {
  while (true) {
    Scanner ahead = in;
    const std::string_view heading = ahead.takeWord();
    if (!isHloTableHeading(heading)) return;
    in.seek(ahead.position());
    while (isDigit(in.peek())) {
      const uint32_t begin = in.next();
      const std::optional<int64_t> id = in.parseInteger();
      const std::optional<SourceRange> row = id ? in.parseValue() : std::nullopt;
      const Key key{heading.ends_with("Names") ? Form::String : Form::Fields};
      const Attribute value = row ? parseValueAs(context_, in, *row, key) : Attribute();
      if (value) addRow(heading, *id, value);
      if (!value || value.isPoisoned()) in.seek(std::min(in.text().find('\n', begin), in.text().size()));
    }
  }
}

void StackFrames::addRow(std::string_view heading, int64_t id, Attribute row) {
  if (heading == "FileNames") {
    files_[id] = stringOf(row);
  } else if (heading == "FunctionNames") {
    functions_[id] = stringOf(row);
  } else if (heading == "FileLocations") {
    const LocationAttr place = placeIn(files_[numberIn(row, "file_name_id")], row, "");
    places_[id] = NameLoc::get(context_, functions_[numberIn(row, "function_name_id")], place);
  } else if (const LocationAttr place = places_[numberIn(row, "file_location_id")]) {
    const int64_t written = std::max<int64_t>(numberIn(row, "parent_frame_id"), 0);
    if (frames_.empty()) noParent_ = written == 1 ? 1 : 0;
    const Frame parent = frames_[written - noParent_];
    const bool isCalled = parent.location && parent.depth < kMostFrames;
    frames_[id] = isCalled ? Frame{CallSiteLoc::get(context_, place, parent.location), parent.depth + 1} : Frame{place};
  }
}

LocationAttr StackFrames::placeIn(std::string_view file, Attribute fields, std::string_view prefix) const {
  const auto number = [&](std::string_view name) {
    return static_cast<uint32_t>(numberIn(fields, concat(prefix, name)));
  };
  const uint32_t line = number("line");
  const uint32_t column = number("column");
  const uint32_t endLine = std::max(number("end_line"), line);
  const uint32_t endColumn = std::max(number("end_column"), endLine == line ? column : 0);
  return FileLoc::get(context_, file, line, column, endLine, endColumn);
}

LocationAttr StackFrames::locationOf(Attribute metadata) {
  const auto [known, isNew] = locations_.try_emplace(metadata.asOpaquePointer());
  if (!isNew) return known->second;
  const auto frame = frames_.find(numberIn(metadata, "stack_frame_id"));
  LocationAttr location = frame == frames_.end() ? LocationAttr() : frame->second.location;
  if (const Attribute file = location ? Attribute() : fieldOf(metadata, "source_file")) {
    location = placeIn(stringOf(file), metadata, "source_");
  }
  if (const std::string name = stringOf(fieldOf(metadata, "op_name")); !name.empty()) {
    location = NameLoc::get(context_, name, location ? location : UnknownLoc::get(context_));
  }
  return known->second = location;
}

}  // namespace irpad::hlo
