#include "ir/op_source.h"

namespace irpad {
namespace {

bool areAlike(const DictionarySource& a, const DictionarySource& b) {
  // Equal entries have been shared already.
  return a.range == b.range && a.entries.data() == b.entries.data() && a.entries.size() == b.entries.size();
}

bool areAlike(const OpSource& a, const OpSource& b) {
  const auto plainFields = [](const OpSource& s) {
    return std::tie(s.range, s.name, s.signature, s.looseForm, s.isGeneric, s.isLoose, s.isPartial,
                    s.hasAttributesKeyword, s.spelling);
  };
  return plainFields(a) == plainFields(b) && areAlike(a.properties, b.properties) &&
         areAlike(a.attributes, b.attributes) &&
         std::equal(a.clauses.begin(), a.clauses.end(), b.clauses.begin(), b.clauses.end());
}

/// Of the fields that tell most sources apart.
uint64_t roughHash(const OpSource& source) {
  const auto addressOf = [](const void* pointer) {
    return static_cast<uint32_t>(reinterpret_cast<uintptr_t>(pointer));
  };
  return hashBytes(parameters::bytesOf(
      std::array{source.range.end << 16 ^ source.signature.begin, source.name.end << 16 ^ source.name.begin,
                 addressOf(source.properties.entries.data()), addressOf(source.attributes.entries.data())}));
}

}  // namespace

AttributeSource OpSource::find(std::string_view key) const {
  for (const ClauseSource& clause : clauses) {
    if (!clause.source.entry.empty() && clause.source.name.value() == key) return clause.source.shifted(range.begin);
  }
  for (const DictionarySource* dictionary : {&properties, &attributes}) {
    for (const AttributeSource& entry : dictionary->entries) {
      if (entry.name.value() == key) return entry.shifted(dictionary->range.begin);
    }
  }
  return {};
}

const OpSource& OpSourcePool::share(Arena& arena, const OpSource& source) {
  OpSource relative = source.shifted(0 - source.range.begin);
  const OpSource*& shared = recent_[roughHash(relative) % recent_.size()];
  if (!shared || !areAlike(*shared, relative)) {
    relative.clauses = arena.copy(relative.clauses);
    shared = arena.make<OpSource>(relative);
  }
  return *shared;
}

std::span<const AttributeSource> OpSourcePool::share(Arena& arena, std::span<const AttributeSource> entries) {
  auto& shared = recentEntries_[hashBytes(parameters::bytesOf(entries)) % recentEntries_.size()];
  if (!std::equal(shared.begin(), shared.end(), entries.begin(), entries.end())) shared = arena.copy(entries);
  return shared;
}

}  // namespace irpad
