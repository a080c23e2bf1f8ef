#include "views/pictures/sketch.h"

#include <algorithm>
#include <cmath>

#include "ide/op_facts.h"
#include "support/sort.h"

namespace irpad::pictures {
namespace {

constexpr size_t kMostRows = 6;

std::string_view meaningOf(StrandRole role, RuleKind kind) {
  using enum RuleKind;
  switch (role) {
    case StrandRole::Kept:
      return kind == Product ? "free" : "kept";
    case StrandRole::Batch:
      return kind == Product ? "batch" : "groups";
    case StrandRole::Reduced:
      return kind == Product ? "contracting" : kind == Convolution ? "summed" : "reduced";
    case StrandRole::Moved:
      if (kind == Convolution || kind == Window) return "slid along";
      return kind == Slice || kind == Split ? "cut"
             : kind == Pad                  ? "padded"
             : kind == Concatenation        ? "joined"
                                            : "moved";
    case StrandRole::Whole:
      if (kind == Gather || kind == Scatter || kind == Slice || kind == Update) return "indexed";
      return kind == Reshape ? "regrouped" : kind == Stack || kind == Unstack ? "one for each tensor" : "worked along";
    case StrandRole::New:
      return "new";
  }
  return {};
}

}  // namespace

Sketch::Sketch(const OpRule& rule, const RuleDetails& details, std::string_view text, std::span<const double> choices,
               OpPicture& picture)
    : rule(rule), details(details), picture(picture), text_(text), choices_(choices) {
  for (size_t i = 0; i < rule.resultCount(); ++i) {
    const PartialShape given = rule.result(i);
    const PartialShape written = rule.writtenResult(i);
    // After a fault in anything else, the rule may have given only some of the dimensions.
    const bool isGiven = given.hasRank() && (!rule.fault() || rule.fault()->kind == ShapeFaults::Result);
    const Shape base = (isGiven ? given : written).sizes();
    Numbers& sizes = resultShapes_.emplace_back(base.begin(), base.end());
    for (int64_t d = 0; written.rank() == std::ssize(sizes) && d < written.rank(); ++d) {
      if (written.sizes()[d] != kDynamic) sizes[d] = written.sizes()[d];
    }
  }
  chooseTensors();
  findStrands();
}

PartialShape Sketch::shapeOf(size_t tensor) const {
  if (tensor < result()) return rule.operand(tensor);
  const size_t index = tensor - result();
  if (index >= resultShapes_.size()) return {};
  const bool isScalar = rule.writtenResult(index).hasRank() || (rule.result(index).hasRank() && !rule.fault());
  return resultShapes_[index].empty() && !isScalar ? PartialShape() : PartialShape(resultShapes_[index]);
}

int64_t Sketch::sizeOf(size_t tensor, int64_t dimension) const {
  const PartialShape shape = shapeOf(tensor);
  return 0 <= dimension && dimension < shape.rank() ? shape.sizes()[dimension] : kDynamic;
}

std::string Sketch::nameOf(size_t tensor) const {
  if (tensor >= result() + rule.resultCount()) return "the result";
  const OpRule::Origin& origin = rule.originOf(tensor);
  const std::string name = shownNameOf(text_, *origin.value);
  if (name.empty()) return tensor < result() ? concat("operand ", tensor) : concat("result ", tensor - result());
  return origin.item ? concat(name, "[", *origin.item, "]") : name;
}

std::string Sketch::spell(size_t tensor, const Numbers& dimensions) const {
  Numbers sizes;
  for (const int64_t dimension : dimensions) sizes.push_back(sizeOf(tensor, dimension));
  return concat(dimensions.size() == 1 ? "dimension " : "dimensions ", listed(dimensions), " (",
                abbreviated(spellSizes(sizes), 60), ")");
}

std::string Sketch::spellOf(size_t tensor, const Numbers& dimensions) const {
  return concat(spell(tensor, dimensions), " of ", nameOf(tensor));
}

void Sketch::chooseTensors() {
  std::vector<uint8_t> takesPart(result() + rule.resultCount());
  const auto mark = [&](size_t tensor) {
    if (tensor < takesPart.size()) takesPart[tensor] = 1;
  };
  for (const DimensionRule::Link& link : rule.links().subspan(details.firstLink)) mark(link.tensor);
  for (const DimensionRule::Link& link : details.stretched) mark(link.tensor);
  if (details.kind != RuleKind::Split) mark(0);
  if (multiplies()) mark(1);
  mark(result());
  const std::optional<IndexLookup>& lookup = details.lookup;
  if (lookup) {
    std::fill(takesPart.begin(), takesPart.end(), 0);
    shown_ = {lookup->table, lookup->slices, lookup->indices};
  }
  const ShapeFault* fault = rule.fault();
  const auto isAtFault = [&](size_t tensor) {
    return fault && (fault->place.tensor == tensor || fault->other.tensor == tensor);
  };
  for (size_t tensor = 0; tensor < takesPart.size(); ++tensor) {
    if ((!takesPart[tensor] && !isAtFault(tensor)) || (lookup && std::ranges::count(shown_, tensor) > 0)) continue;
    if (shown_.size() + 1 < kMostRows || tensor == result() || isAtFault(tensor)) {
      shown_.push_back(tensor);
    } else {
      ++picture.rowsLeftOut;
    }
  }
  // A result that stands between its two operands is next to both.
  if (!lookup && shown_.size() == 3 && shown_[2] == result()) std::swap(shown_[1], shown_[2]);
}

std::vector<size_t> Sketch::shownOperands() const {
  std::vector<size_t> operands = shown_;
  std::erase_if(operands, [&](size_t tensor) { return tensor >= result(); });
  return operands;
}

void Sketch::findStrands() {
  std::vector<Factor> factors;
  const auto add = [&](const DimensionRule::Link& link, bool isStretched) {
    // What a reshape cannot match factor by factor, it regroups as one.
    const bool isRegrouped = details.kind == RuleKind::Reshape && rule.roleOf(link.factor) == FactorRole::Whole;
    const auto found = std::ranges::find_if(factors, [&](Factor factor) {
      return factor == link.factor || (isRegrouped && rule.roleOf(factor) == FactorRole::Whole);
    });
    links_.push_back({link.tensor, link.dimension, static_cast<uint32_t>(found - factors.begin()), isStretched});
    if (found == factors.end()) factors.push_back(link.factor);
  };
  std::vector<size_t> tensors = shown_;
  stableSort(tensors.begin(), tensors.end());
  for (const size_t tensor : tensors) {
    std::vector<DimensionRule::Link> own;
    for (const DimensionRule::Link& link : rule.links().subspan(details.firstLink)) {
      if (link.tensor == tensor) own.push_back(link);
    }
    for (int64_t dimension = 0; dimension < shapeOf(tensor).rank(); ++dimension) {
      for (const DimensionRule::Link& link : own) {
        if (link.dimension == dimension) add(link, false);
      }
      for (const DimensionRule::Link& link : details.stretched) {
        if (link.tensor == tensor && link.dimension == dimension) add(link, rule.sizeOf(link.factor) != 1);
      }
    }
  }
  for (uint32_t strand = 0; strand < factors.size(); ++strand) {
    const StrandRole role = roleOf(factors[strand], strand);
    picture.strands.push_back({"", role, std::string(meaningOf(role, details.kind))});
    strandSizes_.push_back(rule.sizeOf(factors[strand]));
  }
  nameStrands(factors);
}

StrandRole Sketch::roleOf(Factor factor, uint32_t strand) const {
  switch (rule.roleOf(factor)) {
    case FactorRole::Reduced:
      // The updates of a scatter are combined only where their indices happen to be the same.
      return details.kind == RuleKind::Scatter ? StrandRole::Kept : StrandRole::Reduced;
    case FactorRole::Shifted:
      return StrandRole::Moved;
    case FactorRole::Whole:
      return StrandRole::Whole;
    case FactorRole::Parallel:
      break;
  }
  const auto holders =
      std::ranges::count_if(shown_, [&](size_t tensor) { return tensor < result() && dimensionWith(tensor, strand); });
  return holders == 0 ? StrandRole::New : holders > 1 && multiplies() ? StrandRole::Batch : StrandRole::Kept;
}

void Sketch::nameStrands(std::span<const Factor> factors) {
  std::string unused = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ";
  for (const auto& [factor, letter] : details.letters) {
    const auto found = std::ranges::find(factors, factor);
    if (found != factors.end() && std::erase(unused, letter) > 0)
      picture.strands[found - factors.begin()].letter = letter;
  }
  size_t next = 0;
  for (Strand& strand : picture.strands) {
    if (!strand.letter.empty()) continue;
    strand.letter = next < unused.size() ? concat(unused[next]) : concat("z", next - unused.size() + 1);
    ++next;
  }
}

Numbers Sketch::dimensionsIn(size_t tensor, StrandRole role) const {
  Numbers dimensions;
  for (uint32_t strand = 0; strand < picture.strands.size(); ++strand) {
    if (picture.strands[strand].role != role) continue;
    for (const Link& link : links_) {
      if (link.strand != strand || link.tensor != tensor || link.isStretched) continue;
      if (std::ranges::count(dimensions, link.dimension) == 0) dimensions.push_back(link.dimension);
    }
  }
  return dimensions;
}

std::optional<int64_t> Sketch::dimensionWith(size_t tensor, uint32_t strand) const {
  for (const Link& link : links_) {
    if (link.tensor == tensor && link.strand == strand && !link.isStretched) return link.dimension;
  }
  return std::nullopt;
}

std::string shownNameOf(std::string_view text, const Value& value) {
  // What a function calls its result says little of an op on the way there.
  return abbreviated(value.definingOp() ? spellValue(text, value) : displayNameOf(text, value), 48);
}

int64_t addDial(OpPicture& picture, std::span<const double> choices, PictureDial dial) {
  const size_t index = picture.dials.size();
  if (index < choices.size() && std::isfinite(choices[index])) dial.value = std::floor(choices[index]);
  dial.value = std::max(std::min(dial.value, dial.most), dial.least);
  return static_cast<int64_t>(picture.dials.emplace_back(std::move(dial)).value);
}

void Sketch::say(std::string_view sentence) {
  picture.sentence += concat(picture.sentence.empty() ? "" : " ", sentence);
}

}  // namespace irpad::pictures
