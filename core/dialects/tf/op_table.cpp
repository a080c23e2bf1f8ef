#include "dialects/tf/op_table.h"

#include <charconv>

#include "dialects/tf/constraints.h"
#include "dialects/tf/type_checks.h"
#include "ir/operation.h"
#include "ops/builtin_constraints.h"
#include "ops/definition_table.h"

namespace irpad::tf {
namespace {

constexpr char kTable[] = "#table tensorflow\n"
#include "dialects/tf/op_table.inc"
    ;

/// The traits that the table does not have. They mean the same in every dialect.
Trait traitsOf(std::string_view shortName, bool isPure) {
  if (shortName == "Const" || shortName == "HostConst") return Trait::Constant | Trait::Pure;
  for (const std::string_view name : {"VarHandleOp", "ReadVariableOp", "Variable", "VariableV2"}) {
    if (shortName == name) return Trait::Variable;
  }
  for (const std::string_view name : {"AddN", "AddV2", "ApproximateEqual", "BitwiseAnd", "BitwiseOr", "BitwiseXor",
                                      "Equal", "LogicalAnd", "LogicalOr", "Mul", "NotEqual", "SquaredDifference"}) {
    if (shortName == name) return Trait::Pure | Trait::Commutative;
  }
  // These stand for inputs, so two that look alike are not the same.
  const bool isInput = shortName.starts_with("Placeholder");
  return isPure && !isInput ? Trait::Pure : Trait::None;
}

class Table {
 public:
  static Table& instance() {
    static Table table;
    return table;
  }

  DefinitionTable& lines() { return lines_; }

  const OpDefinition* op(std::string_view name) {
    return lines_.definitionOf(name, [&](std::string_view key, std::string_view line) { return readOp(key, line); });
  }

  bool isFoundOnExport(const Constraint* constraint) const { return foundOnExport_.contains(constraint); }

  std::string_view fixedDataTypeOf(const Constraint* constraint) const {
    const auto found = fixedTypeSets_.find(constraint);
    return found == fixedTypeSets_.end() ? std::string_view() : found->second.substr(0, found->second.find('|'));
  }

 private:
  /// The attributes of one line that allow only some data types, and the line of that set.
  using TypeAttributes = std::vector<std::pair<std::string_view, std::string_view>>;

  std::string_view typeSet(std::string_view name) { return *lines_.fieldsOf(name); }

  OpDefinition readOp(std::string_view name, std::string_view line) {
    const bool isRegistry = !name.starts_with("tf.");
    const std::string_view flags = takeField(line, '|');
    const auto has = [&](char flag) { return flags.find(flag) != std::string_view::npos; };
    std::string_view operands = takeField(line, '|');
    std::string_view results = takeField(line, '|');

    OpDefinition op{.name = name, .traits = traitsOf(name.substr(name.find('.') + 1), has('P'))};
    TypeAttributes types;
    while (!line.empty()) op.attributes.push_back(readAttribute(takeField(line, ';'), isRegistry, types));
    while (!operands.empty()) op.operands.push_back(readValue(takeField(operands, ';'), types));
    while (!results.empty()) op.results.push_back(readValue(takeField(results, ';'), types));
    if (has('O')) op.attributes.push_back({OpDefinition::kOperandSegmentSizes, &constraints::kDenseI32ArrayAttr});
    if (has('R')) op.attributes.push_back({OpDefinition::kResultSegmentSizes, &constraints::kDenseI32ArrayAttr});
    if (has('N')) op.nameResults = nameResultGroups;
    if (has('E')) op.checks.push_back(verifySameElementType);
    return op;
  }

  AttributeDefinition readAttribute(std::string_view text, bool isRegistry, TypeAttributes& types) {
    const std::string_view name = takeField(text, ':');
    const std::string_view spelling = text.substr(0, text.find_first_of("=!"));
    TableConstraints::AttributeRule rule{
        .kind = takeUntil(text, "*${>=!"), .isList = takeMark(text, '*'), .isLenient = isRegistry};
    if (text.starts_with('$')) {
      types.emplace_back(name, typeSet(takeUntil(text, ">=!")));
      rule.types = &constraints_.elementTypes(types.back().second);
    }
    if (takeMark(text, '{')) {
      for (std::string_view values = takeField(text, '}'); !values.empty();)
        rule.strings.push_back(takeField(values, ','));
    }
    if (takeMark(text, '>')) {
      const std::string_view number = takeUntil(text, "=!");
      std::from_chars(number.data(), number.data() + number.size(), rule.minimum.emplace());
    }
    const Constraint* constraint = &constraints_.attribute(spelling, rule);
    if (rule.kind == "type" || rule.kind == "shape" || rule.kind == "func") foundOnExport_.insert(constraint);

    using enum AttributeDefinition::Presence;
    const auto presence = takeMark(text, '=') ? Optional : takeMark(text, '!') ? Defaulted : Required;
    return {name, constraint, presence, text, /*isProperty=*/!isRegistry};
  }

  ValueDefinition readValue(std::string_view text, const TypeAttributes& types) {
    ValueDefinition value{.name = takeField(text, ':')};
    const std::string_view type = takeUntil(text, "*");
    if (takeMark(text, '*')) value.arity = Arity::Variadic;
    value.lengthFrom = text;
    if (type.starts_with('$')) {
      value.constraint = &constraints_.tensors(typeSet(type));
      fixedTypeSets_[value.constraint] = typeSet(type);
      return value;
    }
    value.elementTypeFrom = type;
    for (const auto& [key, set] : types) {
      if (key == type) value.constraint = &constraints_.tensors(set);
    }
    return value;
  }

  DefinitionTable lines_{{kTable, sizeof(kTable) - 1}};
  TableConstraints constraints_;
  HashSet<const Constraint*> foundOnExport_;
  HashMap<const Constraint*, std::string_view> fixedTypeSets_;
};

}  // namespace

bool isInTable(std::string_view name) { return !name.starts_with('$') && Table::instance().lines().fieldsOf(name); }

const OpDefinition* findInTable(std::string_view name) {
  return isInTable(name) ? Table::instance().op(name) : nullptr;
}

bool isFoundOnExport(const AttributeDefinition& attribute) {
  return Table::instance().isFoundOnExport(attribute.constraint);
}

std::string_view fixedDataTypeOf(const ValueDefinition& result) {
  return result.elementTypeFrom.empty() ? Table::instance().fixedDataTypeOf(result.constraint) : std::string_view();
}

void forEachNameInTable(FunctionRef<void(std::string_view)> visit) {
  Table::instance().lines().forEachKey([&](std::string_view name) {
    if (!name.starts_with('$')) visit(name);
  });
}

void nameResultGroups(const Operation& op, SetValueName setName) {
  const auto& groups = op.definition()->results;
  for (size_t i = 0; i < groups.size(); ++i) {
    const std::span<Value> values = resultGroup(op, i);
    if (!values.empty()) setName(values.front(), groups[i].name);
  }
}

}  // namespace irpad::tf
