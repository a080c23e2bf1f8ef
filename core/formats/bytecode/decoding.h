#pragma once

#include "builtin/elements.h"
#include "formats/bytecode/container.h"
#include "formats/bytecode/encoding.h"
#include "support/hash_map.h"

namespace irpad::bytecode {

/// A constant or a resource of more bytes is left out.
inline constexpr uint64_t kMaxConstantBytes = 1U << 20;
/// So are the largest of the others, until they come to no more than this.
inline constexpr uint64_t kMaxBytesOfConstants = 2U << 20;
/// One of at most this size is always kept, and does not count.
inline constexpr uint64_t kSmallConstantBytes = 4U << 10;

/// The mark of what could not be decoded: the key of an op's attribute, and the name of a type or an attribute.
inline constexpr std::string_view kUnread = "irpad.unread";

/// What the text lacks.
struct Omissions {
  uint32_t elidedCount = 0;
  uint64_t elidedBytes = 0;
  /// Phrases such as "attributes of 'llvm'", in the order in which they were met.
  HashSet<std::string> unread;
  /// The ops whose properties are not known, or that could not be converted.
  HashSet<std::string> unreadOps;
  /// The ops whose properties did not fit their definitions as they stand, but did in just one other way.
  HashSet<std::string> matchedByKind;
  /// Where the ops stopped making sense.
  std::optional<size_t> damageAt;
  bool isTooDeep = false;

  bool hasUnread() const { return !unread.empty() || !unreadOps.empty(); }
};

/// What the parts of the reader share while they read one file. Types and attributes are decoded on first use.
class Decoding {
 public:
  Decoding(Context& context, const Container& container, Encodings encodings);

  Context& context() const { return context_; }
  const Container& container() const { return container_; }
  Omissions& omissions() { return omissions_; }
  /// Null if it is not known.
  const DialectEncoding* encodingOf(std::string_view dialect) const;

  /// A type or an attribute, or the mark of one that cannot be decoded. Null if there is no such entry.
  Handle entry(Family family, uint64_t index);
  /// The builtin resource of that index, or the blob that stands for all that is elided. Null if there is none.
  const ResourceBlob* resource(uint64_t index);
  /// Hands the resources of tools to the context, and notes those of dialects that nothing has asked for.
  void finishResources();

  /// Whether a constant of that size goes into the text. If not, it is counted as left out.
  bool admitsConstant(uint64_t bytes);
  Attribute elided(ShapedType type);

  /// A small file can name one large thing many times, so the work is counted, in bytes. False once there has been
  /// more than the file's size justifies.
  bool spend(uint64_t work);
  bool isExhausted() const { return work_ > maxWork_; }
  /// The longest text that the file's size justifies.
  size_t maxTextBytes() const { return maxTextBytes_; }

 private:
  struct Slot {
    Handle handle;
    bool isStarted = false;
  };

  Handle decode(Family family, const Container::Entry& entry);
  Handle markUnread(Family family, std::string_view dialect, uint64_t index);

  Context& context_;
  const Container& container_;
  Encodings encodings_;
  Omissions omissions_;
  std::vector<Slot> attributes_;
  std::vector<Slot> types_;
  /// Null until it is asked for.
  std::vector<const ResourceBlob*> resources_;
  const ResourceBlob* elidedBlob_;
  unsigned depth_ = 0;
  uint64_t largestConstant_;
  uint64_t constantBytes_ = 0;
  uint64_t work_ = 0;
  uint64_t maxWork_;
  size_t maxTextBytes_;
};

}  // namespace irpad::bytecode
