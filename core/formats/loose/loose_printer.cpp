// Ops that were read loosely, and the file around them.

#include "formats/loose/loose_printer.h"

#include <algorithm>

#include "builtin/locations.h"
#include "formats/loose/kept_text.h"
#include "formats/mlir/op_printer.h"
#include "source/loose_form.h"
#include "source/source_map.h"

namespace irpad {
namespace {

/// Which aliases `text` names, directly or through other aliases.
std::vector<bool> findUsedAliases(const WrittenFile& file, const Aliases& aliases, std::string_view source,
                                  std::string_view text) {
  const HashMap<std::string_view, size_t> indices = file.indexAliases(source);
  std::vector<std::string_view> unread{text};
  for (const WrittenFile::Alias& alias : file.aliases) {
    if (aliases.wasSpelledOut(alias.handle)) unread.push_back(alias.name.of(source));
  }
  std::vector<bool> isUsed(file.aliases.size());
  while (!unread.empty() && !indices.empty()) {
    const std::string_view next = unread.back();
    unread.pop_back();
    forEachWrittenName(next, [&](std::string_view name) {
      const auto found = indices.find(name);
      if (found == indices.end() || isUsed[found->second]) return;
      isUsed[found->second] = true;
      unread.push_back(file.aliases[found->second].definition.of(source));
    });
  }
  return isUsed;
}

/// The op in `{ demo.op %x }`. Null for any other region.
const Operation* opOnOneLine(const Region& region, std::string_view source) {
  const Block* block = region.hasOneBlock() && labelOf(*region.front()).empty() ? region.front() : nullptr;
  const Operation* only = block && block->front() == block->back() ? block->front() : nullptr;
  const bool isPlain = only && sourceOf(*only).looseForm && only->regions().empty();
  return isPlain && rangeOf(region).of(source).find('\n') == std::string_view::npos ? only : nullptr;
}

}  // namespace

std::string surroundAsWritten(const WrittenFile& file, const Aliases& aliases, std::string_view source,
                              std::string ops) {
  const std::vector<bool> isUsed = findUsedAliases(file, aliases, source, ops);
  const auto definitions = [&](bool deferred) {
    std::string out;
    for (size_t i = 0; i < file.aliases.size(); ++i) {
      if (isUsed[i] && file.aliases[i].isDeferred == deferred)
        out.append(file.aliases[i].definition.of(source)) += '\n';
    }
    return out;
  };
  ops.insert(0, definitions(/*deferred=*/false)) += concat('\n', definitions(/*deferred=*/true));
  for (const SourceRange metadata : file.metadata) ops += concat('\n', metadata.of(source), '\n');
  return ops;
}

void OpPrinter::printLooseForm(const Operation& op) {
  const LooseForm& form = *sourceOf(op).looseForm;
  const auto printKept = [&](SourceRange range) {
    std::string_view text = range.of(source_.text());
    for (size_t end = text.find('\n'); end != std::string_view::npos; end = text.find('\n')) {
      *this << text.substr(0, end);
      text.remove_prefix(end + 1);
      text.remove_prefix(std::min<size_t>({text.find_first_not_of(" \t"), form.indentation, text.size()}));
      if (text.starts_with('\n')) {
        *this << '\n';
      } else {
        printNewline();
      }
    }
    *this << text;
  };

  uint32_t printed = sourceOf(op).name.begin;
  std::span<const OpOperand> operands = op.operands();
  const auto printUpTo = [&](uint32_t end) {
    for (; !operands.empty() && rangeOf(operands.front()).begin < end; operands = operands.subspan(1)) {
      const OpOperand& operand = operands.front();
      // A name that nothing defines stays as it is.
      if (operand.get().isUndefined()) continue;
      printKept({std::exchange(printed, rangeOf(operand).end), rangeOf(operand).begin});
      *this << operand;
    }
    printKept({printed, end});
  };
  for (const auto& [range, kind, index, argument] : form.holes) {
    printUpTo(range.begin);
    printed = range.end;
    switch (kind) {
      case LooseForm::Hole::Kind::Successor:
        *this << *op.successors()[index];
        break;
      case LooseForm::Hole::Kind::Region:
        if (const Operation* only = opOnOneLine(op.region(index), source_.text())) {
          const unsigned outerIndent = std::exchange(indent_, 1);
          *this << '{';
          printOperation(*only);
          *this << " }";
          indent_ = outerIndent;
        } else {
          printRegion(op.region(index), {.entryArguments = false});
        }
        break;
      case LooseForm::Hole::Kind::ArgumentLocation:
        if (!options_.locations) break;
        printWrittenLocation(op.context(), op.region(index).front()->argument(argument).location, /*isOfOp=*/false);
        break;
    }
  }
  printUpTo(sourceOf(op).name.begin + form.size);
}

uint64_t OpPrinter::distinctNumber(Handle attribute) {
  const WrittenFile* file = SourceMap::of(attribute.context()).writtenFile;
  if (!file) return Printer::distinctNumber(attribute);
  const auto found = std::partition_point(file->distincts.begin(), file->distincts.end(), [&](const auto& distinct) {
    return distinct.attribute.storage()->id < attribute.storage()->id;
  });
  return found != file->distincts.end() && found->attribute == attribute ? found->number
                                                                         : Printer::distinctNumber(attribute);
}

// MLIR spells out an argument's location, but the parts of one that is defined below the ops could not be named.
void OpPrinter::printWrittenLocation(Context& context, Location location, bool isOfOp) {
  const LocationAttr attribute = materialize(context, location);
  const Aliases::Alias* alias = aliases_.find(attribute);
  if (alias && (isOfOp || alias->isDeferred)) {
    *this << " loc(" << alias->name << ')';
  } else {
    writeLocation(*this << ' ', attribute);
    if (alias) aliases_.noteSpelledOut(attribute);
  }
}

}  // namespace irpad
