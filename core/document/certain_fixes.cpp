#include "document/certain_fixes.h"

#include <algorithm>
#include <array>

namespace irpad {
namespace {

/// The rules all of whose fixes are certain.
constexpr std::array kRulesOfSpelling{"old-spelling"_code, "stray-character"_code, "public-declaration"_code};

/// `1` and `1e5` for `1.0` and `1.0e5`, and `True` for `true`.
bool isSameLiteral(std::string_view written, std::string_view mended) {
  if (written == "True" || written == "False") return mended == (written == "True" ? "true" : "false");
  const size_t end = std::min(written.find_first_not_of("-0123456789"), written.size());
  return end > 0 && mended == concat(written.substr(0, end), ".0", written.substr(end));
}

}  // namespace

bool hasCertainFix(const Diagnostic& diagnostic, std::string_view text) {
  if (diagnostic.fixes.size() != 1) return false;
  const auto& edits = diagnostic.fixes.front().edits;
  return std::ranges::find(kRulesOfSpelling, diagnostic.code.name, &Code::name) != kRulesOfSpelling.end() ||
         (edits.size() == 1 && isSameLiteral(edits.front().range.of(text), edits.front().replacement));
}

}  // namespace irpad
