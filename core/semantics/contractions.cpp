#include <algorithm>
#include <array>

#include "semantics/factor_lists.h"

namespace irpad::families {
namespace {

constexpr std::string_view kEllipsis = "...";

/// One tensor's part of an einsum equation.
struct Subscripts {
  std::string letters;
  /// How many letters stand before the ellipsis, if there is one.
  std::optional<int64_t> ellipsis;

  static std::optional<Subscripts> parse(std::string_view text) {
    Subscripts subscripts;
    while (!text.empty()) {
      const bool isEllipsis = text.starts_with(kEllipsis) && !subscripts.ellipsis;
      if (isEllipsis) {
        subscripts.ellipsis = std::ssize(subscripts.letters);
      } else if (isLetter(text.front())) {
        subscripts.letters += text.front();
      } else if (text.front() != ' ') {
        return std::nullopt;
      }
      text.remove_prefix(isEllipsis ? kEllipsis.size() : 1);
    }
    return subscripts;
  }
};

struct Equation {
  std::vector<Subscripts> inputs;
  Subscripts output;

  static std::optional<Equation> parse(std::string_view text) {
    const size_t arrow = text.find("->");
    Equation equation;
    std::string all;
    for (std::string_view rest = text.substr(0, arrow);; rest.remove_prefix(rest.find(',') + 1)) {
      const std::optional<Subscripts> input = Subscripts::parse(rest.substr(0, rest.find(',')));
      if (!input) return std::nullopt;
      equation.inputs.push_back(*input);
      all += input->letters;
      if (input->ellipsis) equation.output.ellipsis = 0;
      if (rest.find(',') == std::string_view::npos) break;
    }
    if (arrow == std::string_view::npos) {
      for (char letter = 'A'; letter <= 'z'; ++letter) {
        if (std::count(all.begin(), all.end(), letter) == 1) equation.output.letters += letter;
      }
      return equation;
    }
    const std::optional<Subscripts> output = Subscripts::parse(text.substr(arrow + 2));
    if (!output || output->letters.find_first_not_of(all) != std::string::npos) return std::nullopt;
    equation.output = *output;
    return equation;
  }
};

}  // namespace

void reduce(DimensionRule& rule, const RuleArgument& axes, bool keepsDimensions) {
  rule.note(RuleKind::Reduction);
  const PartialShape shape = rule.operand(0);
  if (!shape.hasRank()) return;
  const std::optional<AxisSet> set = needAxes(rule, axes, shape.rank());
  for (size_t result = 0; result < rule.resultCount(); ++result) {
    if (set) {
      rule.giveRank(result);
    } else if (keepsDimensions || axes.size() == 1) {
      giveUnknownSizes(rule, shape.rank() - (keepsDimensions ? 0 : 1), result);
    }
  }
  for (int64_t dimension = 0; set && dimension < shape.rank(); ++dimension) {
    const bool isReduced = (*set)[dimension];
    const Factor factor = rule.factorOf(0, dimension, isReduced ? FactorRole::Reduced : FactorRole::Parallel);
    for (size_t result = 0; result < rule.resultCount(); ++result) {
      if (!isReduced) rule.give(factor, result);
      if (isReduced && keepsDimensions) rule.giveProduct({}, 1, result);
    }
  }
}

void matrixProduct(DimensionRule& rule, MatrixProduct product) {
  rule.note(RuleKind::Product);
  using Batch = MatrixProduct::Batch;
  if (product.batch == Batch::Same && !needOneRank(rule, {0, 2})) return;
  const auto fits = [&](size_t operand) {
    if (product.batch == Batch::None && !product.takesVectors) return rule.needRank(operand, 2);
    return rule.needRankAtLeast(operand, product.takesVectors ? 1 : 2);
  };
  if (const std::array fit{fits(0), fits(1)}; !fit[0] || !fit[1]) return;

  const std::array ranks{rule.operand(0).rank(), rule.operand(1).rank()};
  rule.giveRank();
  for (int64_t fromEnd = std::max(ranks[0], ranks[1]); fromEnd > 2; --fromEnd) {
    const bool stretches = product.batch == Batch::Broadcast;
    const Factor batch = rule.newFactor(FactorRole::Parallel, stretches ? 1 : kDynamic);
    for (const size_t operand : {0, 1}) {
      const int64_t dimension = ranks[operand] - fromEnd;
      if (dimension < 0) continue;
      stretches ? rule.joinOrStretch(batch, operand, dimension) : rule.join(batch, operand, dimension);
    }
    rule.give(batch);
  }
  const Factor summed = rule.newFactor(FactorRole::Reduced);
  const std::array sumsOverLast{!product.transposesLhs, product.transposesRhs};
  for (const size_t operand : {0, 1}) {
    const int64_t last = ranks[operand] - 1;
    rule.join(summed, operand, sumsOverLast[operand] || last == 0 ? last : last - 1);
    if (last > 0) rule.give(rule.factorOf(operand, sumsOverLast[operand] ? last - 1 : last));
  }
}

void einsum(DimensionRule& rule, std::string_view text, RulePlace place) {
  rule.note(RuleKind::Product);
  const std::optional<Equation> equation = Equation::parse(text);
  if (!equation || equation->inputs.size() != rule.operandCount()) {
    rule.fail(ShapeFaults::Argument, place) << "needs " << rule.nameOf(place) << " to have letters for each of its "
                                            << counted(static_cast<int64_t>(rule.operandCount()), "operand")
                                            << ", and only those letters after the arrow, as in \"ij,jk->ik\"";
    return;
  }
  const Subscripts& output = equation->output;
  std::array<std::optional<Factor>, 'z' + 1> factors;
  // The dimensions under the ellipses, the last first.
  std::vector<Factor> broadcast;
  bool isComplete = true;
  for (size_t operand = 0; operand < rule.operandCount(); ++operand) {
    const auto& [letters, ellipsis] = equation->inputs[operand];
    const int64_t named = std::ssize(letters);
    if (!(ellipsis ? rule.needRankAtLeast(operand, named) : rule.needRank(operand, named))) {
      isComplete = false;
      continue;
    }
    const int64_t unnamed = rule.operand(operand).rank() - named;
    for (int64_t i = 0; i < named; ++i) {
      std::optional<Factor>& factor = factors[letters[i]];
      const bool stays = output.letters.find(letters[i]) != std::string::npos;
      if (!factor) factor = rule.newFactor(stays ? FactorRole::Parallel : FactorRole::Reduced);
      rule.noteLetter(*factor, letters[i]);
      rule.join(*factor, operand, ellipsis && i >= *ellipsis ? i + unnamed : i);
    }
    for (int64_t i = 0; i < unnamed; ++i) {
      const FactorRole role = output.ellipsis ? FactorRole::Parallel : FactorRole::Reduced;
      if (i == std::ssize(broadcast)) broadcast.push_back(rule.newFactor(role, 1));
      rule.joinOrStretch(broadcast[i], operand, *ellipsis + unnamed - 1 - i);
    }
  }
  if (!isComplete) return;
  rule.giveRank();
  for (int64_t i = 0; i <= std::ssize(output.letters); ++i) {
    if (i == output.ellipsis) std::for_each(broadcast.rbegin(), broadcast.rend(), [&](Factor f) { rule.give(f); });
    if (i < std::ssize(output.letters)) rule.give(*factors[output.letters[i]]);
  }
}

}  // namespace irpad::families
