#include "irpad/irpad.h"

#include "document/document.h"
#include "document/evaluation.h"
#include "ide/structure.h"

namespace irpad::api {
namespace {

Severity severityNamed(std::string_view name) {
  if (name == "error") return Severity::Error;
  return name == "warning" ? Severity::Warning : Severity::Note;
}

template <typename Record, typename Convert>
auto mapAll(const std::vector<Record>& records, Convert convert) {
  std::vector<std::invoke_result_t<Convert, const Record&>> all;
  all.reserve(records.size());
  for (const Record& record : records) all.push_back(convert(record));
  return all;
}

Diagnostic toDiagnostic(const DiagnosticRecord& record) {
  return {severityNamed(record.severity),
          record.code,
          record.message,
          record.line,
          record.column,
          record.endLine,
          record.endColumn,
          record.source == SourceId::Irdl};
}

std::optional<ValueRef> toValueRef(const std::optional<ValueAddress>& address) {
  if (!address) return std::nullopt;
  return ValueRef{address->op, static_cast<ValueRef::Kind>(address->kind), address->index, address->region,
                  address->block};
}

ValueAddress toAddress(const ValueRef& value) {
  return {value.op, static_cast<ValueAddress::Kind>(value.kind), value.index, value.region, value.block};
}

Value toValue(const ValueRecord& record) { return {record.type, record.name}; }

Region toRegion(const RegionRecord& record) {
  return {mapAll(record.blocks,
                 [](const BlockRecord& block) { return Block{mapAll(block.arguments, toValue), block.operations}; })};
}

Elements toElements(const ResultRecord& record) {
  Elements elements{
      record.type, {record.shape.begin(), record.shape.end()}, {record.numbers.begin(), record.numbers.end()}};
  for (const auto& [position, digits] : record.oddElements) {
    if (digits.empty())
      elements.values[position].reset();
    else
      elements.largeIntegers.emplace(position, digits);
  }
  return elements;
}

}  // namespace

struct Document::State {
  std::unique_ptr<irpad::Document> document;
};

Document::Document(std::shared_ptr<const State> state) : state_(std::move(state)) {}

Document Document::open(std::string text, const OpenOptions& options) {
  DocumentOptions chosen{.strict = options.strict, .syntax = options.syntax, .irdl = options.irdl};
  return Document(
      std::make_shared<State>(State{std::make_unique<irpad::Document>(std::move(text), std::move(chosen))}));
}

std::vector<Diagnostic> Document::diagnostics() const { return mapAll(state_->document->diagnostics(), toDiagnostic); }

std::string Document::print(const PrintOptions& options) const {
  return state_->document->print({.generic = options.generic, .locations = options.locations});
}

std::vector<Operation> Document::operations() const {
  return mapAll(state_->document->operations(), [](const OperationRecord& op) {
    return Operation{op.kind, op.line, op.loose, op.name, op.requestedDevice, op.assignedDevice};
  });
}

std::optional<OperationDetails> Document::operation(uint32_t index) const {
  const std::optional<OperationParts> parts = partsOfOperation(*state_->document, index);
  if (!parts) return std::nullopt;
  OperationDetails details{.kind = parts->kind,
                           .parent = parts->parent,
                           .operands = mapAll(parts->operands, toValueRef),
                           .results = mapAll(parts->results, toValue),
                           .regions = mapAll(parts->regions, toRegion),
                           .successors = parts->successors,
                           .location = parts->location};
  for (const auto& [key, text] : parts->attributes) details.attributes.emplace(key, text);
  if (parts->range) details.range = Range{parts->range->from, parts->range->to};
  return details;
}

std::optional<std::vector<Use>> Document::users(const ValueRef& value) const {
  const auto uses = usersOfValue(*state_->document, toAddress(value));
  if (!uses) return std::nullopt;
  return mapAll(*uses, [](UseRecord use) { return Use{use.op, use.operand}; });
}

std::optional<std::string> Document::typeOf(const ValueRef& value) const {
  return typeOfValue(*state_->document, toAddress(value));
}

Evaluation Document::evaluate(const EvaluateOptions& options) const {
  EvaluationRequest request{options.entry, options.args};
  if (options.maxSteps) request.maxSteps = static_cast<double>(*options.maxSteps);
  const EvaluationRecord record = irpad::evaluate(*state_->document, request);
  const auto ifBuffer = [](const auto& held) { return held ? std::optional(toElements(*held)) : std::nullopt; };
  return {mapAll(record.results, toElements), mapAll(record.arguments, ifBuffer),
          mapAll(record.diagnostics, toDiagnostic), static_cast<uint64_t>(record.steps), record.devices};
}

Document Document::run(const std::string& pipeline) const {
  return Document(std::make_shared<State>(State{state_->document->run(pipeline)}));
}

}  // namespace irpad::api
