#include "dialects/irdl/editor_help.h"

#include "dialects/irdl/named_kinds.h"
#include "dialects/irdl/wording.h"
#include "ir/printer.h"

namespace irpad::irdl {
namespace {

class EditorHelp final : public DefinitionInterface {
 public:
  std::optional<Definition> describe(const Operation& op, std::string_view text) const override {
    if (!isDefinition(op)) return std::nullopt;
    return Definition{
        .title = spellDefinition(op),
        .kind = op.name() == kOperationOp ? "op" : op.name().substr(sizeof "irdl"),
        .summary = commentAbove(op, text),
        .clauses = describeDefinition(op, text),
    };
  }

  std::string describeConstraint(const Value& result) const override { return irdl::describeConstraint(result); }

  Suggestions suggestIn(const Operation& op, bool isAfterColon, const DialectRegistry& registry) const override {
    const List* list = asList(op);
    Suggestions found{.areComplete = list || op.name() == kBaseOp, .takesAnyAttribute = op.name() == kIsOp};
    if (list && list->hasArities && isAfterColon) {
      for (const std::string_view keyword : kArityKeywords) found.words.push_back({std::string(keyword)});
    } else if (op.name() == kBaseOp) {
      forEachKindName(registry, [&](std::string_view name) {
        Printer(found.words.emplace_back().text).printString(name);
        found.words.back().detail = describeNamedKind(name);
      });
    }
    return found;
  }
};

}  // namespace

const DefinitionInterface& editorHelp() {
  static constexpr EditorHelp kHelp;
  return kHelp;
}

}  // namespace irpad::irdl
