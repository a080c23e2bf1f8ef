#include "views/pictures/op_picture.h"

#include "ide/shape_queries.h"
#include "views/pictures/sketch.h"

namespace irpad {
namespace {

/// The written facts, and what inference adds to them.
class LearntFacts final : public FactSource {
 public:
  explicit LearntFacts(Document& document) : FactSource(document.context()), document_(document) {}

  TensorFacts factsOf(const Value& value) const override {
    TensorFacts facts = FactSource::factsOf(value);
    if (facts.shape.isStatic() && !facts.held.hasRank()) return facts;
    const TensorFacts learnt = inferredShapesOf(document_).learntOf(value);
    if (learnt.shape.hasRank()) facts.shape = learnt.shape;
    if (learnt.held.hasRank()) facts.held = learnt.held;
    return facts;
  }

  std::optional<std::vector<int64_t>> valuesOf(const Value& value) const override {
    if (auto written = FactSource::valuesOf(value)) return written;
    const PartialShape learnt = inferredShapesOf(document_).learntOf(value).values;
    if (!learnt.hasRank()) return std::nullopt;
    return std::vector(learnt.sizes().begin(), learnt.sizes().end());
  }

 private:
  Document& document_;
};

std::string_view titleOf(RuleKind kind) {
  constexpr std::array kTitles{"Dimensions",    "Contraction", "Convolution", "Window",    "Reduction",
                               "Along an axis", "Broadcast",   "Tiling",      "Transpose", "Reshape",
                               "Slice",         "Update",      "Padding",     "Split",     "Stack",
                               "Concatenation", "Unstack",     "Gather",      "Scatter"};
  static_assert(kTitles.size() == static_cast<size_t>(RuleKind::Scatter) + 1);
  return kTitles[static_cast<size_t>(kind)];
}

void drawRule(Document& document, const Operation& op, std::span<const double> choices, OpPicture& picture) {
  const std::string_view text = document.source().text();
  const LearntFacts facts(document);
  RuleDetails details;
  OpRule rule(facts, text);
  rule.recordIn(details);
  if (!op.isWellFormed() || !rule.apply(op) || rule.operandCount() == 0) return;

  if (op.definition()->structured) {
    if (const auto nest = structuredOf(op)) pictures::drawLoops(*nest, rule, text, choices, picture);
  } else if (rule.resultCount() > 0) {
    pictures::Sketch sketch(rule, details, text, choices, picture);
    pictures::drawRows(sketch);
    pictures::describeDimensions(sketch);
    pictures::countMultiplyAdds(sketch);
    pictures::drawRuns(sketch);
    pictures::drawWindows(sketch);
    pictures::drawLookup(sketch);
    picture.title = titleOf(details.kind);
  }
  if (const ShapeFault* fault = rule.fault()) picture.clash = concat("It ", fault->diagnostic.message, ".");
  if (picture.sentence.empty() && picture.clash.empty()) picture = {};
}

}  // namespace

std::optional<OpPicture> opPicture(Document& document, uint32_t index, const std::vector<double>& choices) {
  if (index >= document.ops().size()) return std::nullopt;
  const Operation& op = *document.ops()[index];
  OpPicture picture;
  drawRule(document, op, choices, picture);
  pictures::drawView(op, document.source().text(), choices, picture);
  pictures::drawDevices(document, op, picture);
  if (picture.title.empty()) return std::nullopt;
  return picture;
}

}  // namespace irpad
