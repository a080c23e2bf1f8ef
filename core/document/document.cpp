#include "document/document.h"

#include <algorithm>

#include "dialects/all_dialects.h"
#include "dialects/irdl/loader.h"
#include "document/compiler_messages.h"
#include "document/op_facts.h"
#include "document/skipped_text.h"
#include "ir/placement.h"
#include "ir/verifier.h"
#include "passes/pipeline.h"
#include "text/other_formats.h"
#include "text/syntax.h"

namespace irpad {
namespace {

std::string severityName(Severity severity) {
  if (severity == Severity::Error) return "error";
  return severity == Severity::Warning ? "warning" : "note";
}

/// Null for a source that is not at hand.
using TextOfSource = FunctionRef<const SourceText*(SourceId)>;

DiagnosticRecord toRecord(const Diagnostic& diagnostic, TextOfSource textOf) {
  const SourceText& source = *textOf(SourceId::Ir);
  const LineColumn start = source.lineColumn(diagnostic.range.begin);
  const LineColumn end =
      diagnostic.range.empty() ? start : source.lineColumn(diagnostic.range.end, SourceText::Edge::End);
  DiagnosticRecord record{
      .severity = severityName(diagnostic.severity),
      .code = std::string(diagnostic.code.name),
      .message = diagnostic.message,
      .from = source.toUtf16(diagnostic.range.begin),
      .to = source.endToUtf16(diagnostic.range),
      .line = start.line,
      .column = start.column,
      .endLine = end.line,
      .endColumn = end.column,
  };
  for (const auto& [range, message, id] : diagnostic.notes) {
    const SourceText* text = textOf(id);
    if (!text) continue;
    const auto [line, column] = text->lineColumn(range.begin);
    record.notes.push_back({message, text->toUtf16(range.begin), text->endToUtf16(range), line, column, id});
  }
  for (const Diagnostic::Fix& fix : diagnostic.fixes) {
    record.fixes.push_back({fix.title, {}});
    for (const auto& [range, replacement] : fix.edits) {
      record.fixes.back().edits.push_back({source.toUtf16(range.begin), source.endToUtf16(range), replacement});
    }
  }
  return record;
}

PastedText textToRead(std::string text, const DocumentOptions& options) {
  SourceText pasted(std::move(text), options.origin);
  return options.strict ? PastedText{std::move(pasted)} : findIrIn(std::move(pasted));
}

std::vector<DiagnosticRecord> toRecords(const Diagnostics& diagnostics, TextOfSource textOf) {
  std::vector<DiagnosticRecord> records;
  records.reserve(diagnostics.all().size());
  for (const Diagnostic& diagnostic : diagnostics.all()) records.push_back(toRecord(diagnostic, textOf));
  return records;
}

}  // namespace

std::vector<DiagnosticRecord> toRecords(const Diagnostics& diagnostics, const SourceText& text) {
  return toRecords(diagnostics, [&](SourceId id) { return id == SourceId::Ir ? &text : nullptr; });
}

Document::Document(std::string text, DocumentOptions options)
    : pasted_(textToRead(std::move(text), options)),
      options_(std::move(options)),
      registry_(gatherDialects()),
      context_(registry_, source().text()),
      module_(&read(diagnostics_, nullptr)),
      isFullyRead_(diagnostics_.errorCount() == 0 && pasted_.unread.empty() && !pasted_.wrapping) {
  verify(*module_, source(), diagnostics_, options_.strict ? Anchor::AtName : Anchor::AtPart);
  isSelfContained_ = !excuseExcerpts(pasted_, *module_, diagnostics_);
  noteCompilerMessages(pasted_, *module_, diagnostics_, aroundIr_);
  reportUnreadIr(pasted_, aroundIr_);
  diagnostics_.sortByPosition();
  aroundIr_.sortByPosition();
}

/// A text in some other format is one fault, and an empty module.
Operation& Document::read(Diagnostics& diagnostics, SourceIndex* index) {
  const ReadOptions options{.strict = options_.strict, .isPartial = pasted_.isPartial};
  const std::string_view advice = adviceOnFormat(source().text());
  if (advice.empty()) return syntax().readModule(context_, source(), diagnostics, options, index);
  diagnostics.error("not-text"_code, {}) << advice;
  Diagnostics ignored;
  return syntax().readModule(context_, SourceText(""), ignored, options, index);
}

DialectRegistry Document::gatherDialects() {
  DialectRegistry registry = dialectsFor(source().text(), options_.syntax);
  if (options_.irdl.empty()) return registry;
  irdl_ = std::make_unique<Document>(options_.irdl, DocumentOptions{.strict = options_.strict, .syntax = "mlir"});
  irdl::loadDialects(irdl_->module(), irdl_->source(), irdl_->diagnostics_, registry);
  irdl_->diagnostics_.sortByPosition();
  return registry;
}

const Syntax& Document::syntax() const { return syntaxOf(registry_); }

std::vector<DiagnosticRecord> Document::diagnostics() const {
  std::vector<DiagnosticRecord> records = toRecords(diagnostics_, [this](SourceId id) {
    return id == SourceId::Ir ? &source() : id == SourceId::Irdl && irdl_ ? &irdl_->source() : nullptr;
  });
  // Views refer to the others by their places in `diagnostics_`.
  for (DiagnosticRecord& record : toRecords(aroundIr_, pasted_.withAllLines())) records.push_back(std::move(record));
  if (std::optional<DiagnosticRecord> note = noteOnSkippedText(pasted_, options_.origin.lines > 0))
    records.push_back(std::move(*note));
  if (!irdl_) return records;
  for (DiagnosticRecord& record : irdl_->diagnostics()) {
    // To a document of its own, that text is the IR.
    record.source = SourceId::Irdl;
    for (NoteRecord& note : record.notes) note.source = SourceId::Irdl;
    records.push_back(std::move(record));
  }
  return records;
}

std::string Document::print(PrintOptions options) const {
  if (diagnostics_.errorCount() > 0 || !isSelfContained_) options.generic = true;
  return syntax().printFile(*module_, source(), options);
}

std::vector<OperationRecord> Document::operations() const {
  std::vector<OperationRecord> records;
  records.reserve(ops().size());
  for (const Operation* op : ops()) {
    const SourceRange range = op->source().range;
    records.push_back({
        .kind = std::string(op->name()),
        .line = source().line(range.empty() ? op->nameRange().begin : range.begin),
        .loose = op->source().isLoose,
        .name = std::string(nodeField(*op, NodeField::Name)),
        .requestedDevice = std::string(nodeField(*op, NodeField::RequestedDevice)),
        .assignedDevice = std::string(nodeField(*op, NodeField::AssignedDevice)),
    });
  }
  return records;
}

DocumentSummary Document::summary() const {
  DocumentSummary summary{.operations = static_cast<uint32_t>(ops().size()),
                          .errors = static_cast<uint32_t>(diagnostics_.errorCount() + aroundIr_.errorCount()),
                          .isFullyRead = isFullyRead_,
                          .syntax = std::string(syntax().name())};
  for (const Operation* op : ops()) {
    summary.unverified += countsAsUnverified(*op);
    if (op->location.attribute) summary.hasLocations = true;
    const std::string_view caveat = op->dialect() ? op->dialect()->verificationCaveat() : "";
    if (!caveat.empty() && std::count(summary.caveats.begin(), summary.caveats.end(), caveat) == 0) {
      summary.caveats.emplace_back(caveat);
    }
  }
  for (const Diagnostics* found : {&diagnostics_, &aroundIr_}) {
    for (const Diagnostic& diagnostic : found->all()) summary.warnings += diagnostic.severity == Severity::Warning;
  }
  if (irdl_) {
    const DocumentSummary ofIrdl = irdl_->summary();
    summary.errors += ofIrdl.errors;
    summary.warnings += ofIrdl.warnings;
  }
  return summary;
}

// The text and the pipelines are all that went into the IR, so going through them again makes an exact copy of it, with
// its ranges, resources and unread parts, that shares nothing with this one.
std::unique_ptr<Document> Document::run(const std::string& pipeline) const {
  auto result = std::make_unique<Document>(std::string(source().pasted()), options_);
  for (const std::string& earlier : pipelines_) result->apply(earlier);
  result->apply(pipeline);
  return result;
}

void Document::apply(const std::string& pipeline) {
  pipelines_.push_back(pipeline);
  const std::optional<Pipeline> steps = parsePipeline(pipeline, allPasses(context_.registry()), diagnostics_);
  if (steps && !steps->empty() && !isSelfContained_) {
    diagnostics_.error("compiler-message"_code, {}) << kNotSelfContained;
  }
  const size_t errors = diagnostics_.errorCount() + (irdl_ ? irdl_->diagnostics_.errorCount() : 0);
  if (steps && errors == 0) runPipeline(*steps, *module_, source(), diagnostics_);
  diagnostics_.sortByPosition();
}

std::span<Operation* const> Document::ops() const {
  if (ops_.empty()) {
    opIndices_.resize(module_->context().counts().operations);
    module_->walk([&](Operation& op) {
      opIndices_[op.id()] = ops_.size();
      ops_.push_back(&op);
    });
  }
  return ops_;
}

uint32_t Document::indexOf(const Operation& op) const {
  ops();
  return opIndices_[op.id()];
}

Operation& Document::opAt(uint32_t offset) const {
  const std::string_view text = source().text();
  const size_t before = text.substr(0, offset).find_last_not_of(" \t");
  if (before == std::string_view::npos || text[before] == '\n') {
    offset = static_cast<uint32_t>(std::min(text.find_first_not_of(" \t", offset), text.size()));
  }

  // An op that is only implied has no place of its own, and counts as being at that of the op before it.
  const auto written = [&](Operation* const* op) {
    while (op != ops().data() && (*op)->source().range.empty()) --op;
    return *op;
  };
  const auto after = std::partition_point(ops().begin() + 1, ops().end(), [&](Operation* const& op) {
    return written(&op)->source().range.begin <= offset;
  });
  Operation* op = written(&after[-1]);
  while (op != module_ && !op->source().range.touches(offset)) op = op->parentOp();
  return *op;
}

const SourceIndex& Document::index() {
  if (!index_) {
    Diagnostics reportedBefore;
    read(reportedBefore, &index_.emplace());
  }
  return *index_;
}

}  // namespace irpad
