#include "document/document.h"

#include "bind.h"
#include "ir/device_name.h"

namespace irpad {
namespace {

void bindDiagnostics() {
  Record<TextRange>().field("from", &TextRange::from).field("to", &TextRange::to);
  Record<TextEdit>().field("from", &TextEdit::from).field("to", &TextEdit::to).field("insert", &TextEdit::insert);
  Record<NoteRecord>()
      .field("message", &NoteRecord::message)
      .field("from", &NoteRecord::from)
      .field("to", &NoteRecord::to)
      .field("line", &NoteRecord::line)
      .field("column", &NoteRecord::column)
      .field("inIrdl", &NoteRecord::inIrdl);
  Record<FixRecord>().field("title", &FixRecord::title).movedField<&FixRecord::edits>("edits");
  Record<DiagnosticRecord>()
      .field("severity", &DiagnosticRecord::severity)
      .field("code", &DiagnosticRecord::code)
      .field("message", &DiagnosticRecord::message)
      .field("from", &DiagnosticRecord::from)
      .field("to", &DiagnosticRecord::to)
      .field("line", &DiagnosticRecord::line)
      .field("column", &DiagnosticRecord::column)
      .field("endLine", &DiagnosticRecord::endLine)
      .field("endColumn", &DiagnosticRecord::endColumn)
      .field("notes", &DiagnosticRecord::notes)
      .movedField<&DiagnosticRecord::fixes>("fixes")
      .field("inIrdl", &DiagnosticRecord::inIrdl);
}

void bindDocument() {
  Record<TextOrigin>().field("units", &TextOrigin::units).field("lines", &TextOrigin::lines);
  Record<DocumentOptions>()
      .field("strict", &DocumentOptions::strict)
      .field("syntax", &DocumentOptions::syntax)
      .field("irdl", &DocumentOptions::irdl)
      .field("origin", &DocumentOptions::origin);
  Record<PrintOptions>().field("generic", &PrintOptions::generic).field("locations", &PrintOptions::locations);
  Record<OperationRecord>()
      .field("kind", &OperationRecord::kind)
      .field("line", &OperationRecord::line)
      .field("loose", &OperationRecord::loose)
      .field("name", &OperationRecord::name)
      .field("requestedDevice", &OperationRecord::requestedDevice)
      .field("assignedDevice", &OperationRecord::assignedDevice);
  Record<DocumentSummary>()
      .field("operations", &DocumentSummary::operations)
      .field("unverified", &DocumentSummary::unverified)
      .field("errors", &DocumentSummary::errors)
      .field("warnings", &DocumentSummary::warnings)
      .field("isFullyRead", &DocumentSummary::isFullyRead)
      .field("hasLocations", &DocumentSummary::hasLocations)
      .field("caveats", &DocumentSummary::caveats)
      .field("syntax", &DocumentSummary::syntax);
  detail::bindContainers<std::vector<DiagnosticRecord>>();
  detail::bindContainers<std::vector<OperationRecord>>();

  emscripten::class_<Document>("Document")
      .constructor(+[](BulkText text, DocumentOptions options) {
        return std::make_unique<Document>(std::move(text.utf8), std::move(options));
      })
      .function("diagnostics", &Document::diagnostics)
      .function("operations", &Document::operations)
      .function("summary", &Document::summary)
      .function("run", &Document::run)
      .function("print", +[](Document& document, PrintOptions options) { return BulkText{document.print(options)}; });
}

void bindDeviceName() {
  Record<DeviceName>()
      .field("job", &DeviceName::job)
      .field("replica", &DeviceName::replica)
      .field("task", &DeviceName::task)
      .field("type", &DeviceName::type)
      .field("index", &DeviceName::index);
  bindFunction("parseDeviceName", +[](const std::string& name) { return DeviceName::parse(name); });
}

}  // namespace

EMSCRIPTEN_BINDINGS(document) {
  bindDiagnostics();
  bindDocument();
  bindDeviceName();
}

}  // namespace irpad
