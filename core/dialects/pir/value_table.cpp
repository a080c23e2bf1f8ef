#include "dialects/pir/value_table.h"

#include "dialects/pir/types.h"
#include "source/parsed_op.h"

namespace irpad::pir {

ValueTable::ValueTable(Context& context, std::string_view text, Diagnostics& diagnostics)
    : context_(context), text_(text), diagnostics_(diagnostics), unstated_(SimpleType::named(context, kUnstatedType)) {}

void ValueTable::define(Value& value) {
  const std::string_view name = rangeOf(value).of(text_);
  if (name.empty()) return;
  if (const Value* earlier = std::exchange(latest_[name], &value)) {
    (diagnostics_.warning("pir-redefinition"_code, rangeOf(value))
     << inQuotes(name) << " is defined again, which Paddle's printer never does in one program")
        .note(rangeOf(*earlier), "defined before here");
  }
  hidden_.emplace_back(name, std::exchange(visible_[name], &value));
  // The verifier then finds the uses that come too early.
  if (const auto early = undefined_.find(name); early != undefined_.end()) {
    early->second->replaceAllUsesWith(value);
    undefined_.erase(early);
  }
}

Value& ValueTable::use(SourceRange range) {
  const std::string_view name = range.of(text_);
  if (const auto found = visible_.find(name); found != visible_.end() && found->second) return *found->second;
  if (const auto gone = latest_.find(name); gone != latest_.end()) {
    (diagnostics_.warning("pir-scope"_code, range) << inQuotes(name) << " is used outside the region that defines it")
        .note(rangeOf(*gone->second), "defined here");
    return undefinedValue(gone->second->type(), range);
  }
  Value*& value = undefined_[name];
  if (!value) {
    value = &undefinedValue(unstated_, range);
    awaitType(*value);
  }
  return *value;
}

bool ValueTable::list(Value& value, Type listed, SourceRange where) {
  if (!listed.isPoisoned() && untyped_.erase(&value) > 0) value.setType(listed);
  if (listed == value.type()) return true;
  if (isSameType(listed, value.type())) return false;
  const std::string name = value.isAbsent() ? "a null value" : inQuotes(rangeOf(value).of(text_));
  const Report report = diagnostics_.warning("pir-listed-types"_code, where)
                        << name << " is listed as " << listed << ", but is " << value.type();
  report.note(rangeOf(value), value.isUndefined() ? "first used here" : "defined here");
  // One long type may have any number of such uses.
  constexpr uint32_t kMaxFixBytes = 4096;
  if (value.type().storage()->expandedSize < kMaxFixBytes)
    report.fix("List the type that it has", where, value.type().str());
  return false;
}

void ValueTable::inRegion(FunctionRef<void()> read) {
  const size_t outer = hidden_.size();
  read();
  for (; hidden_.size() > outer; hidden_.pop_back()) visible_[hidden_.back().first] = hidden_.back().second;
}

void ValueTable::finishProgram() {
  for (const auto& [name, value] : undefined_) {
    diagnostics_.error("undefined-value"_code, rangeOf(*value)) << inQuotes(name) << " is not defined in this program";
  }
  // Clearing a table takes as long as it has ever been large, and a log may have many small programs after a large one.
  visible_ = latest_ = undefined_ = HashMap<std::string_view, Value*>();
  untyped_ = HashSet<const Value*>();
  hidden_.clear();
}

}  // namespace irpad::pir
