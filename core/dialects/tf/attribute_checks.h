#pragma once

#include "ir/verifier.h"

namespace irpad::tf {

class Subject;

/// Holds an op's attributes against its other parts, as an axis against a rank. Most kinds of op have no such rule.
class AttributeCheck {
 public:
  /// `kind` is the op's name without a dialect's.
  explicit AttributeCheck(std::string_view kind);

  /// Only warns, on an op with `Trait::Advisory`.
  void operator()(OpVerifier& verifier, const Operation& op) const;

 private:
  void (*rule_)(const Subject& subject) = nullptr;
};

}  // namespace irpad::tf
