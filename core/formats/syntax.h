#pragma once

#include <optional>

#include "formats/mlir/op_printer.h"
#include "formats/mlir/reader.h"
#include "ops/dialect.h"

namespace irpad {

/// A text format of the IR. MLIR's is the one in this folder; a dialect may bring another.
class Syntax {
 public:
  /// What stands between the parts of an op's dictionary.
  struct Punctuation {
    std::string_view afterKey;
    std::string_view betweenEntries;
    /// If not, `betweenEntries` also stands before the first entry.
    bool hasBraces = true;
  };

  struct Translation {
    std::string text;
    /// For each line of `text`, where what it says is written in the source. Empty if that is nowhere.
    std::vector<SourceRange> origins;
  };

  /// As options and links spell it: "mlir".
  virtual std::string_view name() const = 0;
  /// For people: "MLIR".
  virtual std::string_view title() const = 0;
  /// True if `text`, which may be an excerpt or a log, is evidently in this format. Far cheaper than reading it.
  virtual bool recognizes(std::string_view text) const = 0;

  // Each keeps the promises of its namesake in formats/mlir/reader.h or formats/mlir/op_printer.h.

  virtual Operation& readModule(Context& context, const SourceText& source, Diagnostics& diagnostics,
                                ReadOptions options, SourceIndex* index) const = 0;
  virtual Type readType(Context& context, const SourceText& source, Diagnostics& diagnostics,
                        SourceIndex* index) const = 0;
  virtual Attribute readAttribute(Context& context, const SourceText& source, Diagnostics& diagnostics,
                                  SourceIndex* index) const = 0;
  virtual std::string printFile(Operation& root, const SourceText& source, PrintOptions options) const = 0;

  virtual Punctuation punctuation() const = 0;
  /// Where names need no sigil and follow a rule of their own: what is wrong with `name`, or else an empty text.
  virtual std::optional<std::string_view> faultOfName(std::string_view /*name*/) const { return std::nullopt; }

  virtual bool translatesToMlir() const { return false; }
  /// `root` in MLIR's generic form, with nothing in it that MLIR has a definition for.
  virtual Translation translateToMlir(Operation& /*root*/, const SourceText& /*source*/) const { return {}; }

  /// Only then do MLIR's tokens, custom forms and aliases say anything about a text.
  bool isMlir() const;

 protected:
  ~Syntax() = default;
};

/// The syntax that one of the dialects brings, else MLIR's.
const Syntax& syntaxOf(const DialectRegistry& registry);

}  // namespace irpad
