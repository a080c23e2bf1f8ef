// Written against the first release, and uses all of its header. It must always compile and link.
#include <irpad/irpad.h>

using namespace irpad::api;

std::string describe(const std::string& text) {
  const OpenOptions reading{true, "mlir", ""};
  const PrintOptions printing{true, true};
  const Document document = Document::open(text, reading).run("cse");

  std::string all = document.print(printing) + reading.syntax + reading.irdl;
  if (reading.strict && printing.generic && printing.locations) all += '\n';
  for (const Diagnostic& fault : document.diagnostics()) {
    for (const Severity severity : {Severity::Error, Severity::Warning, Severity::Note}) {
      if (fault.severity == severity && !fault.inIrdl) all += fault.code + fault.message;
    }
    all += std::to_string(fault.line + fault.column + fault.endLine + fault.endColumn);
  }
  for (const Operation& op : document.operations()) {
    if (!op.loose) all += op.kind + op.name + op.requestedDevice + op.assignedDevice + std::to_string(op.line);
  }
  return all;
}
