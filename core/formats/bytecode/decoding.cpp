#include "formats/bytecode/decoding.h"

#include <algorithm>

#include "builtin/attributes.h"
#include "formats/bytecode/entry_reader.h"
#include "formats/bytecode/spellings.h"
#include "ir/printer.h"
#include "support/limits.h"
#include "support/sort.h"

namespace irpad::bytecode {
namespace {

/// Real files grow some twenty times as they become text.
uint64_t justifiedBytes(std::string_view file) { return (1U << 20) + uint64_t{1024} * file.size(); }

/// Nearly all large attributes are constants, so their sizes can be had before any is decoded.
uint64_t findLargestToKeep(const Container& container) {
  std::vector<uint64_t> sizes;
  const auto consider = [&](std::string_view bytes) {
    if (bytes.size() > kSmallConstantBytes) sizes.push_back(bytes.size());
  };
  for (const Container::Entry& entry : container.attributes) consider(entry.isEncoded ? entry.bytes : "");
  for (const Container::Resource& resource : container.dialectResources) consider(resource.bytes);
  stableSort(sizes.begin(), sizes.end());
  for (uint64_t total = 0, kept = 0; const uint64_t size : sizes) {
    if ((total += size) > kMaxBytesOfConstants) return std::min(kept, kMaxConstantBytes);
    kept = size;
  }
  return kMaxConstantBytes;
}

std::string spellResource(const Container::Resource& resource) {
  using Form = Container::Resource::Form;
  std::string text;
  Printer printer(text);
  const std::string_view alignment(reinterpret_cast<const char*>(&resource.alignment), sizeof resource.alignment);
  if (resource.form == Form::Blob) {
    printer.printHexString(concat(alignment, resource.bytes));
  } else if (resource.form == Form::Bool) {
    printer << (resource.bytes[0] != 0);
  } else {
    printer.printString(resource.bytes);
  }
  return text;
}

}  // namespace

Decoding::Decoding(Context& context, const Container& container, Encodings encodings)
    : context_(context),
      container_(container),
      encodings_(encodings),
      attributes_(container.attributes.size()),
      types_(container.types.size()),
      resources_(container.dialectResources.size()),
      elidedBlob_(context.arena().make<ResourceBlob>(ResourceBlob{.key = ResourceBlob::kElided})),
      largestConstant_(findLargestToKeep(container)),
      maxWork_(std::min(justifiedBytes(container.file), uint64_t{8} * kMaxTextBytes)),
      maxTextBytes_(std::min<uint64_t>(justifiedBytes(container.file), kMaxTextBytes)) {}

const DialectEncoding* Decoding::encodingOf(std::string_view dialect) const {
  const auto found = std::ranges::find(encodings_, dialect, &DialectEncoding::name);
  return found == encodings_.end() ? nullptr : *found;
}

Handle Decoding::entry(Family family, uint64_t index) {
  std::vector<Slot>& slots = family == Family::Type ? types_ : attributes_;
  if (index >= slots.size() || depth_ >= kMaxNesting || isExhausted()) return {};
  Slot& slot = slots[index];
  if (slot.isStarted) {
    // It is still null if it is asked for from inside itself.
    if (slot.handle) spend(slot.handle.storage()->bytes());
    const auto dense = slot.handle.dyn_cast_or_null<DenseElementsAttr>();
    return dense && !admitsConstant(dense.bytes().size()) ? elided(dense.type()) : slot.handle;
  }
  const Container::Entry& written = (family == Family::Type ? container_.types : container_.attributes)[index];
  slot.isStarted = true;
  ++depth_;
  const Handle made = decode(family, written);
  --depth_;
  // The reader of text holds types and attributes to the same limits.
  const bool fits = made && made.storage()->depth <= kMaxNesting && made.storage()->expandedSize <= kMaxExpansionBytes;
  return slot.handle = fits ? made : markUnread(family, written.dialect, index);
}

Handle Decoding::decode(Family family, const Container::Entry& entry) {
  if (!entry.isEncoded) return parseAs(family, context_, entry.bytes.substr(0, entry.bytes.find('\0')));
  const DialectEncoding* encoding = encodingOf(entry.dialect);
  if (!encoding) return {};
  EntryReader reader(*this, entry.bytes);
  const std::span kinds = family == Family::Type ? encoding->types : encoding->attributes;
  const auto kind = std::ranges::find(kinds, reader.number(), &KindEncoding::code);
  if (kind == kinds.end()) return {};
  const std::string_view dialect = encoding->spelledAs.empty() ? encoding->name : encoding->spelledAs;
  const Handle made =
      kind->read ? kind->read(reader) : parseAs(family, context_, fillIn(kind->spelling, dialect, reader));
  return reader.isDone() ? made : Handle();
}

Handle Decoding::markUnread(Family family, std::string_view dialect, uint64_t index) {
  omissions_.unread.insert(concat(family == Family::Type ? "types" : "attributes", " of ", inQuotes(dialect)));
  // The index keeps different ones apart.
  std::string text = concat(family == Family::Type ? '!' : '#', kUnread, '<');
  Printer(text).printString(abbreviated(dialect, 40));
  return parseAs(family, context_, concat(text, ", ", index, '>'));
}

const ResourceBlob* Decoding::resource(uint64_t index) {
  if (index >= resources_.size()) return nullptr;
  const ResourceBlob*& blob = resources_[index];
  if (blob) return blob;
  const Container::Resource& written = container_.dialectResources[index];
  if (!admitsConstant(written.bytes.size())) return blob = elidedBlob_;
  return blob = context_.arena().make<ResourceBlob>(ResourceBlob{
             written.key, written.form == Container::Resource::Form::Blob, written.alignment, written.bytes});
}

void Decoding::finishResources() {
  for (size_t i = 0; const Container::Resource& written : container_.dialectResources) {
    if (!resources_[i++] && !written.bytes.empty()) {
      omissions_.unread.insert(concat("resources of ", inQuotes(written.owner)));
    }
  }
  for (const Container::Resource& written : container_.externalResources) {
    if (written.form == Container::Resource::Form::Absent || !admitsConstant(written.bytes.size())) continue;
    if (!spend(written.owner.size() + written.key.size() + written.bytes.size())) return;
    if (isBareIdentifier(written.owner)) {
      context_.externalResources().push_back({written.owner, written.key, context_.keep(spellResource(written))});
    } else {
      omissions_.unread.insert(concat("resources of ", inQuotes(written.owner)));
    }
  }
}

bool Decoding::admitsConstant(uint64_t bytes) {
  if (bytes <= kSmallConstantBytes) return true;
  if (bytes <= largestConstant_ && constantBytes_ + bytes <= kMaxBytesOfConstants) {
    constantBytes_ += bytes;
    return true;
  }
  ++omissions_.elidedCount;
  omissions_.elidedBytes += bytes;
  return false;
}

Attribute Decoding::elided(ShapedType type) { return DenseResourceElementsAttr::get(context_, type, elidedBlob_); }

bool Decoding::spend(uint64_t work) {
  work_ += work;
  return !isExhausted();
}

}  // namespace irpad::bytecode
