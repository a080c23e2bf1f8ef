#include "dialects/pir/kind_parser.h"
#include "dialects/pir/lines.h"
#include "dialects/pir/text.h"

namespace irpad::pir {
namespace {

template <typename Result>
Result allOf(KindParser& parser, Result (KindParser::*parse)()) {
  if (parser.peek() == '\n') return parser.expected("a value");
  const Result result = (parser.*parse)();
  if (!result || result.isPoisoned()) return result;
  const bool isAtEnd = parser.text().find_first_not_of(" \t\r\n", parser.position()) == std::string_view::npos;
  return isAtEnd ? result : parser.expected("nothing more");
}

class PirSyntax final : public Syntax {
 public:
  std::string_view name() const override { return "pir"; }
  std::string_view title() const override { return "Paddle PIR"; }
  bool recognizes(std::string_view text) const override { return lookForPir(text) != Evidence::NoPir; }

  /// There is no parser of Paddle's to be as strict as.
  Operation& readModule(Context& context, const SourceText& source, Diagnostics& diagnostics, ReadOptions /*options*/,
                        SourceIndex* index) const override {
    return readPrograms(context, source, diagnostics, index);
  }
  Type readType(Context& context, const SourceText& source, Diagnostics& diagnostics,
                SourceIndex* index) const override {
    KindParser parser(context, source.text(), diagnostics, index);
    return allOf(parser, &KindParser::parseType);
  }
  Attribute readAttribute(Context& context, const SourceText& source, Diagnostics& diagnostics,
                          SourceIndex* index) const override {
    KindParser parser(context, source.text(), diagnostics, index);
    return allOf(parser, &KindParser::parseAttribute);
  }
  /// An op has one form, and no location.
  std::string printFile(Operation& root, const SourceText& source, PrintOptions /*options*/) const override {
    return printPrograms(root, source);
  }

  Punctuation punctuation() const override { return {":", ","}; }
  bool translatesToMlir() const override { return true; }
  Translation translateToMlir(Operation& root, const SourceText& source) const override {
    return printAsMlir(root, source);
  }
};

}  // namespace

const Syntax& pirSyntax() {
  static constexpr PirSyntax kSyntax;
  return kSyntax;
}

}  // namespace irpad::pir
