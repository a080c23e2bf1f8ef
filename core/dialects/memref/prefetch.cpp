#include "dialects/memref/prefetch.h"

#include "builtin/numbers.h"
#include "dialects/shaped/definitions.h"
#include "formats/mlir/enumeration.h"
#include "ops/builtin_constraints.h"
#include "ops/verifier.h"

namespace irpad::memref {
namespace {

constexpr std::string_view kIsWrite = "isWrite", kLocality = "localityHint", kIsData = "isDataCache";
constexpr std::string_view kPurposes[] = {"read", "write"}, kCaches[] = {"instr", "data"};
constexpr Constraint kLocalityRange = constraints::valueBetween(0, 3);

/// value `[` values `]` hints dictionary? `:` type
bool readPrefetch(OpParser& parser, ParsedOp& state) {
  const std::optional<ValueUse> memRef = parser.parseValueUse();
  std::vector<ValueUse> indices;
  if (!memRef || !parser.parseValueUses(indices, Delimiter::Bracket) || !parsePrefetchHints(parser, state) ||
      !parser.parseOptionalAttributes(state) || !parser.parseToken(TokenKind::Colon, "before the type of the memref")) {
    return false;
  }
  const auto type = parser.parseType<MemRefType>("a memref type");
  if (!type) return false;
  parser.addOperand(state, *memRef, type);
  parser.addOperands(state, indices, IndexType::get(parser.context()));
  return true;
}

void writePrefetch(OpPrinter& printer, const Operation& op) {
  printer << ' ' << op.operand(0) << '[';
  printer.printValues(operandGroup(op, 1));
  printPrefetchHints(printer << ']', op);
  printer.printOptionalAttributes(op.attributes());
  printer << " : " << op.operand(0).type();
}

/// To fetch beyond the end does no harm, so only the number of indices counts.
void verifyPrefetch(OpVerifier& verifier, const Operation& op) {
  const auto type = op.operand(0).type().cast<MemRefType>();
  if (std::ssize(operandGroup(op, 1)) == type.rank()) return;
  verifier.error("indices-for-rank"_code, op)
      << "needs one index for each dimension of " << type << ", but has " << operandGroup(op, 1).size();
}

}  // namespace

std::span<const AttributeDefinition> prefetchHints() {
  using namespace constraints;
  static constexpr AttributeDefinition kHints[] = {
      {kIsWrite, &kBoolAttr}, {kLocality, &allOf<kI32Attr, kLocalityRange>}, {kIsData, &kBoolAttr}};
  return kHints;
}

bool parsePrefetchHints(OpParser& parser, ParsedOp& state) {
  const auto parseChoice = [&](std::string_view key, const Enumeration& choices) {
    if (!parser.parseToken(TokenKind::Comma)) return false;
    const SourceRange range = parser.token().range;
    const std::optional<unsigned> choice = parseCase(parser, choices);
    return choice && parser.addAttribute(state, key, BoolAttr::get(parser.context(), *choice == 1), range);
  };
  if (!parseChoice(kIsWrite, {"the purpose of a prefetch", kPurposes}) || !parser.parseToken(TokenKind::Comma) ||
      !parser.parseKeyword("locality") || !parser.parseToken(TokenKind::Less)) {
    return false;
  }
  const uint32_t begin = parser.position();
  const Attribute locality = parser.parseAttribute(IntegerType::get(parser.context(), 32));
  return locality && parser.addAttribute(state, kLocality, locality, parser.rangeFrom(begin)) &&
         parser.parseToken(TokenKind::Greater) && parseChoice(kIsData, {"a cache", kCaches});
}

void printPrefetchHints(OpPrinter& printer, const Operation& op) {
  printer << ", " << kPurposes[op.attribute<BoolAttr>(kIsWrite).value() ? 1 : 0] << ", locality<"
          << op.attribute<IntegerAttr>(kLocality).toInt64() << ">, "
          << kCaches[op.attribute<BoolAttr>(kIsData).value() ? 1 : 0];
}

OpDefinition definePrefetch() {
  return {
      .name = "memref.prefetch",
      .summary = "Asks the cache for an element that will soon be needed.",
      .operands = {{"memref", &shaped::kRankedMemRef}, {"indices", &constraints::kIndex, Arity::Variadic}},
      .attributes = {prefetchHints().begin(), prefetchHints().end()},
      .read = readPrefetch,
      .write = writePrefetch,
      .verify = verifyPrefetch,
      .execute = [](Activation&) {},
  };
}

}  // namespace irpad::memref
