#pragma once

// The two ways to write a map with its operands: `#map(%i)[%n]`, and in place, as `%i + symbol(%n)`.

#include "dialects/affine/affine_ops.h"
#include "formats/mlir/op_parser.h"
#include "formats/mlir/op_printer.h"

namespace irpad::affine {

/// `(` values `)` (`[` values `]`)?, as operands. Gives how many stood in the parentheses.
std::optional<size_t> parseInputs(OpParser& parser, ParsedOp& state);
/// The same, but each list must be as long as `mapOrSet` says.
bool parseInputsOf(OpParser& parser, ParsedOp& state, Attribute mapOrSet);
/// The map or set, and then its inputs.
void printWithInputs(OpPrinter& printer, const MapUse& use);

/// Makes one map of expressions in which values stand for its dimensions and symbols.
class SubscriptReader {
 public:
  explicit SubscriptReader(OpParser& parser) : parser_(parser) {}

  /// Within one call, a value stays the dimension or the symbol that it is first written as.
  bool parseOne();
  bool parseList(Delimiter delimiter);

  size_t resultCount() const { return results_.size(); }
  AffineMapAttr map() const;
  void addOperandsTo(ParsedOp& state) const;

 private:
  /// The dimensions, or the symbols. Values are known by their names, as in `%pair#1`.
  struct Inputs {
    std::vector<ValueUse> uses;
    HashMap<std::string, unsigned> positions;
  };

  bool parseResult();
  AffineExpr parseVariable();

  OpParser& parser_;
  Inputs dimensions_;
  Inputs symbols_;
  HashMap<std::string, AffineExpr> meanings_;
  std::vector<AffineExpr> results_;
};

/// Some results of the map, with commas between them.
void printSubscripts(OpPrinter& printer, const MapUse& use, std::span<const AffineExpr> results);

}  // namespace irpad::affine
