#include "ide/op_facts.h"

#include <algorithm>

#include "document/analyses.h"
#include "ide/shape_queries.h"
#include "ops/dialect.h"
#include "ops/interfaces/user_names.h"
#include "ops/newer_ops.h"
#include "source/loose_form.h"
#include "support/hash_map.h"
#include "support/sort.h"

namespace irpad {
namespace {

/// More than anyone would pick from.
constexpr size_t kMaxValuesInUse = 1024;

struct Clusters {
  explicit Clusters(const Document& document) {
    for (const Operation* op : document.ops()) names.insert(nodeField(*op, NodeField::Cluster));
    names.erase("");
  }

  HashSet<std::string_view> names;
};

/// Points each of `values` at the name of its group.
template <typename Item>
std::vector<std::string_view> rolesOf(const Operation& op, std::span<Item> values,
                                      std::vector<ValueDefinition> OpDefinition::* groups,
                                      std::span<Item> (*group)(const Operation&, size_t)) {
  std::vector<std::string_view> roles(values.size());
  if (!op.definition() || !op.isWellFormed() || op.hasTrait(Trait::Unverified)) return roles;
  const std::vector<ValueDefinition>& definitions = op.definition()->*groups;
  for (size_t i = 0; i < definitions.size(); ++i) {
    const std::string_view name = definitions[i].name;
    if (name == "operand" || name == "operands" || name == "result" || name == "results") continue;
    for (const Item& item : group(op, i)) roles[&item - values.data()] = name;
  }
  return roles;
}

}  // namespace

std::vector<size_t> diagnosticsOf(const Document& document, const Operation& op) {
  std::vector<size_t> indices;
  const auto& all = document.rawDiagnostics().all();
  for (size_t i = 0; i < all.size(); ++i) {
    const uint32_t begin = all[i].range.begin;
    if (op.parentOp() && !sourceOf(op).range.touches(begin)) continue;
    if (&document.opAt(begin) == &op) indices.push_back(i);
  }
  return indices;
}

Verification verificationOf(const Document& document, const Operation& op) {
  const std::string unchecked =
      op.isBroken() ? "Part of it, or of what it uses, could not be read, so its own rules were not checked." : "";
  const Diagnostics& diagnostics = document.rawDiagnostics();
  bool hasWarning = false;
  for (const size_t index : diagnosticsOf(document, op)) {
    hasWarning |= diagnostics.all()[index].severity == Severity::Warning;
    if (diagnostics.all()[index].severity == Severity::Error) return {Verdict::Invalid, unchecked};
  }
  if (op.isBroken()) return {Verdict::Unverified, unchecked};
  if (sourceOf(op).isLoose) {
    return {Verdict::Unverified,
            "There is no definition of this op, so it was read loosely: its operands, regions and types are what its "
            "text suggests, and the rules of its dialect were not checked."};
  }
  const Dialect* dialect = op.dialect();
  const bool isKnownInPart = dialect && dialect->coverage() == Dialect::Coverage::Partial;
  if (isKnownInPart && op.mightHaveTrait(Trait::Unverified) && !dialect->verificationCaveat().empty()) {
    return {Verdict::Unverified, std::string(dialect->verificationCaveat())};
  }
  if (!op.definition()) {
    return {Verdict::Unverified, "There is no definition of this op, so the rules of its dialect were not checked."};
  }
  if (op.hasTrait(Trait::Unverified)) {
    return {Verdict::Unverified, "Only the general form of this op is known, so its own rules were not checked."};
  }
  if (isNewerThanItsDefinition(op)) {
    return {Verdict::Unverified,
            "It has an attribute or a type that is newer than its definition, so it was not checked."};
  }
  if (!op.isWellFormed()) return {Verdict::Unverified, "It depends on text that has an error, so it was not checked."};
  if (usesGuessedType(op)) {
    return {Verdict::Unverified,
            "An operand comes from an op that was read loosely and does not say its type for certain, so this op was "
            "not checked against that type."};
  }
  if (diagnostics.count() > diagnostics.all().size()) {
    return {Verdict::Unverified, "The document has more problems than are listed, and some may be this op's."};
  }
  const Verdict verdict = hasWarning ? Verdict::Suspect : Verdict::Verified;
  if (const std::string_view shapes = uncheckedShapesOf(op); !shapes.empty()) return {verdict, std::string(shapes)};
  // What a dialect that is known in part leaves out are its other ops.
  return {verdict, std::string(dialect && !isKnownInPart ? dialect->verificationCaveat() : "")};
}

const Operation* wrapperOf(const Operation& op) {
  return op.parentOp() && wrappedOp(*op.parentOp()) == &op ? op.parentOp() : nullptr;
}

std::string spellValue(std::string_view text, const Value& value) {
  if (const Block* block = value.ownerBlock()) {
    const std::string_view implied = impliedNameOf(block->argument(value.index()));
    if (!implied.empty()) return std::string(implied);
  }
  const std::string_view name = rangeOf(value).of(text);
  if (!value.definingOp() || name.empty()) return std::string(name);

  // The results of one group share their name's range, and the groups are in text order.
  const auto results = value.definingOp()->results();
  const auto [first, last] = std::equal_range(results.begin(), results.end(), value, [](const auto& a, const auto& b) {
    return rangeOf(a).begin < rangeOf(b).begin;
  });
  return last - first == 1 ? std::string(name) : concat(name, '#', value.index() - first->index());
}

std::string displayNameOf(std::string_view text, const Value& value) {
  std::string name = userNameOf(value);
  return name.empty() ? spellValue(text, value) : name;
}

std::vector<std::string_view> operandRoles(const Operation& op) {
  return rolesOf(op, op.operands(), &OpDefinition::operands, operandGroup);
}

std::vector<std::string_view> resultRoles(const Operation& op) {
  return rolesOf(op, op.results(), &OpDefinition::results, resultGroup);
}

std::vector<std::string> valuesInUse(Document& document, NodeField field) {
  std::vector<std::string> values;
  if (field == NodeField::Cluster) {
    for (const std::string_view name : document.cached<Clusters>().names) values.emplace_back(name);
    stableSort(values.begin(), values.end());
  } else if (field != NodeField::Name) {
    for (const Device& device : deviceTable(document).devices()) values.push_back(device.name);
  }
  values.resize(std::min(values.size(), kMaxValuesInUse));
  return values;
}

}  // namespace irpad
