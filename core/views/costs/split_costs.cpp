#include "views/costs/split_costs.h"

#include "ide/edits/splices.h"
#include "views/costs/communication_survey.h"
#include "views/costs/document_costs.h"
#include "views/costs/memory_survey.h"
#include "views/sharding/sharding_queries.h"

namespace irpad {

std::optional<SplitCost> currentCost(Document& document) {
  const auto& [program, exchanges] = document.cached<DocumentCosts>();
  if (program.isPartitioned() || program.propagation().flow().sources.empty()) return std::nullopt;
  const MemorySurvey memory = surveyMemory(document, 0);
  SplitCost cost{.peakBytes = memory.peakBytes,
                 .isPartial = !memory.omissions.empty() || !communicationOmissionsOf(document).empty()};
  for (const Exchange& exchange : exchanges.all) cost.bytes += exchange.bytesOfRun();
  return cost;
}

// The changed text is read anew, so the figures are the very ones that the page shows once the choice is made.
std::optional<SplitCost> costOfSplit(Document& document, uint32_t value, uint32_t dimension, uint32_t choice,
                                     bool withCompanions) {
  const Resharding change = planResharding(document, value, dimension, choice, withCompanions);
  if (!change.refusal.empty()) return std::nullopt;
  Document changed(spliced(document.source().text(), change.splices), document.options());
  if (changed.rawDiagnostics().errorCount() > document.rawDiagnostics().errorCount()) return std::nullopt;

  std::optional<SplitCost> cost = currentCost(changed);
  if (cost) cost->label = change.label;
  return cost;
}

}  // namespace irpad
