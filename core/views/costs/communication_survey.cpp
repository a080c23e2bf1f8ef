#include "views/costs/communication_survey.h"

#include <algorithm>

#include "analysis/outline/name_stacks.h"
#include "ops/interfaces/node_name.h"
#include "views/costs/exchange_words.h"

namespace irpad {
namespace {

CauseRecord recordOf(Document& document, const Cause& cause) {
  const Execution::Tensor& tensor = document.cached<DocumentCosts>().program.execution().tensors()[cause.tensor];
  const SourceRange name = rangeOf(*tensor.value);
  const SourceRange range = cause.range.empty() ? name : cause.range;
  return {.name = tensorNameOf(document, cause.tensor),
          .label = shardingLabel(*cause.sharding),
          .line = document.source().lineColumn(range.begin).line,
          .range = document.toText(range),
          .value = tensor.output ? std::nullopt : std::optional(tensor.value->id()),
          .offset = document.toText(name).from};
}

}  // namespace

bool mayCommunicate(Document& document) {
  const auto isCollective = [](const Operation* op) { return op->definition() && op->definition()->collective; };
  return shardingsOf(document).mayHaveAny() || std::ranges::any_of(document.ops(), isCollective);
}

std::vector<std::string> communicationOmissionsOf(Document& document) {
  const Exchanges& exchanges = document.cached<DocumentCosts>().exchanges;
  std::vector<std::string> omissions = generalOmissionsOf(document);
  if (!exchanges.unpredicted.empty()) {
    omissions.push_back(concat("Nothing is predicted for ", mentionOps(document, exchanges.unpredicted),
                               ", as a dimension rule or a sharding is not known."));
  }
  std::vector<const Operation*> undefined;
  for (const Operation* op : document.ops()) {
    if (!op->definition()) undefined.push_back(op);
  }
  if (!undefined.empty()) {
    omissions.push_back(
        concat("There is no definition of ", mentionOps(document, undefined), ", which may send more."));
  }
  std::vector<const Operation*> unsized;
  std::vector<const Operation*> inLoops;
  for (const Exchange& exchange : exchanges.all) {
    if (!exchange.bytes) unsized.push_back(exchange.op);
    if (!exchange.areTimesKnown) inLoops.push_back(exchange.op);
  }
  if (!unsized.empty()) omissions.push_back(concat("The size is not known at ", mentionOps(document, unsized), '.'));
  if (!inLoops.empty()) {
    omissions.push_back(concat("Only one trip of the loop is counted for ", mentionOps(document, inLoops), '.'));
  }
  return omissions;
}

CommunicationSurvey surveyCommunication(Document& document) {
  CommunicationSurvey survey{.omissions = communicationOmissionsOf(document)};
  HashMap<Execution::Slot, uint32_t> causes;
  for (const Exchange& exchange : document.cached<DocumentCosts>().exchanges.all) {
    const SourceRange place = placeOf(*exchange.op);
    ExchangeRecord record{.kind = std::string(exchange.kind),
                          .predicted = exchange.isPredicted(),
                          .isResharding = exchange.isResharding(),
                          .line = document.source().lineColumn(place.begin).line,
                          .range = document.toText(place),
                          .bytes = exchange.bytes,
                          .times = exchange.times,
                          .areTimesKnown = exchange.areTimesKnown,
                          .axes = axisNamesOf(exchange),
                          .subject = subjectOf(document, exchange),
                          .layer = modelScopesOf(nodeName(*exchange.op)),
                          .sentence = sentenceOf(document, exchange)};
    for (const Cause& cause : document.cached<DocumentBlame>().causesOf(exchange)) {
      const auto [entry, isNew] = causes.try_emplace(cause.tensor, survey.causes.size());
      if (isNew) survey.causes.push_back(recordOf(document, cause));
      record.causes.push_back(entry->second);
    }
    survey.exchanges.push_back(std::move(record));
  }
  return survey;
}

ExchangePictures drawExchange(Document& document, uint32_t index) {
  const std::vector<Exchange>& all = document.cached<DocumentCosts>().exchanges.all;
  if (index >= all.size()) return {};
  const auto draw = [](const ShardedValue& sharded) {
    return sharded.sharding ? std::optional(drawSharding(sharded, /*isEditable=*/false)) : std::nullopt;
  };
  const std::optional<CollectiveOp> written = collectiveOf(*all[index].op);
  return {draw(all[index].before), draw(all[index].after), written ? describeDevices(*written) : ""};
}

std::vector<InputSharding> listInputShardings(Document& document) {
  const SplitProgram& program = document.cached<DocumentCosts>().program;
  std::vector<InputSharding> inputs;
  for (const Execution::Slot input : program.execution().inputs()) {
    const std::optional<ShardedValue> written = program.writtenFor(input);
    if (!written) continue;
    inputs.push_back({.name = tensorNameOf(document, input),
                      .label = shardingLabel(*written->sharding),
                      .notation = std::string(written->notation->name()),
                      .isCompanion = document.cached<DocumentBlame>().leaderOf(input) != input});
  }
  return inputs;
}

}  // namespace irpad
