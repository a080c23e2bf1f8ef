// The binary form of XLA's shardings: the message `OpSharding`.

#include <algorithm>
#include <array>

#include "dialects/mhlo/hlo_sharding.h"

namespace irpad::mhlo {
namespace {

enum ProtoField : uint8_t {
  kTypeField = 1,
  kGridField = 3,
  kDevicesField = 4,
  kTupleField = 5,
  kReplicateLastField = 6,
  kSubgroupsField = 8,
  kIotaField = 9,
  kPermutationField = 10,
  kLastKnownField = 13,
};
enum WireType : uint8_t { kVarint = 0, kFixed64 = 1, kLengthDelimited = 2, kFixed32 = 5 };
constexpr int64_t kTupleType = 2;

std::optional<int64_t> takeVarint(std::string_view& bytes) {
  uint64_t value = 0;
  for (unsigned shift = 0; shift < 64 && !bytes.empty(); shift += 7) {
    const auto byte = static_cast<uint8_t>(bytes.front());
    bytes.remove_prefix(1);
    value |= static_cast<uint64_t>(byte & 0x7F) << shift;
    if (byte < 0x80) return static_cast<int64_t>(value);
  }
  return std::nullopt;
}

void putVarint(std::string& bytes, uint64_t value) {
  for (; value >= 0x80; value >>= 7) bytes += static_cast<char>(value | 0x80);
  bytes += static_cast<char>(value);
}

void putPacked(std::string& bytes, ProtoField field, std::span<const int64_t> numbers) {
  if (numbers.empty()) return;
  std::string content;
  for (const int64_t number : numbers) putVarint(content, number);
  putVarint(bytes, field << 3 | kLengthDelimited);
  putVarint(bytes, content.size());
  bytes += content;
}

/// By their numbers in the message.
constexpr std::array kProtoKinds = [] {
  using enum HloSharding::Kind;
  return std::array{Replicated, Maximal, Unknown, Tiled, Manual, Unknown, Unreduced};
}();

HloSharding::Kind kindOfProtoType(int64_t type) {
  return type >= 0 && type < std::ssize(kProtoKinds) ? kProtoKinds[type] : HloSharding::Kind::Unknown;
}

int64_t protoTypeOf(HloSharding::Kind kind) {
  // From the end, as the first that is unknown is the tuple.
  return kProtoKinds.rend() - std::find(kProtoKinds.rbegin(), kProtoKinds.rend(), kind) - 1;
}

/// Adds the leaves of one message. Tuples do not nest.
bool decodeMessage(std::string_view bytes, bool mayBeTuple, HloShardings& all) {
  std::vector<int64_t> fields[kPermutationField + 1];
  bool hasNewerField = false;
  while (!bytes.empty()) {
    const std::optional<int64_t> tag = takeVarint(bytes);
    if (!tag || *tag >> 3 <= 0) return false;
    const int64_t field = *tag >> 3;
    const int64_t wireType = *tag & 7;
    hasNewerField |= field > kLastKnownField;
    const bool isFixed = wireType == kFixed64 || wireType == kFixed32;
    const std::optional<int64_t> number =
        isFixed ? std::optional<int64_t>(wireType == kFixed64 ? 8 : 4) : takeVarint(bytes);
    if (!number) return false;
    if (wireType == kVarint) {
      if (field <= kPermutationField) fields[field].push_back(*number);
      continue;
    }
    if ((!isFixed && wireType != kLengthDelimited) || static_cast<uint64_t>(*number) > bytes.size()) return false;
    std::string_view content = bytes.substr(0, *number);
    bytes.remove_prefix(content.size());
    if (isFixed) continue;
    if (field == kTupleField && (!mayBeTuple || !decodeMessage(content, false, all))) return false;
    const bool isPacked =
        field == kGridField || field == kDevicesField || (field >= kSubgroupsField && field <= kPermutationField);
    while (isPacked && !content.empty()) {
      const std::optional<int64_t> item = takeVarint(content);
      if (!item) return false;
      fields[field].push_back(*item);
    }
  }

  const int64_t type = fields[kTypeField].empty() ? 0 : fields[kTypeField].back();
  if (type == kTupleType) return all.isTuple = mayBeTuple;
  if (mayBeTuple && !all.leaves.empty()) return false;
  HloSharding& leaf = all.leaves.emplace_back();
  // A message with no type is replicated, unless a field that is not known here says what it is.
  leaf.kind = hasNewerField && type == 0 ? HloSharding::Kind::Unknown : kindOfProtoType(type);
  if (leaf.kind == HloSharding::Kind::Tiled || leaf.kind == HloSharding::Kind::Maximal)
    leaf.devices = fields[kDevicesField];
  if (leaf.kind != HloSharding::Kind::Tiled) return true;
  leaf.grid = fields[kGridField];
  leaf.iota = fields[kIotaField];
  leaf.permutation = fields[kPermutationField];
  for (const int64_t subgroup : fields[kSubgroupsField]) leaf.subgroups.push_back(kindOfProtoType(subgroup));
  if (!fields[kReplicateLastField].empty() && fields[kReplicateLastField].back() != 0) {
    leaf.subgroups = {HloSharding::Kind::Replicated};
  }
  if (leaf.iota.empty() && leaf.devices.size() == 1) leaf.kind = HloSharding::Kind::Maximal;
  return true;
}

}  // namespace

std::optional<HloShardings> decodeHloShardings(std::string_view bytes) {
  HloShardings all;
  return decodeMessage(bytes, true, all) ? std::optional(std::move(all)) : std::nullopt;
}

std::string encodeHloSharding(const HloSharding& sharding) {
  std::string bytes;
  const auto putNumber = [&](ProtoField field, int64_t number) {
    putVarint(bytes, field << 3 | kVarint);
    putVarint(bytes, number);
  };
  putNumber(kTypeField, protoTypeOf(sharding.kind));
  const bool isMaximal = sharding.kind == HloSharding::Kind::Maximal;
  putPacked(bytes, kGridField, isMaximal ? std::vector<int64_t>{1} : sharding.grid);
  putPacked(bytes, kDevicesField, sharding.devices);
  std::vector<int64_t> subgroups;
  for (const HloSharding::Kind kind : sharding.subgroups) subgroups.push_back(protoTypeOf(kind));
  if (sharding.subgroups == std::vector{HloSharding::Kind::Replicated}) {
    putNumber(kReplicateLastField, 1);
  } else {
    putPacked(bytes, kSubgroupsField, subgroups);
  }
  putPacked(bytes, kIotaField, sharding.iota);
  putPacked(bytes, kPermutationField, sharding.permutation);
  return bytes;
}

}  // namespace irpad::mhlo
