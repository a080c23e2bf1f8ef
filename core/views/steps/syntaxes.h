#pragma once

#include "document/document.h"

namespace irpad {

struct SyntaxRecord {
  /// For `DocumentOptions::syntax`.
  std::string name;
  std::string title;
  /// True if `showAsMlir` has an answer for a document in it.
  bool canShowAsMlir = false;
};

std::vector<SyntaxRecord> listSyntaxes();
/// The document in MLIR's generic form. Empty if it is MLIR already.
std::string showAsMlir(Document& document);
/// For each of the first `limit` lines of that, the document's own text that says the same. Long ones are cut.
std::vector<std::string> originsOfMlir(Document& document, uint32_t limit);

}  // namespace irpad
