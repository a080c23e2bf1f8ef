#include "dialects/mhlo/hlo_sharding.h"

#include <algorithm>

namespace irpad::mhlo {
namespace {

using Kind = HloSharding::Kind;

class HloReader {
 public:
  HloReader(std::string_view text, ReportPart report) : text_(text), report_(report) { skipSpace(); }

  std::optional<HloShardings> read() {
    HloShardings all;
    if (!expect("{")) return std::nullopt;
    all.isTuple = at("{") || at("}");
    if (!all.isTuple && !readSingle(all.leaves.emplace_back())) return std::nullopt;
    if (all.isTuple) {
      for (bool more = !at("}"); more; more = consume(",")) {
        if (!expect("{") || !readSingle(all.leaves.emplace_back())) return std::nullopt;
      }
      if (!expect("}")) return std::nullopt;
    }
    if (at_ < text_.size()) return expected("the end of the sharding");
    return all;
  }

 private:
  static bool isWordCharacter(char c) { return isLetter(c) || isDigit(c) || c == '_'; }

  void skipSpace() {
    end_ = at_;
    while (at_ < text_.size()) {
      const size_t commentEnd = at("/*") ? text_.find("*/", at_ + 2) : std::string_view::npos;
      if (commentEnd != std::string_view::npos) {
        at_ = commentEnd + 2;
      } else if (at(" ") || at("\n") || at("\t") || at("\r")) {
        ++at_;
      } else {
        return;
      }
    }
  }
  void advance(size_t length) {
    at_ += length;
    skipSpace();
  }
  /// Empty unless a word or a number is next.
  std::string_view word() const {
    size_t end = at_;
    while (end < text_.size() && isWordCharacter(text_[end])) ++end;
    return text_.substr(at_, end - at_);
  }
  bool at(std::string_view symbol) const { return text_.substr(at_).starts_with(symbol); }
  bool consume(std::string_view token) {
    if (isWordCharacter(token.front()) ? word() != token : !at(token)) return false;
    advance(token.size());
    return true;
  }
  bool expect(std::string_view token) { return consume(token) || expected(inQuotes(token)); }
  Report expected(std::string_view what) const {
    if (at_ == text_.size())
      return report_("sharding-syntax"_code, {}) << "expected " << what << ", but the sharding ends";
    SourceRange found{at_, at_ + std::max<uint32_t>(word().size(), 1)};
    // Not to stop inside a character.
    while (found.end < text_.size() && (text_[found.end] & 0xC0) == 0x80) ++found.end;
    return report_("sharding-syntax"_code, found) << "expected " << what << ", found " << inQuotes(found.of(text_));
  }

  /// To XLA a name and its `=` are one token.
  bool expectEquals() {
    if (!at("=") || at_ == end_) return expect("=");
    return (report_("sharding-syntax"_code, {end_, at_ + 1}) << "nothing may stand between a name and its '='")
        .replaceWith("=");
  }

  /// XLA reserves the negative numbers, as for the host.
  bool readDevice(std::vector<int64_t>& devices) {
    const bool isReserved = at("-");
    if (isReserved) ++at_;
    if (!readNumber(devices)) return false;
    if (isReserved) devices.back() = -devices.back();
    return true;
  }

  bool readNumber(std::vector<int64_t>& numbers) {
    int64_t number = 0;
    size_t length = 0;
    for (; at_ + length < text_.size() && isDigit(text_[at_ + length]); ++length) {
      if (length == 18) return expected("a smaller number");
      number = number * 10 + (text_[at_ + length] - '0');
    }
    if (length == 0) return expected("a number");
    numbers.push_back(number);
    advance(length);
    return true;
  }
  bool readNumbers(std::vector<int64_t>& numbers) {
    do {
      if (!readNumber(numbers)) return false;
    } while (consume(","));
    return true;
  }

  /// What follows `devices`.
  bool readTiles(HloSharding& sharding) {
    if (!expectEquals()) return false;
    sharding.gridRange.begin = at_;
    if (!expect("[") || !readNumbers(sharding.grid) || !expect("]")) return false;
    sharding.gridRange.end = end_;
    sharding.devicesRange.begin = at_;
    if (!consume("<=")) {
      if (!readNumbers(sharding.devices)) return false;
    } else if (!expect("[") || !readNumbers(sharding.iota) || !expect("]")) {
      return false;
    } else if (sharding.iota.size() == 1) {
      sharding.permutation = {0};
    } else if (!expect("T") || !expect("(") || !readNumbers(sharding.permutation) || !expect(")")) {
      return false;
    }
    sharding.devicesRange.end = end_;
    return true;
  }

  std::optional<Kind> consumeKind() {
    constexpr std::pair<std::string_view, Kind> kKinds[] = {{"replicated", Kind::Replicated},
                                                            {"maximal", Kind::Maximal},
                                                            {"manual", Kind::Manual},
                                                            {"unreduced", Kind::Unreduced},
                                                            {"unknown", Kind::Unknown}};
    for (const auto& [name, kind] : kKinds) {
      if (consume(name)) return kind;
    }
    return std::nullopt;
  }

  bool readSubgroups(HloSharding& sharding) {
    if (!expectEquals() || !expect("{")) return false;
    for (bool more = !at("}"); more; more = consume(",")) {
      const std::optional<Kind> kind = consumeKind();
      if (!kind) return expected("'replicated', 'manual' or 'unreduced'");
      sharding.subgroups.push_back(*kind);
    }
    return expect("}");
  }

  bool skipMetadata() {
    if (!expectEquals() || !expect("{")) return false;
    bool isInString = false;
    for (unsigned depth = 1; depth > 0; ++at_) {
      if (at_ == text_.size()) return expected("'}'");
      const char c = text_[at_];
      if (c == '\\' && at_ + 1 < text_.size()) ++at_;
      if (c == '"') isInString = !isInString;
      if (!isInString) depth += (c == '{') - (c == '}');
    }
    skipSpace();
    return true;
  }

  Report reportUnknownWord() const {
    NearestName nearest(word());
    for (const std::string_view name :
         {"replicated", "maximal", "manual", "device", "devices", "last_tile_dim_replicate", "last_tile_dims"}) {
      nearest.consider(name);
    }
    return expected("'replicated', 'maximal', 'manual', 'devices=' or '}'")
        .suggest(word().empty() ? "" : nearest.best());
  }

  /// What follows `{`. XLA takes the parts in any order.
  bool readSingle(HloSharding& sharding) {
    // The newest XLA also has a form with named axes.
    if (word() == "mesh" || word() == "maximal_mesh") return false;
    sharding.kind = Kind::Tiled;
    std::vector<int64_t> ignored;
    while (!consume("}")) {
      const uint32_t begin = at_;
      if (consume("metadata")) {
        if (!skipMetadata()) return false;
        continue;
      }
      if (consume("shard_as") || consume("shard_like")) {
        if (!readNumber(ignored)) return false;
        continue;
      }
      if (const std::optional<Kind> kind = consumeKind()) {
        sharding.kind = std::min(*kind, sharding.kind == Kind::Tiled ? *kind : sharding.kind);
      } else if (consume("device")) {
        if (!expectEquals() || !readDevice(sharding.devices)) return false;
        sharding.devicesRange = {begin, end_};
      } else if (consume("devices")) {
        if (!readTiles(sharding)) return false;
      } else if (consume("last_tile_dim_replicate")) {
        sharding.subgroups = {Kind::Replicated};
      } else if (consume("last_tile_dims")) {
        if (!readSubgroups(sharding)) return false;
      } else {
        return reportUnknownWord();
      }
      sharding.range = {sharding.range.empty() ? begin : sharding.range.begin, end_};
    }
    return true;
  }

  std::string_view text_;
  ReportPart report_;
  uint32_t at_ = 0;
  /// Of what was last consumed.
  uint32_t end_ = 0;
};

/// The first of `numbers` that keeps them from being 0 to their count - 1 in some order.
std::optional<int64_t> findMisfit(std::span<const int64_t> numbers) {
  std::vector<bool> seen(numbers.size());
  for (const int64_t number : numbers) {
    if (number < 0 || number >= static_cast<int64_t>(seen.size()) || seen[number]) return number;
    seen[number] = true;
  }
  return std::nullopt;
}

/// Nothing after a report.
std::optional<int64_t> checkedProduct(std::span<const int64_t> sizes, SourceRange range, ReportPart report) {
  if (std::any_of(sizes.begin(), sizes.end(), [](int64_t size) { return size < 1; })) {
    return report("mesh-axes"_code, range) << "every size in a tile assignment must be at least 1";
  }
  if (const std::optional<int64_t> product = meshSize(sizes)) return product;
  return explainMeshLimit(report("limit-mesh"_code, range));
}

bool checkTiles(const HloSharding& sharding, ReportPart report) {
  if (sharding.grid.empty() || sharding.subgroups.size() > sharding.grid.size()) {
    return report("sharding-syntax"_code, sharding.range)
           << "expected 'devices=[…]' with a size for each dimension, and for each of the last tile dimensions";
  }
  const std::optional<int64_t> tiles = checkedProduct(sharding.grid, sharding.gridRange, report);
  if (!tiles) return false;
  const auto fault = [&] { return report("mesh-devices"_code, sharding.devicesRange); };
  std::optional<int64_t> devices = static_cast<int64_t>(sharding.devices.size());
  if (!sharding.iota.empty()) devices = checkedProduct(sharding.iota, sharding.devicesRange, report);
  if (!devices) return false;
  if (devices != tiles)
    return fault() << "the grid has room for " << counted(*tiles, "device") << ", but is given " << *devices;
  if (!sharding.iota.empty()) {
    if (sharding.permutation.size() == sharding.iota.size() && !findMisfit(sharding.permutation)) return true;
    return fault() << "'T(…)' must list each of the dimensions 0 to " << sharding.iota.size() - 1 << " once";
  }
  if (*tiles == 1)
    return fault() << "a sharding on one device is written '{maximal device=" << sharding.devices[0] << "}'";
  const std::optional<int64_t> misfit = findMisfit(sharding.devices);
  if (!misfit) return true;
  return fault() << "the list must have each of the devices 0 to " << *tiles - 1 << " once, but has " << *misfit
                 << (*misfit < *tiles ? " twice" : "");
}

bool checkLeaf(const HloSharding& sharding, ReportPart report) {
  if (sharding.kind == Kind::Tiled) return checkTiles(sharding, report);
  if (sharding.kind == Kind::Maximal) {
    if (sharding.devices.size() == 1) return true;
    return report("mesh-devices"_code, sharding.range) << "a maximal sharding names one device: '{maximal device=0}'";
  }
  if (sharding.devices.empty() && sharding.iota.empty()) return true;
  return report("mesh-devices"_code, sharding.devicesRange)
         << "this kind of sharding is on all devices, and lists none";
}

/// XLA tries the binary form first. No message can start as the text does, with `{`.
std::optional<HloShardings> readEitherForm(std::string_view text, ReportPart report) {
  constexpr std::string_view kSpace = " \t\r\n";
  const size_t first = text.find_first_not_of(kSpace);
  if (first != std::string_view::npos && text[first] == '{') return HloReader(text, report).read();
  if (std::optional<HloShardings> decoded = decodeHloShardings(text)) return decoded;
  const auto isBinary = [&](char c) {
    return static_cast<uint8_t>(c) < ' ' && kSpace.find(c) == std::string_view::npos;
  };
  if (std::none_of(text.begin(), text.end(), isBinary)) return HloReader(text, report).read();
  return report("sharding-syntax"_code, {})
         << "these bytes are no whole 'OpSharding' message: they are cut short or damaged";
}

}  // namespace

bool HloSharding::splitsOrMixes() const {
  if (kind != Kind::Tiled) return false;
  // XLA takes a grid in which only one subgroup is larger than 1 for the plain form of that subgroup.
  const auto isSplit = [](int64_t size) { return size > 1; };
  return subgroups.empty() ||
         std::any_of(grid.begin(), grid.end() - static_cast<ptrdiff_t>(subgroups.size()), isSplit) ||
         std::count_if(grid.begin(), grid.end(), isSplit) > 1;
}

std::optional<HloShardings> readHloShardings(std::string_view text, ReportPart report) {
  std::optional<HloShardings> all = readEitherForm(text, report);
  if (!all) return std::nullopt;
  for (const HloSharding& leaf : all->leaves) {
    if (!checkLeaf(leaf, report)) return std::nullopt;
  }
  return all;
}

bool checkDeviceCount(const HloSharding& sharding, int64_t deviceCount, ReportPart report) {
  if (deviceCount == 0) return true;
  if (sharding.kind == Kind::Maximal && sharding.devices[0] >= deviceCount) {
    return report("mesh-devices"_code, sharding.devicesRange)
           << "there is no device " << sharding.devices[0] << " in a program for " << counted(deviceCount, "device");
  }
  if (!sharding.splitsOrMixes() || meshSize(sharding.grid) == deviceCount) return true;
  return report("mesh-devices"_code, sharding.gridRange)
         << "this grid has " << counted(*meshSize(sharding.grid), "device") << ", but the program is for "
         << deviceCount;
}

bool checkRank(const HloSharding& sharding, size_t rank, ReportPart report) {
  if (!sharding.splitsOrMixes() || sharding.rank() == rank) return true;
  return explainRank(report("sharding-rank"_code, sharding.gridRange), sharding.rank(), rank);
}

}  // namespace irpad::mhlo
