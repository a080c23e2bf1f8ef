#include "dialects/cf/cf_dialect.h"

#include "builtin/constraints.h"
#include "dialects/cf/destinations.h"
#include "dialects/cf/switch_op.h"
#include "ir/dense_array.h"
#include "text/op_parser.h"
#include "text/op_printer.h"

namespace irpad::cf {
namespace {

using namespace constraints;

/// string, with no type after it
Attribute readMessage(Parser& parser) {
  const uint32_t begin = parser.position();
  const auto text = parser.parseString();
  if (!text) return {};
  const Attribute message = StringAttr::get(parser.context(), *text);
  parser.recordUse(parser.rangeFrom(begin), message);
  return message;
}

/// `[` integer,* `]`
Attribute readWeights(Parser& parser) {
  std::vector<int64_t> weights;
  const auto parseWeight = [&] {
    const auto weight = parser.parseInteger(INT32_MIN, INT32_MAX);
    if (weight) weights.push_back(*weight);
    return weight.has_value();
  };
  if (!parser.parseList(Delimiter::Bracket, parseWeight)) return {};
  return DenseArrayAttr::ofIntegers(parser.context(), 32, weights);
}

void writeWeights(Printer& printer, Attribute weights) {
  printer << '[';
  printer.printList(weights.cast<DenseArrayAttr>().integers());
  printer << ']';
}

constexpr Constraint kMessage{
    .parts = partsOf<kStringAttr>,
    .read = readMessage,
    .write = [](Printer& printer, Attribute value) { printer.printString(stringValue(value)); },
};

constexpr Constraint kWeights{.parts = partsOf<kDenseI32ArrayAttr>, .read = readWeights, .write = writeWeights};

void verifyConditionalBranch(OpVerifier& verifier, const Operation& op) {
  verifyDestination(verifier, op, 0, op.operandGroup(1));
  verifyDestination(verifier, op, 1, op.operandGroup(2));

  const auto attribute = op.attribute<DenseArrayAttr>("branch_weights");
  if (!attribute || attribute.size() == 0) return;
  if (attribute.size() != 2) {
    verifier.error("branch-weights"_code, op, "branch_weights")
        << "has 2 destinations, but " << counted(static_cast<int64_t>(attribute.size()), "weight");
  } else if (attribute.integerAt(0) == 0 && attribute.integerAt(1) == 0) {
    verifier.error("branch-weights"_code, op, "branch_weights") << "must go one way, but both its weights are 0";
  }
}

class CfDialect final : public Dialect {
 public:
  CfDialect() : Dialect("cf", Coverage::Whole) {
    addOp({
        .name = "cf.assert",
        .summary = "Stops the program with a message unless the condition holds.",
        .operands = {{"arg", &kI1}},
        .attributes = {{"msg", &kMessage}},
        .syntax = "$arg `,` $msg attr-dict",
    });
    addOp({
        .name = "cf.br",
        .summary = "Jumps to a block, whose arguments take the values of the operands.",
        .traits = Trait::Terminator | Trait::Pure,
        .operands = {{"destOperands", nullptr, Arity::Variadic}},
        .successors = {{"dest"}},
        .syntax = "$dest (`(` $destOperands^ `:` type($destOperands) `)`)? attr-dict",
        .verify = [](OpVerifier& verifier, const Operation& op) { verifyDestination(verifier, op, 0, op.operands()); },
    });
    addOp({
        .name = "cf.cond_br",
        .summary = "Jumps to the first block if the condition holds, and otherwise to the second.",
        .traits = Trait::Terminator | Trait::Pure,
        .operands = {{"condition", &kI1},
                     {"trueDestOperands", nullptr, Arity::Variadic},
                     {"falseDestOperands", nullptr, Arity::Variadic}},
        .attributes = {{"branch_weights", &kWeights, AttributeDefinition::Presence::Optional},
                       {OpDefinition::kOperandSegmentSizes, &kDenseI32ArrayAttr}},
        .successors = {{"trueDest"}, {"falseDest"}},
        .syntax = "$condition (`weights` `(` $branch_weights^ `)`)? `,` "
                  "$trueDest (`(` $trueDestOperands^ `:` type($trueDestOperands) `)`)? `,` "
                  "$falseDest (`(` $falseDestOperands^ `:` type($falseDestOperands) `)`)? attr-dict",
        .verify = verifyConditionalBranch,
    });
    addOp(defineSwitch());
  }

  History history() const override { return {.wasStandard = true}; }
};

}  // namespace
}  // namespace irpad::cf

std::unique_ptr<irpad::Dialect> irpad::createCfDialect() { return std::make_unique<cf::CfDialect>(); }
