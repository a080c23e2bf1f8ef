#pragma once

// The text of DTensor's meshes and layouts, which is the same in a string and inside an attribute.
//
//     mesh   ::= name `|` dims `|` global-ids `|` local-ids `|` local-devices (`|` global-devices)? `|use_xla_spmd`?
//              | name `|` dims `|*` device-type  |  device-name  |  `empty_mesh`
//     dims   ::= (name `=` size),*
//     layout ::= (`sharding_specs:` | `parted:`) (spec `,`)* ` mesh:` mesh
//              | `maximal:true, mesh:` device-name  |  `empty_layout`
//     spec   ::= name | `unsharded` | `any` | `match` | `scalar`

#include "ops/interfaces/sharded_tensors.h"

namespace irpad::dtensor {

inline constexpr std::string_view kUnsharded = "unsharded";

/// Its ranges are within the text that it was read from.
struct Layout {
  enum class Kind : uint8_t {
    Empty,
    SingleDevice,
    Tiled,
    /// Tiled, but the parts may differ in size.
    Parted,
  };

  Kind kind = Kind::Empty;
  Sharding sharding;
  /// One for each dimension.
  std::vector<SourceRange> specs;
  /// From the prefix to the space.
  SourceRange specList;
  /// A last spec that DTensor drops because no comma follows it. Empty if there is none, or it makes no difference.
  SourceRange droppedSpec;

  bool hasRank() const { return kind == Kind::Tiled || kind == Kind::Parted; }
};

/// Nothing after a report. The empty mesh is the unspecified one.
std::optional<Mesh> readMesh(std::string_view text, ReportPart report);
std::optional<Layout> readLayout(std::string_view text, ReportPart report);

/// Ends a report at `Layout::droppedSpec`, which reads `spec`.
Report explainDroppedSpec(Report report, std::string_view spec);
/// One spec for each dimension.
bool checkRank(const Layout& layout, Shape shape, ReportPart report);
/// That, and sizes that divide evenly.
bool checkShape(const Layout& layout, Shape shape, ReportPart report);

}  // namespace irpad::dtensor
