#pragma once

// The constraints that TensorFlow puts on tensors and on attributes. Each words its own summary.

#include <bitset>
#include <string>

#include "dialects/tf_type/data_types.h"
#include "ir/op_definition.h"

namespace irpad::tf {

/// By `DataType::index`.
using DataTypeSet = std::bitset<32>;

/// A tensor of one of some data types.
class TensorConstraint : public TypeConstraint {
 public:
  struct Extras {
    /// References to the data types are accepted too.
    bool references = false;
    /// So are all the types of tf_type.
    bool dialectTypes = false;
    bool anyElement = false;
    bool scalarOnly = false;
  };

  TensorConstraint(DataTypeSet types, Extras extras);
  TensorConstraint(const TensorConstraint&) = delete;
  TensorConstraint& operator=(const TensorConstraint&) = delete;

  bool acceptsElement(Type element) const;
  std::span<const std::string_view> elementSpellings() const { return spellings_; }

 private:
  DataTypeSet types_;
  Extras extras_;
  std::vector<std::string_view> spellings_;
  std::string summary_;
};

/// An attribute of one of TensorFlow's kinds, or a list of them.
class ValueConstraint : public AttributeConstraint {
 public:
  enum class Kind : uint8_t {
    Int,
    Int32,
    Float,
    Bool,
    String,
    Type,
    Shape,
    Tensor,
    Func,
    Symbol,
    FlatSymbol,
    Dictionary,
    Bits,
    Unit,
    Any
  };

  struct Rule {
    Kind kind;
    bool isList = false;
    /// Accepts whatever TensorFlow can export to a graph: numbers of any width, placeholders, and mangled strings.
    bool isLenient = false;
    /// Of an integer, or of the length of a list.
    std::optional<int64_t> minimum;
    /// The allowed types, unless null.
    const TensorConstraint* types = nullptr;
    /// The allowed strings in their quotes, unless empty.
    std::vector<std::string_view> strings;
  };

  explicit ValueConstraint(Rule rule);
  ValueConstraint(const ValueConstraint&) = delete;
  ValueConstraint& operator=(const ValueConstraint&) = delete;

  /// `name` is as the op table has it.
  static Kind kindNamed(std::string_view name);
  const Rule& rule() const { return rule_; }

 private:
  bool acceptsWhole(Attribute attribute) const;
  bool acceptsItem(Attribute item) const;

  Rule rule_;
  std::string summary_;
};

}  // namespace irpad::tf
