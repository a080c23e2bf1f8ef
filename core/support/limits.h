#pragma once

#include <cstdint>

namespace irpad {

/// Bytes of text in one document.
inline constexpr uint32_t kMaxTextBytes = 64U << 20;
/// Bytes that aliases may stand for, one alone or all their uses together.
inline constexpr uint32_t kMaxExpansionBytes = 64U << 20;
/// Depth of regions, and of types, attributes and affine expressions. All recursion in the core is bounded by it.
inline constexpr unsigned kMaxNesting = 256;
/// Diagnostics kept for one document. Further ones are only counted.
inline constexpr unsigned kMaxDiagnostics = 10000;

}  // namespace irpad
