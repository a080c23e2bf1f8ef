#include "dialects/pir/ops.h"

#include "dialects/pir/op_table.h"
#include "ops/dialect.h"
#include "source/parsed_op.h"

namespace irpad::pir {

bool isKernelName(std::string_view name) { return name.ends_with("_kernel)") && name.find('(') < name.size(); }

bool isGroup(const OperationName& name) { return name.definition && name.definition->has(Trait::PureIfBodyIs); }

const Operation* yieldOf(const Region& region) {
  const Operation* last = region.empty() ? nullptr : region.front()->back();
  return last && last->name() == kYieldName ? last : nullptr;
}

std::optional<bool> flagOf(const Value& value, std::string_view key) {
  Attribute flag;
  if (const Operation* op = value.definingOp()) {
    const auto flags = op->attribute<ArrayAttribute>(key);
    if (flags && value.index() < flags.elements().size()) flag = flags.elements()[value.index()];
  } else if (const Block* block = value.ownerBlock()) {
    const auto attributes = block->argument(value.index()).attributes.dyn_cast_or_null<DictionaryAttr>();
    if (attributes) flag = attributes.lookup(key);
  }
  return flag.isa<BoolAttribute>() ? std::optional(flag.cast<BoolAttribute>().value()) : std::nullopt;
}

const OperationName& OpNames::get(std::string_view text) {
  const OperationName*& known = known_[text];
  if (known) return *known;
  auto* name = context_.arena().make<OperationName>();
  *name = context_.operationName(text);
  if (isKernelName(text)) {
    const std::string_view kind = text.substr(text.rfind('(') + 1);
    const OperationName& kernel = context_.operationName(concat("pd_kernel.", kind.substr(0, kind.size() - 1)));
    name->dialect = kernel.dialect;
    name->definition = kernel.definition;
  }
  // The attributes that PIR itself gives a meaning are on the ops of any dialect.
  if (!name->dialect) name->dialect = dialectsOf(context_).find("pir");
  return *(known = name);
}

const OperationName& OpNames::formOf(const ParsedOp& op) {
  const auto [entry, isNew] = otherForms_.try_emplace(op.name);
  if (const OpDefinition* other = isNew ? findOtherForm(op.name->text) : nullptr) {
    auto* name = context_.arena().make<OperationName>(*op.name);
    name->definition = other;
    entry->second = name;
  }
  const auto hasFormOf = [&](const OperationName* name) {
    const OpDefinition& form = *name->definition;
    const auto isWritten = [&](const AttributeDefinition& each) {
      return op.attributes && op.attributes.lookup(each.name);
    };
    return op.operands.size() == form.operands.size() && op.resultTypes.size() == form.results.size() &&
           std::all_of(form.attributes.begin(), form.attributes.end(), isWritten);
  };
  return entry->second && !hasFormOf(op.name) && hasFormOf(entry->second) ? *entry->second : *op.name;
}

const OperationName& OpNames::loopYield() {
  if (!loopYield_) {
    loopYield_ = context_.arena().make<OperationName>();
    *loopYield_ = get(kYieldName);
    loopYield_->definition = &loopYieldDefinition();
  }
  return *loopYield_;
}

}  // namespace irpad::pir
