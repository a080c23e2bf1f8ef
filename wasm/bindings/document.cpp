#include "document/document.h"

#include "bind.h"
#include "ops/interfaces/device_name.h"

namespace irpad {

EMSCRIPTEN_BINDINGS(document) {
  bindTypes<BulkText, DocumentOptions, PrintOptions, DocumentSummary, std::vector<DiagnosticRecord>,
            std::vector<OperationRecord>>();
  emscripten::class_<Document>("Document")
      .constructor(+[](BulkText text, DocumentOptions options) {
        return std::make_unique<Document>(std::move(text.utf8), std::move(options));
      })
      .function("diagnostics", &Document::diagnostics)
      .function("operations", &Document::operations)
      .function("summary", &Document::summary)
      .function("run", &Document::run)
      .function("print", +[](Document& document, PrintOptions options) { return BulkText{document.print(options)}; });

  bindFunction("parseDeviceName", +[](const std::string& name) { return DeviceName::parse(name); });
}

}  // namespace irpad
