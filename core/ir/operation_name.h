#pragma once

#include "ir/handle.h"

namespace irpad {

class Dialect;
struct OpDefinition;

/// What generic code may assume of an op. The verifier enforces the first group.
enum class Trait : uint32_t {
  None = 0,
  Terminator = 1 << 0,
  /// Its blocks need no terminator.
  NoTerminator = 1 << 1,
  /// Its regions have at most one block.
  SingleBlock = 1 << 2,
  NoRegionArguments = 1 << 3,
  /// Order has no meaning in its regions: a use may precede its definition.
  GraphRegions = 1 << 4,
  IsolatedFromAbove = 1 << 5,
  SymbolTable = 1 << 6,
  /// Defines the symbol `sym_name`.
  Symbol = 1 << 7,
  /// The same, if it has a `sym_name`.
  OptionalSymbol = 1 << 8,

  /// Has a `function_type`, a body, and perhaps `arg_attrs` and `res_attrs`.
  Function = 1 << 9,
  /// Has no effect but its results.
  Pure = 1 << 10,
  Constant = 1 << 11,
  /// Creates a variable, or reads one.
  Variable = 1 << 12,
  /// When its body is one op and a terminator, it stands for that op.
  Wrapper = 1 << 13,
  /// A terminator whose operands become the results of the op around it.
  YieldsResults = 1 << 14,
  /// The definition stands in for ops of which little is known, so they count as not verified.
  Unverified = 1 << 15,
  /// The real system does not hold the op to its definition. A fault in an attribute is only a warning, and the other
  /// lists are there for their names: the op may not fit them even when it is well formed.
  Advisory = 1 << 16,
  /// Has no effect but its results and those of the ops in its regions.
  PureIfBodyIs = 1 << 17,
  /// The order of its operands makes no difference.
  Commutative = 1 << 18,
  /// Any op inside it can be asked for by name from outside, so none is dead or a duplicate.
  ExposesBody = 1 << 19,
  /// A symbol table whose symbols are named from outside it, as `@table::@symbol`, even by the ops inside.
  QualifiedSymbols = 1 << 20,
  /// Has no effect but its results, those of the ops in its regions, and the `Access` that it declares to buffers.
  DeclaresAccesses = 1 << 21,
  /// Each element of a result comes from the elements at the same place, so its kernel takes tensors for its scalars.
  Elementwise = 1 << 22,
  /// Its kernel copies the elements of the operands that declare an `Access`, and never looks at them.
  MovesElements = 1 << 23,
  /// Its behaviour is undefined for some operands, so it may be removed, but must not run where it would not have.
  MayFail = 1 << 24,
};

constexpr Trait operator|(Trait a, Trait b) {
  return static_cast<Trait>(static_cast<uint32_t>(a) | static_cast<uint32_t>(b));
}

/// An op's name, looked up once in each context, with as much of its definition as the IR itself needs.
struct OperationName {
  struct DeclaredAttribute {
    std::string_view name;
    /// What its absence means. May be null.
    Attribute defaultValue;
    /// False if it stays among the discardable attributes.
    bool isProperty = false;
    /// True if an op that lacks it is given `defaultValue` when it is created.
    bool isFilledIn = false;
  };

  /// `dialect.op`
  std::string_view text;
  /// Null if the dialect is unknown.
  const Dialect* dialect = nullptr;
  /// Null if the op is unknown.
  const OpDefinition* definition = nullptr;
  Trait traits = Trait::None;
  std::span<const DeclaredAttribute> attributes = {};

  std::string_view dialectName() const { return text.substr(0, text.find('.')); }
  bool has(Trait trait) const { return (static_cast<uint32_t>(traits) & static_cast<uint32_t>(trait)) != 0; }
  /// Null if it declares no such attribute.
  const DeclaredAttribute* findAttribute(std::string_view key) const {
    for (const DeclaredAttribute& declared : attributes) {
      if (declared.name == key) return &declared;
    }
    return nullptr;
  }
};

/// What names mean: see `DialectRegistry`.
class Vocabulary {
 public:
  /// Fills in all but `name.text`.
  virtual void resolve(OperationName& name, Context& context) const = 0;

 protected:
  ~Vocabulary() = default;
};

}  // namespace irpad
