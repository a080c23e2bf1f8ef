#include "builtin/call_stack.h"

#include <algorithm>

namespace irpad {
namespace {

constexpr size_t kMaxFrames = 200;
/// Aliases let a short text spell a location with any number of parts.
constexpr size_t kMaxLocationParts = 2000;

}  // namespace

bool Frame::isInLibrary() const {
  for (const std::string_view sign : {"site-packages", "dist-packages", "/lib/python", "<frozen "}) {
    if (place.file().find(sign) != std::string_view::npos) return true;
  }
  return false;
}

std::vector<Frame> framesOf(LocationAttr location) {
  std::vector<Frame> frames;
  std::vector<LocationAttr> pending;
  if (location) pending.push_back(location);
  for (size_t part = 0; part < kMaxLocationParts && frames.size() < kMaxFrames && !pending.empty(); ++part) {
    const LocationAttr next = pending.back();
    pending.pop_back();
    if (const auto place = next.dyn_cast<FileLoc>()) {
      frames.push_back({place});
    } else if (const auto named = next.dyn_cast<NameLoc>()) {
      // Around a lone place, a name is that of its function, unless it has the scopes or the marks of an op's name.
      const auto own = named.child().dyn_cast<FileLoc>();
      if (own && named.name().find_first_of("/(:@") == std::string_view::npos) {
        frames.push_back({own, named.name()});
      } else {
        pending.push_back(named.child());
      }
    } else if (const auto call = next.dyn_cast<CallSiteLoc>()) {
      pending.insert(pending.end(), {call.caller(), call.callee()});
    } else if (const auto fused = next.dyn_cast<FusedLoc>()) {
      const auto parts = fused.locations().first(std::min(fused.locations().size(), kMaxFrames));
      pending.insert(pending.end(), parts.rbegin(), parts.rend());
    }
  }
  return frames;
}

FileLoc FrameFinder::findIn(LocationAttr location) {
  if (!location) return {};
  const auto [entry, isNew] = found_.try_emplace(location);
  if (!isNew) return entry->second;
  for (const Frame& frame : framesOf(location)) {
    if (isPathOf(frame.place.file(), file_) && (line_ == 0 || frame.covers(line_))) return entry->second = frame.place;
  }
  return {};
}

bool isPathOf(std::string_view path, std::string_view name) {
  if (!path.ends_with(name)) return false;
  path.remove_suffix(name.size());
  return path.empty() || path.ends_with('/') || path.ends_with('\\');
}

}  // namespace irpad
