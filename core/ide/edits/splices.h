#pragma once

// The layout of text, for code that writes into it.

#include "document/document.h"

namespace irpad {

/// An edit in byte offsets.
struct Splice {
  SourceRange range;
  std::string text;

  static Splice insertion(uint32_t offset, std::string text) { return {{offset, offset}, std::move(text)}; }
};

/// In text order, and not overlapping.
using Splices = std::vector<Splice>;

std::vector<TextEdit> toEdits(const Document& document, const Splices& splices);
std::string spliced(std::string_view text, const Splices& splices);

/// "\r\n" if the text's first line ends so, else "\n".
std::string_view lineBreakOf(std::string_view text);
uint32_t lineBegin(std::string_view text, uint32_t offset);
/// Before the line break.
uint32_t lineEnd(std::string_view text, uint32_t offset);
/// The spaces and tabs that start the line of `offset`.
std::string_view indentationAt(std::string_view text, uint32_t offset);
/// True if only spaces and tabs precede `offset` on its line.
bool startsLine(std::string_view text, uint32_t offset);
uint32_t skipSpacesForward(std::string_view text, uint32_t offset);
uint32_t skipSpacesBack(std::string_view text, uint32_t offset);
/// `range` and the spaces before it, or its whole lines if nothing else is on them.
SourceRange withSurroundingSpace(std::string_view text, SourceRange range);

/// False for a region that the syntax of its op only implies.
bool hasBraces(std::string_view text, const Region& region);
/// False if the text ends before its `}`. The region must have braces.
bool isClosed(std::string_view text, const Region& region);

}  // namespace irpad
