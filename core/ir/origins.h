#pragma once

#include "ir/handle.h"

namespace irpad {

class Operation;
class Value;

/// Where IR came from. That is kept beside it, by whoever read it: see `SourceMap`. The IR only says when something new
/// is made of something old, so that the new part inherits its origin.
class Origins {
 public:
  virtual ~Origins() = default;

  /// `made` was built to replace `from`, or to serve it.
  virtual void derive(const Operation& made, const Operation& from) = 0;
  virtual void derive(const Operation& made, const Value& from) = 0;
  /// Does nothing if `made` has an origin of its own.
  virtual void derive(const Value& made, const Value& from) = 0;
  /// For an op and its own parts, but not the ops in its regions. `original` may be of another context.
  virtual void copy(const Operation& clone, const Operation& original) = 0;
  /// Gives `other` origins of the same kind, with all that concerns no one op. `import` gives its types and attributes.
  virtual void fork(Context& other, FunctionRef<Handle(Handle)> import) const = 0;
};

}  // namespace irpad
