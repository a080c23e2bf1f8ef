#include "formats/mlir/compiled_syntax.h"

#include <algorithm>

#include "formats/mlir/lexer.h"
#include "formats/mlir/syntax_slots.h"
#include "ops/builtin_constraints.h"

namespace irpad {
namespace {

using Compiled = OpDefinition::CompiledSyntax;
using Element = Compiled::Element;
using Kind = Element::Kind;
using Slot = Compiled::Slot;
using Source = Compiled::Inference::Source;

bool isOneOf(std::string_view literal, std::string_view characters) {
  return literal.size() == 1 && characters.find(literal.front()) != std::string_view::npos;
}

template <typename Definition>
std::optional<unsigned> indexOf(const std::vector<Definition>& list, std::string_view name) {
  for (unsigned i = 0; i < list.size(); ++i) {
    if (list[i].name == name) return i;
  }
  return std::nullopt;
}

/// True if the element, or one inside it, has a slot of that kind.
bool hasSlot(const Element& element, Slot::Kind kind) {
  const auto isOfKind = [&](const Slot& slot) { return slot.kind == kind; };
  const auto holds = [&](const Element& member) { return hasSlot(member, kind); };
  return std::any_of(element.slots.begin(), element.slots.end(), isOfKind) ||
         std::any_of(element.members.begin(), element.members.end(), holds) ||
         std::any_of(element.otherwise.begin(), element.otherwise.end(), holds);
}

bool startsWithComma(const Element& element) {
  return (element.kind == Kind::Optional ? element.members.front() : element).token == TokenKind::Comma;
}

/// Syntax strings are part of the program, so a fault in one is asserted, not reported.
class Compiler {
 public:
  explicit Compiler(const OpDefinition& definition)
      : definition_(definition),
        rest_(definition.syntax),
        isTypeKnown_(definition.operands.size() + definition.results.size()) {
    const bool impliesTerminator = definition.has(Trait::SingleBlock) && !definition.terminator.empty();
    syntax_.regions.assign(definition.regions.size(), {.impliesTerminator = impliesTerminator});
  }

  Compiled compile() && {
    while (skipSpaces(), !rest_.empty()) compileElement(syntax_.elements);
    markSharedCommas(syntax_.elements);
    for (const std::string_view key : {OpDefinition::kOperandSegmentSizes, OpDefinition::kResultSegmentSizes}) {
      if (definition_.findAttribute(key)) syntax_.spelledAttributes.push_back(key);
    }
    while (inferOneMore()) continue;
    assert(std::count(isTypeKnown_.begin(), isTypeKnown_.end(), 0) == 0 && "a type is neither written nor inferred");
    syntax_.valuesEnd = findValuesEnd();
    return std::move(syntax_);
  }

 private:
  static constexpr Compiled::ValueGroup kNoGroup = ~0U;

  /// It follows the string, whichever optional groups an op turns out to have.
  struct Spacing {
    bool wantsSpace = true;
    bool isAfterPunctuation = false;
  };

  void skipSpaces() { rest_.remove_prefix(std::min(rest_.find_first_not_of(" \n"), rest_.size())); }

  bool consume(std::string_view text) {
    skipSpaces();
    if (!rest_.starts_with(text)) return false;
    rest_.remove_prefix(text.size());
    return true;
  }

  void expect(std::string_view text) {
    [[maybe_unused]] const bool found = consume(text);
    assert(found && "malformed syntax string");
  }

  std::string_view takeUntil(std::string_view delimiters) {
    const std::string_view text = rest_.substr(0, rest_.find_first_of(delimiters));
    rest_.remove_prefix(text.size());
    return text;
  }

  std::string_view takeName() { return takeUntil(" \n`^(),|>."); }

  void compileElement(std::vector<Element>& into) {
    if (consume("`")) {
      compileLiteral(takeUntil("`"), into);
      expect("`");
    } else if (consume("(")) {
      into.push_back(compileOptionalGroup());
    } else if (consume("any-order")) {
      into.push_back(compileAnyOrder());
    } else if (consume("attr-dict")) {
      // A dictionary brings its own space, as it may be empty.
      into.push_back({consume("-with-keyword") ? Kind::DictionaryWithKeyword : Kind::Dictionary});
      spacing_.isAfterPunctuation = false;
    } else if (consume("prop-dict")) {
      into.push_back({Kind::Properties});
      syntax_.hasProperties = true;
      spacing_.isAfterPunctuation = false;
    } else if (consume("functional-type(")) {
      into.push_back(spaced({.kind = Kind::FunctionalType, .slots = {compileTypes(","), compileTypes(")")}}));
    } else if (consume("custom<")) {
      into.push_back(spaced(compileCustom()));
    } else {
      into.push_back(spaced({.kind = Kind::Slot, .slots = {compileSlot()}}));
    }
  }

  void compileLiteral(std::string_view text, std::vector<Element>& into) {
    if (text == "\n" || text == "\\n") {
      into.push_back({Kind::Newline});
    } else if (text.empty() || text == " ") {
      if (!text.empty()) into.push_back({Kind::Space});
      spacing_ = {.wantsSpace = false, .isAfterPunctuation = text.empty()};
    } else {
      const TokenKind token = Lexer(std::string(text)).tokenAt(0).kind;
      const bool clings = isOneOf(text, spacing_.isAfterPunctuation ? ">)}]," : "<>(){}[],");
      into.push_back({Kind::Literal, spacing_.wantsSpace && !clings, token, text});
      syntax_.literals.push_back(text);
      spacing_ = {.wantsSpace = !isOneOf(text, "<({["), .isAfterPunctuation = token != TokenKind::Identifier};
    }
  }

  /// The members of an optional group, up to a `)` or a `|`.
  Element compileAnchored() {
    Element group{Kind::Optional};
    while (skipSpaces(), !rest_.starts_with(')') && !rest_.starts_with('|')) {
      const Spacing before = spacing_;
      compileElement(group.members);
      if (!consume("^")) continue;
      Element& anchor = group.members.back();
      group.slots = anchor.slots;
      if (anchor.kind == Kind::Slot && anchor.slots[0].kind == Slot::Kind::Attribute &&
          definition_.attributes[anchor.slots[0].index].constraint == &constraints::kUnitAttr) {
        anchor.kind = Kind::Flag;
        anchor.hasSpaceBefore = false;
        spacing_ = before;
      }
    }
    assert(!group.slots.empty() && "an optional group needs an anchor");
    return group;
  }

  Element compileOptionalGroup() {
    const Spacing before = spacing_;
    Element group = compileAnchored();
    if (consume("):(")) {
      spacing_ = before;
      while (skipSpaces(), !rest_.starts_with(')')) compileElement(group.otherwise);
    }
    expect(")?");
    return group;
  }

  Element compileAnyOrder() {
    Element clauses{consume("-with-commas") ? Kind::AnyOrderWithCommas : Kind::AnyOrder, spacing_.wantsSpace};
    expect("(");
    do {
      // Which one comes first is known only when an op is written.
      spacing_.wantsSpace = false;
      clauses.members.push_back(compileAnchored());
      assert(clauses.members.back().members.front().token == TokenKind::Identifier && "a clause needs its keyword");
    } while (consume("|"));
    expect(")");
    return clauses;
  }

  /// name `>(` slot,+ `)`
  Element compileCustom() {
    Element element{Kind::Custom};
    const std::string_view name = takeName();
    for (const CustomPart* part : definition_.customParts) {
      if (part->name == name) element.custom = part;
    }
    assert(element.custom && "the definition has no custom part of that name");
    expect(">(");
    do element.slots.push_back(compileSlot());
    while (consume(","));
    expect(")");
    return element;
  }

  Slot compileSlot() {
    if (consume("type(")) return compileTypes(")");
    if (consume("arguments(")) {
      const unsigned region = compileRegionName();
      syntax_.regions[region].hasNamedArguments = true;
      return {Slot::Kind::Arguments, region};
    }
    if (consume("explicit(")) {
      const unsigned region = compileRegionName();
      syntax_.regions[region].impliesTerminator = false;
      return {Slot::Kind::Regions, region};
    }
    expect("$");
    const std::string_view name = takeName();
    if (const auto operand = indexOf(definition_.operands, name)) return {Slot::Kind::Operands, *operand};
    if (const auto attribute = indexOf(definition_.attributes, name)) {
      syntax_.spelledAttributes.push_back(name);
      return {Slot::Kind::Attribute, *attribute};
    }
    if (const auto region = indexOf(definition_.regions, name)) return {Slot::Kind::Regions, *region};
    const auto successor = indexOf(definition_.successors, name);
    assert(successor && "the definition has no part of that name");
    return {Slot::Kind::Successors, successor.value_or(0)};
  }

  /// `$` name `)`
  unsigned compileRegionName() {
    expect("$");
    const auto region = indexOf(definition_.regions, takeName());
    assert(region && "the definition has no region of that name");
    expect(")");
    return region.value_or(0);
  }

  /// (`$` name (`..$` name)? | `operands` | `results`) closer
  Slot compileTypes(std::string_view closer) {
    const auto operands = static_cast<unsigned>(definition_.operands.size());
    Slot slot{Slot::Kind::Types, 0, operands};
    if (consume("results")) {
      slot = {Slot::Kind::Types, operands, static_cast<unsigned>(definition_.results.size())};
    } else if (!consume("operands")) {
      expect("$");
      slot.index = findGroup(takeName());
      const Compiled::ValueGroup last = consume("..$") ? findGroup(takeName()) : slot.index;
      assert(slot.index <= last && last != kNoGroup && (slot.index < operands) == (last < operands) &&
             "the definition has no such operands or results");
      slot.count = last - slot.index + 1;
    }
    expect(closer);
    std::fill_n(isTypeKnown_.begin() + slot.index, slot.count, true);
    return slot;
  }

  Element spaced(Element element) {
    element.hasSpaceBefore = spacing_.wantsSpace || !spacing_.isAfterPunctuation;
    spacing_ = {};
    return element;
  }

  void markSharedCommas(std::vector<Element>& elements) const {
    for (size_t i = 0; i < elements.size(); ++i) {
      Element& element = elements[i];
      markSharedCommas(element.members);
      markSharedCommas(element.otherwise);
      if (i + 1 == elements.size() || !startsWithComma(elements[i + 1])) continue;
      if (element.kind == Kind::Optional) {
        element.sharesComma = startsWithComma(element) && element.members[1].token == TokenKind::Identifier;
      } else if (element.kind == Kind::Slot && element.slots[0].kind == Slot::Kind::Operands) {
        element.sharesComma = definition_.operands[element.slots[0].index].arity == Arity::Variadic;
      }
    }
  }

  size_t findValuesEnd() const {
    const std::vector<Element>& elements = syntax_.elements;
    const auto needsAttribute = [](const Compiled::Inference& inference) {
      return inference.source == Source::Attribute;
    };
    size_t end = elements.size();
    if (std::any_of(syntax_.inferences.begin(), syntax_.inferences.end(), needsAttribute)) return end;
    for (size_t i = end;
         i-- > 0 && !hasSlot(elements[i], Slot::Kind::Operands) && !hasSlot(elements[i], Slot::Kind::Types);) {
      if (hasSlot(elements[i], Slot::Kind::Regions)) end = i;
    }
    return end;
  }

  Compiled::ValueGroup findGroup(std::string_view name) const {
    if (const auto operand = indexOf(definition_.operands, name)) return *operand;
    if (const auto result = indexOf(definition_.results, name)) return definition_.operands.size() + *result;
    return kNoGroup;
  }

  bool infer(Compiled::Inference inference) {
    syntax_.inferences.push_back(inference);
    isTypeKnown_[inference.target] = true;
    return true;
  }

  bool inferOneMore() {
    for (Compiled::ValueGroup group = 0; group < isTypeKnown_.size(); ++group) {
      const ValueDefinition& value = Compiled::group(definition_, group);
      const Compiled::ValueGroup source = value.typeFrom.empty() ? kNoGroup : findGroup(value.typeFrom);
      const bool hasSource = source != kNoGroup;
      if (isTypeKnown_[group]) {
        if (hasSource && !isTypeKnown_[source] && !value.transform) return infer({source, Source::Group, group});
      } else if (value.constraint && value.constraint->build) {
        return infer({group, Source::Constraint});
      } else if (hasSource) {
        if (isTypeKnown_[source]) return infer({group, Source::Group, source, value.transform});
      } else if (const auto attribute = indexOf(definition_.attributes, value.typeFrom)) {
        return infer({group, Source::Attribute, *attribute, value.transform});
      }
    }
    return false;
  }

  const OpDefinition& definition_;
  std::string_view rest_;
  Compiled syntax_;
  std::vector<uint8_t> isTypeKnown_;
  Spacing spacing_;
};

}  // namespace

const Compiled& Compiled::of(const OpDefinition& definition) {
  if (!definition.compiledSyntax)
    definition.compiledSyntax = std::make_shared<Compiled>(Compiler(definition).compile());
  return *definition.compiledSyntax;
}

}  // namespace irpad
