#pragma once

#include <optional>
#include <string_view>
#include <vector>

namespace irpad::vhlo {

/// One version of an op, such as `vhlo.gather_v2`.
struct OpVersion {
  /// `gather`
  std::string_view name;
  /// In alphabetical order. An op always has them all.
  std::vector<std::string_view> attributes = {};
};

/// Nothing for a version that is newer than we know.
std::optional<OpVersion> findVersion(std::string_view fullName);

}  // namespace irpad::vhlo
