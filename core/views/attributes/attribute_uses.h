#pragma once

// What the Attributes view looks at: the attributes and types of a document, or of one line of scratch text.

#include "document/document.h"
#include "support/hash_map.h"

namespace irpad {

/// The distinct attributes and types of some text, and where each is written.
class AttributeUses {
 public:
  struct Entry {
    Handle handle;
    /// In text order. Empty if the text only implies it, as `1` implies `i64`.
    std::vector<SourceRange> ranges;
  };

  explicit AttributeUses(Document& document);
  AttributeUses(const SourceText& source, const Diagnostics& diagnostics, const SourceIndex& index);

  const SourceText& source() const { return source_; }
  const Diagnostics& diagnostics() const { return diagnostics_; }
  TextRange toText(SourceRange range) const { return {source_.toUtf16(range.begin), source_.toUtf16(range.end)}; }

  /// In order of first use, the implied ones last.
  std::span<const Entry> entries() const { return entries_; }
  /// By `Storage::id`. Null if the text has no such object.
  const Entry* find(uint32_t id) const;
  /// The uses that are written around a byte offset, outermost first.
  std::vector<SourceIndex::Use> around(uint32_t offset) const;
  /// Where a use is written out: for an alias, in its definition.
  SourceRange spellingOf(SourceIndex::Use use) const;

 private:
  void addOpAttributes(const Operation& op);
  void groupUses();
  Entry& entryOf(Handle handle);
  void addWithParts(Handle handle);

  const SourceText& source_;
  const Diagnostics& diagnostics_;
  /// By position, and each before those inside it.
  std::vector<SourceIndex::Use> uses_;
  std::span<const SourceIndex::Reference> aliasReferences_;
  std::vector<Entry> entries_;
  HashMap<uint32_t, uint32_t> entryById_;
};

/// One attribute or type, read in a context of its own so that no document grows by it.
class Fragment {
 public:
  enum class Expect : uint8_t { Attribute, Type };

  Fragment(std::string text, Expect expect, const DialectRegistry& registry);

  /// Null or poisoned after an error.
  Handle handle() const { return handle_; }
  const AttributeUses& uses() const { return uses_; }

 private:
  Handle read(Expect expect);

  SourceText source_;
  Context context_;
  Diagnostics diagnostics_;
  SourceIndex index_;
  Handle handle_;
  AttributeUses uses_;
};

/// Those of the document, unless it has another syntax and `text` is an attribute only in MLIR's.
const DialectRegistry& dialectsOfScratch(Document& document, const std::string& text);

/// People see a type where the IR has a type attribute.
Handle withoutTypeAttr(Handle handle);

}  // namespace irpad
