#include "views/attributes/attribute_details.h"

#include <utility>

#include "builtin/elements.h"
#include "dialects/all_dialects.h"
#include "formats/syntax.h"
#include "ir/describer.h"
#include "views/attributes/attribute_uses.h"

namespace irpad {
namespace {

constexpr size_t kTextBytes = 200;
constexpr size_t kLongConstantBytes = 18;
constexpr size_t kMaxParts = 100;
constexpr size_t kMaxTreeNodes = 400;
constexpr size_t kMaxNumberLines = 8;
constexpr size_t kMaxProblems = 20;

/// What a kind says about one instance.
class Description final : public Describer {
 public:
  explicit Description(Handle handle) {
    handle.descriptor().describe(*handle.storage(), *this);
    if (!parts.empty()) return;
    const Type type = handle.isa<Attribute>() ? handle.cast<Attribute>().type() : Type();
    handle.forEachChild([&](Handle child) {
      if (child != type) part("", child);
    });
  }

  void fact(std::string_view name, std::string_view text) override {
    facts.push_back({std::string(name), abbreviated(text, kTextBytes)});
  }
  void part(std::string_view name, Handle part) override {
    if (!part.isa<Attribute, Type>()) return;
    if (++partCount <= kMaxParts) parts.emplace_back(abbreviated(name, kTextBytes), withoutTypeAttr(part));
  }
  void shape(std::span<const int64_t> sizes) override { pictures.shape.emplace(sizes.begin(), sizes.end()); }
  void numberLine(const NumberLine& line) override {
    if (pictures.numberLines.size() == kMaxNumberLines) return;
    pictures.numberLines.push_back({std::string(line.label), static_cast<double>(line.storedMin),
                                    static_cast<double>(line.storedMax), line.scale,
                                    static_cast<double>(line.zeroPoint)});
  }

  void equivalent(Attribute builtin) override { drawn = builtin; }

  /// What the pictures are of, if that is not the instance itself.
  Attribute drawn;
  std::vector<FactRecord> facts;
  std::vector<std::pair<std::string, Handle>> parts;
  uint32_t partCount = 0;
  AttributePictures pictures;
};

/// Breadth first, so that what a large tree loses is its deepest parts.
PartRecord treeOf(Handle root) {
  PartRecord tree{.handle = toRecord(root)};
  std::vector<std::pair<PartRecord*, Handle>> queue{{&tree, root}};
  for (size_t next = 0; next < queue.size(); ++next) {
    const auto [node, handle] = queue[next];
    const Description description(handle);
    node->parts.resize(std::min(description.parts.size(), kMaxTreeNodes - queue.size()));
    node->omitted = description.partCount - node->parts.size();
    for (size_t i = 0; i < node->parts.size(); ++i) {
      const auto& [label, part] = description.parts[i];
      node->parts[i] = {.label = label, .handle = toRecord(part)};
      queue.emplace_back(&node->parts[i], part);
    }
  }
  return tree;
}

std::vector<std::string> classesOf(Handle handle) {
  std::vector<std::string> classes;
  if (handle.isa<BoolAttr>()) classes.emplace_back("BoolAttr");
  classes.emplace_back(handle.descriptor().name);
  for (const Category* category : handle.descriptor().categories) classes.emplace_back(category->name);
  classes.emplace_back(handle.isa<Type>() ? "Type" : "Attribute");
  return classes;
}

std::vector<DiagnosticRecord> problemsIn(const AttributeUses& uses, SourceRange range) {
  Diagnostics found;
  for (const Diagnostic& diagnostic : uses.diagnostics().all()) {
    if (range.empty() || !range.touches(diagnostic.range.begin) || found.count() == kMaxProblems) continue;
    found.report(diagnostic.severity, diagnostic.code, diagnostic.range) << diagnostic.message;
  }
  return toRecords(found, uses.source());
}

AttributeDetails detailsOf(const AttributeUses& uses, SourceIndex::Use use, std::span<const double> start) {
  const Handle handle = use.handle;
  Description description(handle);
  AttributeDetails details{.tree = treeOf(handle),
                           .isa = classesOf(handle),
                           .dialect = std::string(handle.descriptor().dialectName()),
                           .facts = std::move(description.facts),
                           .pictures = std::move(description.pictures),
                           .isValid = !handle.isPoisoned(),
                           .problems = problemsIn(uses, use.range),
                           .bytes = handle.storage()->bytes()};
  if (const AttributeUses::Entry* entry = uses.find(handle.storage()->id)) details.uses = entry->ranges.size();
  if (const auto attribute = handle.dyn_cast<Attribute>(); attribute && attribute.type()) {
    details.type = toRecord(attribute.type());
  }
  if (!details.isValid) return details;
  const Handle drawn = description.drawn ? description.drawn : handle;
  const std::string_view written = uses.spellingOf(use).of(uses.source().text());
  details.pictures.integer = integerPicture(drawn);
  details.pictures.floating = floatPicture(drawn, written);
  details.pictures.elements = elementsGrid(drawn, start);
  details.pictures.sparse = sparseListing(handle);
  details.pictures.samples = samplesGrid(handle, written, start);
  // The grid has the names of the text, which the stored map has forgotten.
  if (details.pictures.samples && written.starts_with("affine_") && written != details.tree.handle.text) {
    details.facts.push_back({"stored as", std::exchange(details.tree.handle.text, abbreviated(written, kTextBytes))});
  }
  return details;
}

/// The use of the object with that id: the one around the cursor, else the first inside that, else the first of all.
SourceIndex::Use useOf(const AttributeUses& uses, std::optional<uint32_t> id, std::span<const SourceIndex::Use> nest) {
  const AttributeUses::Entry* entry = id ? uses.find(*id) : nullptr;
  if (!entry) return nest.empty() ? SourceIndex::Use{} : nest.back();
  for (size_t depth = nest.size(); depth-- > 0;) {
    for (const SourceRange range : entry->ranges) {
      if (nest[depth].range.contains(range)) return {range, entry->handle};
    }
  }
  return {entry->ranges.empty() ? SourceRange{} : entry->ranges.front(), entry->handle};
}

/// What a cursor means that is on no attribute or type: the value of the key that it is on, else all of the op's.
SourceIndex::Use useByOp(const Operation& op, uint32_t offset) {
  const DictionaryAttr attributes = op.allAttributes();
  for (const NamedAttribute& entry : attributes.entries()) {
    const AttributeSource source = sourceOf(op).find(entry.name.value());
    if (!source.entry.empty() && source.entry.touches(offset)) return {source.value, withoutTypeAttr(entry.value)};
  }
  if (!attributes.empty()) return {{}, attributes};
  return {{}, op.results().empty() ? Type() : op.result(0).type()};
}

/// Handles of two contexts are never equal, but equal objects print alike.
uint32_t usesOfTwin(const AttributeUses& uses, Handle foreign) {
  const std::string text = foreign.str();
  for (const auto& [handle, ranges] : uses.entries()) {
    const bool isAlike = handle.kindId() == foreign.kindId() && handle.storage()->bytes() == foreign.storage()->bytes();
    if (isAlike && handle.str() == text) return ranges.size();
  }
  return 0;
}

std::optional<AttributeDetails> scratchDetails(Document& document, const AttributeChoice& choice) {
  const Fragment fragment(*choice.scratch, Fragment::Expect::Attribute, dialectsOfScratch(document, *choice.scratch));
  const AttributeUses& uses = fragment.uses();
  const SourceRange all{0, static_cast<uint32_t>(choice.scratch->size())};
  Handle root = withoutTypeAttr(fragment.handle());
  if (!root) return AttributeDetails{.isValid = false, .problems = problemsIn(uses, all)};

  const std::array nest{uses.around(0).empty() ? SourceIndex::Use{all, root} : uses.around(0).front()};
  const SourceIndex::Use use = useOf(uses, choice.id, nest);
  AttributeDetails details = detailsOf(uses, use, choice.start);
  details.nest = {toRecord(root)};
  details.problems = problemsIn(uses, all);
  details.uses = usesOfTwin(document.cached<AttributeUses>(), use.handle);
  return details;
}

ParsedRecord parseText(const std::string& text, Fragment::Expect expect) {
  const Fragment fragment(text, expect, allDialects());
  const AttributeUses& uses = fragment.uses();
  ParsedRecord record{.diagnostics = toRecords(uses.diagnostics(), uses.source())};
  if (uses.diagnostics().errorCount() > 0) return record;
  record.kind = fragment.handle().descriptor().name;
  record.text = fragment.handle().str();
  const auto attribute = fragment.handle().dyn_cast<Attribute>();
  if (attribute && attribute.type()) record.type = attribute.type().str();
  return record;
}

}  // namespace

std::string shortText(Handle handle) {
  // An op's dictionary is the one builtin attribute that every syntax has, and punctuates in its own way.
  const Syntax& syntax = syntaxOf(dialectsOf(handle.context()));
  if (handle.isa<DictionaryAttr>() && !syntax.isMlir()) {
    const auto [afterKey, between, hasBraces] = syntax.punctuation();
    std::string entries;
    for (const auto& [key, value] : handle.cast<DictionaryAttr>().entries()) {
      if (entries.size() > kTextBytes) break;
      entries += concat(entries.empty() ? "" : between, key.value(), afterKey, value.abbreviated(kTextBytes));
    }
    return abbreviated(concat('{', entries, '}'), kTextBytes);
  }
  const std::string text = handle.abbreviated(kTextBytes);
  const auto elements = handle.dyn_cast<ElementsAttr>();
  if (!elements || text.size() < kTextBytes) return text;
  return concat(abbreviated(text, kLongConstantBytes), " : ", elements.type().abbreviated(kTextBytes));
}

HandleRecord toRecord(Handle handle) {
  return {handle.storage()->id, std::string(handle.descriptor().name), shortText(handle)};
}

std::optional<AttributeDetails> attributeDetails(Document& document, const AttributeChoice& choice) {
  if (choice.scratch) return scratchDetails(document, choice);
  const auto& uses = document.cached<AttributeUses>();
  std::vector<SourceIndex::Use> nest;
  if (choice.cursor) {
    const uint32_t offset = document.source().fromUtf16(*choice.cursor);
    nest = uses.around(offset);
    // An op's own dictionary may be among the uses, and a key in it means that key's value.
    const SourceIndex::Use byOp = useByOp(document.opAt(offset), offset);
    const bool isNarrower = nest.empty() || (!byOp.range.empty() && !byOp.range.contains(nest.back().range));
    if (byOp.handle && isNarrower) nest.push_back(byOp);
  }
  const SourceIndex::Use use = useOf(uses, choice.id, nest);
  if (!use.handle) return std::nullopt;
  AttributeDetails details = detailsOf(uses, use, choice.start);
  for (const SourceIndex::Use& outer : nest) details.nest.push_back(toRecord(outer.handle));
  return details;
}

ParsedRecord parseAttributeText(const std::string& text) { return parseText(text, Fragment::Expect::Attribute); }
ParsedRecord parseTypeText(const std::string& text) { return parseText(text, Fragment::Expect::Type); }

}  // namespace irpad
