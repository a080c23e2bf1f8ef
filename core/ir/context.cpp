#include "ir/context.h"

#include <algorithm>

#include "ir/dialect.h"
#include "ir/op_source.h"
#include "support/hash_map.h"

namespace irpad {
namespace {

/// An instance that may not exist yet.
struct Wanted {
  const KindDescriptor& kind;
  uint32_t hash;
  FunctionRef<bool(const Storage&)> matches;
};

struct StorageHash {
  using is_transparent = void;
  using is_avalanching = void;
  // The table looks at the highest bits and the lowest.
  static uint64_t widen(uint64_t hash) { return hash << 32 | hash; }
  uint64_t operator()(const Storage* storage) const { return widen(storage->hash); }
  uint64_t operator()(const Wanted& wanted) const { return widen(wanted.hash); }
};

struct StorageEqual {
  using is_transparent = void;
  bool operator()(const Storage* a, const Storage* b) const { return a == b; }
  bool operator()(const Wanted& wanted, const Storage* storage) const {
    return storage->hash == wanted.hash && storage->kind == &wanted.kind && wanted.matches(*storage);
  }
};

/// Works out the fields of `storage` that sum up what is nested in it.
void summarize(Storage& storage) {
  // The header and the key's own fields are memory, not text.
  constexpr uint32_t kHeaderBytes = sizeof(Storage) - 8;
  uint64_t expandedSize = storage.bytes - kHeaderBytes;
  storage.hasPoison = storage.kind->isPoison;
  storage.hasAlias = !storage.kind->aliasName(storage).empty();
  storage.kind->forEachChild(storage, [&](const Storage& child) {
    expandedSize += child.expandedSize;
    storage.depth = std::max<int>(storage.depth, std::min(child.depth + 1, UINT16_MAX));
    storage.hasPoison |= child.hasPoison;
    storage.hasAlias |= child.hasAlias;
  });
  storage.expandedSize = std::min<uint64_t>(expandedSize, UINT32_MAX);
}

}  // namespace

struct Context::Tables {
  ankerl::unordered_dense::set<const Storage*, StorageHash, StorageEqual> uniqued;
  HashMap<std::string_view, const OperationName*> operationNames;
  HashMap<const AttributeDefinition*, const Storage*> defaultValues;
  OpSourcePool opSources;
};

Context::Context(const DialectRegistry& registry) : registry_(registry), tables_(std::make_unique<Tables>()) {}

Context::~Context() = default;

const OperationName& Context::operationName(std::string_view text) {
  auto& names = tables_->operationNames;
  if (const auto found = names.find(text); found != names.end()) return *found->second;
  auto* name = arena_.make<OperationName>();
  name->text = arena_.copy(text);
  name->dialect = registry_.find(name->dialectName());
  if (name->dialect) name->definition = name->dialect->findOp(name->text);
  names.emplace(name->text, name);
  return *name;
}

const Storage* Context::defaultValue(const AttributeDefinition& definition) {
  const Storage*& value = tables_->defaultValues[&definition];
  if (!value) value = Attribute::parse(*this, definition.defaultValue).storage();
  return value;
}

const Storage* Context::unique(const KindDescriptor& kind, uint64_t hash, FunctionRef<bool(const Storage&)> matches,
                               FunctionRef<Storage*(Arena&)> construct) {
  auto& uniqued = tables_->uniqued;
  const Wanted wanted{kind, static_cast<uint32_t>((hash ^ Hash<KindId>{}(&kind)) >> 32), matches};
  if (const auto found = uniqued.find(wanted); found != uniqued.end()) return *found;

  Storage* storage = construct(arena_);
  storage->kind = &kind;
  storage->context = this;
  storage->hash = wanted.hash;
  storage->id = uniqued.size();
  summarize(*storage);
  uniqued.insert(storage);
  return storage;
}

OpSourcePool& Context::opSources() { return tables_->opSources; }

std::span<const Storage* const> Context::uniqued() const { return tables_->uniqued.values(); }

}  // namespace irpad
