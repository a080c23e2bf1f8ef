#include "dialects/hlo/opcodes.h"

#include "dialects/hlo/checks.h"
#include "dialects/hlo/collectives.h"
#include "dialects/hlo/kernels.h"
#include "dialects/hlo/rules.h"
#include "dialects/hlo/table.h"
#include "ops/interfaces/collective.h"
#include "ops/interfaces/control_flow.h"
#include "ops/interfaces/execution.h"
#include "support/hash_map.h"
#include "support/words.h"

namespace irpad::hlo {
namespace {

template <typename Hook>
using Named = std::pair<std::string_view, Hook*>;

constexpr Named<rules::Rule> kRules[] = {
    {"tuple", rules::tuple},
    {"constant", rules::constant},
    {"iota", rules::iota},
    {"elementwise", rules::elementwise},
    {"select", rules::select},
    {"clamp", rules::clamp},
    {"reinterpret", rules::reinterpret},
    {"passAlong", rules::passAlong},
    {"broadcast", rules::broadcast},
    {"reshape", rules::reshape},
    {"transpose", rules::transpose},
    {"reverse", rules::reverse},
    {"slice", rules::slice},
    {"dynamicSlice", rules::dynamicSlice},
    {"dynamicUpdate", rules::dynamicUpdate},
    {"pad", rules::pad},
    {"concatenate", rules::concatenate},
    {"gather", rules::gather},
    {"scatter", rules::scatter},
    {"dimensionSize", rules::dimensionSize},
    {"dot", rules::dot},
    {"raggedDot", rules::raggedDot},
    {"convolution", rules::convolution},
    {"reduce", rules::reduce},
    {"reduceWindow", rules::reduceWindow},
    {"selectAndScatter", rules::selectAndScatter},
    {"sort", rules::sort},
    {"topK", rules::topK},
    {"fft", rules::fft},
    {"cholesky", rules::cholesky},
    {"solve", rules::solve},
    {"customCall", rules::customCall},
    {"allGather", rules::allGather},
    {"reduceScatter", rules::reduceScatter},
    {"allToAll", rules::allToAll},
    {"permute", rules::permute},
};
constexpr Named<checks::Check> kChecks[] = {
    {"tuple", checks::tuple},
    {"tupleElement", checks::tupleElement},
    {"map", checks::map},
    {"sameShape", checks::sameShape},
    {"sliceStarts", checks::sliceStarts},
    {"updateStarts", checks::updateStarts},
    {"scatter", checks::scatter},
    {"reduce", checks::reduce},
    {"sort", checks::sort},
    {"call", checks::call},
    {"loop", checks::loop},
    {"conditional", checks::conditional},
    {"collective", checks::collective},
    {"awaited", checks::awaited},
};

/// Null for a line that names none.
template <typename Hook, size_t Count>
Hook* hookNamed(const Named<Hook> (&hooks)[Count], std::string_view name) {
  const auto* found = std::ranges::find(hooks, name, &Named<Hook>::first);
  assert(name.empty() == (found == std::end(hooks)));
  return found == std::end(hooks) ? nullptr : found->second;
}

void addAttributes(OpDefinition& definition, std::string_view keys) {
  using enum AttributeDefinition::Presence;
  for (const std::string_view key : wordsIn(keys)) {
    definition.attributes.push_back({.name = key.substr(0, key.find('?')),
                                     .presence = key.ends_with('?') ? Optional : Required,
                                     .isProperty = false});
  }
}

/// Each branch has an operand of its own, behind the one that chooses.
void runConditional(Activation& run) {
  if (run.turn() > 0) return run.give(run.takeYielded());
  const std::vector<Body> branches = flowOf(run.op()).bodies;
  const Tensor& choice = *run.operand(0).tensor();
  const size_t chosen = choice.layout().width == 1 ? (choice.integerAt(0) != 0 ? 0 : 1)
                                                   : std::min<uint64_t>(choice.integerAt(0), branches.size() - 1);
  run.enter(branches[chosen], {run.take(run.op().operands()[chosen + 1])});
}

std::unique_ptr<Instruction> define(std::string_view opcode, const Row& row) {
  auto made = std::make_unique<Instruction>();
  made->name = made->ownName = concat(kPrefix, opcode);
  made->summary = row.summary;
  for (const std::string_view word : wordsIn(row.signature)) {
    const size_t colon = word.find(':');
    if (colon == std::string_view::npos) {
      made->resultElements = static_cast<Elements>(word[0]);
    } else {
      made->operands.push_back({word.substr(0, colon), nullptr, word.ends_with("...") ? Arity::Variadic : Arity::One});
      made->operandElements.push_back(static_cast<Elements>(word[colon + 1]));
    }
  }
  made->results = {{"result"}};
  addAttributes(*made, row.attributes);
  addAttributes(*made, findRow("(instruction)")->attributes);
  if (opcode == "constant") made->traits = Trait::Constant;
  made->verify = checks::instruction;
  addKernel(*made);
  if (const OpCheck check = hookNamed(kChecks, row.check)) made->checks = {check};
  // What starts a collective gives its operands and more, beside the result that the rule is about.
  if (!opcode.ends_with("-start") || opcode == "all-reduce-start") made->dimensions = hookNamed(kRules, row.rule);
  if (hasWord("fusion call while conditional async-start", opcode)) made->controlFlow = flowOf;
  if (opcode == "conditional") made->execute = runConditional;
  if (opcode == "replica-id") made->execute = giveReplica;
  if (opcode == "partition-id") made->execute = givePartition;
  if (opcode == "all-reduce-done") made->execute = handOn;
  if (row.check == "collective") made->collective = describeCollective;
  return made;
}

OpDefinition defineContainer(std::string_view name, std::string_view line, Trait traits) {
  const Row row = *findRow(line);
  OpDefinition made{
      .name = name, .summary = row.summary, .traits = traits | Trait::NoTerminator, .regions = {{"body"}}};
  addAttributes(made, row.attributes);
  return made;
}

class Instructions {
 public:
  static Instructions& get() {
    static Instructions all;
    return all;
  }

  const Instruction* find(std::string_view opcode) {
    if (const auto known = made_.find(opcode); known != made_.end()) return known->second.get();
    const std::optional<Row> row = rowOf(opcode);
    if (!row || opcode.starts_with('(')) return nullptr;
    std::unique_ptr<Instruction> made = define(opcode, *row);
    const std::string_view key = made->opcode();
    return made_.emplace(key, std::move(made)).first->second.get();
  }

 private:
  static std::optional<Row> rowOf(std::string_view opcode) {
    if (const std::optional<Row> listed = findRow(opcode)) return listed;
    const size_t dash = opcode.rfind('-');
    std::optional<Row> wrapped = dash == std::string_view::npos ? std::nullopt : findRow(opcode.substr(0, dash));
    const std::string_view stage = opcode.substr(dash + 1);
    if (!wrapped || !hasWord("start update done", stage)) return std::nullopt;
    if (stage != "start") return findRow(concat("async-", stage));
    wrapped->signature = "operands:*... *";
    wrapped->summary = "Starts that instruction, and goes on without waiting.";
    if (wrapped->check != "collective") wrapped->check = {};
    return wrapped;
  }

  HashMap<std::string_view, std::unique_ptr<Instruction>> made_;
};

}  // namespace

const Instruction* findInstruction(std::string_view opcode) { return Instructions::get().find(opcode); }

bool isKeyOfSomeInstruction(std::string_view key) {
  const std::string optional = concat(key, '?');
  bool isKey = false;
  forEachOpcode([&](std::string_view opcode) {
    const std::string_view keys = findRow(opcode)->attributes;
    isKey = isKey || hasWord(keys, key) || hasWord(keys, optional);
  });
  return isKey;
}

const OpDefinition& moduleDefinition() {
  static const OpDefinition definition =
      defineContainer(kModuleOp, "(module)", Trait::SymbolTable | Trait::IsolatedFromAbove);
  return definition;
}

const OpDefinition& computationDefinition() {
  // With no op to return its root, nothing in it may be taken for dead.
  static const OpDefinition definition =
      defineContainer(kComputationOp, "(computation)", Trait::Function | Trait::Symbol | Trait::ExposesBody);
  return definition;
}

}  // namespace irpad::hlo
