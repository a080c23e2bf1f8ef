#include "dialects/shaped/definitions.h"
#include "dialects/shaped/execution.h"

namespace irpad::shaped {
namespace {

void verifyDim(OpVerifier& verifier, const Operation& op) {
  const ShapedType type = shapedTypeOf(op.operand(0));
  const std::optional<int64_t> dimension = constantIndex(op.operand(1));
  if (!type.hasRank()) return;
  if (type.rank() == 0) {
    verifier.error("operand-type"_code, op, rangeOf(op.operands()[0]))
        << "asks for the size of a dimension, but " << type << " has no dimensions";
  } else if (dimension && (*dimension < 0 || *dimension >= type.rank())) {
    verifier.warning("constant-out-of-bounds"_code, op, rangeOf(op.operands()[1]))
        << "asks for dimension " << *dimension << " of " << type << ", whose dimensions count from 0 to "
        << type.rank() - 1;
  }
}

}  // namespace

OpDefinition with(OpDefinition shared, OwnParts own) {
  if (own.nameResults) shared.nameResults = own.nameResults;
  shared.bufferization = own.bufferization;

  return shared;
}

OpDefinition defineDim(std::string_view name, const Constraint& container) {
  return {
      .name = name,
      .summary = "Gives the size of one dimension, which is how a program learns what a '?' stands for.",
      .traits = Trait::Pure | Trait::MayFail,
      .operands = {{"source", &container}, {"index", &constraints::kIndex}},
      .results = {{"result", &constraints::kIndex}},
      .syntax = "attr-dict $source `,` $index `:` type($source)",
      .verify = verifyDim,
      .nameResults = named<"dim">,
      .execute = runDim,
  };
}

OpDefinition defineRank(std::string_view name, const Constraint& container) {
  return {
      .name = name,
      .summary = "Gives the number of dimensions.",
      .traits = Trait::Pure,
      .operands = {{"source", &container}},
      .results = {{"result", &constraints::kIndex}},
      .syntax = "$source attr-dict `:` type($source)",
      .execute = runRank,
  };
}

}  // namespace irpad::shaped
