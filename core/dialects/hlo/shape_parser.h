#pragma once

#include "dialects/hlo/kinds.h"
#include "dialects/hlo/scanner.h"
#include "formats/mlir/source_index.h"
#include "support/hash_map.h"

namespace irpad::hlo {

class ShapeParser {
 public:
  ShapeParser(Context& context, Scanner& in, SourceIndex* index) : context_(context), in_(in), index_(index) {}

  /// True if a shape comes next, and not a name or an opcode.
  bool isNext() const;
  /// shape ::= array | `(` shape,* `)` | `token[]` | `opaque[]` | `b(` array `)`
  /// After a report it is poisoned if its end was found, and else null.
  Type parse();

 private:
  Type parseTuple();
  Type parseArray();
  Type recallArray();
  bool isLayoutNext() const;
  bool checkLayout(SourceRange layout, size_t rank);
  void reportElementName(SourceRange name);

  Context& context_;
  Scanner& in_;
  SourceIndex* index_;
  unsigned depth_ = 0;
  /// By their text. A dump has thousands of each.
  HashMap<std::string_view, Type> arrays_;
};

/// literal ::= element | `{` literal,* `}` | `{...}` | `(` literal,* `)`
/// Holds what comes next to `shape`. False after a report.
bool checkLiteral(Scanner& in, Type shape);

}  // namespace irpad::hlo
