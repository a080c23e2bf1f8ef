#include "formats/bytecode/container.h"

#include <array>
#include <optional>

#include "support/function_ref.h"

namespace irpad::bytecode {
namespace {

/// Each function reads one table, and is false if that is damaged.
class TableReader {
 public:
  explicit TableReader(Container& container) : container_(container) {}

  /// count, the sizes from last to first, and the strings, each with a NUL at its end
  bool readStrings(ByteReader table) {
    std::vector<size_t> sizes(table.count());
    for (size_t i = sizes.size(); i-- > 0;) sizes[i] = table.count();
    for (const size_t size : sizes) container_.strings.push_back(table.bytes(size).substr(0, size - 1));
    return table.isDone();
  }

  /// count, the dialects' names, and groups of the names of their ops
  bool readDialects(ByteReader table) {
    dialects_.resize(table.count());
    for (std::string_view& dialect : dialects_) {
      const auto [name, hasVersion] = flaggedSince(DialectVersions, table);
      dialect = itemOf(container_.strings, name, table);
      // Only the dialect itself can read its version, and none that we decode has one.
      if (hasVersion) readSection(table, container_.file);
    }
    if (container_.version >= OptionalArgumentLocations) table.count();
    return readGroups(table, [&](std::string_view dialect) {
      const auto [name, wasRegistered] = flaggedSince(NativeProperties, table);
      container_.opNames.push_back({dialect, itemOf(container_.strings, name, table), wasRegistered});
    });
  }

  /// The count of attributes, that of types, and groups of the sizes of all
  bool readEntries(ByteReader table, ByteReader data) {
    const size_t attributeCount = table.count();
    const size_t typeCount = table.count();
    const bool isRead = readGroups(table, [&](std::string_view dialect) {
      const auto [size, isEncoded] = table.flagged();
      auto& entries = container_.attributes.size() < attributeCount ? container_.attributes : container_.types;
      entries.push_back({dialect, data.bytes(size), isEncoded});
    });
    return isRead && data.isDone() && container_.types.size() == typeCount;
  }

  /// count, that many groups that belong to tools, and then groups that belong to dialects
  bool readResources(ByteReader table, ByteReader data) {
    for (size_t externalLeft = table.atEnd() ? 0 : table.count(); !table.atEnd();) {
      const bool isExternal = externalLeft > 0;
      externalLeft -= isExternal;
      const std::string_view owner = itemOf(isExternal ? container_.strings : dialects_, table.number(), table);
      for (size_t left = table.count(); left > 0; --left) {
        Container::Resource resource{owner, itemOf(container_.strings, table.number(), table)};
        const ByteReader value(data.bytes(table.number()));
        const auto form = static_cast<Form>(table.below(table.byte(), static_cast<size_t>(Form::Absent)));
        if (table.hasFailed() || (!value.atEnd() && !readResource(value, form, resource))) return false;
        (isExternal ? container_.externalResources : container_.dialectResources).push_back(resource);
      }
    }
    return table.isDone() && !data.hasFailed();
  }

  /// count, and a blob for each
  bool readProperties(ByteReader table) {
    for (uint64_t left = table.atEnd() ? 0 : table.number(); left > 0 && !table.hasFailed(); --left) {
      const std::string_view blob = table.blob();
      if (!table.hasFailed()) container_.properties.push_back(blob);
    }
    return table.isDone() || container_.isCutShort;
  }

 private:
  using Form = Container::Resource::Form;

  static std::string_view itemOf(const std::vector<std::string_view>& items, uint64_t index, ByteReader& table) {
    const size_t checked = table.below(index, items.size());
    return table.hasFailed() ? std::string_view() : items[checked];
  }

  ByteReader::Flagged flaggedSince(Version version, ByteReader& table) const {
    return container_.version >= version ? table.flagged() : ByteReader::Flagged{table.number(), false};
  }

  /// (dialect, count, item*)*
  bool readGroups(ByteReader& table, FunctionRef<void(std::string_view dialect)> readItem) const {
    while (!table.atEnd()) {
      const std::string_view dialect = itemOf(dialects_, table.number(), table);
      for (size_t left = table.count(); left > 0 && !table.hasFailed(); --left) readItem(dialect);
    }
    return table.isDone();
  }

  bool readResource(ByteReader value, Form form, Container::Resource& resource) const {
    resource.form = form;
    if (form == Form::Blob) {
      resource.alignment = static_cast<uint32_t>(value.number());
      const uint64_t size = value.number();
      value.align(resource.alignment, container_.file.data());
      resource.bytes = value.bytes(size);
    } else {
      resource.bytes = form == Form::Bool ? value.bytes(1) : itemOf(container_.strings, value.number(), value);
    }
    return value.isDone();
  }

  Container& container_;
  std::vector<std::string_view> dialects_;
};

}  // namespace

Section readSection(ByteReader& reader, std::string_view file) {
  constexpr uint8_t kIsAligned = 0x80;
  const uint8_t head = reader.byte();
  const uint64_t size = reader.number();
  if ((head & kIsAligned) != 0) reader.align(reader.number(), file.data());
  const std::string_view rest = reader.rest();
  const std::string_view bytes = reader.bytes(size);
  return {static_cast<Section::Id>(head & ~kIsAligned), reader.hasFailed() ? rest : bytes};
}

ContainerFault readContainer(std::string_view file, Container& container) {
  ByteReader reader(file.substr(kMagic.size()));
  container.file = file;
  container.version = reader.number();
  container.producer = reader.bytes(reader.rest().find('\0'));
  reader.byte();
  if (container.version > Newest) return ContainerFault::NewerVersion;

  std::array<std::optional<ByteReader>, Section::Count> sections;
  while (!reader.atEnd()) {
    const auto [id, bytes] = readSection(reader, file);
    if (id >= Section::Count || sections[id]) return ContainerFault::Damaged;
    // The properties come last, and the ops can be shown without some. No other table is of use unless it is whole.
    if (!reader.hasFailed() || id == Section::Properties) sections[id].emplace(bytes);
  }
  for (const Section::Id id :
       {Section::Strings, Section::Dialects, Section::Entries, Section::EntrySizes, Section::Ops}) {
    if (!sections[id]) return ContainerFault::CutShort;
  }
  container.isCutShort =
      reader.hasFailed() || (container.version >= NativeProperties && !sections[Section::Properties]);

  const auto section = [&](Section::Id id) { return sections[id].value_or(ByteReader()); };
  container.ops = section(Section::Ops).rest();
  TableReader tables(container);
  const bool isRead = tables.readStrings(section(Section::Strings)) &&
                      tables.readDialects(section(Section::Dialects)) &&
                      tables.readEntries(section(Section::EntrySizes), section(Section::Entries)) &&
                      tables.readResources(section(Section::ResourceSizes), section(Section::Resources)) &&
                      tables.readProperties(section(Section::Properties));
  return isRead ? ContainerFault::None : ContainerFault::Damaged;
}

}  // namespace irpad::bytecode
