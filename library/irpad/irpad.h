#pragma once

// irpad for C++ programs. This is the only header that is installed, and all of it is stable once released.

#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

namespace irpad::api {

enum class Severity : uint8_t { Error, Warning, Note };

/// Lines and columns start at 1, and columns count UTF-16 units.
struct Diagnostic {
  Severity severity = Severity::Error;
  /// Stable, and explained by `irpad explain`.
  std::string code;
  std::string message;
  uint32_t line = 0;
  uint32_t column = 0;
  uint32_t endLine = 0;
  uint32_t endColumn = 0;
  /// True if the place is in `OpenOptions::irdl`, not in the text that was opened.
  bool inIrdl = false;
};

/// A string is empty if the op does not have it.
struct Operation {
  /// `dialect.op`
  std::string kind;
  uint32_t line = 0;
  /// True if it is in a custom form that irpad has no definition of.
  bool loose = false;
  std::string name;
  std::string requestedDevice;
  std::string assignedDevice;
};

/// A value, by an op that defines or uses it. An op is always an index into `operations()`.
struct ValueRef {
  enum class Kind : uint8_t { Result, Operand, Argument };

  uint32_t op = 0;
  Kind kind = Kind::Result;
  uint32_t index = 0;
  /// Where in the op an argument is.
  uint32_t region = 0;
  uint32_t block = 0;
};

struct Use {
  uint32_t op = 0;
  uint32_t operand = 0;
};

struct Value {
  std::string type;
  /// As a use spells it, such as `%pair#1`. Empty if it has no name.
  std::string name;
};

struct Block {
  std::vector<Value> arguments;
  std::vector<uint32_t> operations;
};

struct Region {
  std::vector<Block> blocks;
};

/// Offsets count UTF-16 units of the text as it was opened.
struct Range {
  uint32_t from = 0;
  uint32_t to = 0;
};

struct OperationDetails {
  std::string kind;
  /// Nothing for the module.
  std::optional<uint32_t> parent;
  /// Their definitions. Nothing for one that is undefined, or left out.
  std::vector<std::optional<ValueRef>> operands;
  std::vector<Value> results;
  /// The properties too. Each is as the printer writes it.
  std::map<std::string, std::string> attributes;
  std::vector<Region> regions;
  /// Places among the blocks of the op's own region. Nothing for a block that is undefined.
  std::vector<std::optional<uint32_t>> successors;
  /// Nothing if the text only implies the op.
  std::optional<Range> range;
  /// Empty if the text gives none.
  std::string location;
};

struct EvaluateOptions {
  /// If it is empty: `main`, else the last public function that no other calls.
  std::string entry = {};
  /// One for each argument: an attribute such as `5 : i32`, only its numbers such as `[1, 2]`, or `sample`.
  std::vector<std::string> args = {};
  /// In place of the usual limit.
  std::optional<uint64_t> maxSteps = {};
};

struct Elements {
  std::string type;
  std::vector<int64_t> shape;
  /// In row-major order, and a complex number as two. Nothing for an element that nothing has written.
  std::vector<std::optional<double>> values;
  /// By their places in `values`: the decimal digits of the integers that a double may have rounded.
  std::map<size_t, std::string> largeIntegers;
};

struct Evaluation {
  /// None after an error.
  std::vector<Elements> results;
  /// What each argument that is a memref holds in the end, and nothing for the others. None after an error.
  std::vector<std::optional<Elements>> arguments;
  std::vector<Diagnostic> diagnostics;
  uint64_t steps = 0;
  /// More than 1 if the function is one device's part of a program. Each shape then begins with this number.
  uint32_t devices = 1;
};

struct OpenOptions {
  /// Accept only what today's MLIR and TensorFlow accept.
  bool strict = false;
  /// "mlir", "pir" or "hlo". If it is empty, the text decides.
  std::string syntax = {};
  /// Text in the IRDL dialect that defines further dialects.
  std::string irdl = {};
};

struct PrintOptions {
  bool generic = false;
  bool locations = false;
};

/// One text, read and verified. It never changes, and copies share it. Use irpad from one thread at a time.
class Document {
 public:
  /// `text` is UTF-8. Whatever it holds, the result is a document: its faults are in `diagnostics()`.
  static Document open(std::string text, const OpenOptions& options = {});

  std::vector<Diagnostic> diagnostics() const;
  /// In the syntax that was read.
  std::string print(const PrintOptions& options = {}) const;
  /// In text order, the module first.
  std::vector<Operation> operations() const;
  /// Nothing if `index` is none into `operations()`.
  std::optional<OperationDetails> operation(uint32_t index) const;
  /// In text order. Nothing if the document has no such value.
  std::optional<std::vector<Use>> users(const ValueRef& value) const;
  /// Nothing if the document has no such value.
  std::optional<std::string> typeOf(const ValueRef& value) const;
  /// Runs a function. A fault, a wrong argument or a passed limit is an error among the outcome's diagnostics.
  Evaluation evaluate(const EvaluateOptions& options = {}) const;
  /// A new document in which a pipeline such as `cse,symbol-dce` has run. Its lines are still those of the text.
  Document run(const std::string& pipeline) const;

 private:
  struct State;
  explicit Document(std::shared_ptr<const State> state);

  std::shared_ptr<const State> state_;
};

}  // namespace irpad::api
