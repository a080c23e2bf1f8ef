// No pass rewrites an instruction, so each is printed as it is written, on a line of its own.

#include "builtin/locations.h"
#include "dialects/hlo/opcodes.h"
#include "dialects/hlo/text.h"

namespace irpad::hlo {
namespace {

void appendWithoutReturns(std::string& out, std::string_view text) {
  for (size_t at = text.find("\r\n"); at != std::string_view::npos; at = text.find("\r\n")) {
    out += text.substr(0, at);
    text.remove_prefix(at + 1);
  }
  out += text;
}

void printInstruction(std::string& out, const Operation& op, std::string_view text) {
  const OpSource source = sourceOf(op);
  // Its metadata is its location, which a pass may have taken away.
  SourceRange dropped = op.location.attribute.isa<UnknownLoc>() ? source.find("metadata").entry : SourceRange();
  dropped = dropped.empty() ? SourceRange{source.range.end, source.range.end}
                            : SourceRange{static_cast<uint32_t>(text.rfind(',', dropped.begin)), dropped.end};
  appendWithoutReturns(out, SourceRange{source.range.begin, dropped.begin}.of(text));
  appendWithoutReturns(out, SourceRange{dropped.end, source.range.end}.of(text));
  out += '\n';
}

void printComputation(std::string& out, const Operation& computation, std::string_view text) {
  const OpSource source = sourceOf(computation);
  const SourceRange body = rangeOf(computation.region(0));
  const bool hasBraces = !(source.spelling & kImplied);
  if (hasBraces) {
    appendWithoutReturns(out, SourceRange{source.range.begin, body.begin}.of(text));
    out += "{\n";
  }
  for (const Operation& op : computation.region(0).front()->operations()) {
    if (sourceOf(op).spelling & kNested) continue;
    if (hasBraces) out += "  ";
    printInstruction(out, op, text);
  }
  if (hasBraces) out += concat('}', SourceRange{body.end, source.range.end}.of(text), '\n');
}

void printModule(std::string& out, const Operation& module, std::string_view text) {
  const OpSource source = sourceOf(module);
  const auto startParagraph = [&] { out += out.empty() ? "" : "\n"; };
  // The first line, and the tables of stack frames.
  if (const SourceRange head{source.range.begin, rangeOf(module.region(0)).begin}; !head.empty()) {
    startParagraph();
    appendWithoutReturns(out, head.of(text));
    out += '\n';
  }
  for (const Operation& op : module.region(0).front()->operations()) {
    if (op.name() == kModuleOp) {
      printModule(out, op, text);
    } else if (!(sourceOf(op).spelling & kNested)) {
      startParagraph();
      printComputation(out, op, text);
    }
  }
}

}  // namespace

std::string printModules(const Operation& module, const SourceText& source) {
  std::string out;
  out.reserve(source.text().size());
  printModule(out, module, source.text());
  return out;
}

}  // namespace irpad::hlo
