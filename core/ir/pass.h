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

/// A transformation of IR, which a pipeline calls by name.
struct Pass {
  std::string_view name;
  /// One sentence.
  std::string_view summary;
  std::span<const PassOptionDefinition> options;
  /// Changes what is inside `root`, which has passed the verifier. It fails by reporting an error. An op that it
  /// creates takes the `source()` of the op that it stands for, so that diagnostics still point into the text.
  void (*run)(Operation& root, const PassOptions& options, Diagnostics& diagnostics);
};

}  // namespace irpad
