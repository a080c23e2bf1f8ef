#include "dialects/hlo/table.h"

#include "ops/definition_table.h"
#include "support/words.h"

namespace irpad::hlo {
namespace {

constexpr char kTableText[] =
#include "dialects/hlo/table.inc"
    ;

/// In the order of `Form`.
constexpr std::string_view kFormNames =
    "Free Integer Flag Integers String Word Words Fields Slices Padding Window Labels Groups Rows Sharding Signature "
    "Computation Computations Instructions";

/// The fields of each line, by each of the words that it begins with.
struct Lines {
  DefinitionTable table{{kTableText, sizeof kTableText - 1}};
  HashMap<std::string_view, std::string_view> ofOpcodes;
  HashMap<std::string_view, std::string_view> ofKeys;

  Lines() {
    table.forEachKey([&](std::string_view words) {
      const std::string_view fields = *table.fieldsOf(words);
      auto& lines = takeMark(words, '=') ? ofKeys : ofOpcodes;
      for (const std::string_view word : wordsIn(words)) lines[word] = fields;
    });
  }
};

const Lines& allLines() {
  static const Lines lines;
  return lines;
}

}  // namespace

std::optional<Row> findRow(std::string_view opcode) {
  const auto found = allLines().ofOpcodes.find(opcode);
  if (found == allLines().ofOpcodes.end()) return std::nullopt;
  std::string_view rest = found->second;
  return Row{takeField(rest, '|'), takeField(rest, '|'), takeField(rest, '|'), takeField(rest, '|'), rest};
}

void forEachOpcode(FunctionRef<void(std::string_view)> visit) {
  for (const auto& [opcode, fields] : allLines().ofOpcodes) {
    if (!opcode.starts_with('(')) visit(opcode);
  }
}

Key findKey(std::string_view name) {
  const auto found = allLines().ofKeys.find(name);
  if (found == allLines().ofKeys.end()) return {};
  std::string_view rest = found->second;
  return {static_cast<Form>(placeOfWord(kFormNames, takeField(rest, '|'))), rest};
}

}  // namespace irpad::hlo
