#include "dialects/sdy/propagation_edges.h"

#include "dialects/sdy/sites.h"
#include "dialects/sdy/stripped_lists.h"
#include "formats/mlir/enumeration.h"

namespace irpad::sdy {
namespace {

constexpr std::string_view kEndWords[] = {"operand", "result"};
constexpr Enumeration kEnds{"an end of an edge", kEndWords};

/// `-` integer
std::optional<int64_t> readNumberAfterDash(Parser& parser) {
  return parser.parseToken(TokenKind::Minus) ? parser.parseInteger() : std::nullopt;
}

/// Null if the op has no such value.
const Value* valueAt(const Operation& op, EdgeEndAttr end) {
  const size_t count = end.isResult() ? op.results().size() : op.operands().size();
  if (static_cast<uint64_t>(end.index()) >= count) return nullptr;
  return end.isResult() ? &op.result(end.index()) : &op.operand(end.index());
}

bool verifyOwnEdges(OpVerifier& verifier, const Operation& op, EdgesAttr edges) {
  const auto fault = [&] { return verifier.error("propagation-edges"_code, op, kEdgesKey) << "has an edge "; };
  std::vector<EdgeEndAttr> ends;
  std::vector<AxisRefAttr> axes;
  for (const StepAttr step : edges.steps()) {
    for (const AxisEdgesAttr entry : step.axes()) {
      axes.push_back(entry.axis());
      ends.push_back(entry.source());
      ends.insert(ends.end(), entry.targets().begin(), entry.targets().end());
    }
  }
  CommonMesh common;
  for (const EdgeEndAttr end : ends) {
    const Value* value = valueAt(op, end);
    if (!value) return fault() << "to " << kEndWords[end.isResult()] << " #" << end.index() << ", which it lacks";
    const ShardingSite site = siteSeenByUsers(*value);
    if (!site.sharding()) continue;
    const MeshAttr mesh = findMesh(site.sharding(), *site.op, verifier.symbols());
    if (!mesh) return false;
    if (!common.add(mesh)) return fault() << "between values whose meshes differ";
  }
  if (!common.mesh()) return fault() << "between values that have no sharding";
  for (const AxisRefAttr axis : axes) {
    if (!common.mesh().findAxis(axis.name())) return fault() << "for " << spellAxis(axis) << ", which the mesh lacks";
  }
  return true;
}

}  // namespace

/// (`operand` | `result`) `-` index
EdgeEndAttr EdgeEndAttr::readStripped(Parser& parser) {
  const std::optional<unsigned> end = parseCase(parser, kEnds);
  const auto index = end ? readNumberAfterDash(parser) : std::nullopt;
  return index ? get(parser.context(), *end == 1, *index) : EdgeEndAttr();
}

void EdgeEndAttr::writeStripped(Printer& printer) const { printer << kEndWords[isResult()] << '-' << index(); }

void EdgeEndAttr::write(Printer& printer) const { writeStripped(printer << "edge_value_ref "); }

/// `{` axis `=` end `->` `[` end,+ `]` `}`
AxisEdgesAttr AxisEdgesAttr::readStripped(Parser& parser) {
  const uint32_t opener = parser.position();
  const auto axis = parser.parseToken(TokenKind::LBrace) ? readItem<AxisRefAttr>(parser) : AxisRefAttr();
  const auto source = axis && parser.parseToken(TokenKind::Equal) ? readItem<EdgeEndAttr>(parser) : EdgeEndAttr();
  std::vector<EdgeEndAttr> targets;
  if (!source || !parser.parseToken(TokenKind::Arrow) ||
      !readSomeItems(parser, TokenKind::LBracket, targets, TokenKind::RBracket) ||
      !parser.parseClosing(TokenKind::RBrace, opener)) {
    return {};
  }
  return get(parser.context(), axis, source, targets);
}

void AxisEdgesAttr::writeStripped(Printer& printer) const {
  axis().writeStripped(printer << '{');
  source().writeStripped(printer << " = ");
  writeItems(printer, " -> [", targets(), "]}");
}

void AxisEdgesAttr::write(Printer& printer) const { writeStripped(printer << mnemonicOf(kName)); }

/// `{` `step` `-` number `=` `[` axis-edges,+ `]` `}`
StepAttr StepAttr::readStripped(Parser& parser) {
  const uint32_t opener = parser.position();
  if (!parser.parseToken(TokenKind::LBrace) || !parser.parseKeyword("step")) return {};
  const std::optional<int64_t> number = readNumberAfterDash(parser);
  std::vector<AxisEdgesAttr> axes;
  if (!number || !parser.parseToken(TokenKind::Equal) ||
      !readSomeItems(parser, TokenKind::LBracket, axes, TokenKind::RBracket) ||
      !parser.parseClosing(TokenKind::RBrace, opener)) {
    return {};
  }
  return get(parser.context(), *number, axes);
}

void StepAttr::writeStripped(Printer& printer) const {
  writeItems(printer << "{step-" << number(), " = [", axes(), "]}");
}

void StepAttr::write(Printer& printer) const { writeStripped(printer << mnemonicOf(kName)); }

bool EdgesAttr::verify(EmitError emitError, std::span<const StepAttr> steps) {
  HashSet<int64_t> numbers;
  for (const StepAttr step : steps) {
    const auto fault = [&] { return emitError("propagation-edges"_code) << "step " << step.number(); };
    if (step.number() < 0) return fault() << " has a negative number";
    if (!numbers.insert(step.number()).second) return fault() << " is listed twice";
    for (const AxisEdgesAttr entry : step.axes()) {
      HashSet<const void*> ends{entry.source().asOpaquePointer()};
      for (const EdgeEndAttr target : entry.targets()) {
        if (ends.insert(target.asOpaquePointer()).second) continue;
        return fault() << " takes " << spellAxis(entry.axis())
                       << (target == entry.source() ? " from a value to itself" : " to the same value twice");
      }
    }
  }
  return true;
}

/// `<` `[` step,+ `]` `>`
EdgesAttr EdgesAttr::readStripped(Parser& parser) {
  const uint32_t opener = parser.position();
  std::vector<StepAttr> steps;
  if (!parser.parseToken(TokenKind::Less) || !readSomeItems(parser, TokenKind::LBracket, steps, TokenKind::RBracket) ||
      !parser.parseClosing(TokenKind::Greater, opener)) {
    return {};
  }
  return parser.checked<EdgesAttr>(opener, {}, std::span<const StepAttr>(steps));
}

void EdgesAttr::write(Printer& printer) const { writeItems(printer, "propagation_edges<[", steps(), "]>"); }

bool verifyEdges(OpVerifier& verifier, const Operation& op, std::string_view key) {
  const Attribute value = op.attribute(key);
  const auto isEdges = [](Attribute item) { return item.isa<EdgesAttr>(); };
  if (key == kEdgesKey && isEdges(value)) return verifyOwnEdges(verifier, op, value.cast<EdgesAttr>());
  const auto array = key == kEdgesKey ? ArrayAttr() : value.dyn_cast<ArrayAttr>();
  return (array && std::all_of(array.elements().begin(), array.elements().end(), isEdges)) ||
         verifier.error("attribute-constraint"_code, op, key) << "needs " << (key == kEdgesKey ? "a" : "an array of")
                                                              << " '#sdy.propagation_edges' here, but has " << value;
}

}  // namespace irpad::sdy
