#pragma once

#include "dialects/bufferization/in_place.h"
#include "dialects/shaped/builders.h"

namespace irpad::bufferization {

/// What a memref's type says of its layout, where the ops that make the memref cannot be seen.
enum class Layout : uint8_t {
  /// Any strides and any offset.
  Dynamic,
  /// Row by row. Other memrefs are copied to fit.
  Identity,
  /// As `Dynamic`, but a function's results have the types of what it returns.
  Inferred,
};

/// The second half of `one-shot-bufferize`. It gives each op its memrefs, with the copies that the analysis has asked
/// for, and then lets the op's `Bufferization` rewrite it.
class Bufferizer {
 public:
  struct Options {
    Layout boundaries;
    /// Of what an op that stays on tensors gives.
    Layout unknowns;
    int64_t alignment;
  };

  Bufferizer(Rewriter& builder, TensorUses& tensorUses, const InPlaceAnalysis& decisions, Options given)
      : rewriter(builder), uses(tensorUses), analysis(decisions), options(given) {}

  /// Sets a `to_tensor` between each tensor that will become a memref and the ops in `root` that stay on tensors. This
  /// comes before any op is rewritten.
  void shieldUnknownOps(Operation& root);
  /// With all that is in it, but for other functions.
  void rewrite(Operation& op);

  // For a `Bufferization`. What they make goes where the rewriter stands.

  /// Afterwards the rewriter stands before `op` again.
  void rewriteRegions(Operation& op);
  void rewriteRegion(Operation& op, const Region& region);
  /// Replaces an op that has one result.
  void replace(Operation& op, Value& buffer);

  static ShapedType bufferTypeOf(Type shaped, Layout layout = Layout::Identity, Attribute memorySpace = {});
  Value& allocate(Type shaped, Values dynamicSizes, Attribute memorySpace = {});
  void copy(Value& from, Value& to) { rewriter.create({.name = "memref.copy", .operands = {&from, &to}}); }
  /// New memory with the same shape, and the same contents if they are needed.
  Value& copyOf(Value& buffer, bool needsContents = true);
  /// The buffer with that type: by a cast if that is sure to hold, and else by a copy.
  Value& convert(Value& buffer, Type type);
  /// The same for an operand, just before its op.
  void convert(OpOperand& operand, Type type);
  /// The box of `slice` in another whole, with the shape of the slice's part.
  Value& subview(Value& whole, const SliceOp& slice, Shape part);
  /// The name of a constant global with these elements, which it makes if there is none.
  SymbolRefAttr globalFor(Operation& user, Attribute elements);

  Rewriter& rewriter;
  TensorUses& uses;
  const InPlaceAnalysis& analysis;
  const Options options;
  /// The functions that a call relies on, whose types can no longer change.
  HashSet<const Operation*> called;

 private:
  struct Globals {
    HashMap<Handle, std::string_view> byElements;
    HashSet<std::string_view> names;
    unsigned suffix = 0;
  };

  Value& bufferOf(Value& value);
  void prepare(OpOperand& operand);
  void rewriteOpsIn(const Region& region);
  Attribute alignment() const;

  /// Set while a view is rewritten whose result is copied.
  const Copy* copyOfResult_ = nullptr;
  /// By symbol table.
  HashMap<const Operation*, Globals> globals_;
};

}  // namespace irpad::bufferization
