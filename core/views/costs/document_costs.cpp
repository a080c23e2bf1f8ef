#include "views/costs/document_costs.h"

#include "ide/op_facts.h"
#include "ops/interfaces/user_names.h"

namespace irpad {

std::string tensorNameOf(Document& document, Execution::Slot tensor) {
  const Execution& execution = document.cached<DocumentCosts>().program.execution();
  const auto& [value, frame, output] = execution.tensors()[tensor];
  std::string name = output ? shortPath(userPathOfResult(execution.entry(), *output))
                            : displayNameOf(document.source().text(), *value);
  if (name.empty())
    name = concat(output || value->definingOp() ? "result " : "argument ", output.value_or(value->index()));
  return name;
}

std::string_view shortKindOf(const Operation& op) { return op.name().substr(op.name().find('.') + 1); }

SourceRange placeOf(const Operation& op) {
  const SourceRange name = nameRangeOf(op);
  return name.empty() && op.parentOp() ? placeOf(*op.parentOp()) : name;
}

std::string mentionOps(const Document& document, std::span<const Operation* const> ops) {
  const HashSet<const Operation*> distinct(ops.begin(), ops.end());
  const std::string first = concat(abbreviated(shortKindOf(*ops.front()), 60), " on line ",
                                   document.source().lineColumn(placeOf(*ops.front()).begin).line);
  return distinct.size() == 1 ? first : concat(first, " and ", counted(std::ssize(distinct) - 1, "other op"));
}

std::vector<std::string> generalOmissionsOf(Document& document) {
  std::vector<std::string> omissions;
  if (document.rawDiagnostics().errorCount() > 0) omissions.emplace_back("The text has errors, so ops may be missing.");
  const auto unfollowed = document.cached<DocumentCosts>().program.execution().unfollowed();
  if (!unfollowed.empty()) {
    omissions.push_back(concat("What is called by ", mentionOps(document, unfollowed), " was not looked into."));
  }
  return omissions;
}

}  // namespace irpad
