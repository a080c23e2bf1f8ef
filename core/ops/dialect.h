#pragma once

#include <deque>
#include <memory>
#include <vector>

#include "ir/core_attributes.h"
#include "ops/op_definition.h"
#include "source/source_text.h"

namespace irpad {

class DefinitionInterface;
class MarkInterface;
struct Pass;
class PlacementInterface;
class ShapeInterface;
class ShardingInterface;
class Syntax;

/// A namespace of ops, types and attributes. It is built once, and shared by every context.
class Dialect {
 public:
  /// What it means that a name in the dialect has no definition.
  enum class Coverage : uint8_t {
    /// The dialect is defined whole, so the name is an error.
    Whole,
    /// Only part is defined, so the op, type or attribute is kept as it is, and not verified.
    Partial,
    /// Its types and attributes are defined whole, but anyone may add ops.
    Open,
    /// One version is defined whole, but each release adds to it. A strict reader takes it as `Whole`, and any other as
    /// `Partial`, with a warning for a name that is nearly a known one. See also ops/newer_ops.h.
    Growing,
  };

  /// Reads what follows the mnemonic in `!dialect.mnemonic…`. Null after an error.
  struct TypeSyntax {
    std::string_view mnemonic;
    Type (*read)(Parser& parser, std::string_view mnemonic);
  };
  /// The same for `#dialect.mnemonic… : type`. The type is null if none is written.
  struct AttributeSyntax {
    std::string_view mnemonic;
    Attribute (*read)(Parser& parser, Type type);
  };

  /// How the dialect was written in the past. Tutorials and bug reports keep such IR alive.
  struct History {
    /// Its ops belonged to `std`, whose prefix was left off.
    bool wasStandard = false;
    /// The dialect that its types and attributes belonged to.
    std::string_view formerName = {};
    /// What `opaque<"formerName", "0x…">` has become: the mnemonic in `#dialect<mnemonic : "0x…">`.
    std::string_view opaqueElements = {};
  };

  Dialect(const Dialect&) = delete;
  Dialect& operator=(const Dialect&) = delete;
  virtual ~Dialect();

  std::string_view name() const { return name_; }
  Coverage coverage() const { return coverage_; }
  /// The same, but never `Growing`.
  Coverage coverageFor(bool isStrict) const {
    return coverage_ != Coverage::Growing ? coverage_ : isStrict ? Coverage::Whole : Coverage::Partial;
  }
  /// The dialects that it builds on, which a registry must hold before it.
  std::span<const std::string_view> dependencies() const { return dependencies_; }
  std::span<const TypeSyntax> types() const { return types_; }
  std::span<const AttributeSyntax> attributes() const { return attributes_; }
  std::span<const Pass* const> passes() const { return passes_; }

  /// Null if the op is unknown. A dialect with very many ops overrides these two to build definitions on demand.
  virtual const OpDefinition* findOp(std::string_view fullName) const;
  virtual void forEachOpName(FunctionRef<void(std::string_view fullName)> visit) const;

  /// Stands in for a `read` that is null: a type or attribute that is defined at run time has no function of its own.
  virtual Handle readDefined(Parser&, Family, std::string_view /*mnemonic*/) const { return {}; }

  /// Checks a discardable attribute of any op, if its key starts with this dialect's name and a dot.
  virtual void verifyOpAttribute(OpVerifier&, const Operation&, NamedAttribute) const {}

  /// Checks one of its attributes that is the encoding of a tensor of that shape.
  virtual bool verifyEncoding(EmitError, Attribute /*encoding*/, std::span<const int64_t> /*shape*/) const {
    return true;
  }

  /// One sentence on what the real system checks of its ops and we do not. Empty if nothing is left out.
  virtual std::string_view verificationCaveat() const { return {}; }

  /// Checks the rules that span many ops. Called once, after all the ops under `root` have been checked one by one.
  virtual void verifyWhole(OpVerifier&, const Operation& /*root*/) const {}

  /// The op that turns its attribute `value` into a result, to stand for what one of the dialect's ops has computed.
  /// Empty if it has none.
  virtual std::string_view constantOp() const { return {}; }

  virtual History history() const { return {}; }

  /// Null if its ops say nothing of devices.
  virtual const PlacementInterface* placement() const { return nullptr; }
  /// Null if the builtin types and attributes say all about its shapes.
  virtual const ShapeInterface* shapes() const { return nullptr; }
  /// Null if it has no way to say how a tensor is split over devices.
  virtual const ShardingInterface* sharding() const { return nullptr; }
  /// Null if it has nothing to point out about a value.
  virtual const MarkInterface* marks() const { return nullptr; }
  /// Null unless its ops define other dialects.
  virtual const DefinitionInterface* definitions() const { return nullptr; }
  /// Null unless it brings a text format of its own.
  virtual const Syntax* syntax() const { return nullptr; }

 protected:
  Dialect(std::string_view name, Coverage coverage, std::vector<std::string_view> dependencies = {});

  /// Adds the ops, when a text first names one. So a text costs no time and no download for a dialect that it lacks.
  virtual void addOps() {}
  void addOp(OpDefinition definition);
  void addType(TypeSyntax syntax) { types_.push_back(syntax); }
  void addAttribute(AttributeSyntax syntax) { attributes_.push_back(syntax); }
  /// The pass must outlive the dialect.
  void addPass(const Pass& pass) { passes_.push_back(&pass); }

 private:
  const std::deque<OpDefinition>& ops() const;

  std::string_view name_;
  Coverage coverage_;
  std::vector<std::string_view> dependencies_;
  std::deque<OpDefinition> ops_;
  mutable bool hasDefinedOps_ = false;
  std::vector<TypeSyntax> types_;
  std::vector<AttributeSyntax> attributes_;
  std::vector<const Pass*> passes_;
};

/// A copy shares the dialects, so a document can add its own to those that are built in.
class DialectRegistry final : public Vocabulary {
 public:
  void add(std::unique_ptr<const Dialect> dialect);
  /// Null if there is none of that name.
  const Dialect* find(std::string_view name) const;
  /// The dialect that a name such as `tf.device` belongs to. Null if it has no prefix, or an unknown one.
  const Dialect* findOwner(std::string_view prefixedName) const;
  std::span<const std::shared_ptr<const Dialect>> dialects() const { return dialects_; }

  void resolve(OperationName& name, Context& context) const override;

 private:
  std::vector<std::shared_ptr<const Dialect>> dialects_;
};

inline const DialectRegistry& dialectsOf(const Context& context) {
  return static_cast<const DialectRegistry&>(context.vocabulary());
}

/// Null if the context lacks the dialect of the handle's kind.
inline const Dialect* dialectOf(Handle handle) {
  return dialectsOf(handle.context()).find(handle.descriptor().dialectName());
}

}  // namespace irpad
