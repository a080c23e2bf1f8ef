#include "formats/syntax.h"

#include "ops/dialect.h"

namespace irpad {
namespace {

class MlirSyntax final : public Syntax {
 public:
  std::string_view name() const override { return "mlir"; }
  std::string_view title() const override { return "MLIR"; }
  /// It is what a text is taken for when no other syntax claims it.
  bool recognizes(std::string_view /*text*/) const override { return false; }

  Operation& readModule(Context& context, const SourceText& source, Diagnostics& diagnostics, ReadOptions options,
                        SourceIndex* index) const override {
    return irpad::readModule(context, source, diagnostics, options, index);
  }
  Type readType(Context& context, const SourceText& source, Diagnostics& diagnostics,
                SourceIndex* index) const override {
    return irpad::readType(context, source, diagnostics, index);
  }
  Attribute readAttribute(Context& context, const SourceText& source, Diagnostics& diagnostics,
                          SourceIndex* index) const override {
    return irpad::readAttribute(context, source, diagnostics, index);
  }
  std::string printFile(Operation& root, const SourceText& source, PrintOptions options) const override {
    return irpad::printFile(root, source, options);
  }

  Punctuation punctuation() const override { return {" = ", ", "}; }
};

constexpr MlirSyntax kMlirSyntax;

template <typename Result>
Result parseQuietly(Context& context, std::string_view text,
                    Result (Syntax::*read)(Context&, const SourceText&, Diagnostics&, SourceIndex*) const) {
  Diagnostics diagnostics;
  const Syntax& syntax = syntaxOf(dialectsOf(context));
  const Result result = (syntax.*read)(context, SourceText(std::string(text)), diagnostics, nullptr);
  return diagnostics.errorCount() == 0 ? result : Result();
}

}  // namespace

bool Syntax::isMlir() const { return this == &kMlirSyntax; }

const Syntax& syntaxOf(const DialectRegistry& registry) {
  for (const auto& dialect : registry.dialects()) {
    if (const Syntax* syntax = dialect->syntax()) return *syntax;
  }
  return kMlirSyntax;
}

Type Type::parse(Context& context, std::string_view text) { return parseQuietly(context, text, &Syntax::readType); }

Attribute Attribute::parse(Context& context, std::string_view text) {
  return parseQuietly(context, text, &Syntax::readAttribute);
}

}  // namespace irpad
