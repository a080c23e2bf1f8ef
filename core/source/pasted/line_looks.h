#pragma once

// What one line of a log or a bug report looks like. Each function takes a line without its prefixes and without the
// space around it, and knows nothing of the lines around it.

#include <optional>
#include <string_view>

namespace irpad {

inline bool mentions(std::string_view text, std::string_view part) { return text.find(part) != std::string_view::npos; }

/// True for what begins an op or an alias in MLIR, PIR or HLO, and nothing in prose, Python, C++ or LLVM IR.
bool surelyBeginsIr(std::string_view line);
/// Also true for what only LLVM IR could begin with as well, and for an op that shows little but its name.
bool beginsIr(std::string_view line);
/// True for a line that may follow IR whose brackets are all closed.
bool goesOnWithIr(std::string_view line);
/// True for nearly all lines of IR, at a glance, and for no line that has a prefix or is a tool's own.
bool isPlainIr(std::string_view line);
/// In `After the pass: module {`, where the IR begins. 0 if it does not.
size_t leadInLength(std::string_view line);
/// True if it has values, symbols or a signature in it as IR has them, however it begins.
bool hasMarksOfIr(std::string_view line);
/// True for words, though they may quote some IR.
bool isSentence(std::string_view line);
/// True for what no typo makes of an op: a sentence, a heading, a command, an exception, the edge of a long string.
bool isSurelyProse(std::string_view line);
/// Of the fence or the triple quotes that `line` ends with, and the brackets behind them. 0 if it has none.
size_t closingMarkLength(std::string_view line);

bool isFence(std::string_view line);
/// The `^~~~` under a line that a compiler quotes.
bool isCaretLine(std::string_view line);
/// True for a line that gives away a crash report or a Python traceback.
bool isStackTrace(std::string_view line);

/// `file.mlir:2:8: error: …`, or with the place behind the severity, as MLIR's Python bindings write it.
struct CompilerMessage {
  /// "error", "warning", "note" or "remark"
  std::string_view severity;
  /// What follows the severity, up to `currentOp`.
  std::string_view text;
  /// False if it begins with its severity.
  bool hasOrigin = false;
  /// 0 if it gives none.
  uint32_t line = 0;
  uint32_t column = 0;
  /// What follows `see current operation:`, which is empty if the op begins on the next line.
  std::optional<std::string_view> currentOp;
};

std::optional<CompilerMessage> readCompilerMessage(std::string_view line);

}  // namespace irpad
