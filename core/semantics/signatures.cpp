#include <array>

#include "semantics/factor_lists.h"

namespace irpad::families {
namespace {

class Signature {
 public:
  explicit Signature(DimensionRule& rule) : rule_(rule) {}

  void take(size_t operand, std::string_view term) {
    if (term == "*") return;
    if (term == "~") {
      rule_.needRankAtMost(operand, 1);
      return;
    }
    const bool hasLeading = dropEllipsis(term);
    const int64_t named = std::ssize(term);
    if (hasLeading && leading_) {
      if (!rule_.needRank(operand, std::ssize(*leading_) + named)) return;
    } else if (!(hasLeading ? rule_.needRankAtLeast(operand, named) : rule_.needRank(operand, named))) {
      return;
    }
    const int64_t unnamed = rule_.operand(operand).rank() - named;
    if (hasLeading && !leading_) leading_.emplace();
    for (int64_t i = 0; i < unnamed; ++i) {
      if (i == std::ssize(*leading_)) leading_->push_back(rule_.newFactor(FactorRole::Parallel));
      rule_.join((*leading_)[i], operand, i);
    }
    for (int64_t i = 0; i < named; ++i) {
      if (term[i] != '?') rule_.join(factorFor(term[i]), operand, unnamed + i);
    }
  }

  void give(size_t result, std::string_view term) {
    const bool hasLeading = dropEllipsis(term);
    if (term == "*" || (hasLeading && !leading_)) return;
    rule_.giveRank(result);
    for (size_t i = 0; hasLeading && i < leading_->size(); ++i) rule_.give((*leading_)[i], result);
    for (const char letter : term) rule_.give(factorFor(letter), result);
  }

 private:
  static bool dropEllipsis(std::string_view& term) {
    const bool hasOne = term.starts_with("...");
    if (hasOne) term.remove_prefix(3);
    return hasOne;
  }

  Factor factorFor(char letter) {
    if (!isLetter(letter)) return rule_.newFactor(FactorRole::Whole, isDigit(letter) ? letter - '0' : kDynamic);
    std::optional<Factor>& factor = factors_[letter - 'A'];
    if (!factor) factor = rule_.newFactor(letter < 'a' ? FactorRole::Whole : FactorRole::Parallel);
    return *factor;
  }

  DimensionRule& rule_;
  std::array<std::optional<Factor>, 'z' - 'A' + 1> factors_;
  std::optional<std::vector<Factor>> leading_;
};

void forEachTerm(std::string_view list, FunctionRef<void(size_t index, std::string_view term)> visit) {
  for (size_t index = 0;; ++index) {
    const size_t comma = list.find(',');
    visit(index, list.substr(0, comma));
    if (comma == std::string_view::npos) return;
    list.remove_prefix(comma + 1);
  }
}

}  // namespace

void signature(DimensionRule& rule, std::string_view text) {
  Signature signature(rule);
  const size_t arrow = text.find("->");
  forEachTerm(text.substr(0, arrow), [&](size_t index, std::string_view term) { signature.take(index, term); });
  if (arrow == std::string_view::npos) return;
  forEachTerm(text.substr(arrow + 2), [&](size_t index, std::string_view term) { signature.give(index, term); });
}

}  // namespace irpad::families
