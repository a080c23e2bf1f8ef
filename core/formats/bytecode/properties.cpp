#include "formats/bytecode/properties.h"

#include <algorithm>

#include "builtin/attributes.h"
#include "formats/bytecode/entry_reader.h"
#include "ir/dense_array.h"
#include "ops/op_definition.h"
#include "support/sort.h"

namespace irpad::bytecode {
namespace {

using Field = PropertyLayout::Field;

/// A count, and then that many sizes. Or, if most are zero, a width and the others, each with its index in its low
/// bits.
Attribute readSegmentSizes(EntryReader& reader, size_t groups) {
  std::vector<int64_t> sizes(groups);
  const auto [written, isSparse] = reader.flagged();
  const size_t count = reader.below(written, groups + 1);
  const size_t indexBits = isSparse && count > 0 ? reader.below(reader.number(), 9) : 0;
  for (size_t i = 0; i < count; ++i) {
    const uint64_t both = reader.number();
    const size_t index = isSparse ? reader.below(both & ((1U << indexBits) - 1), groups) : i;
    sizes[index] = static_cast<int64_t>(reader.below(both >> indexBits, INT32_MAX));
  }
  return DenseArrayAttr::ofIntegers(reader.context(), 32, sizes);
}

/// Null if it is absent.
Attribute readProperty(EntryReader& reader, const Field& field) {
  if (field.segmentCount > 0) return readSegmentSizes(reader, field.segmentCount);
  if (field.isNativeFlag) return reader.read<bool>() ? UnitAttr::get(reader.context()) : UnitAttr();
  return field.isOptional ? reader.readOptional<Attribute>() : reader.read<Attribute>();
}

/// Finds the ways in which the bytes fit the fields.
class PropertyMatcher {
 public:
  /// What the writer's version of the op may be, beside ours.
  enum class Writer : uint8_t { Same, Older, Newer };

  PropertyMatcher(Decoding& decoding, std::span<const Field> fields) : decoding_(decoding), fields_(fields) {}

  void search(std::string_view bytes, Writer writer) { match(0, EntryReader(decoding_, bytes), writer); }
  bool hasFound() const { return static_cast<bool>(found_); }
  /// Null unless there is just one way.
  DictionaryAttr result() const { return isAmbiguous_ ? DictionaryAttr() : found_; }

 private:
  static constexpr unsigned kMaxSteps = 1000;

  void match(size_t index, const EntryReader& reader, Writer writer) {
    isAmbiguous_ |= ++steps_ > kMaxSteps || !decoding_.spend(sizeof(Field));
    if (isAmbiguous_) return;
    if (EntryReader next = reader; writer == Writer::Newer && next.number() == 0 && !next.hasFailed()) {
      match(index, next, writer);
    }
    if (index == fields_.size()) return reader.isDone() ? accept() : void();
    const Field& field = fields_[index];
    if (writer == Writer::Older && field.isOptional) match(index + 1, reader, writer);

    EntryReader next = reader;
    const Attribute value = readProperty(next, field);
    const bool fits = !value || !field.constraint || value.isa<OpaqueAttr>() || field.constraint->accepts(value);
    if (next.hasFailed() || !fits) return;
    if (value) taken_.push_back({field.name, value});
    match(index + 1, next, writer);
    if (value) taken_.pop_back();
  }

  void accept() {
    const auto way = DictionaryAttr::get(decoding_.context(), taken_);
    isAmbiguous_ |= found_ && found_ != way;
    found_ = way;
  }

  Decoding& decoding_;
  std::span<const Field> fields_;
  std::vector<NamedAttribute> taken_;
  DictionaryAttr found_;
  bool isAmbiguous_ = false;
  unsigned steps_ = 0;
};

/// The attributes by their names, then the native flags, and then the native sizes of segments.
std::vector<Field> fieldsOf(Decoding& decoding, const OpDefinition& definition, const DialectEncoding* encoding) {
  const bool hasNativeSegments = decoding.container().version >= NativeSegmentSizes;
  std::vector<std::pair<std::string_view, Field>> sorted;
  for (const AttributeDefinition& attribute : definition.attributes) {
    if (!attribute.isProperty) continue;
    Field field{StringAttr::get(decoding.context(), attribute.name), attribute.constraint,
                attribute.presence != AttributeDefinition::Presence::Required};
    std::string_view key = attribute.name;
    const bool isOfOperands = key == OpDefinition::kOperandSegmentSizes;
    if (isOfOperands || key == OpDefinition::kResultSegmentSizes) {
      // As attributes they are sorted by the names that they once had.
      key = hasNativeSegments ? (isOfOperands ? "~1" : "~2")
                              : (isOfOperands ? "operand_segment_sizes" : "result_segment_sizes");
      field.isOptional = false;
      if (hasNativeSegments) field.segmentCount = (isOfOperands ? definition.operands : definition.results).size();
    } else if (encoding && encoding->isNativeFlag && encoding->isNativeFlag(key)) {
      key = "~0";
      field.isNativeFlag = true;
    }
    sorted.emplace_back(key, field);
  }
  stableSort(sorted.begin(), sorted.end(), [](const auto& a, const auto& b) { return a.first < b.first; });
  std::vector<Field> fields;
  for (const auto& [key, field] : sorted) fields.push_back(field);
  return fields;
}

}  // namespace

PropertyLayout::PropertyLayout(Decoding& decoding, const OperationName& op) : op_(op.text) {
  const DialectEncoding* encoding = decoding.encodingOf(op.dialectName());
  if (op.definition) {
    fields_ = fieldsOf(decoding, *op.definition, encoding);
  } else if (encoding && encoding->propertiesOf) {
    for (const std::string_view name : encoding->propertiesOf(op.text)) {
      const std::string_view bare = name.substr(0, name.find('?'));
      fields_.push_back({.name = StringAttr::get(decoding.context(), bare), .isOptional = bare != name});
    }
  }
}

DictionaryAttr PropertyLayout::read(Decoding& decoding, std::string_view bytes) const {
  using Writer = PropertyMatcher::Writer;
  if (fields_.empty()) return {};
  PropertyMatcher matcher(decoding, fields_);
  matcher.search(bytes, Writer::Same);
  if (matcher.hasFound()) return matcher.result();
  matcher.search(bytes, Writer::Older);
  matcher.search(bytes, Writer::Newer);
  const DictionaryAttr properties = matcher.result();
  // A property that is required is there in any version, so only an optional one can have been taken for another.
  const auto isGuessed = [&](const Field& field) { return field.isOptional && properties.lookup(field.name.value()); };
  if (properties && std::ranges::any_of(fields_, isGuessed)) decoding.omissions().matchedByKind.insert(inQuotes(op_));
  return properties;
}

}  // namespace irpad::bytecode
