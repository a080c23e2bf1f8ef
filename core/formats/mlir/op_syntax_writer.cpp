#include <algorithm>

#include "formats/mlir/op_syntax.h"

namespace irpad {
namespace {

using Compiled = OpDefinition::CompiledSyntax;
using Element = Compiled::Element;
using Kind = Element::Kind;
using Slot = Compiled::Slot;

class SyntaxWriter {
 public:
  SyntaxWriter(OpPrinter& printer, const Operation& op)
      : printer_(printer), op_(op), definition_(*op.definition()), syntax_(Compiled::of(definition_)) {}

  void write() { writeElements(syntax_.elements); }

 private:
  void writeElements(std::span<const Element> elements) {
    for (const Element& element : elements) {
      if (element.hasSpaceBefore) printer_ << ' ';
      const size_t begin = printer_.out().size();
      writeElement(element);
      // MLIR leaves the space before an empty list.
      if (element.hasSpaceBefore && element.kind != Kind::Slot && printer_.out().size() == begin)
        printer_.out().pop_back();
    }
  }

  void writeElement(const Element& element) {
    const SlotValues slots(op_, element.slots);
    switch (element.kind) {
      case Kind::Literal:
        printer_ << element.literal;
        return;
      case Kind::Space:
        printer_ << ' ';
        return;
      case Kind::Newline:
        return printer_.printNewline();
      case Kind::Slot:
        return writeSlot(element.slots.front());
      case Kind::Flag:
        return;
      case Kind::Dictionary:
      case Kind::DictionaryWithKeyword:
        return writeDictionary(element.kind == Kind::DictionaryWithKeyword);
      case Kind::Properties:
        return writeProperties();
      case Kind::FunctionalType:
        if (coversAllValues(element.slots)) return printer_.printFunctionalType(op_);
        printer_ << '(';
        printer_.printList(slots.types(0));
        printer_ << ") -> ";
        return printer_.printResultTypes(slots.types(1));
      case Kind::Custom:
        return element.custom->write(printer_, slots);
      case Kind::Optional:
        return writeElements(isPresent(element) ? element.members : element.otherwise);
      case Kind::AnyOrder:
      case Kind::AnyOrderWithCommas:
        return writeClauses(element.members, element.kind == Kind::AnyOrder ? " " : ", ");
    }
  }

  /// True for `functional-type(operands, results)`.
  bool coversAllValues(std::span<const Slot> slots) const {
    return slots[0].index == 0 && slots[0].count == definition_.operands.size() && slots[1].index == slots[0].count &&
           slots[1].count == definition_.results.size();
  }

  void writeClauses(std::span<const Element> clauses, std::string_view separator) {
    std::string_view before;
    for (const Element& clause : clauses) {
      if (!isPresent(clause)) continue;
      printer_ << std::exchange(before, separator);
      writeElements(clause.members);
    }
  }

  bool isPresent(const Element& group) const {
    return std::any_of(group.slots.begin(), group.slots.end(), [this](const Slot& slot) { return isFilled(slot); });
  }

  bool isFilled(const Slot& slot) const {
    const SlotValues values(op_, {&slot, 1});
    switch (slot.kind) {
      case Slot::Kind::Operands:
        return !values.operands(0).empty();
      case Slot::Kind::Attribute:
        return needsWriting(definition_.attributes[slot.index]);
      case Slot::Kind::Regions:
        return !values.regions(0).empty() && !values.regions(0).front()->empty();
      case Slot::Kind::Successors:
        return !values.successors(0).empty();
      case Slot::Kind::Arguments:
        return !values.arguments(0).empty();
      case Slot::Kind::Types:
        break;
    }
    return !values.types(0).empty();
  }

  bool needsWriting(const AttributeDefinition& attribute) const {
    const Attribute value = op_.attribute(attribute.name);
    return value && (attribute.defaultValue.empty() || value.str() != attribute.defaultValue);
  }

  void writeSlot(const Slot& slot) {
    const SlotValues values(op_, {&slot, 1});
    switch (slot.kind) {
      case Slot::Kind::Operands:
        return printer_.printValues(values.operands(0));
      case Slot::Kind::Attribute:
        return writeAttribute(definition_.attributes[slot.index].constraint, values.attribute(0));
      case Slot::Kind::Regions:
        return printer_.printList(values.regions(0),
                                  [&](const Region* region) { writeRegion(*region, syntax_.regions[slot.index]); });
      case Slot::Kind::Successors:
        return printer_.printList(values.successors(0), [&](const Block* block) { printer_ << *block; });
      case Slot::Kind::Arguments:
        return printer_.printList(values.arguments(0),
                                  [&](const BlockArgument* argument) { printer_.printArgument(*argument); });
      case Slot::Kind::Types:
        return printer_.printList(values.types(0));
    }
  }

  void writeAttribute(const Constraint* constraint, Attribute value) {
    if (constraint && constraint->write) {
      constraint->write(printer_, value);
    } else {
      printer_ << value;
    }
  }

  void writeRegion(const Region& region, Compiled::RegionStyle style) {
    const Operation* last = region.empty() ? nullptr : region.front()->back();
    const bool isBare = last && last->operands().empty() && last->results().empty() && last->allAttributes().empty();
    printer_.printRegion(
        region, {.entryArguments = !style.hasNamedArguments, .terminators = !(style.impliesTerminator && isBare)});
  }

  bool belongsInDictionary(const AttributeDefinition& attribute) const {
    const auto& spelled = syntax_.spelledAttributes;
    return std::find(spelled.begin(), spelled.end(), attribute.name) == spelled.end() && needsWriting(attribute);
  }

  void writeDictionary(bool withKeyword) {
    const auto isShown = [&](const AttributeDefinition& attribute) { return belongsInDictionary(attribute); };
    const bool showsListed = std::any_of(definition_.attributes.begin(), definition_.attributes.end(), isShown);
    if (!showsListed && op_.attributes().empty()) return;
    std::vector<std::string_view> elided;
    for (const AttributeDefinition& attribute : definition_.attributes) {
      if (!isShown(attribute)) elided.push_back(attribute.name);
    }
    const bool showsProperties = showsListed && !syntax_.hasProperties;
    printer_.printOptionalAttributes(showsProperties ? op_.allAttributes() : op_.attributes(), elided, withKeyword);
  }

  void writeProperties() {
    const auto properties = op_.properties().dyn_cast_or_null<DictionaryAttr>();
    if (!properties) return;
    std::vector<NamedAttribute> shown;
    for (const NamedAttribute& entry : properties.entries()) {
      const AttributeDefinition* declared = definition_.findAttribute(entry.name.value());
      if (!declared || belongsInDictionary(*declared)) shown.push_back(entry);
    }
    if (shown.empty()) return;
    printer_ << " <{";
    printer_.printList(shown, [&](const NamedAttribute& entry) { entry.write(printer_); });
    printer_ << "}>";
  }

  OpPrinter& printer_;
  const Operation& op_;
  const OpDefinition& definition_;
  const Compiled& syntax_;
};

}  // namespace

void writeWithSyntax(OpPrinter& printer, const Operation& op) { SyntaxWriter(printer, op).write(); }

}  // namespace irpad
