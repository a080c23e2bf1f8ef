#include "bind.h"
#include "views/costs/communication_survey.h"
#include "views/costs/memory_survey.h"
#include "views/costs/split_costs.h"

namespace irpad {

EMSCRIPTEN_BINDINGS(costs) {
  bindFunction("mayCommunicate", &mayCommunicate);
  bindFunction("surveyCommunication", &surveyCommunication);
  bindFunction("drawExchange", &drawExchange);
  bindFunction("listInputShardings", &listInputShardings);
  bindFunction("surveyMemory", &surveyMemory);
  bindFunction("currentCost", &currentCost);
  bindFunction("costOfSplit", &costOfSplit);
}

}  // namespace irpad
