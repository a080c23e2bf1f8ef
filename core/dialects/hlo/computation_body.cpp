#include "dialects/hlo/computation_body.h"

#include "builtin/numbers.h"
#include "ops/interfaces/function_ends.h"
#include "source/parsed_op.h"

namespace irpad::hlo {

void ComputationBody::define(Operation& op, SourceRange name) {
  block_.append(op);
  SourceMap::of(op.context()).record(op.result(0), name);
  hasBrokenInstruction_ |= op.isBroken() || !op.definition();
  if (op.attribute(kParameterNumber)) parameters_.push_back(&op);
  if (op.attribute(kRoot) && root_ && !isExcerpt) {
    const SourceRange word = sourceOf(op).find(kRoot).value;
    (error("hlo-root"_code, word) << "a computation has only one ROOT")
        .note(sourceOf(*root_).find(kRoot).value, "the first")
        .fix("Remove this one", {word.begin, name.begin}, "");
    hasBrokenInstruction_ = true;
  }
  if (op.attribute(kRoot)) root_ = &op;
  if (name.empty()) return;
  if (const Operation* earlier = std::exchange(defined_[withoutSigil(name.of(in_.text()))], &op)) {
    (error("redefinition"_code, name) << inQuotes(name.of(in_.text())) << " is defined already in this computation")
        .note(rangeOf(earlier->result(0)), "first defined here");
  }
}

Value& ComputationBody::use(SourceRange name, Type otherwise) {
  const std::string_view bare = withoutSigil(name.of(in_.text()));
  if (const auto found = defined_.find(bare); found != defined_.end()) return found->second->result(0);
  Value*& value = undefined_[bare];
  if (!value) value = &undefinedValue(otherwise, name);
  return *value;
}

void ComputationBody::noteFault(SourceRange range, bool isNamed) {
  hasBrokenInstruction_ = true;
  hasLostName_ |= !isNamed;
  while (!undefined_.empty() && range.contains(rangeOf(*undefined_.values().back().second))) {
    undefined_.erase(undefined_.end() - 1);
  }
}

void ComputationBody::reportUndefined() const {
  for (const auto& [name, value] : undefined_) {
    const SourceRange use = rangeOf(*value);
    if (const auto later = defined_.find(name); later != defined_.end()) {
      (error("dominance"_code, use) << inQuotes(use.of(in_.text())) << " is used before it is defined")
          .note(rangeOf(later->second->result(0)), "defined here");
    } else if (!hasLostName_) {
      const Report report = error("undefined-value"_code, use)
                            << inQuotes(use.of(in_.text())) << " is not defined in this computation";
      suggestAmong(report, defined_, use, in_);
    }
  }
}

std::optional<std::vector<const Operation*>> ComputationBody::sortParameters() const {
  std::vector<const Operation*> sorted(parameters_.size());
  for (const Operation* parameter : parameters_) {
    const int64_t number = parameter->attribute<IntegerAttr>(kParameterNumber).toInt64();
    const bool isInRange = number >= 0 && number < std::ssize(sorted);
    if (isInRange && !sorted[number]) {
      sorted[number] = parameter;
      continue;
    }
    // An instruction that could not be read may be the parameter that is missing.
    if (isExcerpt || (hasBrokenInstruction_ && !isInRange && number >= 0)) return std::nullopt;
    const Report report = error("hlo-parameter-number"_code, sourceOf(*parameter).find(kParameterNumber).value);
    if (isInRange)
      return (report << "two parameters have the number " << number)
          .note(rangeOf(sorted[number]->result(0)), "the first");
    return report << "this computation has " << counted(std::ssize(sorted), "parameter")
                  << ", so none can have the number " << number << "; they count from 0";
  }
  return sorted;
}

FunctionType ComputationBody::finish() {
  Context& context = block_.context();
  const Type poison = PoisonType::get(context, "?");
  if (!isExcerpt) reportUndefined();
  const std::optional<std::vector<const Operation*>> parameters = sortParameters();
  std::vector<Type> inputs;
  for (const Operation* parameter : parameters.value_or(std::vector<const Operation*>())) {
    const SourceRange name = rangeOf(parameter->result(0));
    const SourceRange listed =
        inputs.size() < listedParameters.size() ? listedParameters[inputs.size()] : SourceRange();
    if (!listed.empty() && withoutSigil(listed.of(in_.text())) == withoutSigil(name.of(in_.text()))) {
      index_->mentions.push_back({listed, name});
    }
    inputs.push_back(parameter->result(0).type());
  }
  const Operation* root = root_ ? root_ : block_.back();
  const bool isSound = root && (parameters || isExcerpt) && !hasBrokenInstruction_;
  Type result = isSound ? root->result(0).type() : poison;
  if (listedResult && !areCompatible(listedResult, result)) {
    (error("return-mismatch"_code, listedResultRange)
     << "the computation is said to give " << listedResult << ", but its root is " << result)
        .note(rangeOf(root->result(0)), "the root")
        .fix("List the root's shape", listedResultRange, result.str());
    result = poison;
  }
  return FunctionType::get(context, inputs, std::array{result});
}

void suggestAmong(Report report, const HashMap<std::string_view, Operation*>& defined, SourceRange name,
                  const Scanner& in) {
  // Each looks at all the names.
  constexpr size_t kMostSuggestions = 20;
  if (in.diagnostics().errorCount() > kMostSuggestions) return;
  const std::string_view written = name.of(in.text());
  NearestName nearest(withoutSigil(written));
  for (const auto& [candidate, op] : defined) nearest.consider(candidate);
  if (!nearest.best().empty()) report.suggest(concat(written.starts_with('%') ? "%" : "", nearest.best()));
}

}  // namespace irpad::hlo
