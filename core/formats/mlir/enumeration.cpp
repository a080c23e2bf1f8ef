#include "formats/mlir/enumeration.h"

#include <algorithm>

namespace irpad {

std::optional<unsigned> parseCase(Parser& parser, const Enumeration& cases) {
  const auto keywords = cases.keywords;
  const SourceRange range = parser.token().range;
  const auto written = parser.parseKeywordOrString(cases.what);
  if (!written) return std::nullopt;
  const auto found = std::find(keywords.begin(), keywords.end(), *written);
  if (found != keywords.end()) return found - keywords.begin();

  const Report report = parser.error("unknown-keyword"_code, range) << inQuotes(*written) << " is not " << cases.what;
  NearestName nearest(*written);
  for (const std::string_view keyword : keywords) {
    report << (keyword == keywords.front() ? " (" : ", ") << keyword;
    nearest.consider(keyword);
  }
  return (report << ')').suggest(nearest.best());
}

}  // namespace irpad
