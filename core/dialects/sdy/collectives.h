#pragma once

// The ops that take a tensor from one sharding to another by a named kind of communication.

#include "dialects/sdy/attributes.h"
#include "dialects/sdy/stripped_lists.h"
#include "ops/op_definition.h"

namespace irpad::sdy {

inline constexpr ListForm kAxisListForm{"sdy.axis_ref_list", Delimiter::Brace};
/// `{"x", "y"}`
using AxisListAttr = ListAttr<kAxisListForm, AxisRefAttr>;

inline constexpr ListForm kAxisListsForm{"sdy.list_of_axis_ref_lists", Delimiter::Bracket};
/// `[{"x"}, {}]`: a list for each dimension.
using AxisListsAttr = ListAttr<kAxisListsForm, AxisListAttr>;

/// `{"x"}: 0->1`: axes that stop splitting one dimension, and split another instead.
class MoveAttr : public Uniqued<MoveAttr, Attribute, AxisRefs, int64_t, int64_t> {
 public:
  static constexpr std::string_view kName = "sdy.all_to_all_param";
  using Uniqued::Uniqued;

  AxisRefs axes() const { return parameter<0>(); }
  int64_t from() const { return parameter<1>(); }
  int64_t to() const { return parameter<2>(); }

  static MoveAttr readStripped(Parser& parser);
  void writeStripped(Printer& printer) const;
  void write(Printer& printer) const;
};

inline constexpr ListForm kMovesForm{"sdy.all_to_all_param_list", Delimiter::Bracket};
using MovesAttr = ListAttr<kMovesForm, MoveAttr>;

void defineCollectives(FunctionRef<void(OpDefinition)> add);

}  // namespace irpad::sdy
