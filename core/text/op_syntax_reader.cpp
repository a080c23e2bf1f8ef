#include <algorithm>

#include "ir/dense_array.h"
#include "text/compiled_syntax.h"
#include "text/op_syntax.h"

namespace irpad {
namespace {

using Compiled = OpDefinition::CompiledSyntax;
using Element = Compiled::Element;
using Kind = Element::Kind;

/// Operands are gathered first and resolved last, since their types may come later or not be written at all.
class SyntaxReader {
 public:
  SyntaxReader(OpParser& parser, OperationState& state)
      : parser_(parser),
        state_(state),
        definition_(*state.name->definition),
        syntax_(Compiled::of(definition_)),
        groups_(definition_.operands.size() + definition_.results.size()) {}

  bool read() {
    if (!readElements(syntax_.elements)) return false;
    for (const Compiled::Inference& inference : syntax_.inferences) {
      if (!infer(inference)) return false;
    }
    return addValues();
  }

 private:
  struct Group {
    Segment uses;
    Segment types;
    SourceRange typesRange;
  };

  bool readElements(std::span<const Element> elements) {
    for (size_t i = 0; i < elements.size(); i += 1 + elements[i].length) {
      const Element& element = elements[i];
      if (element.kind != Kind::Optional) {
        if (!readElement(element)) return false;
        continue;
      }
      const auto members = elements.subspan(i + 1, element.length);
      if (!isNext(members)) {
        addEmptyRegions(members);
      } else if (!readElements(members)) {
        return false;
      }
    }
    return true;
  }

  bool isNext(std::span<const Element> members) const {
    const Element& first = members.front();
    switch (first.kind) {
      case Kind::Literal:
        return parser_.at(first.token) && parser_.token().text == first.literal;
      case Kind::Operand:
        return parser_.at(TokenKind::PercentIdentifier);
      case Kind::Attribute:
        return atAttribute(definition_.attributes[first.index].constraint);
      case Kind::Region:
        return parser_.at(TokenKind::LBrace);
      case Kind::Successor:
        return parser_.at(TokenKind::CaretIdentifier);
      case Kind::Types:
        return parser_.atType();
      default:
        return members.size() > 1 && isNext(members.subspan(1));
    }
  }

  /// A short form is taken to start with a string, or with any word that the syntax has no other use for.
  bool atAttribute(const Constraint* constraint) const {
    if (!constraint || !constraint->read) return parser_.atAttribute();
    if (!parser_.at(TokenKind::Identifier)) return parser_.at(TokenKind::String);
    return std::none_of(syntax_.elements.begin(), syntax_.elements.end(),
                        [&](const Element& element) { return element.literal == parser_.token().text; });
  }

  void addEmptyRegions(std::span<const Element> absent) {
    for (const Element& element : absent) {
      if (element.kind == Kind::Region && definition_.regions[element.index].arity == Arity::One) {
        parser_.addEmptyRegion(state_);
      }
    }
  }

  bool readElement(const Element& element) {
    switch (element.kind) {
      case Kind::Literal:
        return element.token == TokenKind::Identifier ? readKeyword(element.literal) : readPunctuation(element.token);
      case Kind::Operand:
        return readOperands(element);
      case Kind::Attribute:
        return readAttribute(definition_.attributes[element.index]);
      case Kind::Flag:
        return parser_.addAttribute(state_, definition_.attributes[element.index].name,
                                    UnitAttr::get(parser_.context()), lastKeyword_);
      case Kind::Region:
        return readSeveral(element, definition_.regions[element.index].arity, [&] { return readRegion(); });
      case Kind::Successor:
        return readSeveral(element, definition_.successors[element.index].arity, [&] { return readSuccessor(); });
      case Kind::Dictionary:
        return parser_.parseOptionalAttributes(state_);
      case Kind::DictionaryWithKeyword:
        return parser_.parseOptionalAttributesWithKeyword(state_);
      case Kind::Types:
        return readTypes(element);
      case Kind::FunctionalType:
        return readFunctionalType(element);
      default:
        return true;
    }
  }

  bool readKeyword(std::string_view keyword) {
    lastKeyword_ = parser_.token().range;
    return parser_.parseKeyword(keyword);
  }

  bool readPunctuation(TokenKind token) {
    if (token == TokenKind::LParen || token == TokenKind::LBracket) opener_ = parser_.position();
    if (opener_ && (token == TokenKind::RParen || token == TokenKind::RBracket)) {
      return parser_.parseClosing(token, *std::exchange(opener_, std::nullopt));
    }
    return parser_.parseToken(token);
  }

  bool readSeveral(const Element& element, Arity arity, FunctionRef<bool()> readOne) {
    if (arity != Arity::One && !isNext({&element, 1})) return true;
    return arity == Arity::Variadic ? parser_.parseList(Delimiter::None, readOne) : readOne();
  }

  bool readOperands(const Element& element) {
    const size_t begin = uses_.size();
    const bool succeeded = readSeveral(element, definition_.operands[element.index].arity, [&] {
      const auto use = parser_.parseValueUse();
      if (use) uses_.push_back(*use);
      return use.has_value();
    });
    groups_[element.index].uses = {begin, uses_.size() - begin};
    return succeeded;
  }

  bool readAttribute(const AttributeDefinition& attribute) {
    const Constraint* constraint = attribute.constraint;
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
    return parser_.addAttribute(state_, attribute.name, value, parser_.rangeFrom(begin), isPlain);
  }

  bool readRegion() {
    Region* region = parser_.parseRegion(state_);
    if (!region || !definition_.has(Trait::SingleBlock)) return region != nullptr;
    if (!definition_.terminator.empty()) parser_.ensureTerminator(*region, definition_.terminator, state_.location);
    if (region->empty()) region->append(Block::create(parser_.context()));
    return true;
  }

  bool readSuccessor() {
    Block* successor = parser_.parseSuccessor();
    if (successor) state_.successors.push_back(successor);
    return successor != nullptr;
  }

  bool readTypes(const Element& element) {
    if (element.index == Compiled::kNoGroup) return true;
    const uint32_t begin = parser_.position();
    const size_t first = types_.size();
    const Arity arity = Compiled::group(definition_, element.index).arity;
    if (arity == Arity::Variadic) {
      if (!parser_.parseTypes(types_)) return false;
    } else if (arity == Arity::One || parser_.atType()) {
      const Type type = parser_.parseTypeOrPoison();
      if (!type) return false;
      types_.push_back(type);
    }
    groups_[element.index].types = {first, types_.size() - first};
    groups_[element.index].typesRange = parser_.rangeFrom(begin);
    return true;
  }

  bool readFunctionalType(const Element& element) {
    const uint32_t begin = parser_.position();
    const FunctionType type = parser_.parseFunctionType();
    const SourceRange range = parser_.rangeFrom(begin);
    return type && setTypes(element.index, type.inputs(), range) &&
           setTypes(element.resultGroup, type.results(), range);
  }

  bool setTypes(Compiled::ValueGroup group, std::span<const Type> types, SourceRange range) {
    if (group == Compiled::kNoGroup) {
      return types.empty() || parser_.error("type-mismatch"_code, range) << "found " << types.front() << ", but '"
                                                                         << definition_.name << "' has no such value";
    }
    groups_[group].types = {types_.size(), types.size()};
    groups_[group].typesRange = range;
    types_.insert(types_.end(), types.begin(), types.end());
    return true;
  }

  bool infer(const Compiled::Inference& inference) {
    using Source = Compiled::Inference::Source;
    const ValueDefinition& value = Compiled::group(definition_, inference.target);
    Group& target = groups_[inference.target];
    const size_t count = inference.target < definition_.operands.size() ? target.uses.size : 1;
    if (count == 0) return true;

    Type type;
    if (inference.source == Source::Constraint) {
      type = value.constraint->build(parser_.context());
    } else if (inference.source == Source::Attribute) {
      type = typeOfAttribute(definition_.attributes[inference.index].name);
      if (!type) return false;
    } else {
      const Group& source = groups_[inference.index];
      target.typesRange = source.typesRange;
      const bool isList = Compiled::group(definition_, inference.index).arity != Arity::One;
      if (source.types.size == 0 || (isList && value.arity != Arity::One && !inference.transform)) {
        target.types = source.types;
        return true;
      }
      type = types_[source.types.begin];
    }

    const Type inferred = inference.transform && !type.isPoisoned() ? inference.transform(type) : type;
    if (!inferred) {
      return parser_.error("type-mismatch"_code, orName(target.typesRange))
             << "the type of '" << value.name << "' cannot be worked out from " << type;
    }
    target.types = {types_.size(), count};
    types_.insert(types_.end(), count, inferred);
    return true;
  }

  Type typeOfAttribute(std::string_view key) {
    const Attribute attribute = state_.attribute(key);
    if (!attribute) {
      return parser_.error("attribute-missing"_code, state_.source.name)
             << "'" << definition_.name << "' needs the attribute '" << key << "'";
    }
    if (attribute.isa<PoisonAttr>()) return PoisonType::get(parser_.context(), "");
    if (const Type type = attribute.type()) return type;
    if (attribute.isa<StringAttr>()) return NoneType::get(parser_.context());
    return parser_.error("attribute-constraint"_code, parser_.rangeFrom(state_.source.name.begin))
           << "'" << definition_.name << "' takes a type from '" << key << "', but " << attribute << " has none";
  }

  bool addValues() {
    const size_t operandGroups = definition_.operands.size();
    for (size_t i = 0; i < groups_.size(); ++i) {
      const Group& group = groups_[i];
      const auto types = std::span(types_).subspan(group.types.begin, group.types.size);
      const auto uses = std::span(uses_).subspan(group.uses.begin, group.uses.size);
      if (i >= operandGroups) {
        state_.resultTypes.insert(state_.resultTypes.end(), types.begin(), types.end());
      } else if (!parser_.addOperands(state_, uses, types, orName(group.typesRange))) {
        return false;
      }
    }
    addSegmentSizes(OpDefinition::kOperandSegmentSizes, std::span(groups_).first(operandGroups));
    addSegmentSizes(OpDefinition::kResultSegmentSizes, std::span(groups_).subspan(operandGroups));
    return true;
  }

  void addSegmentSizes(std::string_view key, std::span<const Group> groups) {
    if (!definition_.findAttribute(key)) return;
    std::vector<int64_t> sizes;
    for (const Group& group : groups) sizes.push_back(static_cast<int64_t>(group.types.size));
    state_.setAttribute(parser_.context(), key, DenseArrayAttr::ofIntegers(parser_.context(), 32, sizes));
  }

  SourceRange orName(SourceRange range) const { return range.empty() ? state_.source.name : range; }

  OpParser& parser_;
  OperationState& state_;
  const OpDefinition& definition_;
  const Compiled& syntax_;
  std::vector<Group> groups_;
  std::vector<ValueUse> uses_;
  std::vector<Type> types_;
  SourceRange lastKeyword_;
  std::optional<uint32_t> opener_;
};

}  // namespace

bool readWithSyntax(OpParser& parser, OperationState& state) { return SyntaxReader(parser, state).read(); }

}  // namespace irpad
