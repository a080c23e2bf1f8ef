#include "dialects/irdl/irdl_dialect.h"

#include "dialects/irdl/editor_help.h"
#include "dialects/irdl/irdl_checks.h"
#include "dialects/irdl/irdl_syntax.h"
#include "dialects/irdl/vocabulary.h"
#include "formats/mlir/short_forms.h"
#include "ops/builtin_constraints.h"

namespace irpad {
namespace irdl {
namespace {

using namespace constraints;
using enum AttributeDefinition::Presence;

constexpr Constraint kConstraint = exactly<ConstraintType>("a constraint, of type '!irdl.attribute'");
constexpr Constraint kRegionConstraint = exactly<RegionConstraintType>("a constraint of type '!irdl.region'");

constexpr Constraint kAritiesAttr{"a #irdl<variadicity_array[…]>", is<VariadicityArrayAttr>};
constexpr Constraint kReference{.parts = partsOf<kSymbolRefAttr>,
                                .isNext = [](const Parser& parser) { return parser.at(TokenKind::AtIdentifier); }};

template <typename Kind>
Type readKeywordType(Parser& parser, std::string_view) {
  return Kind::get(parser.context());
}

class IrdlDialect final : public Dialect {
 public:
  IrdlDialect() : Dialect("irdl", Coverage::Whole) {
    addType({"attribute", readKeywordType<ConstraintType>});
    addType({"region", readKeywordType<RegionConstraintType>});
    addAttribute({VariadicityAttr::kMnemonic, VariadicityAttr::read});
    addAttribute({"variadicity_array", readVariadicityArray});
  }

  void addOps() override {
    addDefinition(kDialectOp, "Defines a dialect: a namespace of types, attributes and ops.");
    addDefinition(kOperationOp, "Defines an op, by the constraints on its operands, results, attributes and regions.");
    addDefinition(kTypeOp, "Defines a type, by the constraints on its parameters.");
    addDefinition(kAttributeOp, "Defines an attribute, by the constraints on its parameters.");
    addConstraints();
    addList(kParameters, "Names the parameters of a type or attribute, and gives each a constraint.");
    addList(kOperands, "Names the op's operands, and gives each a constraint on its type.");
    addList(kResults, "Names the op's results, and gives each a constraint on its type.");
    addList(kAttributes, "Names the attributes that the op must have, and gives each a constraint.");
    addList(kRegions, "Names the op's regions, and gives each an irdl.region constraint.");
  }

  const DefinitionInterface* definitions() const override { return &editorHelp(); }

 private:
  void addDefinition(std::string_view name, std::string_view summary) {
    const bool isDialect = name == kDialectOp;
    OpDefinition op{
        .name = name,
        .summary = summary,
        .traits = Trait::Symbol | Trait::NoTerminator |
                  (isDialect ? Trait::SymbolTable | Trait::QualifiedSymbols | Trait::IsolatedFromAbove
                             : Trait::NoRegionArguments),
        .attributes = {{kSymbolName, &kStringAttr}},
        .regions = {{.name = "body", .minBlocks = 1, .maxBlocks = 1}},
        .read = readDefinition,
        .write = writeDefinition,
        .verify = isDialect ? verifyDialect : verifyDefinition,
    };
    if (!isDialect) op.parents = {kDialectOp};
    addOp(std::move(op));
  }

  void addList(const List& list, std::string_view summary) {
    OpDefinition op{
        .name = list.op,
        .summary = summary,
        .operands = {{"args", &list == &kRegions ? &kRegionConstraint : &kConstraint, Arity::Variadic}},
        .attributes = {{list.namesKey, &arrayOf<kStringAttr>}},
        .parents = {kOperationOp},
        .read = &list == &kAttributes ? readAttributeList : readList,
        .write = &list == &kAttributes ? writeAttributeList : writeList,
        .verify = verifyList,
    };
    if (list.hasArities) op.attributes.push_back({kVariadicity, &kAritiesAttr});
    if (&list == &kParameters) op.parents = {kTypeOp, kAttributeOp};
    addOp(std::move(op));
  }

  void addConstraint(OpDefinition op) {
    op.results = {{"output", &kConstraint}};
    if (op.name != kPredicateOp) op.parents = {kTypeOp, kAttributeOp, kOperationOp};
    addOp(std::move(op));
  }

  void addConstraints() {
    constexpr ValueDefinition kParts{"args", &kConstraint, Arity::Variadic};
    constexpr std::string_view kCombinationSyntax = "`(` $args `)` ` ` attr-dict";
    addConstraint({
        .name = kIsOp,
        .summary = "Accepts just this type or attribute.",
        .traits = Trait::Pure,
        .attributes = {{kExpected}},
        .syntax = "$expected ` ` attr-dict",
    });
    addConstraint({
        .name = kAnyOp,
        .summary = "Accepts any type or attribute, but the same one wherever this value is used.",
        .syntax = "attr-dict",
    });
    addConstraint({
        .name = kAnyOfOp,
        .summary = "Accepts what at least one of these constraints accepts.",
        .operands = {kParts},
        .syntax = kCombinationSyntax,
        .verify = verifyCombination,
    });
    addConstraint({
        .name = kAllOfOp,
        .summary = "Accepts what all of these constraints accept.",
        .operands = {kParts},
        .syntax = kCombinationSyntax,
        .verify = verifyCombination,
    });
    addConstraint({
        .name = kBaseOp,
        .summary = "Accepts one kind of type or attribute, whatever its parameters are.",
        .attributes = {{kBaseReference, &kReference, Optional}, {kBaseName, &kBareString, Optional}},
        .syntax = "($base_ref^)? ($base_name^)? ` ` attr-dict",
        .verify = verifyBase,
    });
    addConstraint({
        .name = kParametricOp,
        .summary = "Accepts a type or attribute that IRDL defines, if its parameters meet these constraints.",
        .traits = Trait::Pure,
        .operands = {kParts},
        .attributes = {{kBaseType, &kSymbolRefAttr}},
        .syntax = "$base_type `<` $args `>` ` ` attr-dict",
        .verify = verifyParametric,
    });
    addConstraint({
        .name = kPredicateOp,
        .summary = "Holds a condition in C++, for tools that generate code. It is never run here.",
        .attributes = {{kPredicate, &kBareString}},
        .syntax = "$pred ` ` attr-dict",
    });
    addOp({
        .name = kRegionOp,
        .summary = "Accepts a region, and may constrain its arguments and how many blocks it has.",
        .operands = {{"entryBlockArgs", &kConstraint, Arity::Variadic}},
        .results = {{"output", &kRegionConstraint}},
        .attributes = {{kNumberOfBlocks, &kBareI32, Optional}, {kConstrainedArguments, &kUnitAttr, Optional}},
        .parents = {kOperationOp},
        .syntax = "(`(` $entryBlockArgs `)` $constrainedArguments^)? (`with` `size` $numberOfBlocks^)? attr-dict",
        .verify = verifyRegionConstraint,
    });
  }
};

}  // namespace
}  // namespace irdl

std::unique_ptr<Dialect> createIrdlDialect() { return std::make_unique<irdl::IrdlDialect>(); }

}  // namespace irpad
