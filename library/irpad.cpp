#include "irpad/irpad.h"

#include "document/document.h"

namespace irpad::api {
namespace {

Severity severityNamed(std::string_view name) {
  if (name == "error") return Severity::Error;
  return name == "warning" ? Severity::Warning : Severity::Note;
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

std::vector<Diagnostic> Document::diagnostics() const {
  std::vector<Diagnostic> result;
  for (DiagnosticRecord& record : state_->document->diagnostics()) {
    result.push_back({severityNamed(record.severity), std::move(record.code), std::move(record.message), record.line,
                      record.column, record.endLine, record.endColumn, record.source == SourceId::Irdl});
  }
  return result;
}

std::string Document::print(const PrintOptions& options) const {
  return state_->document->print({.generic = options.generic, .locations = options.locations});
}

std::vector<Operation> Document::operations() const {
  std::vector<Operation> result;
  for (OperationRecord& record : state_->document->operations()) {
    result.push_back({std::move(record.kind), record.line, record.loose, std::move(record.name),
                      std::move(record.requestedDevice), std::move(record.assignedDevice)});
  }
  return result;
}

Document Document::run(const std::string& pipeline) const {
  return Document(std::make_shared<State>(State{state_->document->run(pipeline)}));
}

}  // namespace irpad::api
