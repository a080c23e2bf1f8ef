#include <algorithm>

#include "formats/mlir/op_syntax.h"

namespace irpad {
namespace {

using Element = OpDefinition::CompiledSyntax::Element;
using Kind = Element::Kind;
using Slot = OpDefinition::CompiledSyntax::Slot;

class SyntaxReader : private SlotReader {
 public:
  SyntaxReader(OpParser& parser, ParsedOp& state) : SlotReader(parser, state) {}

  bool read() {
    const std::span<const Element> elements = syntax_.elements;
    if (!readElements(elements.first(syntax_.valuesEnd)) || !resolveValues() ||
        !readElements(elements.subspan(syntax_.valuesEnd))) {
      return false;
    }
    arrangeRegions();
    return !syntax_.hasProperties || checkPropertiesAreNew();
  }

 private:
  bool readElements(std::span<const Element> elements) {
    for (size_t i = 0; i < elements.size(); ++i) {
      if (!readElement(elements[i], elements.subspan(i + 1))) return false;
    }
    return true;
  }

  bool readElement(const Element& element, std::span<const Element> following) {
    slots_ = element.slots;
    switch (element.kind) {
      case Kind::Literal:
        return element.token == TokenKind::Identifier ? readKeyword(element.literal)
                                                      : readPunctuation(element.token, following);
      case Kind::Slot:
        return element.sharesComma ? readOperandsBeforeComma() : readSlot(element.slots.front());
      case Kind::Flag:
        return setAttribute(0, UnitAttr::get(parser_.context()), lastKeyword_);
      case Kind::Dictionary:
        return parser_.parseOptionalAttributes(state_);
      case Kind::DictionaryWithKeyword:
        return parser_.parseOptionalAttributesWithKeyword(state_);
      case Kind::Properties:
        return parser_.parseProperties(state_);
      case Kind::FunctionalType:
        return readFunctionalType();
      case Kind::Custom:
        return element.custom->read(parser_, *this);
      case Kind::Optional:
        return readElements(startsHere(element) ? element.members : element.otherwise);
      case Kind::AnyOrder:
      case Kind::AnyOrderWithCommas:
        return readInAnyOrder(element.members, element.kind == Kind::AnyOrderWithCommas);
      case Kind::Space:
      case Kind::Newline:
        break;
    }
    return true;
  }

  Token tokenAfterNext() const { return Lexer(parser_.text()).tokenAt(parser_.token().range.end); }

  bool startsHere(const Element& group) const {
    return isNext(group.members) && (!group.sharesComma || tokenAfterNext().text == group.members[1].literal);
  }

  bool isNext(std::span<const Element> members) const {
    const Element& first = members.front();
    switch (first.kind) {
      case Kind::Literal:
        return parser_.at(first.token) && parser_.token().text == first.literal;
      case Kind::Slot:
        return isNext(first.slots.front());
      case Kind::FunctionalType:
        return parser_.at(TokenKind::LParen);
      case Kind::Custom:
        assert(first.custom->isNext && "this part cannot start an optional group");
        return first.custom->isNext(parser_);
      default:
        return members.size() > 1 && isNext(members.subspan(1));
    }
  }

  bool isNext(const Slot& slot) const {
    switch (slot.kind) {
      case Slot::Kind::Attribute:
        return atAttribute(definition_.attributes[slot.index].constraint);
      case Slot::Kind::Regions:
        return parser_.at(TokenKind::LBrace);
      case Slot::Kind::Successors:
        return parser_.at(TokenKind::CaretIdentifier);
      case Slot::Kind::Types:
        return parser_.atType();
      case Slot::Kind::Operands:
      case Slot::Kind::Arguments:
        break;
    }
    return parser_.at(TokenKind::PercentIdentifier);
  }

  /// Unless it says, a short form is taken to start with a string, or with a word that the syntax has no other use for.
  bool atAttribute(const Constraint* constraint) const {
    if (constraint && constraint->isNext) return constraint->isNext(parser_);
    if (!constraint || !constraint->read) return parser_.atAttribute();
    if (!parser_.at(TokenKind::Identifier)) return parser_.at(TokenKind::String);
    return std::find(syntax_.literals.begin(), syntax_.literals.end(), parser_.token().text) == syntax_.literals.end();
  }

  bool readInAnyOrder(std::span<const Element> clauses, bool hasCommas) {
    std::vector<SourceRange> keywords(clauses.size());
    for (bool needsOne = false;; needsOne = hasCommas) {
      const auto next =
          std::find_if(clauses.begin(), clauses.end(), [&](const Element& clause) { return isNext(clause.members); });
      if (next == clauses.end()) return !needsOne || expectedClause(clauses, keywords);
      const SourceRange keyword = parser_.token().range;
      if (const SourceRange first = std::exchange(keywords[next - clauses.begin()], keyword); !first.empty()) {
        return parser_.error("syntax"_code, keyword).note(first, "first given here")
               << inQuotes(parser_.token().text) << " can be given only once";
      }
      if (!readElements(next->members)) return false;
      if (hasCommas && !parser_.consume(TokenKind::Comma)) return true;
    }
  }

  bool expectedClause(std::span<const Element> clauses, std::span<const SourceRange> keywords) {
    std::string unused;
    for (size_t i = 0; i < clauses.size(); ++i) {
      if (keywords[i].empty())
        unused += concat(unused.empty() ? "" : " or ", inQuotes(clauses[i].members.front().literal));
    }
    return parser_.expected(unused.empty() ? "no comma after the last clause" : unused);
  }

  bool readKeyword(std::string_view keyword) {
    lastKeyword_ = parser_.token().range;
    return parser_.parseKeyword(keyword);
  }

  bool readPunctuation(TokenKind token, std::span<const Element> following) {
    if (token == TokenKind::LParen || token == TokenKind::LBracket) opener_ = parser_.position();
    if (opener_ && (token == TokenKind::RParen || token == TokenKind::RBracket)) {
      return parser_.parseClosing(token, *std::exchange(opener_, std::nullopt));
    }
    const bool leadsToType = token == TokenKind::Colon && !following.empty() && !following.front().slots.empty() &&
                             following.front().slots.front().kind == Slot::Kind::Types;
    return parser_.parseToken(token, leadsToType ? "before the type" : "");
  }

  bool readSlot(const Slot& slot) {
    const auto readSeveral = [&](Arity arity, FunctionRef<bool()> readOne) {
      if (arity != Arity::One && !isNext(slot)) return true;
      return arity == Arity::Variadic ? parser_.parseList(Delimiter::None, readOne) : readOne();
    };
    switch (slot.kind) {
      case Slot::Kind::Operands:
        return readSeveral(definition_.operands[slot.index].arity, [&] { return readOperand(); });
      case Slot::Kind::Attribute:
        return readAttribute(definition_.attributes[slot.index].constraint);
      case Slot::Kind::Regions:
        return readSeveral(definition_.regions[slot.index].arity,
                           [&] { return readRegion(syntax_.regions[slot.index]); });
      case Slot::Kind::Successors:
        return readSeveral(definition_.successors[slot.index].arity, [&] { return parseSuccessor(); });
      case Slot::Kind::Arguments:
        return readSeveral(Arity::Variadic, [&] { return readArgument(); });
      case Slot::Kind::Types:
        break;
    }
    return slot.count == 0 ||
           readTypes(slot.count == 1 ? Compiled::group(definition_, slot.index).arity : Arity::Variadic);
  }

  bool readOperand() {
    const auto use = parser_.parseValueUse();
    if (use) addOperand(0, *use);
    return use.has_value();
  }

  bool readOperandsBeforeComma() {
    while (parser_.at(TokenKind::PercentIdentifier)) {
      if (!readOperand()) return false;
      if (!parser_.at(TokenKind::Comma) || !tokenAfterNext().is(TokenKind::PercentIdentifier)) break;
      parser_.advance();
    }
    return true;
  }

  bool readArgument() {
    const auto argument = parser_.parseArgument(OpParser::ArgumentSyntax::NameAndType);
    if (argument) arguments(0).push_back(*argument);
    return argument.has_value();
  }

  bool readAttribute(const Constraint* constraint) {
    const uint32_t begin = parser_.position();
    const Attribute value = constraint && constraint->read ? constraint->read(parser_) : parser_.parseAttribute();
    if (!value) {
      if (parser_.position() > begin) {
        const SourceRange range = parser_.rangeFrom(begin);
        parser_.recordUse(range, PoisonAttr::get(parser_.context(), range.of(parser_.text())));
      }
      return false;
    }
    const bool isPlain = !constraint || !constraint->write;
    return setAttribute(0, value, parser_.rangeFrom(begin), isPlain);
  }

  bool readRegion(Compiled::RegionStyle style) {
    Region* region = parseRegion(0);
    if (!region) return false;
    if (style.impliesTerminator) parser_.ensureTerminator(*region, definition_.terminator, state_.location);
    if (region->empty() && definition_.has(Trait::SingleBlock)) region->append(Block::create(parser_.context()));
    return true;
  }

  bool readTypes(Arity arity) {
    return (arity == Arity::Optional && !parser_.atType()) || parseTypes(arity == Arity::Variadic);
  }

  bool readFunctionalType() {
    const uint32_t begin = parser_.position();
    const FunctionType type = parser_.parseFunctionType();
    const SourceRange range = parser_.rangeFrom(begin);
    const auto fill = [&](size_t slot, std::span<const Type> types) -> bool {
      setTypes(slot, types, range);
      return slots_[slot].count > 0 || types.empty() ||
             parser_.error("type-mismatch"_code, range)
                 << "found " << types.front() << ", but '" << definition_.name << "' has no such value";
    };
    return type && fill(0, type.inputs()) && fill(1, type.results());
  }

  bool checkPropertiesAreNew() {
    const auto properties = state_.properties.dyn_cast_or_null<DictionaryAttr>();
    for (const std::string_view key : syntax_.spelledAttributes) {
      const auto hasKey = [&](const NamedAttribute& added) { return added.name.value() == key; };
      if (properties && properties.lookup(key) &&
          std::any_of(state_.addedAttributes.begin(), state_.addedAttributes.end(), hasKey)) {
        return parser_.error("dictionary-duplicate-key"_code, state_.source.properties.range)
               << inQuotes(key) << " is given by the op's syntax, so its properties cannot give it too";
      }
    }
    return true;
  }

  SourceRange lastKeyword_;
  std::optional<uint32_t> opener_;
};

}  // namespace

bool readWithSyntax(OpParser& parser, ParsedOp& state) { return SyntaxReader(parser, state).read(); }

}  // namespace irpad
