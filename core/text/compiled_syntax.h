#pragma once

// A syntax string, as text/op_syntax.h describes it, with its names resolved and its spacing decided.

#include "ir/op_definition.h"
#include "text/token.h"

namespace irpad {

struct OpDefinition::CompiledSyntax {
  /// Numbers the definition's groups of operands, and then those of results.
  using ValueGroup = unsigned;
  /// `operands` or `results`, of an op that has none.
  static constexpr ValueGroup kNoGroup = ~0U;

  struct Element {
    enum class Kind : uint8_t {
      Literal,
      Space,
      Newline,
      Operand,
      Attribute,
      /// A unit attribute that its optional group stands for.
      Flag,
      Region,
      Successor,
      Dictionary,
      DictionaryWithKeyword,
      Types,
      FunctionalType,
      Optional,
    };

    Kind kind;
    bool hasSpaceBefore = false;
    TokenKind token = TokenKind::End;
    std::string_view literal = {};
    /// Into the definition's list of that kind; a `ValueGroup` for types; for an optional group, its anchor's place.
    unsigned index = 0;
    /// The results of a functional type.
    ValueGroup resultGroup = kNoGroup;
    /// How many of the elements after an optional group belong to it.
    unsigned length = 0;
  };

  /// How the types of one group are found when they are not written.
  struct Inference {
    enum class Source : uint8_t { Constraint, Group, Attribute };

    ValueGroup target;
    Source source;
    unsigned index = 0;
    Type (*transform)(Type type) = nullptr;
  };

  static const CompiledSyntax& of(const OpDefinition& definition);
  static const ValueDefinition& group(const OpDefinition& definition, ValueGroup index) {
    const size_t operands = definition.operands.size();
    return index < operands ? definition.operands[index] : definition.results[index - operands];
  }

  std::vector<Element> elements;
  /// Each needs only what is written, or inferred before it.
  std::vector<Inference> inferences;
  /// The attributes that the dictionary never shows.
  std::vector<std::string_view> spelledAttributes;
};

}  // namespace irpad
