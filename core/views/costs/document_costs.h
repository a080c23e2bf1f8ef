#pragma once

#include "analysis/costs/blame.h"
#include "analysis/costs/memory.h"
#include "document/analyses.h"

namespace irpad {

/// What the queries of this folder share. A document keeps it.
struct DocumentCosts {
  explicit DocumentCosts(Document& document)
      : program(document.module(), shardingsOf(document), propagationOf(document)), exchanges(findExchanges(program)) {}

  SplitProgram program;
  Exchanges exchanges;
};

/// The same, for what only some of them need.
struct DocumentBlame : Blame {
  explicit DocumentBlame(Document& document) : Blame(document.cached<DocumentCosts>().program) {}
};

// How those queries speak of the IR.

/// The user's name, else the one in the text.
std::string tensorNameOf(Document& document, Execution::Slot tensor);
/// Without its dialect.
std::string_view shortKindOf(const Operation& op);
/// The name of an op or, for one that the text only implies, that of the nearest op around it.
SourceRange placeOf(const Operation& op);
/// "custom_call on line 12", or "custom_call on line 12 and 3 other ops".
std::string mentionOps(const Document& document, std::span<const Operation* const> ops);
/// What makes any figure of the document incomplete.
std::vector<std::string> generalOmissionsOf(Document& document);

}  // namespace irpad
