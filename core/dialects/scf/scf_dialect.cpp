#include "dialects/scf/scf_dialect.h"

#include "dialects/bufferization/models.h"
#include "dialects/scf/scf_ops.h"
#include "dialects/scf/to_branches_pass.h"
#include "ops/builtin_constraints.h"

namespace irpad::scf {
namespace {

class ScfDialect final : public Dialect {
 public:
  ScfDialect() : Dialect("scf", Coverage::Whole) { addPass(kToBranchesPass); }

  void addOps() override {
    for (const auto define : {defineExecuteRegion, defineIf, defineIndexSwitch, defineFor, defineWhile, defineParallel,
                              defineReduce, defineReduceReturn, defineForall, defineInParallel}) {
      addOp(define());
    }
    // The op around a terminator checks its operands, as only that op knows where they go.
    addOp({
        .name = kYield,
        .summary = "Ends a region, and hands its operands to the next iteration or to the results of the op around it.",
        .traits = Trait::Terminator | Trait::Pure | Trait::YieldsResults,
        .operands = {kResults},
        .parents = {"scf.execute_region", "scf.for", "scf.if", "scf.index_switch", "scf.while"},
        .syntax = "attr-dict ($results^ `:` type($results))?",
        .bufferization = &bufferization::kYield,
    });
    addOp({
        .name = kCondition,
        .summary = "Passes values to the loop's body if the condition holds, and otherwise to the loop's results.",
        .traits = Trait::Terminator | Trait::Pure,
        .operands = {{"condition", &constraints::kI1}, {"args", nullptr, Arity::Variadic}},
        .parents = {"scf.while"},
        .syntax = "`(` $condition `)` attr-dict ($args^ `:` type($args))?",
        .bufferization = &bufferization::kYield,
    });
  }
};

}  // namespace
}  // namespace irpad::scf

std::unique_ptr<irpad::Dialect> irpad::createScfDialect() { return std::make_unique<scf::ScfDialect>(); }
