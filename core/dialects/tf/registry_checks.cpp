#include "dialects/tf/registry_checks.h"

#include "builtin/numbers.h"
#include "dialects/tf_type/constraints.h"
#include "dialects/tf_type/types.h"

namespace irpad::tf {
namespace {

using tf_type::DataType;

/// An operand or a result.
struct Item {
  std::string_view noun;
  size_t index;
  Type type;
  SourceRange range;
};

class ValueChecker {
 public:
  ValueChecker(OpVerifier& verifier, const Operation& op, DerivedAttributes derived)
      : verifier_(verifier), op_(op), derived_(derived) {}

  template <typename T>
  void check(std::span<const ValueDefinition> groups, std::span<T> values, std::string_view noun, Code countCode,
             Code typeCode) {
    const std::optional<size_t> share = shareOut(groups, values.size(), noun, countCode);
    if (!share) return;
    size_t index = 0;
    for (const ValueDefinition& group : groups) {
      const size_t size = statedSize(group).value_or(*share);
      for (size_t i = 0; i < size; ++i, ++index) {
        checkType(group, i, {noun, index, values[index].type(), rangeOf(values[index])}, typeCode);
      }
    }
  }

 private:
  /// The first value that was seen to have the data type of an attribute.
  struct Binding {
    std::string_view key;
    Item item;
  };

  /// Null unless it is there, valid and to be believed.
  Attribute derivedAttribute(std::string_view key) const {
    const Attribute value = derived_ == DerivedAttributes::Binding && !key.empty() ? op_.attribute(key) : Attribute();
    const AttributeDefinition* declared = value ? op_.definition()->findAttribute(key) : nullptr;
    return declared && verifier_.matcher().accepts(*declared->constraint, value) ? value : Attribute();
  }

  std::optional<size_t> statedSize(const ValueDefinition& group) const {
    if (group.arity == Arity::One) return 1;
    const Attribute count = derivedAttribute(group.lengthFrom);
    if (count.isa<ArrayAttr>()) return count.cast<ArrayAttr>().size();
    if (count.isa<IntegerAttr>()) return std::clamp<int64_t>(count.cast<IntegerAttr>().toInt64(), 0, INT32_MAX);
    return std::nullopt;
  }

  /// The size of each list whose size is not stated. Nothing if the count is wrong, or if they cannot be told apart.
  std::optional<size_t> shareOut(std::span<const ValueDefinition> groups, size_t count, std::string_view noun,
                                 Code code) {
    uint64_t stated = 0;
    size_t openLists = 0;
    bool areAlike = true;
    std::string_view openKey;
    std::string_view statedKey;
    for (const ValueDefinition& group : groups) {
      if (const auto size = statedSize(group)) {
        stated += *size;
        if (group.arity != Arity::One) statedKey = group.lengthFrom;
      } else {
        areAlike = areAlike && (openLists++ == 0 || openKey == group.lengthFrom);
        openKey = group.lengthFrom;
      }
    }
    if (openLists > 0 ? count < stated : count != stated) {
      const Report report = verifier_.warning(code, op_, statedKey) << "needs " << (openLists > 0 ? "at least " : "")
                                                                    << counted(static_cast<int64_t>(stated), noun);
      if (!statedKey.empty()) report << " by its " << inQuotes(statedKey);
      return report << ", but has " << count;
    }
    if (openLists == 0) return 0;
    return areAlike && (count - stated) % openLists == 0 ? std::optional<size_t>((count - stated) / openLists)
                                                         : std::nullopt;
  }

  void checkType(const ValueDefinition& group, size_t place, const Item& item, Code code) {
    const auto tensor = item.type.dyn_cast<TensorType>();
    if (item.type.isPoisoned() || item.type.isa<tf_type::OpaqueTensorType>()) return;
    const DataType* found = tensor ? DataType::of(tensor.elementType()) : nullptr;
    Attribute stated = derivedAttribute(group.elementTypeFrom);
    if (stated.isa<ArrayAttr>()) stated = stated.cast<ArrayAttr>().elements()[place];
    if (stated.isa<TypeAttr>()) return checkAgainstAttribute(group, item, found, stated.cast<TypeAttr>().value());

    if (!found || (group.constraint && !verifier_.matcher().accepts(*group.constraint, tensor))) {
      if (isSettled(group.elementTypeFrom)) return;
      verifier_.warning(code, op_, item.range)
          << "needs " << item.noun << " #" << item.index << " (" << group.name << ") to be "
          << (group.constraint ? group.constraint->describe() : "a tensor of a TensorFlow data type") << ", but it is "
          << item.type;
    } else if (!group.elementTypeFrom.empty() && group.elementTypeFrom != group.lengthFrom) {
      checkAgainstOthers(group.elementTypeFrom, item, found);
    }
  }

  void checkAgainstAttribute(const ValueDefinition& group, const Item& item, const DataType* found, Type stated) {
    if ((found && found == DataType::of(stated)) || isSettled(group.elementTypeFrom)) return;
    (verifier_.warning("type-mismatch"_code, op_, group.elementTypeFrom)
     << "has " << stated << " in " << inQuotes(group.elementTypeFrom) << ", but " << item.noun << " #" << item.index
     << " (" << group.name << ") is " << item.type)
        .note(item.range, concat("this ", item.noun));
  }

  void checkAgainstOthers(std::string_view key, const Item& item, const DataType* found) {
    const auto known = std::span(bindings_).first(bindingCount_);
    const auto first = std::find_if(known.begin(), known.end(), [&](const Binding& b) { return b.key == key; });
    if (first == known.end()) {
      if (bindingCount_ < bindings_.size()) bindings_[bindingCount_++] = {key, item};
    } else if (DataType::of(elementTypeOrSelf(first->item.type)) != found && !isSettled(key)) {
      (verifier_.warning("type-mismatch"_code, op_, item.range)
       << "needs one data type, " << inQuotes(key) << ", for " << first->item.noun << " #" << first->item.index
       << " and " << item.noun << " #" << item.index << ", but they are " << first->item.type << " and " << item.type)
          .note(first->item.range, concat("this is ", first->item.type));
    }
  }

  /// True from the second time on: one wrong type attribute would fault every value that it governs.
  bool isSettled(std::string_view key) {
    if (key.empty()) return false;
    if (std::find(reported_.begin(), reported_.end(), key) != reported_.end()) return true;
    reported_.push_back(key);
    return false;
  }

  OpVerifier& verifier_;
  const Operation& op_;
  DerivedAttributes derived_;
  /// No op of the registry has more type attributes.
  std::array<Binding, 8> bindings_;
  size_t bindingCount_ = 0;
  std::vector<std::string_view> reported_;
};

std::span<const ValueDefinition> dataGroups(std::span<const ValueDefinition> groups) {
  return groups.first(groups.size() - (!groups.empty() && groups.back().constraint == &tf_type::kControl ? 1 : 0));
}

}  // namespace

void checkValuesAgainstRegistry(OpVerifier& verifier, const Operation& op, std::span<OpOperand> operands,
                                std::span<Value> results, DerivedAttributes derived) {
  ValueChecker checker(verifier, op, derived);
  checker.check(dataGroups(op.definition()->operands), operands, "operand", "operand-count"_code, "operand-type"_code);
  checker.check(dataGroups(op.definition()->results), results, "result", "result-count"_code, "result-type"_code);
}

void checkForMisspeltAttributes(OpVerifier& verifier, const Operation& op) {
  // Short keys such as `Tin` and `Tidx` are all near each other.
  constexpr size_t kShortest = 7;
  const OpDefinition& definition = *op.definition();
  for (const NamedAttribute& entry : op.attributes().entries()) {
    const std::string_view key = entry.name.value();
    if (key.size() < kShortest || key.starts_with('_') || definition.findAttribute(key)) continue;
    NearestName nearest(key);
    for (const AttributeDefinition& declared : definition.attributes) {
      const bool isOptional = declared.presence == AttributeDefinition::Presence::Optional;
      if (isOptional && !op.attribute(declared.name)) nearest.consider(declared.name);
    }
    const SourceRange written = sourceOf(op).find(key).entry;
    if (nearest.best().empty() || !written.of(verifier.text()).starts_with(key)) continue;
    const OpDefinition* registry = findInTable(op.name().substr(op.name().find('.') + 1));
    if (registry && registry->findAttribute(key)) continue;
    const SourceRange keyRange{written.begin, written.begin + static_cast<uint32_t>(key.size())};
    (verifier.warning("tf-misspelt-attribute"_code, op, keyRange) << "has no attribute " << inQuotes(key))
        .suggest(nearest.best(), keyRange);
  }
}

}  // namespace irpad::tf
