#include "lessons/rules.h"

#include <algorithm>

#include "lessons/behaviour.h"
#include "lessons/op_patterns.h"
#include "views/costs/document_costs.h"
#include "views/devices/device_scene.h"

namespace irpad {
namespace {

constexpr size_t kMaxRuleBytes = 2000;

class RuleJudge {
 public:
  RuleJudge(RuleScanner& scanner, Document& document, const std::string& solution)
      : scanner_(scanner), document_(document), solution_(solution) {}

  /// claims ::= claim (`and` claim)*
  RuleOutcome judgeClaims() {
    RuleOutcome outcome = judgeClaim();
    while (scanner_.consume("and")) {
      const RuleOutcome next = judgeClaim();
      if (outcome.holds) outcome = next;
    }
    if (!scanner_.atEnd()) scanner_.failExpecting("a condition, a comparison or 'and'");
    return scanner_.fault().empty() ? outcome : RuleOutcome{.fault = scanner_.fault()};
  }

 private:
  /// claim ::= `run` behaviour | `no` quantity | quantity ((`=` | `<=` | `>=`) number)?
  RuleOutcome judgeClaim() {
    if (scanner_.consume("run")) return judgeBehaviour(scanner_, document_, solution_);
    const bool wantsNone = scanner_.consume("no");
    const double found = measure();
    const auto bound = [&] { return static_cast<double>(scanner_.number()); };
    const auto bounded = [&](bool holds) { return RuleOutcome{holds, holds ? std::nullopt : std::optional(found)}; };
    if (wantsNone) return {found == 0};
    if (scanner_.consume("=")) return bounded(found == bound());
    if (scanner_.consume("<=")) return bounded(found <= bound());
    if (scanner_.consume(">=")) return bounded(found >= bound());
    return {found > 0};
  }

  /// quantity ::= `errors` | `warnings` | `problems` | `problem` code | `crossings` | `bytes`
  ///            | `collectives` | `sent` | `resharded` | `distinct` key `of` pattern | pattern
  double measure() {
    if (scanner_.consume("errors")) return document_.summary().errors;
    if (scanner_.consume("warnings")) return document_.summary().warnings;
    if (scanner_.consume("problems")) return document_.summary().errors + document_.summary().warnings;
    if (scanner_.consume("problem")) return countProblems(scanner_.word());
    if (scanner_.consume("crossings")) {
      return sumOverRoutes([](const Route& route) { return static_cast<double>(route.crossings.size()); });
    }
    if (scanner_.consume("bytes")) return sumOverRoutes([](const Route& route) { return route.volume.bytes; });
    if (scanner_.consume("collectives")) return sumOverExchanges([](const Exchange&) { return 1.0; });
    if (scanner_.consume("sent")) return sumOverExchanges([](const Exchange& one) { return one.bytesOfRun(); });
    if (scanner_.consume("resharded")) {
      return sumOverExchanges([](const Exchange& one) { return one.isResharding() ? one.bytesOfRun() : 0; });
    }
    if (scanner_.consume("distinct")) return countDistinct();
    return static_cast<double>(readMatches().size());
  }

  double countProblems(std::string_view code) {
    if (code.empty()) scanner_.failExpecting("the code of a diagnostic");
    const auto& all = document_.rawDiagnostics().all();
    return static_cast<double>(
        std::count_if(all.begin(), all.end(), [&](const Diagnostic& it) { return it.code.name == code; }));
  }

  double sumOverRoutes(double (*amountOn)(const Route&)) {
    double sum = 0;
    for (const Route& route : DeviceScene::of(document_, {}).traffic.routes) sum += amountOn(route);
    return sum;
  }

  double sumOverExchanges(double (*amountOf)(const Exchange&)) {
    double sum = 0;
    for (const Exchange& exchange : document_.cached<DocumentCosts>().exchanges.all) sum += amountOf(exchange);
    return sum;
  }

  double countDistinct() {
    const std::string_view key = scanner_.word();
    scanner_.expect("of");
    HashSet<const Storage*> seen;
    for (const Specimen match : readMatches()) {
      if (const Attribute attribute = match.attribute(key)) seen.insert(attribute.storage());
    }
    return static_cast<double>(seen.size());
  }

  std::vector<Specimen> readMatches() {
    const OpPattern pattern = readOpPattern(scanner_, document_);
    return scanner_.fault().empty() ? findMatches(document_, pattern) : std::vector<Specimen>();
  }

  RuleScanner& scanner_;
  Document& document_;
  const std::string& solution_;
};

}  // namespace

/// rule ::= (`after` (string | `pipeline`) `:`)? claims
RuleOutcome checkRule(Document& document, const std::string& rule, const std::string& ownPipeline,
                      const std::string& solution) {
  if (rule.size() > kMaxRuleBytes) return {.fault = concat("a rule is at most ", kMaxRuleBytes, " bytes long")};
  RuleScanner scanner(rule);
  if (!scanner.consume("after")) return RuleJudge(scanner, document, solution).judgeClaims();

  const std::string pipeline(scanner.consume("pipeline") ? ownPipeline : scanner.string());
  scanner.expect(":");
  if (!scanner.fault().empty()) return {.fault = scanner.fault()};
  const std::unique_ptr<Document> result = pipeline.empty() ? nullptr : document.run(pipeline);
  Document& judged = result ? *result : document;
  for (const Diagnostic& diagnostic : judged.rawDiagnostics().all()) {
    if (diagnostic.severity == Severity::Error) return {.fault = "the passes cannot run: " + diagnostic.message};
  }
  return RuleJudge(scanner, judged, solution).judgeClaims();
}

}  // namespace irpad
