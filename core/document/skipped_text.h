#pragma once

#include "document/document.h"

namespace irpad {

/// Warns of what was skipped though it looks like IR. The ranges are in `pasted.withAllLines()`.
void reportUnreadIr(const PastedText& pasted, Diagnostics& diagnostics);

/// The note on what was cut out of the text as it was pasted. Nothing if the text was clean, or wrapped.
/// If it `followsAnotherStep` of a log, the fix keeps the banner that parts the two.
std::optional<DiagnosticRecord> noteOnSkippedText(const PastedText& text, bool followsAnotherStep);

/// What was cut out, for an editor to dim. The ranges are in no order, and may overlap.
std::vector<TextRange> skippedRanges(Document& document);

}  // namespace irpad
