#pragma once

#include <vector>

#include "support/hash_map.h"
#include "text/op_parser.h"

namespace irpad {

/// The names of values and blocks that are in sight while the text is read. Both may be used before they are defined;
/// what is still undefined when its scope ends is reported then.
class Scopes {
 public:
  enum class Kind : uint8_t {
    Nested,
    /// Nothing used in it can be defined after it.
    Isolated,
    /// The region of an op that could not be read, whose arguments are only guessed. Undefined values pass in silence.
    Lenient,
  };

  Scopes(Parser& parser, SourceIndex* index) : parser_(parser), index_(index) {}

  void push(Kind kind);
  void pop();

  /// `values` are all that `name` stands for: one, or a group such as `%pair:2`.
  void defineValues(std::string_view name, SourceRange range, std::span<Value> values);
  bool isDefined(std::string_view name) const { return values_.contains(name); }
  /// The value, or a stand-in of `type` until it is defined. A stand-in whose type is poisoned is never reported.
  Value& useValue(const ValueUse& use, Type type);

  /// `block` is the one to give the name to, or null for a new one.
  Block& defineBlock(const Token& label, Block* block);
  Block& useBlock(const Token& label);

 private:
  struct PendingValue {
    Value* standIn;
    unsigned index;
  };
  using PendingValues = HashMap<std::string_view, std::vector<PendingValue>>;
  struct NamedBlock {
    Block* block = nullptr;
    std::vector<SourceRange> uses;
  };
  struct Scope {
    Kind kind;
    size_t outerValueCount;
    HashMap<std::string_view, NamedBlock> blocks;
  };

  void resolvePending(std::string_view name, SourceRange range, std::span<Value> values);
  void reportIndex(SourceRange use, std::string_view name, std::span<Value> values);
  void reportUndefinedValues();
  void reportUndefinedBlocks();

  Parser& parser_;
  SourceIndex* index_;
  std::vector<Scope> scopes_;
  /// In order of definition, so that leaving a scope pops its names off the end.
  HashMap<std::string_view, std::span<Value>> values_;
  /// One for each isolated scope.
  std::vector<PendingValues> pending_;
  unsigned lenientDepth_ = 0;
};

}  // namespace irpad
