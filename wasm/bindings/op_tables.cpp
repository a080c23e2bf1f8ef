// The page's module has its op tables cut out, and is handed those that have been downloaded.

#include <emscripten/val.h>

#include "bind.h"
#include "ops/definition_table.h"

namespace irpad {
namespace {

HashMap<std::string, std::string>& downloadedTables() {
  static HashMap<std::string, std::string> tables;
  return tables;
}

void addOpTable(const std::string& name, const std::string& text) { downloadedTables()[name] = text; }

/// The call under way cannot wait for a download, so it ends, and the module with it. The page starts another.
std::string takeDownloadedTable(std::string_view name) {
  const auto table = downloadedTables().find(std::string(name));
  if (table != downloadedTables().end()) return std::move(table->second);
  emscripten::val error = emscripten::val::global("Error").new_(std::string(name));
  error.set("name", std::string("MissingTable"));
  error.throw_();
}

}  // namespace

EMSCRIPTEN_BINDINGS(op_tables) {
  DefinitionTable::setSource(takeDownloadedTable);
  bindFunction("addOpTable", &addOpTable);
}

}  // namespace irpad
