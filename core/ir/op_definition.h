#pragma once

#include <memory>
#include <optional>
#include <string_view>
#include <vector>

#include "ops/constraint.h"

namespace irpad {

class Block;
struct Computation;
struct ControlFlow;
struct CustomPart;
class Operation;
struct OperationState;
class OpParser;
class OpPrinter;
class OpRule;
class OpVerifier;
enum class ShapeFaults : uint8_t;
class Value;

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
};

constexpr Trait operator|(Trait a, Trait b) {
  return static_cast<Trait>(static_cast<uint32_t>(a) | static_cast<uint32_t>(b));
}

enum class Arity : uint8_t { One, Optional, Variadic };

/// An operand or a result.
struct ValueDefinition {
  std::string_view name;
  /// Null for any type.
  const Constraint* constraint = nullptr;
  Arity arity = Arity::One;
  /// The operand, result or typed attribute that decides its type. The verifier checks that, and a syntax infers it.
  std::string_view typeFrom = {};
  /// Applied to that type, if set. It returns null for a type that it cannot work with.
  Type (*transform)(Type type) = nullptr;
  /// The attribute that gives its element type, as `T` does in TensorFlow, or an array with one for each in a list.
  /// Real systems let ops disagree with this and the next, so it is for the op's `verify` to hold it to them.
  std::string_view elementTypeFrom = {};
  /// The attribute that gives the length of a list: a number, or an array of that length.
  std::string_view lengthFrom = {};
};

struct AttributeDefinition {
  enum class Presence : uint8_t {
    Required,
    Optional,
    /// An op that lacks it is given `defaultValue` when it is created.
    Defaulted,
  };

  std::string_view name;
  /// Null for any attribute.
  const Constraint* constraint = nullptr;
  Presence presence = Presence::Required;
  /// As written in a dictionary. An optional attribute may have one too: what its absence means.
  std::string_view defaultValue = {};
  /// False if it stays among the discardable attributes.
  bool isProperty = true;
  /// See `OpDefinition::Origin`.
  SourceRange origin = {};
};

struct RegionDefinition {
  std::string_view name;
  Arity arity = Arity::One;
  /// The least and the most blocks.
  unsigned minBlocks = 0;
  unsigned maxBlocks = ~0U;
  /// One for each argument of its entry block. Nothing if it may have any.
  std::optional<std::span<const Constraint* const>> arguments = {};
  /// See `OpDefinition::Origin`.
  SourceRange origin = {};
};

struct SuccessorDefinition {
  std::string_view name;
  Arity arity = Arity::One;
};

/// Gives a value the name that it is printed with, which the printer makes valid and unique.
using SetValueName = FunctionRef<void(const Value& value, std::string_view name)>;

/// Reports the faults of an op that is well formed. Any other op that it looks at may not be: see
/// `Operation::isWellFormed`.
using OpCheck = void (*)(OpVerifier& verifier, const Operation& op);

/// Works out the results of an op that has passed the verifier, by handing its attributes to one of
/// semantics/kernels.h.
using OpKernel = void (*)(const Operation& op, Computation& computation);

/// All that is known of one op. The reader, printer, verifier and editor work from the table; the hooks at its end
/// are for what a table cannot say.
struct OpDefinition {
  /// The attribute that says how many operands each group has, which is needed if several are not `Arity::One`.
  /// An op that lists it among its attributes is split by it; in any other, such groups share the operands evenly.
  static constexpr std::string_view kOperandSegmentSizes = "operandSegmentSizes";
  static constexpr std::string_view kResultSegmentSizes = "resultSegmentSizes";

  /// Where a text has defined the op and its lists, so that a fault can point at what it breaks. Empty for the others.
  struct Origin {
    const Operation* op = nullptr;
    SourceRange name = {};
    SourceRange operands = {};
    SourceRange results = {};
    SourceRange regions = {};
  };

  /// `dialect.op`
  std::string_view name;
  /// One sentence, for hover.
  std::string_view summary = {};
  Trait traits = Trait::None;
  std::vector<ValueDefinition> operands = {};
  std::vector<ValueDefinition> results = {};
  std::vector<AttributeDefinition> attributes = {};
  std::vector<RegionDefinition> regions = {};
  std::vector<SuccessorDefinition> successors = {};
  /// The ops that it may stand directly in; any, if empty.
  std::vector<std::string_view> parents = {};
  /// The op that must end each of its blocks, if any.
  std::string_view terminator = {};
  /// The dialect whose ops drop their prefix directly inside its regions.
  std::string_view defaultDialect = {};
  /// The custom form, in the language of text/op_syntax.h. With neither this nor `read`, it has only the generic form.
  std::string_view syntax = {};
  /// Those that `syntax` names.
  std::vector<const CustomPart*> customParts = {};
  Origin origin = {};

  /// Reads what follows the op's name. False after an error.
  bool (*read)(OpParser& parser, OperationState& state) = nullptr;
  /// Writes what follows the op's name. Called only on IR that has passed the verifier.
  void (*write)(OpPrinter& printer, const Operation& op) = nullptr;
  /// False for an op that its custom form cannot express, which is then written in the generic form.
  bool (*fitsCustomForm)(const Operation& op) = nullptr;
  OpCheck verify = nullptr;
  /// What is particular to one op, where many share a `verify`. That runs them, if it finds the op fit for them.
  std::vector<OpCheck> checks = {};
  /// A named result starts a group, which runs up to the next named one.
  void (*nameResults)(const Operation& op, SetValueName setName) = nullptr;
  void (*nameArguments)(const Operation& op, const Block& block, SetValueName setName) = nullptr;

  /// States its dimension rule, from which its shapes are checked and inferred. Null if it has none.
  void (*dimensions)(OpRule& rule) = nullptr;
  /// The faults against that rule which the real system lets pass. They are only warnings.
  ShapeFaults toleratedShapes = {};
  /// What it computes. Null if that is not known.
  OpKernel kernel = nullptr;
  /// For an op that runs its regions, or functions. Called only if the op is well formed.
  ControlFlow (*controlFlow)(const Operation& op) = nullptr;

  /// `syntax` as its interpreter has compiled it, on first use.
  struct CompiledSyntax;
  mutable std::shared_ptr<const CompiledSyntax> compiledSyntax = {};

  bool has(Trait trait) const { return (static_cast<uint32_t>(traits) & static_cast<uint32_t>(trait)) != 0; }
  bool hasCustomForm() const { return read || !syntax.empty(); }
  /// Null if it lists no such attribute.
  const AttributeDefinition* findAttribute(std::string_view key) const;
};

/// The items [begin, begin + size) of an op's operands or results.
struct Segment {
  size_t begin = 0;
  size_t size = 0;
};

/// Which of `count` values belong to group number `index`. Nothing if they cannot be shared out among `groups`.
/// `sizes` is the op's segment sizes attribute, or null if its definition lists none.
std::optional<Segment> findSegment(std::span<const ValueDefinition> groups, size_t index, size_t count,
                                   Attribute sizes);

}  // namespace irpad
