#pragma once

// What the files that define StableHLO's ops have in common.

#include <deque>

#include "dialects/stablehlo/checks.h"
#include "dialects/stablehlo/syntax.h"
#include "ops/shapes/op_rule.h"
#include "semantics/dimension_lists.h"
#include "semantics/numbered_families.h"

namespace irpad::stablehlo {

/// The ops of one dialect.
class Ops {
 public:
  /// Its summary is in summaries.inc, and its kernel in kernels.cpp. Its `checks` run in order until one finds an
  /// error. It may use any of the parts in syntax.h, and its regions have one block each, which ends in the dialect's
  /// `return`.
  OpDefinition& add(OpDefinition definition);
  const std::deque<OpDefinition>& all() const { return all_; }
  /// For a name that is put together.
  std::string_view keep(std::string text) { return names_.emplace_back(std::move(text)); }

 private:
  std::deque<OpDefinition> all_;
  std::deque<std::string> names_;
};

void defineElementwiseOps(Ops& ops);
void defineShapeOps(Ops& ops);
void defineSliceOps(Ops& ops);
void defineProductOps(Ops& ops);
void defineReductionOps(Ops& ops);
void defineControlOps(Ops& ops);
void defineCollectiveOps(Ops& ops);
void defineCustomCall(Ops& ops);

inline constexpr auto kOptional = AttributeDefinition::Presence::Optional;
inline constexpr auto kDefaulted = AttributeDefinition::Presence::Defaulted;
inline constexpr const Constraint* kList = &constraints::kBareI64List;
inline constexpr const Constraint* kPlainTensor = &tensor<Plain>;
inline constexpr const Constraint* kAnyTensor = &tensor<AnyElements>;

/// An attribute that is false unless it is written.
constexpr AttributeDefinition flag(std::string_view name) {
  return {name, &constraints::kBoolAttr, kOptional, "false"};
}

/// How exactly each operand of a product is multiplied.
extern const Constraint kPrecisionList;
void checkPrecisions(OpVerifier& verifier, const Operation& op);

/// Calls its results by the names that their definitions have.
void nameResultsAsDefined(const Operation& op, SetValueName setName);
int64_t integerOf(const Operation& op, std::string_view key);

// For dimension rules

/// An attribute that is a number or a list of them. Empty if the op lacks it.
RuleArgument listIn(const OpRule& rule, std::string_view key);
/// A field of the record that is the attribute `key`.
RuleArgument fieldIn(RecordAttr record, std::string_view key, size_t field);
/// The sizes of the first result, as its type has them.
RuleArgument writtenShape(const OpRule& rule);
/// The sizes that an operand holds, as far as they are known. Nothing if not even their number is.
std::optional<RuleArgument> shapeIn(OpRule& rule, size_t operand);
families::Contraction contractionIn(RecordAttr numbers, std::string_view key);
/// Gives `windows` their `part`, from a list with one for each or with none. False after a fault.
bool readWindowPart(OpRule& rule, std::span<families::Window> windows, std::string_view key,
                    int64_t families::Window::* part);
/// The same for `padding`, which has two for each.
bool readWindowPadding(OpRule& rule, std::span<families::Window> windows);

void sameShapes(OpRule& rule);
void scalarResult(OpRule& rule);

}  // namespace irpad::stablehlo
