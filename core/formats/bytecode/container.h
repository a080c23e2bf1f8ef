#pragma once

// A file of bytecode is a header and some sections. Most are tables, which ops and other tables refer to by index.

#include <string>
#include <vector>

#include "formats/bytecode/byte_reader.h"

namespace irpad::bytecode {

inline constexpr std::string_view kMagic = "ML\xEFR";

/// The versions of the format, by what each brought.
enum Version : uint8_t {
  DialectVersions = 1,
  LazyRegions = 2,
  UseListOrders = 3,
  OptionalArgumentLocations = 4,
  NativeProperties = 5,
  NativeSegmentSizes = 6,
  Newest = NativeSegmentSizes,
};

/// A file's tables, with their items not yet decoded. All text and bytes point into the file.
struct Container {
  struct OpName {
    std::string_view dialect;
    std::string_view name;
    /// True if the writer knew the op, so that its properties are in the op's own layout.
    bool wasRegistered = false;
  };
  /// A type or an attribute.
  struct Entry {
    std::string_view dialect;
    std::string_view bytes;
    /// False if the bytes are its text.
    bool isEncoded = false;
  };
  struct Resource {
    enum class Form : uint8_t { Blob, Bool, String, Absent };

    std::string_view owner;
    std::string_view key;
    Form form = Form::Absent;
    std::string_view bytes = {};
    uint32_t alignment = 0;
  };

  std::string_view file;
  uint64_t version = 0;
  std::string_view producer;
  std::vector<std::string_view> strings;
  std::vector<OpName> opNames;
  std::vector<Entry> attributes;
  std::vector<Entry> types;
  /// Fewer than the ops ask for, if the file is cut short among them.
  std::vector<std::string_view> properties;
  std::vector<Resource> dialectResources;
  std::vector<Resource> externalResources;
  std::string_view ops;
  bool isCutShort = false;
};

enum class ContainerFault : uint8_t { None, NewerVersion, CutShort, Damaged };

/// `file` starts with `kMagic`. After a fault, only the version and the producer are of use.
ContainerFault readContainer(std::string_view file, Container& container);

struct Section {
  enum Id : uint8_t {
    Strings,
    Dialects,
    Entries,
    EntrySizes,
    Ops,
    Resources,
    ResourceSizes,
    DialectVersion,
    Properties,
    Count,
  };

  Id id;
  std::string_view bytes;
};

/// If `reader` ends inside the section, it fails, and the section has the bytes that there are.
Section readSection(ByteReader& reader, std::string_view file);

}  // namespace irpad::bytecode
