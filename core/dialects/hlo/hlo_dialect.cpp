#include "dialects/hlo/hlo_dialect.h"

#include "dialects/hlo/checks.h"
#include "dialects/hlo/opcodes.h"
#include "dialects/hlo/rules.h"
#include "dialects/hlo/shardings.h"
#include "dialects/hlo/text.h"
#include "dialects/hlo/value_parser.h"
#include "ops/shapes/tensor_facts.h"
#include "source/pasted/hlo_looks.h"
#include "support/words.h"

namespace irpad {
namespace hlo {
namespace {

class HloSyntax final : public Syntax {
 public:
  std::string_view name() const override { return "hlo"; }
  std::string_view title() const override { return "XLA HLO"; }
  bool recognizes(std::string_view text) const override { return looksLikeHlo(text); }

  Operation& readModule(Context& context, const SourceText& source, Diagnostics& diagnostics, ReadOptions options,
                        SourceIndex* index) const override {
    return readModules(context, source, diagnostics, options, index);
  }
  Type readType(Context& context, const SourceText& source, Diagnostics& diagnostics,
                SourceIndex* index) const override {
    Scanner in(source.text(), diagnostics);
    const Type shape = ShapeParser(context, in, index).parse();
    return !shape || in.isAtEnd() ? shape : in.expected("nothing more");
  }
  /// Without its key, a value has no form to be held to.
  Attribute readAttribute(Context& context, const SourceText& source, Diagnostics& diagnostics,
                          SourceIndex* index) const override {
    Scanner in(source.text(), diagnostics);
    const std::optional<SourceRange> range = in.parseValue();
    if (!range) return {};
    const Attribute value = parseValueAs(context, in, *range, {});
    if (index) index->uses.push_back({*range, value});
    return in.isAtEnd() ? value : in.expected("nothing more");
  }
  std::string printFile(Operation& root, const SourceText& source, PrintOptions /*options*/) const override {
    return printModules(root, source);
  }

  Punctuation punctuation() const override { return {"=", ", ", /*hasBraces=*/false}; }
  std::optional<std::string_view> faultOfName(std::string_view name) const override {
    const bool isName =
        !name.empty() && (isLetter(name[0]) || name[0] == '_') && std::ranges::all_of(name, isInHloName);
    if (!isName) return "start with a letter or _, and go on with those, digits, . and -";
    bool isTaken = hasWord("ROOT ENTRY HloModule true false inf nan maximal replicated manual unknown", name);
    forEachElementName([&](std::string_view element) { isTaken |= element == name; });
    return isTaken ? "it is a keyword" : "";
  }
};

class HloShapes final : public ShapeInterface {
 public:
  std::optional<std::span<const Type>> itemsOf(Type type) const override {
    return type.isa<TupleShape>() ? std::optional(type.cast<TupleShape>().items()) : std::nullopt;
  }
  std::optional<std::vector<int64_t>> integersOf(Attribute attribute) const override {
    const Shape integers = hlo::integersOf(attribute);
    return integers.empty() ? std::nullopt : std::optional(std::vector(integers.begin(), integers.end()));
  }
};

/// Its instructions are defined only once a text names them.
class HloDialect final : public Dialect {
 public:
  HloDialect() : Dialect("hlo", Coverage::Growing) {}

  const OpDefinition* findOp(std::string_view fullName) const override {
    if (fullName == kModuleOp) return &moduleDefinition();
    if (fullName == kComputationOp) return &computationDefinition();
    return fullName.starts_with(kPrefix) ? findInstruction(fullName.substr(kPrefix.size())) : nullptr;
  }
  void forEachOpName(FunctionRef<void(std::string_view)> visit) const override {
    forEachOpcode([&](std::string_view opcode) { visit(findInstruction(opcode)->name); });
  }
  std::string_view verificationCaveat() const override {
    return "In HLO, layouts are not held to each other, and neither the schedule nor what a custom-call is given is "
           "checked.";
  }
  void verifyWhole(OpVerifier& verifier, const Operation& root) const override {
    verifier.diagnostics().errorCount() == 0 ? checks::entryLayout(verifier, root)
                                             : offerToMendShapes(verifier.diagnostics(), root);
  }

  const Syntax* syntax() const override {
    static constexpr HloSyntax kSyntax;
    return &kSyntax;
  }
  const ShapeInterface* shapes() const override {
    static constexpr HloShapes kShapes;
    return &kShapes;
  }
  const ShardingInterface* sharding() const override { return &hloSharding(); }
};

}  // namespace
}  // namespace hlo

const DialectRegistry& hloDialects() {
  static const DialectRegistry registry = [] {
    DialectRegistry own;
    own.add(std::make_unique<hlo::HloDialect>());
    return own;
  }();
  return registry;
}

}  // namespace irpad
