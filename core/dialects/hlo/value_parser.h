#pragma once

#include "dialects/hlo/shape_parser.h"
#include "dialects/hlo/table.h"

namespace irpad::hlo {

/// The value that is written in `range` of the scanner's text. Poisoned after a report.
Attribute parseValueAs(Context& context, Scanner in, SourceRange range, Key key);

/// The groups of devices that `replica_groups` lists or implies, or the pairs of `source_target_pairs`.
std::vector<std::vector<int64_t>> rowsOf(Attribute attribute);
/// How many devices each of those groups has. Nothing if they differ, or if none is listed.
std::optional<int64_t> groupSizeOf(Attribute attribute);

}  // namespace irpad::hlo
