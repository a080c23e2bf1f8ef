// The laws of algebra that hold for every value of a type. So `x + 0.0` stays, as it turns -0.0 into 0.0.

#include <algorithm>

#include "dialects/arith/arith_constants.h"
#include "dialects/arith/arith_simplifications.h"
#include "ops/rewriting/folding.h"

namespace irpad::arith {
namespace {

enum class Special : uint8_t { None, Zero, One, AllBits, Least, Greatest, MinusZero, Infinity, MinusInfinity, Nan };
enum class OfTwins : uint8_t { Unknown, Same, Zero };

struct Laws {
  std::string_view op;
  /// `x op identity` is `x`.
  Special identity;
  /// `x op absorbing` is `absorbing`.
  Special absorbing = Special::None;
  /// What `x op x` is.
  OfTwins twins = OfTwins::Unknown;
};

const Laws* lawsOf(const Operation& op) {
  using enum Special;
  static constexpr Laws kLaws[] = {
      {"arith.addi", Zero},
      {"arith.subi", Zero, None, OfTwins::Zero},
      {"arith.muli", One, Zero},
      {"arith.divsi", One},
      {"arith.divui", One},
      {"arith.ceildivsi", One},
      {"arith.ceildivui", One},
      {"arith.floordivsi", One},
      {"arith.andi", AllBits, Zero, OfTwins::Same},
      {"arith.ori", Zero, AllBits, OfTwins::Same},
      {"arith.xori", Zero, None, OfTwins::Zero},
      {"arith.shli", Zero},
      {"arith.shrsi", Zero},
      {"arith.shrui", Zero},
      {"arith.maxsi", Least, Greatest, OfTwins::Same},
      {"arith.minsi", Greatest, Least, OfTwins::Same},
      {"arith.maxui", Zero, AllBits, OfTwins::Same},
      {"arith.minui", AllBits, Zero, OfTwins::Same},
      {"arith.addf", MinusZero},
      {"arith.subf", Zero},
      {"arith.mulf", One},
      {"arith.divf", One},
      {"arith.maximumf", MinusInfinity, None, OfTwins::Same},
      {"arith.minimumf", Infinity, None, OfTwins::Same},
      {"arith.maxnumf", Nan, None, OfTwins::Same},
      {"arith.minnumf", Nan, None, OfTwins::Same},
  };
  const Laws* found = std::ranges::find(kLaws, op.name(), &Laws::op);
  return found == std::end(kLaws) ? nullptr : found;
}

bool isSpecial(Attribute constant, Special special) {
  using enum Special;
  if (const std::optional<Float> real = floatIn(constant)) {
    if (real->isZero()) return special == (real->isNegative() ? MinusZero : Zero);
    if (real->isInfinite()) return special == (real->isNegative() ? MinusInfinity : Infinity);
    return real->isNan() ? special == Nan
                         : special == One && real->bits() == Float::fromDouble(real->format(), 1).bits();
  }
  const std::optional<WideInt> number = integerIn(constant);
  if (!number) return false;
  const unsigned width = integerWidth(constant.type());
  if (special == Least || special == Greatest) return !(*number + (special == Least ? -1 : 1)).fits(width, true);
  return special == Zero  ? number->isZero()
         : special == One ? number->wrapped(width, /*isSigned=*/false) == 1
                          : special == AllBits && *number == -1;
}

Prediction everyElement(const Operation& op, const WideInt& number) {
  const Attribute constant = integerConstant(op.result(0).type(), number);
  return constant ? Prediction{.constants = {constant}} : Prediction{};
}

Prediction dropIdentity(const Operation& op, Constants constants) {
  const Laws* laws = constants.size() == 2 && constants[1] ? lawsOf(op) : nullptr;
  return {.sameAs = laws && isSpecial(constants[1], laws->identity) ? &op.operand(0) : nullptr};
}

Prediction absorb(const Operation& op, Constants constants) {
  if (constants.size() != 2 || !constants[1]) return {};
  if (op.name() == "arith.remsi" || op.name() == "arith.remui") {
    return isSpecial(constants[1], Special::One) ? everyElement(op, 0) : Prediction{};
  }
  const Laws* laws = lawsOf(op);
  return laws && isSpecial(constants[1], laws->absorbing) ? Prediction{.constants = {constants[1]}} : Prediction{};
}

Prediction foldTwins(const Operation& op, Constants) {
  const Laws* laws = op.operands().size() == 2 && &op.operand(0) == &op.operand(1) ? lawsOf(op) : nullptr;
  if (!laws || laws->twins == OfTwins::Unknown) return {};
  return laws->twins == OfTwins::Same ? Prediction{.sameAs = &op.operand(0)} : everyElement(op, 0);
}

/// If `pair` is `known name other`, in either order, this is `other`.
Value* partnerOf(const Value& known, const Value& pair, std::string_view name) {
  const Operation* op = definedBy(pair, name);
  if (!op) return nullptr;
  return &op->operand(1) == &known ? &op->operand(0) : &op->operand(0) == &known ? &op->operand(1) : nullptr;
}

Prediction undo(const Operation& op, Constants) {
  const std::string_view name = op.name();
  if (name == "arith.negf") {
    const Operation* inner = definedBy(op.operand(0), name);
    return {.sameAs = inner ? &inner->operand(0) : nullptr};
  }
  if (name == "arith.subi") return {.sameAs = partnerOf(op.operand(1), op.operand(0), "arith.addi")};
  if (op.operands().size() != 2) return {};
  for (const size_t side : {0, 1}) {
    Value& inner = op.operand(side);
    const Value& other = op.operand(1 - side);
    if (name == "arith.addi") {
      const Operation* difference = definedBy(inner, "arith.subi");
      if (difference && &difference->operand(1) == &other) return {.sameAs = &difference->operand(0)};
    } else if (name == "arith.xori") {
      if (Value* rest = partnerOf(other, inner, name)) return {.sameAs = rest};
    } else if (name == "arith.andi" || name == "arith.ori") {
      if (negated(inner) == &other) return everyElement(op, name == "arith.andi" ? 0 : -1);
      if (name == "arith.andi" && partnerOf(other, inner, name)) return {.sameAs = &inner};
    }
  }
  return {};
}

/// `offset + value`, or `offset - value`
struct Shifted {
  Value* value;
  WideInt offset;
  bool isSubtracted = false;
};

std::optional<Shifted> asShifted(const Operation* op) {
  const bool isSum = op && op->name() == "arith.addi";
  if (!isSum && (!op || op->name() != "arith.subi")) return std::nullopt;
  if (const auto right = integerIn(op->operand(1))) return Shifted{&op->operand(0), isSum ? *right : -*right};
  if (const auto left = integerIn(op->operand(0))) return Shifted{&op->operand(1), *left, !isSum};
  return std::nullopt;
}

// The new op promises nothing about overflow, which the merged constant might break.
bool mergeConstants(Operation& op, Rewriter& rewriter) {
  const Type type = op.result(0).type();
  if (type.isa<ShapedType>()) return false;
  if (op.name() == "arith.muli") {
    const Operation* inner = definedBy(op.operand(0), op.name());
    if (!inner || inner == &op || !integerIn(inner->operand(1)) || !integerIn(op.operand(1))) return false;
    Value& factor = buildInteger(rewriter, type, *integerIn(inner->operand(1)) * *integerIn(op.operand(1)));
    return rewriter.replace(op, rewriter.value(op.name(), {&inner->operand(0), &factor}, type));
  }
  const std::optional<Shifted> outer = asShifted(&op);
  const std::optional<Shifted> inner = outer ? asShifted(outer->value->definingOp()) : std::nullopt;
  if (!inner || outer->value == &op.result(0)) return false;
  const WideInt offset = outer->offset + (outer->isSubtracted ? -inner->offset : inner->offset);
  const auto build = [&](std::string_view name, Value& left, Value& right) {
    return rewriter.replace(op, rewriter.value(name, {&left, &right}, type));
  };
  if (outer->isSubtracted != inner->isSubtracted) {
    return build("arith.subi", buildInteger(rewriter, type, offset), *inner->value);
  }
  if (!outer->isSubtracted && op.name() == "arith.subi" && definedBy(*outer->value, op.name())) {
    return build("arith.subi", *inner->value, buildInteger(rewriter, type, -offset));
  }
  return build("arith.addi", *inner->value, buildInteger(rewriter, type, offset));
}

bool addNegative(Operation& op, Rewriter& rewriter) {
  const Type type = op.result(0).type();
  if (op.name() == "arith.subi") {
    const Operation* inner = definedBy(op.operand(0), op.name());
    if (!inner || &inner->operand(0) != &op.operand(1) || !integerConstant(type, 0)) return false;
    return rewriter.replace(op,
                            rewriter.value(op.name(), {&buildInteger(rewriter, type, 0), &inner->operand(1)}, type));
  }
  if (op.name() != "arith.addi") return false;
  for (const size_t side : {1, 0}) {
    const Operation* product = definedBy(op.operand(side), "arith.muli");
    if (!product || integerIn(product->operand(1)) != -1) continue;
    return rewriter.replace(op, rewriter.value("arith.subi", {&op.operand(1 - side), &product->operand(0)}, type));
  }
  return false;
}

bool cancelSigns(Operation& op, Rewriter& rewriter) {
  if (op.name() != "arith.mulf" && op.name() != "arith.divf") return false;
  const Operation* left = definedBy(op.operand(0), "arith.negf");
  const Operation* right = definedBy(op.operand(1), "arith.negf");
  return left && right && rewriter.setOperand(op.operands()[0], left->operand(0)) &&
         rewriter.setOperand(op.operands()[1], right->operand(0));
}

}  // namespace

constinit const RewritePattern kDropIdentity{.name = "drop-identity",
                                             .summary = "Drops an op that changes nothing, such as x + 0 or x * 1.",
                                             .isFold = true,
                                             .predict = dropIdentity},
    kAbsorb{.name = "absorb",
            .summary = "Gives the answer that one operand decides alone, as in x * 0.",
            .isFold = true,
            .predict = absorb},
    kSameOperands{.name = "same-operands",
                  .summary = "Works out an op on one value twice, such as x - x.",
                  .isFold = true,
                  .predict = foldTwins},
    kUndo{.name = "undo",
          .summary = "Skips two ops of which one undoes the other, as in (x - y) + y.",
          .isFold = true,
          .predict = undo},
    kMergeConstants{.name = "merge-constants",
                    .summary = "Combines the constants of two ops in a row: (x + 1) + 2 is x + 3.",
                    .rewrite = mergeConstants},
    kAddNegative{.name = "subtract-directly",
                 .summary = "Writes x + y * -1 as x - y, and (x - y) - x as 0 - y.",
                 .rewrite = addNegative},
    kCancelSigns{
        .name = "cancel-signs", .summary = "Drops the signs of -x * -y and of -x / -y.", .rewrite = cancelSigns};

}  // namespace irpad::arith
