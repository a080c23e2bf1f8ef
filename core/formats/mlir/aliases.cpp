#include "formats/mlir/aliases.h"

#include <algorithm>
#include <tuple>

#include "builtin/attributes.h"
#include "builtin/types.h"
#include "ir/printer.h"
#include "support/sort.h"

namespace irpad {
namespace {

std::string_view stemOf(Handle handle) { return handle.descriptor().aliasName(*handle.storage()); }

/// Finds what is directly inside an object by writing it, since only what is written gets an alias, and in that order.
class PartFinder : public Printer {
 public:
  PartFinder(std::string& scratch, FunctionRef<void(Handle)> found) : Printer(scratch), found_(found) {}

  void findIn(Handle handle) { printSpelling(handle, Position::Alone); }
  void print(Handle part, Position) override { found_(part); }
  bool printAlias(Handle part) override {
    found_(part);
    return true;
  }

 private:
  FunctionRef<void(Handle)> found_;
};

}  // namespace

uint32_t Aliases::visit(Handle handle, bool mayDefer) {
  if (!handle.storage()->hasAlias) return 0;
  const auto [entry, isNew] = visits_.try_emplace(handle);
  // What was met before is gone through again only to withdraw the leave to defer it.
  if (!isNew && (mayDefer || !entry->second.mayDefer)) return entry->second.depth;
  entry->second.mayDefer = mayDefer;
  uint32_t deepest = 0;
  std::string scratch;
  PartFinder(scratch, [&](Handle part) { deepest = std::max(deepest, visit(part, mayDefer)); }).findIn(handle);
  return visits_[handle].depth = deepest > 0 || !stemOf(handle).empty() ? deepest + 1 : 0;
}

void Aliases::assignNames() {
  isCollecting_ = false;
  std::vector<std::tuple<uint32_t, Family, std::string_view, size_t>> order;
  for (size_t i = 0; i < visits_.size(); ++i) {
    const auto& [handle, met] = visits_.values()[i];
    if (!stemOf(handle).empty()) order.emplace_back(met.depth, handle.descriptor().family, stemOf(handle), i);
  }
  stableSort(order.begin(), order.end());

  HashMap<std::string_view, uint32_t> counts;
  for (const auto& [depth, family, stem, index] : order) {
    auto& [handle, met] = *(visits_.begin() + static_cast<ptrdiff_t>(index));
    const uint32_t number = counts[stem]++;
    met.aliasIndex = aliases_.size();
    aliases_.push_back(
        {handle, concat(family == Family::Type ? '!' : '#', stem, number > 0 ? concat(number) : ""), met.mayDefer});
  }
}

void Aliases::adopt(const WrittenFile& file, std::string_view source) {
  isCollecting_ = false;
  areAdopted_ = true;
  for (const WrittenFile::Alias& alias : file.aliases) {
    // With `!real = f32`, not every `f32` is meant to be written so.
    const bool isPlain = alias.handle.descriptor().dialectName() == "builtin" && stemOf(alias.handle).empty() &&
                         !alias.handle.isa<OpaqueAttr, OpaqueType>();
    if (isPlain ||
        !visits_.try_emplace(alias.handle, Visit{.aliasIndex = static_cast<uint32_t>(aliases_.size())}).second)
      continue;
    aliases_.push_back({alias.handle, std::string(alias.name.of(source)), alias.isDeferred});
  }
}

const Aliases::Alias* Aliases::find(Handle handle) const {
  const auto found = visits_.find(handle);
  if (found == visits_.end() || found->second.aliasIndex >= aliases_.size()) return nullptr;
  return &aliases_[found->second.aliasIndex];
}

std::string_view Aliases::nameOf(Handle handle) const {
  const Alias* alias = find(handle);
  return alias && !(areAdopted_ && alias->isDeferred) ? alias->name : std::string_view();
}

}  // namespace irpad
