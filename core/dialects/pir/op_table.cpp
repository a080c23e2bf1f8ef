#include "dialects/pir/op_table.h"

#include "dialects/pir/op_shapes.h"
#include "dialects/pir/ops.h"
#include "ops/definition_table.h"
#include "ops/dialect.h"
#include "ops/interfaces/collective.h"

namespace irpad::pir {
namespace {

constexpr char kTableText[] = "#table paddle\n"
#include "dialects/pir/op_table.inc"
    ;

DefinitionTable& paddleTable() {
  static DefinitionTable table({kTableText, sizeof(kTableText) - 1});
  return table;
}

// Kinds of attribute. Versions of Paddle differ in the widths of numbers, and its third prints none, so any will do.

using AttributeTest = bool (*)(Attribute attribute);

bool isFlag(Attribute attribute) { return attribute.isa<BoolAttribute>(); }
bool isText(Attribute attribute) { return attribute.isa<StrAttribute>(); }
bool isPlace(Attribute attribute) { return attribute.isa<PlaceAttribute>(); }
bool isDataType(Attribute attribute) { return attribute.isa<DataTypeAttribute>(); }
bool isScalar(Attribute attribute) { return attribute.isa<NumberAttribute, BoolAttribute, StrAttribute>(); }
bool isWhole(Attribute attribute) {
  return attribute.isa<NumberAttribute>() && attribute.cast<NumberAttribute>().integer();
}
bool isFloat(Attribute attribute) {
  if (!attribute.isa<NumberAttribute>()) return false;
  const NumberTag tag = attribute.cast<NumberAttribute>().tag();
  return tag == NumberTag::None || tag == NumberTag::Float || tag == NumberTag::Double;
}
template <AttributeTest Test>
bool isArrayOf(Attribute attribute) {
  const auto array = attribute.dyn_cast<ArrayAttribute>();
  return array && std::all_of(array.elements().begin(), array.elements().end(), Test);
}
bool isIntArray(Attribute attribute) { return attribute.isa<IntArrayAttribute>() || isArrayOf<isWhole>(attribute); }

/// The reader has spoken of what it cannot make out.
template <AttributeTest Test>
bool isOfKind(const Constraint& /*self*/, Handle subject) {
  return subject.isa<OpaqueAttribute>() || (subject.isa<Attribute>() && Test(subject.cast<Attribute>()));
}

const Constraint* constraintOfKind(std::string_view kind) {
  static constexpr std::string_view kFlags[] = {"true", "false"};
  static const std::pair<std::string_view, Constraint> kKinds[] = {
      {"bool", {.words = "true or false", .test = isOfKind<isFlag>, .spellings = kFlags}},
      {"i32 i64", {"an integer", isOfKind<isWhole>}},
      {"f32 f64", {"a float", isOfKind<isFloat>}},
      {"str", {"a string", isOfKind<isText>}},
      {"scalar", {"a number, a bool or a string", isOfKind<isScalar>}},
      {"place", {"a place such as 'Place(cpu)'", isOfKind<isPlace>}},
      {"dtype",
       {.words = "a data type such as 'float32'",
        .test = isOfKind<isDataType>,
        .spellings = DataTypeAttribute::names()}},
      {"i32[] i64[] intarray", {"an array of integers", isOfKind<isIntArray>}},
      {"f32[]", {"an array of floats", isOfKind<isArrayOf<isFloat>>}},
      {"str[]", {"an array of strings", isOfKind<isArrayOf<isText>>}},
      {"scalar[]", {"an array of numbers, bools or strings", isOfKind<isArrayOf<isScalar>>}},
  };
  for (const auto& [names, constraint] : kKinds) {
    for (std::string_view rest = names; !rest.empty();) {
      if (takeField(rest, ' ') == kind) return &constraint;
    }
  }
  return nullptr;
}

// Kinds of value

bool isAnyTensor(Type type) { return TensorParts::of(type) || type.isa<ForeignType>() || isUnknown(type); }

constexpr Constraint kOneTensor{"a tensor", [](Type type) { return isAnyTensor(type); }};
constexpr Constraint kTensorList{"a vec", [](VecType /*vec*/) { return true; }};
constexpr Constraint kNull{"null", [](Type type) { return isKeyword(type, kNullType); }};

std::vector<ValueDefinition> readValues(std::string_view list, bool allMayBeNull) {
  using constraints::anyOf;
  std::vector<ValueDefinition> values;
  while (!list.empty()) {
    std::string_view text = takeField(list, ';');
    const std::string_view name = takeUntil(text, "*?");
    const bool mayBeList = takeMark(text, '*');
    if (takeMark(text, '?') || allMayBeNull) {
      values.push_back({name, mayBeList ? &anyOf<kTensorList, kOneTensor, kNull> : &anyOf<kOneTensor, kNull>});
    } else {
      values.push_back({name, mayBeList ? &anyOf<kTensorList, kOneTensor> : &kOneTensor});
    }
  }
  return values;
}

template <typename Item>
bool valuesFit(std::span<Item> items, const std::vector<ValueDefinition>& slots) {
  return std::equal(
      items.begin(), items.end(), slots.begin(), slots.end(),
      [](const Item& item, const ValueDefinition& slot) { return slot.constraint->accepts(item.type()); });
}

template <typename Item>
void checkValues(OpVerifier& verifier, const Operation& op, std::span<Item> items,
                 const std::vector<ValueDefinition>& slots, std::string_view noun, Code countCode, Code typeCode) {
  if (items.size() != slots.size()) {
    const Report report = verifier.warning(countCode, op) << "needs " << counted(std::ssize(slots), noun);
    for (const ValueDefinition& slot : slots) report << (&slot == slots.data() ? " (" : ", ") << slot.name;
    report << (slots.empty() ? "" : ")") << ", but has " << items.size();
    return;
  }
  for (const Item& item : items) {
    const ValueDefinition& slot = slots[item.index()];
    if (item.type().isPoisoned() || slot.constraint->accepts(item.type())) continue;
    verifier.warning(typeCode, op, rangeOf(item))
        << "needs " << noun << " #" << item.index() << " (" << slot.name << ") to be " << slot.constraint->describe()
        << ", but it is " << item.type();
  }
}

void verifyValues(OpVerifier& verifier, const Operation& op) {
  const OpDefinition& definition = *op.definition();
  checkValues(verifier, op, op.operands(), definition.operands, "operand", "operand-count"_code, "operand-type"_code);
  checkValues(verifier, op, op.results(), definition.results, "result", "result-count"_code, "result-type"_code);
}

// Ops

/// Definitions and completions point into it.
std::string_view fullNameOf(std::string_view name) {
  static Arena names;
  return names.copy(std::string_view(concat(kOpPrefix, name)));
}

std::string_view summaryOf(std::string_view name, std::string_view flags) {
  if (name == "full") return "Gives a tensor whose elements all have one value.";
  if (name == "full_int_array") return "Gives a list of integers, such as a shape or some axes, as a tensor.";
  if (flags.starts_with('G')) return "A Paddle op of the backward pass. A gradient that is not needed is null.";
  if (name.ends_with('_')) return "A Paddle op that works in place: it writes its result over an operand.";
  return flags.empty() ? "A Paddle op." : "A Paddle op on sparse tensors.";
}

/// As HLO spells it. Empty unless the op, or its form that works in place, is a collective.
std::string_view collectiveKindOf(std::string_view fullName) {
  constexpr std::pair<std::string_view, std::string_view> kKinds[] = {
      {"all_gather", "all-gather"},       {"c_concat", "all-gather"},
      {"all_reduce", "all-reduce"},       {"c_allreduce_sum", "all-reduce"},
      {"mp_allreduce_sum", "all-reduce"}, {"reduce_scatter", "reduce-scatter"},
      {"all_to_all", "all-to-all"},       {"broadcast", "collective-broadcast"},
      {"recv_v2", "collective-permute"},
  };
  fullName.remove_prefix(kOpPrefix.size());
  if (fullName.ends_with('_')) fullName.remove_suffix(1);
  for (const auto& [name, kind] : kKinds) {
    if (name == fullName) return kind;
  }
  return {};
}

OpDefinition readTableOp(std::string_view key, std::string_view fields) {
  if (fields.empty()) fields = *paddleTable().fieldsOf(key.substr(0, key.size() - 1));
  takeMark(key, '~');
  const std::string_view flags = takeField(fields, '|');
  // An in-place op may change a constant, so not even those are pure.
  const bool isConstant = key == "full" || key == "full_int_array";
  OpDefinition op{.name = fullNameOf(key),
                  .summary = summaryOf(key, flags),
                  .traits = Trait::Advisory | (isConstant ? Trait::Constant : Trait::None),
                  .verify = verifyValues};
  op.operands = readValues(takeField(fields, '|'), flags.starts_with('G'));
  op.results = readValues(takeField(fields, '|'), true);
  for (std::string_view list = takeField(fields, '|'); !list.empty();) {
    std::string_view text = takeField(list, ';');
    const std::string_view name = takeField(text, ':');
    op.attributes.push_back(required(name, constraintOfKind(takeField(text, '='))));
    op.attributes.back().defaultValue = text;
  }
  if (flags.empty()) op.dimensions = findDimensionRule(key.substr(0, key.size() - key.ends_with('_')), fields);
  if (!collectiveKindOf(op.name).empty()) {
    op.collective = [](const Operation& one) { return CollectiveOp{.kind = collectiveKindOf(one.name())}; };
  }
  return op;
}

/// True if one letter is added, left out, changed or swapped with the next. Paddle's own names differ in their digits
/// and underscores, so a new op may well do that too.
bool isSlipFor(std::string_view written, std::string_view name) {
  while (!written.empty() && !name.empty() && written.front() == name.front()) {
    written.remove_prefix(1);
    name.remove_prefix(1);
  }
  if (written.empty() ? name == "_" : name.empty() && written == "_") return false;
  while (!written.empty() && !name.empty() && written.back() == name.back()) {
    written.remove_suffix(1);
    name.remove_suffix(1);
  }
  if (written.size() == 2 && name.size() == 2) return written[0] == name[1] && written[1] == name[0];
  return written.size() <= 1 && name.size() <= 1 && (written.empty() || !isDigit(written.front()));
}

/// Empty if there is none.
std::string_view findIntendedName(const Operation& op) {
  // Short names such as `erf`, `exp` and `eye` are all near each other.
  constexpr size_t kShortest = 4;
  std::string_view intended;
  if (op.name().size() < kOpPrefix.size() + kShortest) return intended;
  op.dialect()->forEachOpName([&](std::string_view name) {
    if (intended.empty() && isSlipFor(op.name().substr(kOpPrefix.size()), name.substr(kOpPrefix.size())))
      intended = name;
  });
  return intended;
}

}  // namespace

const OpDefinition* findInTable(std::string_view fullName) {
  if (!fullName.starts_with(kOpPrefix)) return nullptr;
  const std::string_view name = fullName.substr(kOpPrefix.size());
  return name.starts_with('~') ? nullptr : paddleTable().definitionOf(name, &readTableOp);
}

const OpDefinition* findOtherForm(std::string_view fullName) {
  if (!fullName.starts_with(kOpPrefix)) return nullptr;
  return paddleTable().definitionOf(concat('~', fullName.substr(kOpPrefix.size())), &readTableOp);
}

void forEachNameInTable(FunctionRef<void(std::string_view)> visit) {
  static const std::vector<std::string_view> kNames = [] {
    std::vector<std::string_view> names;
    paddleTable().forEachKey([&](std::string_view key) {
      if (!key.starts_with('~')) names.push_back(fullNameOf(key));
    });
    return names;
  }();
  for (const std::string_view name : kNames) visit(name);
}

bool fitsTable(const Operation& op) {
  const OpDefinition& definition = *op.definition();
  const auto fits = [&](const AttributeDefinition& declared) {
    const Attribute value = op.attribute(declared.name);
    return value && !value.isa<OpaqueAttribute>() && declared.constraint->accepts(value);
  };
  return valuesFit(op.operands(), definition.operands) && valuesFit(op.results(), definition.results) &&
         std::all_of(definition.attributes.begin(), definition.attributes.end(), fits);
}

void checkOpNames(OpVerifier& verifier, const Operation& root) {
  HashMap<const OperationName*, std::string_view> intendedNames;
  root.walk([&](const Operation& op) {
    if (op.definition() || op.isBroken() || !op.name().starts_with(kOpPrefix)) return;
    const auto [entry, isNew] = intendedNames.try_emplace(&op.operationName());
    if (isNew) entry->second = findIntendedName(op);
    if (entry->second.empty()) return;
    SourceRange name = nameRangeOf(op);
    if (name.size() > op.name().size()) name = {name.begin + 1, name.end - 1};
    (verifier.warning("unknown-op"_code, op) << "is not among Paddle's ops of early 2025, so it is not checked")
        .suggest(entry->second, name);
  });
}

}  // namespace irpad::pir
