#include "views/steps/syntaxes.h"

#include "dialects/all_dialects.h"
#include "formats/syntax.h"

namespace irpad {
namespace {

constexpr size_t kMaxOriginBytes = 2000;

struct MlirTranslation : Syntax::Translation {
  explicit MlirTranslation(Document& document)
      : Translation(document.syntax().translateToMlir(document.module(), document.source())) {}
};

}  // namespace

std::vector<SyntaxRecord> listSyntaxes() {
  std::vector<SyntaxRecord> records;
  for (const DialectRegistry* registry : allRegistries()) {
    const Syntax& syntax = syntaxOf(*registry);
    records.push_back({std::string(syntax.name()), std::string(syntax.title()), syntax.translatesToMlir()});
  }
  return records;
}

std::string showAsMlir(Document& document) { return document.cached<MlirTranslation>().text; }

std::vector<std::string> originsOfMlir(Document& document, uint32_t limit) {
  std::vector<std::string> lines;
  for (const SourceRange origin : document.cached<MlirTranslation>().origins) {
    if (lines.size() == limit) break;
    lines.push_back(abbreviated(origin.of(document.source().text()), kMaxOriginBytes));
  }
  return lines;
}

}  // namespace irpad
