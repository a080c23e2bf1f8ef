#pragma once

// irpad for C++ programs. This is the only header that is installed, and all of it is stable once released.

#include <cstdint>
#include <memory>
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
  /// A new document in which a pipeline such as `cse,symbol-dce` has run. Its lines are still those of the text.
  Document run(const std::string& pipeline) const;

 private:
  struct State;
  explicit Document(std::shared_ptr<const State> state);

  std::shared_ptr<const State> state_;
};

}  // namespace irpad::api
