#pragma once

// Getting around a document, and renaming what is in it. All of it works on broken text.

#include "ide/edits/attribute_edits.h"

namespace irpad {

/// One value, block, symbol or alias, and where it is written.
struct References {
  /// The occurrence that was asked about.
  TextRange range;
  /// As `renameAt` takes it: with its sigil, and without quotes.
  std::string name;
  /// Nothing if it is undefined.
  std::optional<TextRange> definition;
  /// In text order: of `useCount`, at most a few thousand around `range`.
  std::vector<TextRange> uses;
  uint32_t useCount = 0;
};

/// Nothing if no name is written at `offset`.
std::optional<References> referencesAt(Document& document, uint32_t offset);
/// The uses of what is at `offset`, however many they are.
std::vector<TextRange> allUsesAt(Document& document, uint32_t offset);
/// Renames what is at `offset`, everywhere. The sigil of `newName` may be left out.
EditPlan renameAt(Document& document, uint32_t offset, const std::string& newName);
/// The insides of the regions that take more than one line, in text order.
std::vector<TextRange> foldableRanges(Document& document);

}  // namespace irpad
