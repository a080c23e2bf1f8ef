#pragma once

// How each op on tensors becomes ops on memrefs.
//
// `one-shot-bufferize` first decides, for each use of a tensor, whether the op may work *in place*, in that tensor's
// own memory, or needs a copy. Then it rewrites the ops from first to last. The `Access` of an op's operands says most
// of what the first step needs. A `Bufferization` says the rest, and does the second.

#include "ops/op_definition.h"
#include "ops/rewriting/rewriter.h"

namespace irpad {
namespace bufferization {

class Bufferizer;
class TensorUses;

/// What an op will do with the memory of one operand, if it works in place.
struct TensorUse {
  bool reads = false;
  bool writes = false;
  /// The results that may lie in that memory.
  Values aliases = {};
  /// True if they are all of that memory, and not a part of it or one of several choices.
  bool isWhole = true;
  /// True where a copy would make no sense, as for what a region yields.
  bool staysInPlace = false;
  /// True if it hands the memory to ops on memrefs, which may read it at any later time.
  bool escapes = false;
};

/// What is in the memory of a result or an argument when it is defined.
enum class Contents : uint8_t { Writable, ReadOnly, Undefined };

/// A tensor that a loop passes from one turn, or one region, to the next.
struct Carried {
  OpOperand* yielded;
  /// The argument in whose memory it should be. Null if there is none.
  const Value* argument;
  /// Null if it becomes no result.
  const Value* result;
};

}  // namespace bufferization

struct Bufferization {
  /// What the Passes view says of the step.
  RewritePattern step;
  /// Each operand that was a tensor is a memref by now, which the op may use as its `TensorUse` said. Null if that is
  /// all there is to do.
  void (*rewrite)(Operation& op, bufferization::Bufferizer& bufferizer) = nullptr;
  /// Corrects what follows from the operand's `Access`.
  void (*amend)(const OpOperand& operand, bufferization::TensorUses& uses, bufferization::TensorUse& use) = nullptr;
  /// Null if all is writable.
  bufferization::Contents (*contents)(const Value& value, bufferization::TensorUses& uses) = nullptr;
  std::vector<bufferization::Carried> (*carried)(const Operation& loop) = nullptr;
  /// Why this op cannot be rewritten after all. Empty if it can.
  std::string_view (*obstacle)(const Operation& op) = nullptr;
  /// True for what is rewritten only under `bufferize-function-boundaries`.
  bool isFunctionBoundary = false;
};

namespace bufferization {

// tensor_models.cpp
extern const Bufferization kEmpty, kFromElements, kSplat, kGenerate, kPad, kConcat, kExtract, kInsert, kExtractSlice,
    kInsertSlice, kQuestion, kCast, kCollapse, kExpand, kReshape;
// value_models.cpp
extern const Bufferization kDestinations, kConstant, kSelect, kAllocTensor, kMaterialize, kToBuffer, kToTensor;
// control_models.cpp
extern const Bufferization kChoice, kFor, kWhile, kForall, kYield, kFunction, kCall, kReturn;

}  // namespace bufferization
}  // namespace irpad
