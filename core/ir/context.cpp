#include "ir/context.h"

#include <algorithm>

#include "ir/dialect.h"
#include "ir/op_layout.h"
#include "ir/uniquer.h"
#include "support/hash_map.h"

namespace irpad {
namespace {

/// Works out the fields of `storage` that sum up what is nested in it.
void summarize(Storage& storage) {
  // The header and the key's own fields are memory, not text.
  constexpr uint32_t kHeaderBytes = sizeof(Storage) - 8;
  uint64_t expandedSize = storage.bytes() - kHeaderBytes;
  storage.hasPoison = storage.kind().isPoison;
  storage.hasAlias = !storage.kind().aliasName(storage).empty();
  storage.kind().forEachChild(storage, [&](const Storage& child) {
    expandedSize += child.expandedSize;
    storage.depth = std::max<uint32_t>(storage.depth, std::min(child.depth + 1U, Storage::kMostDepth));
    storage.hasPoison |= child.hasPoison;
    storage.hasAlias |= child.hasAlias;
  });
  storage.expandedSize = std::min<uint64_t>(expandedSize, UINT32_MAX);
}

}  // namespace

struct Context::Tables {
  Uniquer uniquer;
  HashMap<KindId, const KindInContext*> kinds;
  HashMap<std::string_view, const OperationName*> operationNames;
  HashMap<const AttributeDefinition*, const Storage*> defaultValues;
  OpLayoutPool opLayouts;
};

Context::Context(const DialectRegistry& registry, std::string_view lastingText)
    : registry_(registry), lastingText_(lastingText), tables_(std::make_unique<Tables>()) {}

Context::~Context() = default;

std::string_view Context::keep(std::string_view text) {
  const uintptr_t offset = reinterpret_cast<uintptr_t>(text.data()) - reinterpret_cast<uintptr_t>(lastingText_.data());
  return offset < lastingText_.size() && text.size() <= lastingText_.size() - offset ? text : arena_.copy(text);
}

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
                               FunctionRef<Storage*()> construct) {
  Uniquer& uniquer = tables_->uniquer;
  const auto mixed = static_cast<uint32_t>((hash ^ Hash<KindId>{}(&kind)) >> 32);
  const auto isWanted = [&](const Storage& other) { return &other.kind() == &kind && matches(other); };
  if (const Storage* found = uniquer.find(mixed, isWanted)) return found;

  Storage* storage = construct();
  const KindInContext*& common = tables_->kinds[&kind];
  if (!common) common = arena_.make<KindInContext>(KindInContext{&kind, this});
  storage->common = common;
  summarize(*storage);
  uniquer.insert(*storage, mixed);
  return storage;
}

OpLayoutPool& Context::opLayouts() { return tables_->opLayouts; }

const std::deque<const Storage*>& Context::uniqued() const { return tables_->uniquer.all(); }

}  // namespace irpad
