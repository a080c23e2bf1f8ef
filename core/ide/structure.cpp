#include "ide/structure.h"

#include <algorithm>

#include "formats/syntax.h"
#include "ide/edits/written_attributes.h"
#include "ide/op_facts.h"
#include "ops/function.h"
#include "ops/interfaces/control_flow.h"
#include "ops/interfaces/function_ends.h"
#include "source/source_map.h"
#include "support/sort.h"

namespace irpad {
namespace {

constexpr size_t kLongestLandmarkText = 120;

ValueRecord recordOfValue(const Document& document, const Value& value) {
  return {value.type().str(), spellValue(document.source().text(), value)};
}

RegionRecord recordOfRegion(const Document& document, const Region& region) {
  RegionRecord record;
  for (const Block& block : region.blocks()) {
    auto& [arguments, operations] = record.blocks.emplace_back();
    for (const Value* argument : block.arguments()) arguments.push_back(recordOfValue(document, *argument));
    for (const Operation& op : block.operations()) operations.push_back(document.indexOf(op));
  }
  return record;
}

std::optional<uint32_t> placeInRegion(const Block& block) {
  if (!block.parent()) return std::nullopt;
  uint32_t place = 0;
  for (const Block* earlier = block.parent()->front(); earlier != &block; earlier = earlier->next()) ++place;
  return place;
}

/// Null if `address` is no result of a function.
Type typeReturnedAs(const Document& document, const ValueAddress& address) {
  if (address.op >= document.ops().size() || address.kind != ValueAddress::Kind::Result) return {};
  const Operation& op = *document.ops()[address.op];
  const FunctionType type = op.hasTrait(Trait::Function) ? functionType(op) : FunctionType();
  return type && address.index < type.results().size() ? type.results()[address.index] : Type();
}

std::optional<std::vector<const Value*>> valuesReturnedAs(const Document& document, const ValueAddress& address) {
  if (!typeReturnedAs(document, address)) return std::nullopt;
  const Operation& op = *document.ops()[address.op];
  std::vector<const Value*> values;
  for (const Region* body : op.regions()) {
    for (const Block& block : body->blocks()) {
      const Value* value = nullptr;
      if (const Operation* root = rootOf(block)) {
        if (address.index < root->results().size()) value = &root->result(address.index);
      } else if (const auto exits = exitOperandsOf(block); exits && address.index < exits->size()) {
        value = &(*exits)[address.index].get();
      }
      if (value && std::ranges::find(values, value) == values.end()) values.push_back(value);
    }
  }
  return values;
}

std::optional<Landmark> landmarkOf(const Document& document, const Operation& op) {
  const SourceRange range = sourceOf(op).range;
  if (range.empty()) return std::nullopt;
  Landmark landmark{.detail = std::string(op.name()), .range = document.toText(range)};
  SourceRange name = sourceOf(op).name;
  if (const StringAttr symbol = symbolName(op)) {
    landmark.kind = op.hasTrait(Trait::Function)      ? LandmarkKind::Function
                    : op.hasTrait(Trait::SymbolTable) ? LandmarkKind::Table
                                                      : LandmarkKind::Symbol;
    landmark.name = concat(document.syntax().isMlir() ? "@" : "", symbol.value());
    const FunctionType type = op.hasTrait(Trait::Function) ? functionType(op) : FunctionType();
    if (type && document.syntax().isMlir()) landmark.detail = type.abbreviated(kLongestLandmarkText);
    name = findWritten(op, kSymbolName).source.value;
  } else if (const std::string_view node = nodeField(op, NodeField::Name); !node.empty()) {
    landmark.kind = LandmarkKind::Node;
    landmark.name = abbreviated(node, kLongestLandmarkText);
  } else if (!op.regions().empty() && range.of(document.source().text()).find('\n') != std::string_view::npos) {
    landmark.kind = LandmarkKind::Holder;
    landmark.name = std::exchange(landmark.detail, {});
  } else {
    return std::nullopt;
  }
  const bool isInside = !name.empty() && range.begin <= name.begin && name.end <= range.end;
  landmark.nameRange = document.toText(isInside ? name : range);
  return landmark;
}

}  // namespace

std::optional<OperationParts> partsOfOperation(Document& document, uint32_t index) {
  if (index >= document.ops().size()) return std::nullopt;
  const Operation& op = *document.ops()[index];
  OperationParts parts{.kind = std::string(op.name())};
  if (op.parentOp()) parts.parent = document.indexOf(*op.parentOp());
  for (const OpOperand& operand : op.operands()) parts.operands.push_back(addressOfValue(document, operand.get()));
  for (const Value& result : op.results()) parts.results.push_back(recordOfValue(document, result));
  for (const NamedAttribute& entry : op.allAttributes().entries()) {
    parts.attributes.push_back({std::string(entry.name.value()), entry.value.str()});
  }
  for (const Region* region : op.regions()) parts.regions.push_back(recordOfRegion(document, *region));
  for (const Block* successor : op.successors()) parts.successors.push_back(placeInRegion(*successor));
  if (const SourceRange range = sourceOf(op).range; !range.empty()) parts.range = document.toText(range);
  if (op.location.attribute) parts.location = op.location.attribute.str();
  return parts;
}

std::optional<std::vector<UseRecord>> usersOfValue(Document& document, const ValueAddress& address) {
  const Value* named = valueAtAddress(document, address);
  const auto values = named ? std::optional(std::vector{named}) : valuesReturnedAs(document, address);
  if (!values) return std::nullopt;
  std::vector<UseRecord> uses;
  for (const Value* value : *values) {
    for (const OpOperand& use : value->uses()) {
      // An op may have been lost with a part that could not be read.
      const uint32_t op = document.indexOf(use.owner());
      if (document.ops()[op] == &use.owner()) uses.push_back({op, use.index()});
    }
  }
  stableSort(uses.begin(), uses.end(),
             [](UseRecord a, UseRecord b) { return std::pair(a.op, a.operand) < std::pair(b.op, b.operand); });
  return uses;
}

std::optional<std::string> typeOfValue(Document& document, const ValueAddress& address) {
  const Value* value = valueAtAddress(document, address);
  const Type type = value ? value->type() : typeReturnedAs(document, address);
  return type ? std::optional(type.str()) : std::nullopt;
}

std::vector<Landmark> listLandmarks(Document& document) {
  std::vector<Landmark> landmarks;
  // For each op: its own landmark, else the nearest one around it.
  std::vector<std::optional<uint32_t>> nearest;
  for (const Operation* op : document.ops()) {
    nearest.push_back(op->parentOp() ? nearest[document.indexOf(*op->parentOp())] : std::nullopt);
    if (std::optional<Landmark> landmark = landmarkOf(document, *op)) {
      landmark->parent = std::exchange(nearest.back(), static_cast<uint32_t>(landmarks.size()));
      landmarks.push_back(std::move(*landmark));
    }
  }
  for (const auto& [name, handle] : document.index().aliases) {
    if (!handle || handle.isa<LocationAttr>()) continue;
    landmarks.push_back({LandmarkKind::Alias, std::string(name.of(document.source().text())),
                         handle.abbreviated(kLongestLandmarkText), document.toText(name), document.toText(name)});
  }
  return landmarks;
}

}  // namespace irpad
