#pragma once

// The attributes that speak of a value, and where the parts of an attribute are written. `OpSource` stops at an op's
// own attributes, and what lies deeper is wanted only for a fault or an edit, so it is found in the text on demand.

#include "ops/symbols.h"

namespace irpad {

/// One use of an attribute: on an op, or on one argument or result of a function.
struct AttributeSite {
  const Operation* op = nullptr;
  std::string_view key;
  /// Null if there is no such attribute.
  Attribute value;
  /// `kArgumentAttributes` or `kResultAttributes`. Empty for the op's own attribute.
  std::string_view list = {};
  size_t index = 0;

  explicit operator bool() const { return static_cast<bool>(value); }
};

AttributeSite siteOn(const Operation& op, std::string_view key);
/// `list` is `kArgumentAttributes` or `kResultAttributes`.
AttributeSite signatureSite(const Operation& function, std::string_view list, size_t index, std::string_view key);
/// Falsy unless `value` is an argument of a function.
AttributeSite siteOfArgument(const Value& value, std::string_view key);
/// Of the function's result that `use` returns, or the callee's argument that it is passed as.
AttributeSite siteOfDestination(const OpOperand& use, std::string_view key, SymbolTables& symbols);
/// Of the function's result, if being returned is all that is done with `value`.
AttributeSite siteOfResult(const Value& value, std::string_view key);
/// Visits each argument and result of `function` that has the attribute, with its type.
void forEachSignatureSite(const Operation& function, std::string_view key,
                          FunctionRef<void(const AttributeSite&, Type)> visit);
/// True if it is a string, as the key of a dictionary is, and one of `keys`.
bool isOneOfKeys(Handle uniqued, std::initializer_list<std::string_view> keys);
/// False only if no dictionary of the context has any of the keys. Far quicker than a look at every op.
bool mayUseKeys(const Context& context, std::initializer_list<std::string_view> keys);

/// Each list is taken apart once.
class AttributePlaces {
 public:
  explicit AttributePlaces(std::string_view text) : text_(text) {}

  std::string_view text() const { return text_; }
  /// The attribute's value. Empty if it is not written there, as when its dictionary is an alias.
  SourceRange of(const AttributeSite& site);
  /// The value of `key` in a dictionary that is written. Empty if it has none.
  SourceRange valueIn(SourceRange dictionary, std::string_view key);
  /// For an argument that a signature declares: its dictionary or, if it has none, the empty range where one could be.
  SourceRange dictionaryOf(const Value& argument) const;
  /// What stands between the commas inside the first brackets of `list`. None if it has no brackets.
  std::vector<SourceRange> items(SourceRange list);
  /// Empty if there is no such item.
  SourceRange item(SourceRange list, size_t index);
  /// Follows `path` through nested lists for as far as it is written.
  SourceRange nearest(SourceRange list, std::span<const size_t> path);

 private:
  const std::vector<SourceRange>& split(SourceRange list);

  std::string_view text_;
  HashMap<uint64_t, std::vector<SourceRange>> lists_;
};

}  // namespace irpad
