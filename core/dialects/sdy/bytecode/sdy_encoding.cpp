#include "dialects/sdy/bytecode/sdy_encoding.h"

#include <algorithm>

#include "dialects/sdy/collectives.h"
#include "dialects/sdy/sharding_rule.h"
#include "formats/bytecode/entry_reader.h"

namespace irpad::bytecode {
namespace {

using namespace sdy;
using Axes = List<AxisRefAttr>;

Handle readManualAxes(EntryReader& reader) {
  List<std::string_view> names;
  for (const StringAttr name : reader.read<List<StringAttr>>()) names.push_back(stringValue(name));
  return reader.make<ManualAxesAttr>(names);
}

Handle readMesh(EntryReader& reader) {
  const auto axes = reader.read<List<MeshAxisAttr>>();
  if (reader.hasFailed()) return {};
  List<std::string_view> names;
  List<int64_t> sizes;
  for (const MeshAxisAttr axis : axes) {
    names.push_back(axis.name());
    sizes.push_back(axis.size());
  }
  return reader.make<MeshAttr>(names, sizes, reader.read<List<int64_t>>());
}

Handle readAxis(EntryReader& reader) {
  const auto name = reader.read<std::string_view>();
  const auto part = reader.readOptional<SubAxisAttr>();
  return reader.make<AxisRefAttr>(name, part ? List<int64_t>{part.preSize(), part.size()} : List<int64_t>());
}

Handle readDimension(EntryReader& reader) {
  const auto axes = reader.read<Axes>();
  const bool isClosed = reader.read<bool>();
  const auto [priority, hasPriority] = reader.flagged();
  return reader.make<DimensionAttr>(axes, !isClosed,
                                    hasPriority ? static_cast<int64_t>(priority) : DimensionAttr::kNoPriority);
}

template <bool HasUnreduced>
Handle readSharding(EntryReader& reader) {
  const auto mesh = reader.read<Attribute>();
  const auto dimensions = reader.read<List<DimensionAttr>>();
  const auto replicated = reader.read<Axes>();
  const Axes unreduced = HasUnreduced ? reader.read<Axes>() : Axes();
  if (!mesh.isa<MeshAttr, SymbolRefAttr>()) return {};
  return reader.make<ShardingAttr>(mesh, dimensions, replicated, unreduced, std::string_view());
}

/// Text has no way to name a factor whose number is negative.
List<int64_t> readFactorNumbers(EntryReader& reader) {
  List<int64_t> factors = reader.read<List<int64_t>>();
  if (std::ranges::any_of(factors, [](int64_t factor) { return factor < 0; })) reader.fail();
  return factors;
}

Handle readFactors(EntryReader& reader) { return reader.make<FactorsAttr>(readFactorNumbers(reader)); }

Handle readRule(EntryReader& reader) {
  const auto sizes = reader.read<List<int64_t>>();
  const auto operands = reader.read<List<TensorFactorsAttr>>();
  const auto results = reader.read<List<TensorFactorsAttr>>();
  std::array<List<int64_t>, 4> sets;
  for (List<int64_t>& set : sets) set = readFactorNumbers(reader);
  return reader.make<RuleAttr>(operands, results, sizes, sets[0], sets[1], sets[2], sets[3], reader.read<bool>());
}

constexpr KindEncoding kSdyAttributes[] = {
    {0, readManualAxes},
    {1, inOrder<MeshAxisAttr, std::string_view, int64_t>},
    {2, readMesh},
    {3, inOrder<SubAxisAttr, int64_t, int64_t>},
    {4, readAxis},
    {5, readDimension},
    {6, readSharding<false>},
    {7, inOrder<ShardingListAttr, List<ShardingAttr>>},
    {8, readFactors},
    {9, inOrder<TensorFactorsAttr, List<FactorsAttr>>},
    {10, readRule},
    {11, inOrder<AxisListAttr, Axes>},
    {12, inOrder<AxisListsAttr, List<AxisListAttr>>},
    {13, inOrder<MoveAttr, Axes, int64_t, int64_t>},
    {14, inOrder<MovesAttr, List<MoveAttr>>},
    {15, readSharding<true>},
    {16, inOrder<ShardingListAttr, List<ShardingAttr>>},
};

}  // namespace

constexpr DialectEncoding kSdyEncoding{"sdy", kSdyAttributes};

}  // namespace irpad::bytecode
