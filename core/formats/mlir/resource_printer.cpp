// The `{-# … #-}` section at the end of a file.

#include "builtin/elements.h"
#include "formats/mlir/op_printer.h"
#include "support/hash_map.h"

namespace irpad {
namespace {

/// By owner, the entries as they are printed.
using Section = HashMap<std::string_view, std::vector<std::string>>;

std::string entryText(std::string_view key, FunctionRef<void(Printer&)> printValue) {
  std::string text;
  Printer printer(text);
  printer.printKeywordOrString(key);
  printValue(printer << ": ");
  return text;
}

void printSection(Printer& printer, std::string_view name, const Section& section) {
  printer << "  " << name << ": {\n";
  for (const auto& [owner, entries] : section) {
    printer << (owner == section.begin()->first ? "" : ",\n") << "    " << owner << ": {\n";
    for (const std::string& entry : entries) printer << (&entry == entries.data() ? "" : ",\n") << "      " << entry;
    printer << "\n    }";
  }
  printer << "\n  }";
}

}  // namespace

void OpPrinter::printResources(Context& context) {
  Section ofDialects;
  HashSet<const ResourceBlob*> seen;
  for (const Handle attribute : resources_) {
    const ResourceBlob& blob = attribute.cast<DenseResourceElementsAttr>().blob();
    if (!blob.isDefined || !seen.insert(&blob).second) continue;
    const std::string_view alignment(reinterpret_cast<const char*>(&blob.alignment), sizeof blob.alignment);
    ofDialects["builtin"].push_back(
        entryText(blob.key, [&](Printer& printer) { printer.printHexString(concat(alignment, blob.bytes)); }));
  }
  Section external;
  for (const ExternalResource& resource : context.externalResources()) {
    external[resource.owner].push_back(entryText(resource.key, [&](Printer& printer) { printer << resource.value; }));
  }
  if (ofDialects.empty() && external.empty()) return;

  *this << "\n{-#\n";
  if (!ofDialects.empty()) printSection(*this, "dialect_resources", ofDialects);
  if (!ofDialects.empty() && !external.empty()) *this << ",\n";
  if (!external.empty()) printSection(*this, "external_resources", external);
  *this << "\n#-}\n";
}

}  // namespace irpad
