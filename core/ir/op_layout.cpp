#include "ir/op_layout.h"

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

bool areAlike(const OpLayout& a, const OpLayout& b) {
  const auto parts = [](const OpLayout& layout) {
    return std::tie(layout.name, layout.resultCount, layout.operandCount, layout.successorCount, layout.regionCount);
  };
  return parts(a) == parts(b) && areAlike(a.source, b.source);
}

/// Of the fields that tell most layouts apart.
uint64_t roughHash(const OpLayout& layout) {
  const auto addressOf = [](const void* pointer) {
    return static_cast<uint32_t>(reinterpret_cast<uintptr_t>(pointer));
  };
  const OpSource& source = layout.source;
  return hashBytes(parameters::bytesOf(
      std::array{source.range.end << 16 ^ source.signature.begin,
                 (source.name.begin << 24 ^ layout.operandCount) + addressOf(layout.name),
                 addressOf(source.properties.entries.data()), addressOf(source.attributes.entries.data())}));
}

}  // namespace

const OpLayout& OpLayoutPool::share(Arena& arena, const OpLayout& layout) {
  const OpLayout*& shared = recent_[roughHash(layout) % recent_.size()];
  if (!shared || !areAlike(*shared, layout)) {
    auto* copy = arena.make<OpLayout>(layout);
    copy->source.clauses = arena.copy(layout.source.clauses);
    shared = copy;
  }
  return *shared;
}

std::span<const AttributeSource> OpLayoutPool::share(Arena& arena, std::span<const AttributeSource> entries) {
  auto& shared = recentEntries_[hashBytes(parameters::bytesOf(entries)) % recentEntries_.size()];
  if (!std::equal(shared.begin(), shared.end(), entries.begin(), entries.end())) shared = arena.copy(entries);
  return shared;
}

}  // namespace irpad
