#pragma once

#include "formats/syntax.h"
#include "ir/operation.h"

namespace irpad::pir {

/// The bits of `OpSource::spelling`.
enum Spelling : uint8_t {
  /// `(cond=%0, inputs=%1)`, and no types at all.
  kLoopForm = 1 << 0,
  /// No space before a loop's `(`, or before the `{` that follows result types.
  kTight = 1 << 1,
  /// The types that it lists are not just those of its values, so only the text has them.
  kOwnSignature = 1 << 2,
  /// On the module: one space of indentation, not four.
  kNarrowIndent = 1 << 3,
  /// On the module: keyword arguments share a line.
  kKeywordsOnOneLine = 1 << 4,
};

inline constexpr std::string_view kNullValue = "<<NULL VALUE>>";

/// Never gives up. The module has one region for each program in the text, and at least one.
Operation& readPrograms(Context& context, const SourceText& source, Diagnostics& diagnostics, SourceIndex* index);

/// Each op as it was spelled, with the names that its values had.
std::string printPrograms(const Operation& module, const SourceText& source);
/// What `OpSource::signature` would be if `changed`, which may be null, had the type `type`.
std::string printSignature(const Operation& op, const Value* changed, Type type);

/// See `Syntax::translateToMlir`.
Syntax::Translation printAsMlir(const Operation& module, const SourceText& source);

const Syntax& pirSyntax();

}  // namespace irpad::pir
