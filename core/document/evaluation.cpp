#include "document/evaluation.h"

#include "builtin/numbers.h"
#include "interpreter/arguments.h"
#include "interpreter/datum_text.h"
#include "ops/symbols.h"
#include "source/source_map.h"

namespace irpad {
namespace {

/// JavaScript takes eight bytes for each, and more for its list of them.
constexpr int64_t kMaxResultElements = int64_t{1} << 24;
constexpr int64_t kMaxTextElements = 1000;
constexpr double kLargestExactInteger = 9007199254740991;

void refuseEntry(Document& document, std::string_view name, Diagnostics& diagnostics) {
  const Report report = diagnostics.error("run-refused"_code, {});
  if (name.empty()) return void(report << "there is no function to run");
  report << "no function with a body is called " << inQuotes(name);
  NearestName nearest(name);
  for (const Operation* entry : entriesOf(document.module())) nearest.consider(symbolName(*entry).value());
  if (!nearest.best().empty()) report << "; did you mean " << inQuotes(nearest.best()) << '?';
}

ResultRecord toRecord(const FinalValue& value) {
  const Shape shape = value.datum.shape();
  ResultRecord record{.type = value.type.str(), .shape = {shape.begin(), shape.end()}};
  record.text = datumText(value.datum, kMaxTextElements);
  const Tensor* tensor = value.datum.tensor();
  if (!tensor) return record;
  const ElementLayout& layout = tensor->layout();
  const auto count = static_cast<uint32_t>(tensor->count() * layout.numbersPerElement());
  const Tensor numbers = layout.isComplex
                             ? Tensor(layout.numberType, std::array<int64_t, 1>{count},
                                      std::string(Tensor(*tensor).mutableBytes(), count * layout.numberBytes()))
                             : *tensor;
  record.numbers.reserve(count);
  for (uint32_t position = 0; position < count; ++position) {
    const double number = record.numbers.emplace_back(numbers.numberAt(position));
    if (value.datum.isHole(position / layout.numbersPerElement())) {
      record.oddElements.push_back({position});
    } else if (!layout.format && std::abs(number) > kLargestExactInteger) {
      record.oddElements.push_back({position, elementText(numbers, position)});
    }
  }
  return record;
}

}  // namespace

RunOutcome runDocument(Document& document, const EvaluationRequest& request, Recording* recording) {
  RunOutcome refusal;
  if (document.rawDiagnostics().errorCount() > 0) {
    const auto& all = document.rawDiagnostics().all();
    const auto first = std::ranges::find(all, Severity::Error, &Diagnostic::severity);
    const Report report =
        refusal.diagnostics.error("run-refused"_code, first == all.end() ? SourceRange() : first->range)
        << "IR that has errors cannot be run";
    if (first != all.end()) report << ": " << first->message;
    return refusal;
  }
  const Operation* entry = findEntry(document.module(), request.entry);
  if (!entry) {
    refuseEntry(document, request.entry, refusal.diagnostics);
    return refusal;
  }
  RunLimits limits;
  if (request.maxSteps) limits.steps = static_cast<int64_t>(std::clamp(*request.maxSteps, 0.0, kLargestExactInteger));
  return runFunction(*entry, request.arguments, limits, recording);
}

EvaluationRecord evaluate(Document& document, const EvaluationRequest& request) {
  RunOutcome outcome = runDocument(document, request);
  EvaluationRecord record{.steps = static_cast<double>(outcome.steps),
                          .devices = static_cast<uint32_t>(outcome.devices)};
  int64_t elements = 0;
  const auto count = [&](const FinalValue& value) {
    elements += std::min(countOf(value.datum.shape()), kMaxResultElements + 1);
  };
  std::ranges::for_each(outcome.results, count);
  for (const std::optional<FinalValue>& argument : outcome.arguments) {
    if (argument) count(*argument);
  }
  if (elements > kMaxResultElements) {
    outcome.diagnostics.error("run-limit"_code, nameRangeOf(*findEntry(document.module(), request.entry)))
        << "the results have more than the " << kMaxResultElements << " elements that can be handed out";
  } else {
    for (const FinalValue& result : outcome.results) record.results.push_back(toRecord(result));
    for (const std::optional<FinalValue>& argument : outcome.arguments) {
      record.arguments.push_back(argument ? std::optional(toRecord(*argument)) : std::nullopt);
    }
  }
  record.diagnostics = toRecords(outcome.diagnostics, document.source());
  return record;
}

std::vector<EntryRecord> listEntries(Document& document) {
  const Operation* usual = findEntry(document.module(), {});
  std::vector<EntryRecord> records;
  for (const Operation* entry : entriesOf(document.module())) {
    EntryRecord& record =
        records.emplace_back(EntryRecord{.name = std::string(symbolName(*entry).value()), .isDefault = entry == usual});
    for (const Type type : argumentTypesOf(*entry)) {
      record.parameters.push_back({type.str(), sampleArgument(type, record.parameters.size())});
    }
  }
  return records;
}

}  // namespace irpad
