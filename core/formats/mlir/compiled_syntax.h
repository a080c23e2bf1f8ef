#pragma once

// A syntax string, as formats/mlir/op_syntax.h describes it, with its names resolved and its spacing decided.

#include "formats/mlir/token.h"
#include "ops/op_definition.h"

namespace irpad {

struct OpDefinition::CompiledSyntax {
  /// Numbers the definition's groups of operands, and then those of results.
  using ValueGroup = unsigned;

  /// Some of an op's parts.
  struct Slot {
    enum class Kind : uint8_t { Operands, Attribute, Regions, Successors, Types, Arguments };

    Kind kind;
    /// Into the definition's list of that kind: a `ValueGroup` for types, and a region for arguments.
    unsigned index = 0;
    /// How many groups' types it covers.
    unsigned count = 1;
  };

  struct Element {
    enum class Kind : uint8_t {
      Literal,
      Space,
      Newline,
      /// One slot, in its usual spelling.
      Slot,
      /// A unit attribute that its optional group stands for.
      Flag,
      Dictionary,
      DictionaryWithKeyword,
      Properties,
      FunctionalType,
      Custom,
      Optional,
      AnyOrder,
      AnyOrderWithCommas,
    };

    Kind kind;
    bool hasSpaceBefore = false;
    TokenKind token = TokenKind::End;
    std::string_view literal = {};
    /// For an optional group, those of its anchor.
    std::vector<Slot> slots = {};
    const CustomPart* custom = nullptr;
    /// The elements of an optional group, or the groups that may come in any order.
    std::vector<Element> members = {};
    std::vector<Element> otherwise = {};
    /// For a list of operands, or a group that starts with a comma and a keyword: the next element may start with a
    /// comma too, so the token after a comma decides whose it is.
    bool sharesComma = false;
  };

  struct RegionStyle {
    bool hasNamedArguments = false;
    bool impliesTerminator = false;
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
  /// How many of them it takes to know the operands and results. A region that follows is read after those are
  /// resolved, so that a name which it defines too late is told from one that is never defined.
  size_t valuesEnd = 0;
  /// Each needs only what is written, or inferred before it.
  std::vector<Inference> inferences;
  /// One for each of the definition's.
  std::vector<RegionStyle> regions;
  /// The attributes that no dictionary shows.
  std::vector<std::string_view> spelledAttributes;
  std::vector<std::string_view> literals;
  bool hasProperties = false;
};

}  // namespace irpad
