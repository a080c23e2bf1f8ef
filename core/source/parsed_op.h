#pragma once

#include "source/source_map.h"

namespace irpad {

/// An op that a reader is putting together, with where its parts are written.
struct ParsedOp : OperationState {
  OpSource source;
  std::vector<SourceRange> operandRanges;

  void addOperand(Value& value, SourceRange use) {
    operands.push_back(&value);
    operandRanges.push_back(use);
  }

  /// Makes the op, and records its ranges.
  Operation& create(Context& context) const {
    Operation& op = Operation::create(context, *this);
    SourceMap::of(context).record(op, source, operandRanges);
    return op;
  }

  /// Makes it as new, but keeps the vectors' memory.
  void clear() {
    OperationState::clear();
    source = {};
    operandRanges.clear();
  }
};

/// Stands for a name that is used and has no definition, or none yet.
inline Value& undefinedValue(Type type, SourceRange firstUse) {
  Value& value = Value::createUndefined(type);
  SourceMap::of(type.context()).record(value, firstUse);
  return value;
}

}  // namespace irpad
