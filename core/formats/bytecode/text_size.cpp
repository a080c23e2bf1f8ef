#include "formats/bytecode/text_size.h"

#include "ir/printer.h"
#include "support/hash_map.h"

namespace irpad::bytecode {
namespace {

/// Writes one type or attribute, but only asks for the lengths of those inside it.
class OneLevelPrinter : public Printer {
 public:
  OneLevelPrinter(std::string& scratch, size_t limit, FunctionRef<uint64_t(Handle)> lengthOfPart)
      : Printer(scratch, limit), lengthOfPart_(lengthOfPart) {}

  uint64_t measure(Handle handle) {
    printSpelling(handle, Position::Alone);
    return out().size() + parts_;
  }
  void print(Handle part, Position) override { parts_ += lengthOfPart_(part); }
  bool printAlias(Handle part) override {
    print(part, Position::Alone);
    return true;
  }
  uint64_t distinctNumber(Handle) override { return 0; }

 private:
  FunctionRef<uint64_t(Handle)> lengthOfPart_;
  uint64_t parts_ = 0;
};

class TextMeter {
 public:
  explicit TextMeter(size_t limit) : limit_(limit) {}

  bool isOver() const { return total_ > limit_; }

  void add(const Operation& op, size_t indent) {
    total_ += indent + op.name().size() + kAliasBytes;
    addLocation(op.location.attribute);
    addUse(op.attributes());
    addUse(op.properties());
    for (const OpOperand& operand : op.operands()) addUse(operand.type());
    for (const Value& result : op.results()) addUse(result.type());
    for (const Region* region : op.regions()) {
      for (const Block& block : region->blocks()) {
        total_ += indent;
        for (const BlockArgument* argument : block.arguments()) {
          addUse(argument->type());
          const uint64_t inPlace = addLocation(argument->location.attribute);
          total_ += inPlace;
        }
        for (const Operation& nested : block.operations()) add(nested, indent + 2);
      }
    }
  }

 private:
  static constexpr uint64_t kAliasBytes = sizeof " loc(#loc1)";

  void addUse(Handle handle) {
    if (handle) total_ += lengthOf(handle);
  }

  uint64_t measure(Handle handle, FunctionRef<uint64_t(Handle)> lengthOfPart) {
    if (isOver() || scratchBytes_ > limit_) return limit_ + 1;
    std::string scratch;
    const uint64_t length = OneLevelPrinter(scratch, limit_, lengthOfPart).measure(handle);
    scratchBytes_ += scratch.size();
    return std::min(length, limit_ + 1);
  }

  uint64_t lengthOf(Handle handle) {
    if (const auto found = lengths_.find(handle); found != lengths_.end()) return found->second;
    const uint64_t length = measure(handle, [&](Handle part) { return lengthOf(part); });
    return lengths_[handle] = length;
  }

  /// A location is defined once, as an alias, and so is each inside it. Gives the length of that definition.
  uint64_t addLocation(Handle location) {
    if (const auto found = definitions_.find(location); found != definitions_.end()) return found->second;
    const uint64_t length = measure(location, [&](Handle part) {
      if (!part.isa<LocationAttr>()) return lengthOf(part);
      addLocation(part);
      return kAliasBytes;
    });
    total_ += length;
    return definitions_[location] = length;
  }

  uint64_t limit_;
  uint64_t total_ = 0;
  /// All that is written to be measured will be in the text too.
  uint64_t scratchBytes_ = 0;
  HashMap<Handle, uint64_t> lengths_;
  HashMap<Handle, uint64_t> definitions_;
};

}  // namespace

bool fitsAsText(const Operation& root, size_t limit) {
  TextMeter meter(limit);
  meter.add(root, 0);
  return !meter.isOver();
}

}  // namespace irpad::bytecode
