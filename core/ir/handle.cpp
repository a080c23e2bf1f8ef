#include "ir/handle.h"

#include <algorithm>

#include "ir/printer.h"
#include "ir/uniqued.h"
#include "support/hash_map.h"

namespace irpad {
namespace {

void walkOnce(Handle handle, FunctionRef<void(Handle)> visit, HashSet<const Storage*>& seen) {
  if (!seen.insert(handle.storage()).second) return;
  visit(handle);
  handle.forEachChild([&](Handle child) { walkOnce(child, visit, seen); });
}

const Storage* replaceOnce(const Storage& storage, FunctionRef<Handle(Handle)> replacement,
                           HashMap<const Storage*, const Storage*>& done) {
  if (const auto found = done.find(&storage); found != done.end()) return found->second;
  const Storage* rebuilt = storage.kind().mapChildren(
      storage, storage.context(), [&](const Storage& child) { return replaceOnce(child, replacement, done); });
  const Storage* result = rebuilt ? replacement(Handle(rebuilt)).storage() : nullptr;
  done.emplace(&storage, result);
  return result;
}

}  // namespace

EmitError EmitError::silent() {
  static constexpr auto kDiscard = [](Code, unsigned) { return Report(); };
  return kDiscard;
}

bool Handle::isIn(const Category& category) const {
  if (!storage_) return false;
  // Not std::find, which would call wmemchr for one or two items.
  const auto categories = descriptor().categories;
  return std::any_of(categories.begin(), categories.end(), [&](const Category* each) { return each == &category; });
}

void Handle::print(std::string& out) const { Printer(out).print(*this); }

std::string Handle::str() const {
  std::string out;
  print(out);
  return out;
}

std::string Handle::abbreviated(size_t limit) const {
  std::string out;
  Printer(out, limit).print(*this);
  return irpad::abbreviated(out, limit);
}

void Handle::forEachChild(FunctionRef<void(Handle)> visit) const {
  descriptor().forEachChild(*storage_, [&](const Storage& child) { visit(Handle(&child)); });
}

void Handle::walk(FunctionRef<void(Handle)> visit) const {
  HashSet<const Storage*> seen;
  walkOnce(*this, visit, seen);
}

Handle Handle::replace(FunctionRef<Handle(Handle)> replacement) const {
  HashMap<const Storage*, const Storage*> done;
  return Handle(replaceOnce(*storage_, replacement, done));
}

void appendTo(std::string& out, Handle handle) { out += inQuotes(handle.abbreviated(110)); }

}  // namespace irpad
