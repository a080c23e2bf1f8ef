#pragma once

#include "dialects/stablehlo/definitions.h"
#include "ops/dialect.h"

namespace irpad::stablehlo {

/// What StableHLO, CHLO and MHLO have in common: their attributes are records, and their ops are defined only once a
/// text names one.
class FamilyDialect : public Dialect {
 public:
  FamilyDialect(std::string_view name, Coverage coverage, std::span<const RecordKind* const> kinds,
                void (*define)(Ops& ops));

  const OpDefinition* findOp(std::string_view fullName) const override;
  void forEachOpName(FunctionRef<void(std::string_view)> visit) const override;
  Handle readDefined(Parser& parser, Family family, std::string_view mnemonic) const override;

 private:
  const Ops& ops() const;

  std::span<const RecordKind* const> kinds_;
  void (*define_)(Ops& ops);
  mutable std::unique_ptr<Ops> ops_;
};

void defineStablehloOps(Ops& ops);

}  // namespace irpad::stablehlo
