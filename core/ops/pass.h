#pragma once

#include <string>
#include <vector>

#include "ir/operation.h"
#include "support/diagnostics.h"

namespace irpad {

struct PassOptionDefinition {
  enum class Kind : uint8_t {
    /// `key`, `key=true` or `key=false`. False if it is not given.
    Flag,
    /// `key=a,b`. Empty if it is not given.
    List,
  };

  std::string_view name;
  Kind kind;
  std::string_view summary;
};

/// The options that a pipeline gives one pass, checked against the pass's definition.
class PassOptions {
 public:
  void add(std::string_view name, std::string value) { values_.push_back({name, std::move(value)}); }

  bool flag(std::string_view name) const;
  std::vector<std::string> list(std::string_view name) const;

 private:
  struct Value {
    std::string_view option;
    std::string text;
  };
  std::vector<Value> values_;
};

/// What a pass is given besides the IR.
struct PassRun {
  const PassOptions& options;
  /// The text that the IR was read from, which alone says all of a loose op.
  std::string_view text;
  Diagnostics& diagnostics;
};

/// A transformation of IR, which a pipeline calls by name.
struct Pass {
  std::string_view name;
  /// One sentence.
  std::string_view summary;
  std::span<const PassOptionDefinition> options;
  /// Changes what is inside `root`, which has passed the verifier. It fails by reporting an error.
  void (*run)(Operation& root, const PassRun& run);
};

}  // namespace irpad
