#include "dialects/stablehlo/definitions.h"

#include "dialects/stablehlo/convolution_syntax.h"
#include "dialects/stablehlo/kernels.h"
#include "formats/mlir/custom_parts.h"
#include "ops/definition_table.h"

namespace irpad::stablehlo {
namespace {

constexpr char kSummaries[] = "#table stablehlo\n"
#include "dialects/stablehlo/summaries.inc"
    ;

std::string_view summaryOf(std::string_view name) {
  static DefinitionTable table({kSummaries, sizeof(kSummaries) - 1});
  return table.fieldsOf(name.starts_with("chlo.broadcast_") ? "chlo.broadcast_*" : name).value_or("");
}

/// A result that has bounds must have room for the sizes that the rule gives it.
void checkBoundsOfResults(OpVerifier& verifier, const Operation& op) {
  if (std::ranges::all_of(op.results(), [](const Value& result) { return boundsOf(result.type()).empty(); })) return;
  if (op.definition()->toleratedShapes == ShapeFaults::All) return;
  const FactSource facts(op.context());
  OpRule rule(facts);
  if (!rule.apply(op) || rule.fault()) return;
  for (const Value& result : op.results()) {
    const std::vector<int64_t> bounds = boundsOf(result.type());
    const Shape sizes = rule.result(result.index()).sizes();
    for (size_t i = 0; i < std::min(bounds.size(), sizes.size()); ++i) {
      if (!needWithinBound(verifier, op, result, i, sizes[i], bounds[i])) return;
    }
  }
}

void runChecks(OpVerifier& verifier, const Operation& op) {
  if (!needScalesToFit(verifier, op)) return;
  for (const OpCheck check : op.definition()->checks) {
    check(verifier, op);
    if (verifier.hasReported(op, Severity::Error)) return;
  }
  checkBoundsOfResults(verifier, op);
}

}  // namespace

OpDefinition& Ops::add(OpDefinition definition) {
  if (definition.summary.empty()) definition.summary = summaryOf(definition.name);
  definition.verify = runChecks;
  addKernel(definition);
  if (!definition.syntax.empty()) {
    definition.customParts = {&kOneTypePart,       &kComplexTypePart,   &kSelectTypePart, &kTupleTypePart,
                              &kLoopTypesPart,     &kRangesPart,        &kWindowPart,     &kFloatFormatPart,
                              &kDotDimensionsPart, &parts::kAssignments};
  }
  for (RegionDefinition& region : definition.regions) region.minBlocks = region.maxBlocks = 1;
  if (!definition.regions.empty())
    definition.terminator = keep(concat(definition.name.substr(0, definition.name.find('.')), ".return"));
  return all_.emplace_back(std::move(definition));
}

constexpr Constraint kPrecisionList = constraints::bareArrayOf<constraints::recordOf<kinds::kPrecision>>;

void checkPrecisions(OpVerifier& verifier, const Operation& op) {
  const auto precisions = op.attribute<ArrayAttr>("precision_config");
  if (!precisions || precisions.size() <= 2) return;
  verifier.error("attribute-constraint"_code, op, "precision_config")
      << "needs at most 2 precisions, one for each operand, but has " << precisions.size();
}

void nameResultsAsDefined(const Operation& op, SetValueName setName) {
  for (const Value& result : op.results()) setName(result, op.definition()->results[result.index()].name);
}

int64_t integerOf(const Operation& op, std::string_view key) { return op.attribute<IntegerAttr>(key).toInt64(); }

RuleArgument listIn(const OpRule& rule, std::string_view key) {
  const Attribute value = rule.attribute(key);
  return {value.isa<IntegerAttr>() ? std::vector{value.cast<IntegerAttr>().toInt64()} : integersIn(value),
          {.attribute = key}};
}

RuleArgument fieldIn(RecordAttr record, std::string_view key, size_t field) {
  return {record.integers(field), {.attribute = key, .field = record.schema().fields[field].name}};
}

RuleArgument writtenShape(const OpRule& rule) {
  const Shape sizes = rule.resultCount() > 0 ? rule.writtenResult(0).sizes() : Shape();
  RuleArgument shape{{sizes.begin(), sizes.end()}, {rule.operandCount()}};
  std::ranges::replace(shape.values, kDynamic, kUnknownValue);
  return shape;
}

std::optional<RuleArgument> shapeIn(OpRule& rule, size_t operand) {
  std::optional<RuleArgument> shape = rule.argumentIn(operand);
  if (!shape || !rule.needAtLeast(*shape, 0)) return std::nullopt;
  const RuleArgument written = writtenShape(rule);
  for (int64_t i = 0; i < shape->size() && shape->size() == written.size(); ++i) {
    if (shape->values[i] == kUnknownValue) shape->values[i] = written[i];
  }
  return shape;
}

families::Contraction contractionIn(RecordAttr numbers, std::string_view key) {
  return {{fieldIn(numbers, key, LhsBatch), fieldIn(numbers, key, RhsBatch)},
          {fieldIn(numbers, key, LhsSummed), fieldIn(numbers, key, RhsSummed)}};
}

bool readWindowPart(OpRule& rule, std::span<families::Window> windows, std::string_view key,
                    int64_t families::Window::* part) {
  const RuleArgument list = listIn(rule, key);
  if (list.size() == 0) return !rule.fault();
  if (!rule.needLength(list, std::ssize(windows), "one for each dimension of the window") || !rule.needAtLeast(list, 1))
    return false;
  for (size_t i = 0; i < windows.size(); ++i) windows[i].*part = list[i];
  return true;
}

bool readWindowPadding(OpRule& rule, std::span<families::Window> windows) {
  const auto padding = rule.attribute("padding").dyn_cast_or_null<DenseElementsAttr>();
  if (!padding) return !rule.fault();
  const RuleArgument amounts = listIn(rule, "padding");
  const Shape shape = padding.type().shape();
  if (shape.size() != 2 || shape[1] != 2 || (shape[0] != 0 && shape[0] != std::ssize(windows))) {
    return rule.fail(ShapeFaults::Argument, amounts.place)
           << "needs 'padding' to have the shape " << windows.size()
           << "x2, a pair for each dimension of the window, but it has " << PartialShape(shape);
  }
  for (int64_t i = 0; i < amounts.size() / 2; ++i) {
    windows[i].before = amounts[2 * i];
    windows[i].after = amounts[2 * i + 1];
  }
  return !rule.fault();
}

void sameShapes(OpRule& rule) { families::elementwise(rule); }

void scalarResult(OpRule& rule) { rule.giveRank(); }

}  // namespace irpad::stablehlo
