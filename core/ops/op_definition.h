#pragma once

#include <memory>
#include <optional>
#include <string_view>
#include <vector>

#include "ops/constraint.h"
#include "source/source_map.h"

namespace irpad {

class Activation;
struct Bufferization;
struct CollectiveOp;
struct Computation;
struct ControlFlow;
struct CustomPart;
struct ParsedOp;
class OpParser;
class OpPrinter;
class OpRule;
class OpVerifier;
struct RewritePattern;
struct SliceOp;
struct StructuredOp;
enum class ShapeFaults : uint8_t;

enum class Arity : uint8_t { One, Optional, Variadic };

/// What an op does to the elements of an operand or a result. Of a buffer, that is an effect. Of a tensor, it is what
/// the op will do once the tensor has become a buffer.
enum class Access : uint8_t {
  None,
  Read,
  /// It may read them first. A tensor that is written is a *destination*: a result is that tensor, changed.
  Write,
  /// Of a result that is new memory.
  Allocate,
  Free,
  /// The result is other indices for the same elements, or for some of them.
  View,
};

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
  Access access = Access::None;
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
  /// The custom form, in the language of formats/mlir/op_syntax.h. With neither this nor `read`, it has only the
  /// generic form.
  std::string_view syntax = {};
  /// Those that `syntax` names.
  std::vector<const CustomPart*> customParts = {};
  Origin origin = {};

  /// Reads what follows the op's name. False after an error.
  bool (*read)(OpParser& parser, ParsedOp& state) = nullptr;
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
  /// Runs an op that neither its `kernel` nor its `controlFlow` says all about. See ops/interfaces/execution.h.
  void (*execute)(Activation& run) = nullptr;
  /// For an op that runs its regions, or functions. Called only if the op is well formed.
  ControlFlow (*controlFlow)(const Operation& op) = nullptr;
  /// For a well-formed branch: the operands that it passes to each successor, or to as many as can be told.
  std::vector<std::span<OpOperand>> (*passedValues)(const Operation& op) = nullptr;
  /// For an op by which devices exchange tensors. Called only if the op is well formed.
  CollectiveOp (*collective)(const Operation& op) = nullptr;
  /// For a well-formed op that is a nest of loops over its operands.
  StructuredOp (*structured)(const Operation& op) = nullptr;
  /// For a well-formed op that takes a box of elements out of an operand, or puts one in.
  SliceOp (*slice)(const Operation& op) = nullptr;
  /// How an op on tensors becomes ops on buffers. Null if that is not known.
  const Bufferization* bufferization = nullptr;
  /// The rewrites by which `canonicalize` makes it simpler.
  std::span<const RewritePattern* const> simplifications = {};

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

/// What the definition's operand or result number `index` covers: one, or any number if it is optional or variadic.
/// The op must be well formed.
std::span<OpOperand> operandGroup(const Operation& op, size_t index);
std::span<Value> resultGroup(const Operation& op, size_t index);

}  // namespace irpad
