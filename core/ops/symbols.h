#pragma once

#include "ir/operation.h"
#include "support/hash_map.h"

namespace irpad {

inline constexpr std::string_view kSymbolName = "sym_name";
inline constexpr std::string_view kSymbolVisibility = "sym_visibility";

/// Null if the op defines no symbol.
StringAttr symbolName(const Operation& op);
/// "public", "private" or "nested".
std::string_view symbolVisibility(const Operation& op);
/// The nearest symbol table that is `op` or holds it. Null if there is none, if only a part of it is written, or if an
/// unknown op on the way might be one.
const Operation* nearestSymbolTable(const Operation& op);

/// Resolves symbol references. It indexes each table on first use, so it must not outlive a change to the IR.
class SymbolTables {
 public:
  using Table = HashMap<std::string_view, Operation*>;

  /// The first definition of each name directly inside `tableOp`. Valid until the next call.
  const Table& symbolsIn(const Operation& tableOp);
  /// Null if `reference`, as seen from `user`, names nothing.
  Operation* resolve(const Operation& user, SymbolRefAttr reference);

 private:
  HashMap<const Operation*, Table> tables_;
};

}  // namespace irpad
