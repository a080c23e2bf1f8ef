// What to say of an op that has no definition, or none that lets it be read.

#include "formats/mlir/op_frame.h"
#include "formats/mlir/parser_state.h"
#include "ops/dialect.h"

namespace irpad {
namespace {

/// The known dialect that has such an op and nearly that name. Empty if there is none.
std::string_view dialectMeantBy(Context& context, const OperationName& name) {
  if (name.dialect) return {};
  std::string_view meant;
  for (const auto& dialect : dialectsOf(context).dialects()) {
    NearestName nearest(name.dialectName());
    nearest.consider(dialect->name());
    if (nearest.best().empty() || !meant.empty()) continue;
    if (dialect->findOp(concat(dialect->name(), name.text.substr(name.dialectName().size())))) meant = dialect->name();
  }
  return meant;
}

SourceRange dialectRangeOf(const OperationName& name, SourceRange written) {
  return {written.begin, written.begin + static_cast<uint32_t>(name.dialectName().size())};
}

}  // namespace

std::string OpParser::opMeantBy(const OperationName& name) {
  if (!name.dialect) return {};
  const size_t prefixSize = name.text.find('.') + 1;
  NearestName nearest(name.text.substr(prefixSize));
  std::string meant;
  name.dialect->forEachOpName([&](std::string_view other) {
    const std::string_view before = nearest.best();
    nearest.consider(other.substr(prefixSize));
    if (nearest.best().data() != before.data()) meant = other;
  });
  return meant;
}

void OpParser::reportUnknownOp(const OperationName& name, SourceRange written) {
  const bool hasPrefix = written.of(text()).find('.') != std::string_view::npos;
  const std::string_view bare = name.text.substr(name.text.find('.') + 1);
  std::string suggestion;
  if (maySuggest()) {
    const std::string meant = opMeantBy(name);
    suggestion = hasPrefix ? meant : meant.substr(meant.find('.') + 1);
    // An op whose dialect is left off, where that is not allowed.
    for (const auto& dialect : dialectsOf(context_).dialects()) {
      if (hasPrefix) break;
      dialect->forEachOpName([&](std::string_view other) {
        if (other.substr(dialect->name().size() + 1) == bare && !suggestion.ends_with(concat('.', bare)))
          suggestion = other;
      });
    }
  }
  const Report report = error("unknown-op"_code, written);
  if (hasPrefix) {
    report << "the dialect " << inQuotes(name.dialectName()) << " has no op " << inQuotes(bare);
  } else {
    report << "there is no op " << inQuotes(bare);
  }
  report.suggest(suggestion);
  if (suggestion.empty() && !hasPrefix) adviseOnProse(report);
}

void OpParser::adviseOnProse(Report report) {
  const uint32_t begin = frame().begin;
  if (regionDepth_ > 0 || !frame().results.empty() || text()[begin] == '}') return;
  (report << "; a heading or a log's own text must be removed, or start with '//'")
      .fix("Turn this line into a comment", {begin, begin}, "// ");
}

void OpParser::reportUnreadable(const OperationName& name, SourceRange written) {
  const bool hasPrefix = written.of(text()).find('.') != std::string_view::npos;
  if (!name.definition &&
      (!hasPrefix || (name.dialect && name.dialect->coverageFor(isStrict()) == Dialect::Coverage::Whole))) {
    reportUnknownOp(name, written);
    return;
  }
  const Report report = error("no-custom-form"_code, written);
  if (name.definition) {
    (report << inQuotes(name.text) << " has only the generic form, in which its name is quoted")
        .replaceWith(concat('"', name.text, '"'));
    return;
  }
  const std::string_view meant = dialectMeantBy(context_, name);
  report << "irpad does not know the custom form of " << inQuotes(name.text);
  if (meant.empty()) report << "; print the IR in the generic form (--mlir-print-op-generic)";
  report.suggest(meant, dialectRangeOf(name, written));
}

void OpParser::warnOfMisspeltOp(const OperationName& name, SourceRange written) {
  if (name.definition || !name.dialect || name.dialect->coverage() != Dialect::Coverage::Growing) return;
  const auto [entry, isNew] = state_->opsMeant.try_emplace(&name);
  if (isNew && maySuggest()) entry->second = opMeantBy(name);
  if (entry->second.empty()) return;
  (warning("unknown-name"_code, written) << "irpad knows no op " << inQuotes(name.text) << ", so it is not verified")
      .suggest(entry->second);
}

void OpParser::warnOfMisspeltDialect(const OperationName& name, SourceRange written) {
  // Short names are all near each other, as `tfr` is to `tfg`, and `hwarith` is a dialect of its own.
  constexpr size_t kShortestName = 3;
  if (name.dialect || name.dialectName().size() < kShortestName || name.text != written.of(text())) return;
  const std::string_view meant = dialectMeantBy(context_, name);
  if (meant.size() <= kShortestName || name.dialectName().size() > meant.size() + 1) return;
  (warning("misspelt-dialect"_code, dialectRangeOf(name, written))
   << "irpad has no dialect " << inQuotes(name.dialectName()) << ", so this op is not verified")
      .suggest(meant);
}

}  // namespace irpad
