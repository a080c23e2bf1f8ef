// What to say of an op that has no definition, or none that lets it be read.

#include "ir/dialect.h"
#include "text/op_frame.h"

namespace irpad {

void OpParser::reportUnknownOp(const OperationName& name, SourceRange written) {
  const bool hasPrefix = written.of(text()).find('.') != std::string_view::npos;
  const std::string_view bare = name.text.substr(name.text.find('.') + 1);
  const size_t prefixSize = name.text.size() - bare.size();
  NearestName nearest(bare);
  std::string suggestion;
  if (maySuggest()) {
    if (name.dialect)
      name.dialect->forEachOpName([&](std::string_view other) {
        const std::string_view before = nearest.best();
        nearest.consider(other.substr(prefixSize));
        if (nearest.best().data() != before.data()) suggestion = hasPrefix ? other : other.substr(prefixSize);
      });
    // An op whose dialect is left off, where that is not allowed.
    for (const auto& dialect : context_.registry().dialects()) {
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
  if (!name.definition && (!hasPrefix || (name.dialect && name.dialect->coverage() == Dialect::Coverage::Whole))) {
    reportUnknownOp(name, written);
    return;
  }
  const Report report = error("no-custom-form"_code, written);
  if (name.definition) {
    (report << inQuotes(name.text) << " has only the generic form, in which its name is quoted")
        .replaceWith(concat('"', name.text, '"'));
    return;
  }
  NearestName nearest(name.dialectName());
  for (const auto& dialect : context_.registry().dialects()) {
    if (!name.dialect && dialect->findOp(concat(dialect->name(), name.text.substr(name.dialectName().size())))) {
      nearest.consider(dialect->name());
    }
  }
  report << "irpad does not know the custom form of " << inQuotes(name.text);
  if (nearest.best().empty()) report << "; print the IR in the generic form (--mlir-print-op-generic)";
  report.suggest(nearest.best(), {written.begin, written.begin + static_cast<uint32_t>(name.dialectName().size())});
}

}  // namespace irpad
