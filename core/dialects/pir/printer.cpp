#include "dialects/pir/lines.h"
#include "dialects/pir/text.h"
#include "source/source_map.h"

namespace irpad::pir {
namespace {

class ProgramPrinter {
 public:
  ProgramPrinter(const Operation& module, std::string_view text)
      : text_(text), style_(sourceOf(module).spelling), printer_(out_) {}

  std::string print(const Operation& module) {
    for (const Region* program : module.regions()) {
      printRegion(*program, false);
      printer_ << '\n';
    }
    return std::move(out_);
  }

 private:
  void startLine(size_t depth) {
    out_ += '\n';
    out_.append(depth * (style_ & kNarrowIndent ? 1 : 4), ' ');
  }

  void printValue(const Value& value) { printer_ << (rangeOf(value).empty() ? kNullValue : rangeOf(value).of(text_)); }

  void printOperands(std::span<const OpOperand> operands) {
    printer_.printList(operands, [&](const OpOperand& operand) { printValue(operand.get()); });
  }

  void printDictionary(DictionaryAttr dictionary) {
    printer_ << " {";
    for (const NamedAttribute& entry : dictionary.entries()) {
      printer_ << (&entry == dictionary.entries().data() ? "" : ",") << entry.name.value() << ':' << entry.value;
    }
    printer_ << '}';
  }

  void printArgument(const BlockArgument* argument) {
    printValue(*argument);
    if (argument->attributes) printDictionary(argument->attributes.cast<DictionaryAttr>());
  }

  void printArguments(const Block& block, bool isLoop) {
    if (!isLoop && block.arguments().empty()) return;
    startLine(isLoop ? depth_ : depth_ + 1);
    printer_ << (isLoop ? "^" : "^kw:");
    if (isLoop || (style_ & kKeywordsOnOneLine)) {
      return printer_.printList(block.arguments(), [&](const BlockArgument* argument) { printArgument(argument); });
    }
    for (const BlockArgument* argument : block.arguments()) {
      startLine(depth_ + 2);
      printArgument(argument);
    }
  }

  void printRegion(const Region& region, bool isLoop) {
    printer_ << '{';
    for (const Block& block : region.blocks()) {
      printArguments(block, isLoop);
      ++depth_;
      for (const Operation& op : block.operations()) printOp(op);
      --depth_;
    }
    startLine(depth_);
    printer_ << '}';
  }

  /// An id says nothing about the op, so the IR does not have it.
  void printId(const OpSource& source) {
    const uint32_t begin = skipBlanks(text_, source.name.end);
    const std::string_view rest = text_.substr(begin);
    if (rest.starts_with("[id:")) printer_ << ' ' << rest.substr(0, rest.find(']') + 1);
  }

  void printOp(const Operation& op) {
    const OpSource source = sourceOf(op);
    startLine(depth_);
    if (op.isBroken()) {
      printer_ << source.range.of(text_);
      return;
    }
    printer_ << '(';
    printer_.printList(op.results(), [&](const Value& result) { printValue(result); });
    printer_ << ") = " << source.name.of(text_);
    printId(source);
    const std::string_view space = source.spelling & kTight ? "" : " ";
    if (source.spelling & kLoopForm) {
      printer_ << space << "(cond=";
      printValue(op.operand(0));
      printer_ << ", inputs=";
      printOperands(op.operands().subspan(1));
      printer_ << ") ";
      return printRegion(op.region(0), true);
    }

    printer_ << " (";
    printOperands(op.operands());
    printer_ << ')';
    if (source.isGeneric || !source.attributes.range.empty()) printDictionary(op.attributes());
    printer_ << (source.isGeneric ? " : " : " -> ");
    printer_ << (source.spelling & kOwnSignature ? std::string(source.signature.of(text_))
                                                 : printSignature(op, nullptr, {}));
    for (const Region* region : op.regions()) {
      if (source.isGeneric) {
        startLine(depth_);
      } else {
        printer_ << (region == op.regions().front() ? space : " else ");
      }
      printRegion(*region, false);
    }
  }

  std::string_view text_;
  uint8_t style_;
  std::string out_;
  Printer printer_;
  size_t depth_ = 0;
};

}  // namespace

std::string printSignature(const Operation& op, const Value* changed, Type type) {
  std::string out;
  Printer printer(out);
  const auto printType = [&](const Value& value) { printer << (&value == changed ? type : value.type()); };
  if (sourceOf(op).isGeneric) {
    printer << '(';
    printer.printList(op.operands(), [&](const OpOperand& operand) { printType(operand.get()); });
    printer << ") -> ";
  }
  printer.printList(op.results(), printType);
  return out;
}

std::string printPrograms(const Operation& module, const SourceText& source) {
  return ProgramPrinter(module, source.text()).print(module);
}

}  // namespace irpad::pir
