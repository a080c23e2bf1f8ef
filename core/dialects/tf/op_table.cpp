#include "dialects/tf/op_table.h"

#include <charconv>
#include <memory>

#include "builtin/constraints.h"
#include "dialects/tf/constraints.h"
#include "dialects/tf/type_checks.h"
#include "ir/operation.h"

namespace irpad::tf {
namespace {

constexpr char kTable[] =
#include "dialects/tf/op_table.inc"
    ;

/// Takes from `text` all up to the first `separator`, and drops that too.
std::string_view takeField(std::string_view& text, char separator) {
  const std::string_view field = text.substr(0, text.find(separator));
  text.remove_prefix(std::min(field.size() + 1, text.size()));
  return field;
}

/// Takes from `text` all up to the first of `stops`, and leaves that.
std::string_view takeUntil(std::string_view& text, std::string_view stops) {
  const std::string_view field = text.substr(0, text.find_first_of(stops));
  text.remove_prefix(field.size());
  return field;
}

bool take(std::string_view& text, char mark) {
  if (!text.starts_with(mark)) return false;
  text.remove_prefix(1);
  return true;
}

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

  /// From each name to the rest of its line.
  const HashMap<std::string_view, std::string_view>& lines() const { return lines_; }

  const OpDefinition& op(std::string_view name) {
    const auto& [key, line] = *lines_.find(name);
    std::unique_ptr<OpDefinition>& op = ops_[key];
    if (!op) op = std::make_unique<OpDefinition>(readOp(key, line));
    return *op;
  }

  bool isFoundOnExport(const Constraint* constraint) const { return foundOnExport_.contains(constraint); }

 private:
  /// The attributes of one line that allow only some data types, and the line of that set.
  using TypeAttributes = std::vector<std::pair<std::string_view, std::string_view>>;

  Table() {
    for (std::string_view rest(kTable, sizeof(kTable) - 1); !rest.empty();) {
      std::string_view line = takeField(rest, '\n');
      const std::string_view name = takeField(line, '|');
      lines_.emplace(name, line);
    }
  }

  std::string_view typeSet(std::string_view name) const { return lines_.find(name)->second; }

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
        .kind = takeUntil(text, "*${>=!"), .isList = take(text, '*'), .isLenient = isRegistry};
    if (text.starts_with('$')) {
      types.emplace_back(name, typeSet(takeUntil(text, ">=!")));
      rule.types = &constraints_.elementTypes(types.back().second);
    }
    if (take(text, '{')) {
      for (std::string_view values = takeField(text, '}'); !values.empty();)
        rule.strings.push_back(takeField(values, ','));
    }
    if (take(text, '>')) {
      const std::string_view number = takeUntil(text, "=!");
      std::from_chars(number.data(), number.data() + number.size(), rule.minimum.emplace());
    }
    const Constraint* constraint = &constraints_.attribute(spelling, rule);
    if (rule.kind == "type" || rule.kind == "shape" || rule.kind == "func") foundOnExport_.insert(constraint);

    using enum AttributeDefinition::Presence;
    const auto presence = take(text, '=') ? Optional : take(text, '!') ? Defaulted : Required;
    return {name, constraint, presence, text, /*isProperty=*/!isRegistry};
  }

  ValueDefinition readValue(std::string_view text, const TypeAttributes& types) {
    ValueDefinition value{.name = takeField(text, ':')};
    const std::string_view type = takeUntil(text, "*");
    if (take(text, '*')) value.arity = Arity::Variadic;
    value.lengthFrom = text;
    if (type.starts_with('$')) {
      value.constraint = &constraints_.tensors(typeSet(type));
      return value;
    }
    value.elementTypeFrom = type;
    for (const auto& [key, set] : types) {
      if (key == type) value.constraint = &constraints_.tensors(set);
    }
    return value;
  }

  HashMap<std::string_view, std::string_view> lines_;
  HashMap<std::string_view, std::unique_ptr<OpDefinition>> ops_;
  TableConstraints constraints_;
  HashSet<const Constraint*> foundOnExport_;
};

}  // namespace

bool isInTable(std::string_view name) { return !name.starts_with('$') && Table::instance().lines().contains(name); }

const OpDefinition* findInTable(std::string_view name) {
  return isInTable(name) ? &Table::instance().op(name) : nullptr;
}

bool isFoundOnExport(const AttributeDefinition& attribute) {
  return Table::instance().isFoundOnExport(attribute.constraint);
}

void forEachNameInTable(FunctionRef<void(std::string_view)> visit) {
  for (const auto& [name, line] : Table::instance().lines()) {
    if (!name.starts_with('$')) visit(name);
  }
}

void nameResultGroups(const Operation& op, SetValueName setName) {
  const auto& groups = op.definition()->results;
  for (size_t i = 0; i < groups.size(); ++i) {
    const std::span<Value> values = op.resultGroup(i);
    if (!values.empty()) setName(values.front(), groups[i].name);
  }
}

}  // namespace irpad::tf
