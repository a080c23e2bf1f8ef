#include "ops/interfaces/sharded_tensors.h"

#include "builtin/elements.h"

namespace irpad {

void warnInString(Diagnostics& diagnostics, std::string_view source, std::string_view value,
                  FunctionRef<SourceRange()> locate, FunctionRef<void(ReportPart)> check) {
  std::optional<Diagnostic> fault;
  check([&](Code code, SourceRange part) {
    if (fault) return Report();
    fault.emplace();
    fault->code = code;
    fault->range = part;
    return Report(*fault);
  });
  if (!fault) return;
  const SourceRange literal = locate();
  const bool isExact = !fault->range.empty() && literal.size() == value.size() + 2 && source[literal.begin] == '"';
  const uint32_t begin = literal.begin + 1;
  const Report report = diagnostics.warning(fault->code, isExact ? fault->range.shifted(begin) : literal)
                        << fault->message;
  for (Diagnostic::Fix& fix : fault->fixes) {
    for (Diagnostic::Edit& edit : fix.edits) edit.range = edit.range.shifted(begin);
    if (isExact) report.fix(std::move(fix));
  }
}

std::optional<int64_t> meshSize(std::span<const int64_t> sizes) {
  if (sizes.size() > kMaxMeshAxes) return std::nullopt;
  int64_t product = 1;
  for (const int64_t size : sizes) {
    if (size > kMaxMeshDevices / product) return std::nullopt;
    product *= size;
  }
  return product;
}

Report explainMeshLimit(Report report) {
  return report << "irpad reads meshes of at most " << kMaxMeshAxes << " axes and " << kMaxMeshDevices << " devices";
}

Report explainRank(Report report, size_t written, size_t rank) {
  return report << "this sharding is for a tensor of " << counted(static_cast<int64_t>(written), "dimension")
                << ", but the tensor has " << rank;
}

std::optional<ShardedValue> shardedTensor(std::shared_ptr<const Sharding> sharding, Type type, SourceRange range) {
  if (!sharding) return std::nullopt;
  ShardedValue sharded;
  sharded.sharding = std::move(sharding);
  sharded.range = range;
  const auto shaped = type.dyn_cast_or_null<ShapedType>();
  if (!shaped) return sharded;
  if (shaped.hasRank()) {
    if (sharded.sharding->dimensions.size() > shaped.shape().size()) return std::nullopt;
    sharded.shape.emplace(shaped.shape().begin(), shaped.shape().end());
  }
  sharded.elementType = shaped.elementType();
  const ElementLayout layout(sharded.elementType);
  if (layout.isNumeric()) sharded.elementBytes = layout.elementBytes();
  return sharded;
}

}  // namespace irpad
