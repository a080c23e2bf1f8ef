#include "dialects/stablehlo/stablehlo_dialect.h"

#include "dialects/stablehlo/chlo.h"
#include "dialects/stablehlo/family_dialect.h"
#include "dialects/stablehlo/to_linalg/legalization.h"

namespace irpad {
namespace stablehlo {

FamilyDialect::FamilyDialect(std::string_view name, Coverage coverage, std::span<const RecordKind* const> kinds,
                             void (*define)(Ops&))
    : Dialect(name, coverage), kinds_(kinds), define_(define) {
  for (const RecordKind* kind : kinds) addAttribute({kind->mnemonic(), nullptr});
}

const Ops& FamilyDialect::ops() const {
  if (!ops_) define_(*(ops_ = std::make_unique<Ops>()));
  return *ops_;
}

const OpDefinition* FamilyDialect::findOp(std::string_view fullName) const {
  const auto found = std::ranges::find(ops().all(), fullName, &OpDefinition::name);
  return found == ops().all().end() ? nullptr : &*found;
}

void FamilyDialect::forEachOpName(FunctionRef<void(std::string_view)> visit) const {
  for (const OpDefinition& op : ops().all()) visit(op.name);
}

Handle FamilyDialect::readDefined(Parser& parser, Family, std::string_view mnemonic) const {
  return RecordAttr::read(parser, **std::ranges::find(kinds_, mnemonic, &RecordKind::mnemonic));
}

void defineStablehloOps(Ops& ops) {
  for (const auto define : {defineElementwiseOps, defineShapeOps, defineSliceOps, defineProductOps, defineReductionOps,
                            defineControlOps, defineCollectiveOps, defineCustomCall}) {
    define(ops);
  }
}

namespace {

constexpr std::string_view kTokenName = "stablehlo.token";
constexpr const RecordKind* kStablehloKinds[] = {
    &kinds::kPrecision,    &kinds::kDirection,    &kinds::kComparisonType, &kinds::kFftType, &kinds::kTranspose,
    &kinds::kDistribution, &kinds::kRngAlgorithm, &kinds::kAccuracyMode,   &kinds::kDot,     &kinds::kGather,
    &kinds::kScatter,      &kinds::kConvolution,  &kinds::kChannel,        &kinds::kAlias,   &kinds::kAlgorithm,
    &kinds::kAccuracy,     &kinds::kBounds};
constexpr const RecordKind* kChloKinds[] = {&kChloPrecision, &kChloDirection, &kChloComparisonType, &kChloRaggedDot};

class StablehloDialect final : public FamilyDialect {
 public:
  StablehloDialect() : FamilyDialect("stablehlo", Coverage::Growing, kStablehloKinds, defineStablehloOps) {
    addType({"token", TokenType<kTokenName>::read});
    addAttribute({"type_extensions", readTypeExtensions});
    addPass(kLegalizeToLinalgPass);
  }

  bool verifyEncoding(EmitError emitError, Attribute encoding, Shape shape) const override {
    const RecordAttr bounds = RecordAttr::of(encoding, schemas::kBounds);
    return !bounds || verifyBounds(emitError, bounds, shape);
  }
  std::string_view constantOp() const override { return "stablehlo.constant"; }
};

}  // namespace
}  // namespace stablehlo

std::unique_ptr<Dialect> createStablehloDialect() { return std::make_unique<stablehlo::StablehloDialect>(); }

std::unique_ptr<Dialect> createChloDialect() {
  return std::make_unique<stablehlo::FamilyDialect>("chlo", Dialect::Coverage::Growing, stablehlo::kChloKinds,
                                                    stablehlo::defineChloOps);
}

}  // namespace irpad
