#pragma once

// Attributes that are no more than named fields, or one keyword of several. A table says what they hold, and reading,
// writing, uniquing and describing follow from it, so such a kind needs no class:
//
//     constexpr RecordField kTileFields[] = {{"sizes", RecordField::Integers}, {"order", RecordField::Integer}};
//     constexpr RecordSchema kTile{"a tile", kTileFields};
//     constexpr RecordKind kDemoTile{"demo.tile", kTile};     // #demo.tile<sizes = [8, 128], order = 1>
//
// Dialects that spell the same thing share the schema, and each has a kind for it.

#include "formats/mlir/enumeration.h"
#include "ops/constraint.h"

namespace irpad {

class RecordAttr;
struct RecordSchema;

struct RecordField {
  /// Each is kept as the builtin attribute that holds such a thing.
  enum Form : uint8_t { Integer, Integers, Bool, Float, Type, Record };

  std::string_view name;
  Form form = Integers;
  /// It may be left out when it is zero or empty, and is then never written.
  bool isOptional = false;
  /// Of a `Record`.
  const RecordSchema* schema = nullptr;
};

struct RecordSchema {
  /// Completes "must be …": "a channel handle".
  std::string_view what;
  std::span<const RecordField> fields = {};
  /// The fields are read only in their order.
  bool isOrdered = false;
  /// In place of fields: it is one of these.
  std::span<const std::string_view> keywords = {};
  /// False for `#dialect<mnemonic keyword>`.
  bool hasBrackets = true;

  /// The invariants among the values, of which those that are left out are null. It reports by the field's index.
  bool (*verify)(EmitError emitError, std::span<const Attribute> values) = nullptr;
  /// For a spelling of its own, between the brackets. False after an error.
  bool (*read)(Parser& parser, std::span<Attribute> values) = nullptr;
  void (*write)(Printer& printer, RecordAttr record) = nullptr;
};

struct RecordKind : KindDescriptor {
  /// `name` is `dialect.mnemonic`.
  constexpr RecordKind(std::string_view name, const RecordSchema& schema);

  std::string_view mnemonic() const { return name.substr(name.find('.') + 1); }

  const RecordSchema& schema;
};

class RecordAttr : public Attribute {
 public:
  static constexpr Category kCategory{"RecordAttr"};
  static constexpr std::array kCategories{&kCategory};
  using Attribute::Attribute;

  static bool classof(Handle handle) { return handle.isIn(kCategory); }
  /// Null unless `attribute` is a record of that schema, in whichever dialect.
  static RecordAttr of(Attribute attribute, const RecordSchema& schema);
  /// There is a value for each field, and they must satisfy the schema. A keyword is a string.
  static RecordAttr get(Context& context, const RecordKind& kind, std::span<const Attribute> values);

  const RecordKind& kind() const { return static_cast<const RecordKind&>(descriptor()); }
  const RecordSchema& schema() const { return kind().schema; }
  /// Null for a field that is left out.
  std::span<const Attribute> values() const;
  /// An `Integer` as a list of one, or `Integers`.
  std::vector<int64_t> integers(size_t field) const;
  int64_t integer(size_t field) const { return integers(field).front(); }
  std::string_view keyword() const { return stringValue(values().front()); }

  /// What follows the mnemonic. Null after an error, as in the next.
  static RecordAttr read(Parser& parser, const RecordKind& kind);
  /// The same without the brackets.
  static RecordAttr readBare(Parser& parser, const RecordKind& kind);
  /// (name `=` value),*. For a schema with a spelling of its own, which falls back on these two.
  static bool readFields(Parser& parser, const RecordSchema& schema, std::span<Attribute> values);
  void writeFields(Printer& printer) const;
  void writeBare(Printer& printer) const;

 private:
  friend RecordKind;

  static void write(const Storage& self, Printer& printer);
  static void describe(const Storage& self, Describer& describer);
  static uint32_t countBytes(const Storage& self);
  static void visitChildren(const Storage& self, FunctionRef<void(const Storage&)> visit);
  static const Storage* mapChildren(const Storage& self, Context& context,
                                    FunctionRef<const Storage*(const Storage&)> replacement);
};

constexpr RecordKind::RecordKind(std::string_view name, const RecordSchema& schema)
    : KindDescriptor{.name = name,
                     .family = Family::Attribute,
                     .categories = RecordAttr::kCategories,
                     .aliasName = [](const Storage&) { return std::string_view(); },
                     .write = RecordAttr::write,
                     .describe = RecordAttr::describe,
                     .typeSuffix = [](const Storage&) { return TypeSuffix::Never; },
                     .bytes = RecordAttr::countBytes,
                     .forEachChild = RecordAttr::visitChildren,
                     .mapChildren = RecordAttr::mapChildren},
      schema(schema) {}

namespace constraints {

bool isOfRecordKind(const Constraint& self, Handle subject);
std::vector<std::string> spellRecordKeywords(const Constraint& self);
Attribute readShortRecord(Parser& parser, const RecordKind& kind);
void writeShortRecord(Printer& printer, Attribute record);

/// A record of that kind. Its short form lacks `#dialect.mnemonic`, and also the brackets unless it is a list of
/// fields.
template <const RecordKind& Kind>
inline constexpr Constraint recordOf{
    .words = Kind.name,
    .test = isOfRecordKind,
    .data = &Kind,
    .read = [](Parser& parser) { return readShortRecord(parser, Kind); },
    .write = writeShortRecord,
    .spell = spellRecordKeywords,
};

}  // namespace constraints
}  // namespace irpad
