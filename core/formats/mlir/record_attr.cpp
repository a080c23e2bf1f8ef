#include "formats/mlir/record_attr.h"

#include <algorithm>

#include "formats/mlir/short_forms.h"
#include "ir/dense_array.h"
#include "ir/describer.h"
#include "support/brackets.h"

namespace irpad {
namespace {

struct RecordStorage : Storage {
  std::span<const Attribute> values;
};

bool isZeroOrEmpty(Attribute value) {
  if (const auto list = value.dyn_cast_or_null<DenseArrayAttr>()) return list.size() == 0;
  if (const auto number = value.dyn_cast_or_null<FloatAttr>()) return number.value().isZero();
  return value.isa<IntegerAttr>() && value.cast<IntegerAttr>().toInt64() == 0;
}

/// Null after an error.
Attribute readRecordValue(Parser& parser, const RecordField& field) {
  Context& context = parser.context();
  const uint32_t begin = parser.position();
  switch (field.form) {
    case RecordField::Integer: {
      const std::optional<int64_t> number = parser.parseInteger();
      return number ? IntegerAttr::get(context, IntegerType::get(context, 64), *number) : Attribute();
    }
    case RecordField::Integers:
      return constraints::kBareI64List.read(parser);
    case RecordField::Bool:
      return parser.parseAttribute<BoolAttr>("true or false");
    case RecordField::Float: {
      const bool isNumber = parser.at(TokenKind::Float) || parser.at(TokenKind::Integer) || parser.at(TokenKind::Minus);
      return isNumber ? parser.parseAttribute(FloatType::named(context, "f64")) : parser.expected("a float");
    }
    case RecordField::Type: {
      const Type type = parser.parseType();
      return type ? TypeAttr::get(context, type) : Attribute();
    }
    case RecordField::Record:
      break;
  }
  const Attribute value = parser.parseAttribute();
  if (!value || RecordAttr::of(value, *field.schema)) return value;
  return parser.error("wrong-kind"_code, parser.rangeFrom(begin))
         << "expected " << field.schema->what << ", found " << value;
}

void writeRecordValue(Printer& printer, const RecordField& field, Attribute value) {
  if (field.form == RecordField::Integers) return constraints::kBareI64List.write(printer, value);
  printer.print(value, Printer::Position::TypeKnown);
}

/// The field whose name is next, which is consumed. Nothing after an error.
std::optional<size_t> readFieldName(Parser& parser, const RecordSchema& schema, std::span<const Attribute> values) {
  if (!parser.at(TokenKind::Identifier)) return parser.expected("the name of a field");
  const Token name = parser.token();
  const auto fields = schema.fields;
  const size_t index = std::ranges::find(fields, name.text, &RecordField::name) - fields.begin();
  if (index == fields.size()) {
    const Report report = parser.error("record-field"_code, name.range)
                          << inQuotes(name.text) << " is no field of " << schema.what;
    NearestName nearest(name.text);
    for (const RecordField& field : fields) {
      report << (&field == fields.data() ? " (" : ", ") << field.name;
      nearest.consider(field.name);
    }
    return (report << ')').suggest(nearest.best());
  }
  for (size_t other = index; other < (schema.isOrdered ? fields.size() : index + 1); ++other) {
    if (!values[other]) continue;
    const Report report = parser.error("record-field"_code, name.range) << inQuotes(name.text);
    return other == index ? report << " is given twice"
                          : report << " must come before " << inQuotes(fields[other].name);
  }
  parser.advance();
  return index;
}

/// True if its short form has no brackets.
bool isBareWhenShort(const RecordSchema& schema) { return !schema.hasBrackets || schema.read; }

}  // namespace

RecordAttr RecordAttr::of(Attribute attribute, const RecordSchema& schema) {
  const auto record = attribute.dyn_cast_or_null<RecordAttr>();
  return record && &record.schema() == &schema ? record : RecordAttr();
}

RecordAttr RecordAttr::get(Context& context, const RecordKind& kind, std::span<const Attribute> given) {
  std::vector<Attribute> values(given.begin(), given.end());
  for (size_t i = 0; i < kind.schema.fields.size(); ++i) {
    if (kind.schema.fields[i].isOptional && isZeroOrEmpty(values[i])) values[i] = {};
  }
  const std::span<const Attribute> key = values;
  uint64_t hash = 0;
  parameters::mixInto(hash, key);
  const auto matches = [&](const Storage& other) { return parameters::equal(key, RecordAttr(&other).values()); };
  const auto construct = [&]() -> Storage* {
    auto* storage = context.arena().make<RecordStorage>();
    storage->values = context.arena().copy(key);
    return storage;
  };
  return RecordAttr(context.unique(kind, hash, matches, construct));
}

std::span<const Attribute> RecordAttr::values() const { return static_cast<const RecordStorage*>(storage())->values; }

std::vector<int64_t> RecordAttr::integers(size_t field) const {
  const Attribute value = values()[field];
  if (schema().fields[field].form == RecordField::Integer) return {value ? value.cast<IntegerAttr>().toInt64() : 0};
  return value ? value.cast<DenseArrayAttr>().integers() : std::vector<int64_t>();
}

bool RecordAttr::readFields(Parser& parser, const RecordSchema& schema, std::span<Attribute> values) {
  const uint32_t begin = parser.position();
  // Where any field may be the last, a comma may follow it.
  const bool mayEndInComma = !schema.isOrdered && std::ranges::all_of(schema.fields, &RecordField::isOptional);
  for (bool needsOne = false; needsOne || !parser.at(TokenKind::Greater); needsOne = !mayEndInComma) {
    const std::optional<size_t> index = readFieldName(parser, schema, values);
    if (!index || !parser.parseToken(TokenKind::Equal, "after the name of a field")) return false;
    if (!(values[*index] = readRecordValue(parser, schema.fields[*index]))) return false;
    if (!parser.consume(TokenKind::Comma)) break;
  }
  for (size_t i = 0; i < values.size() && parser.at(TokenKind::Greater); ++i) {
    if (values[i] || schema.fields[i].isOptional) continue;
    return parser.error("record-field"_code, {begin - 1, parser.token().range.end})
           << schema.what << " needs the field " << inQuotes(schema.fields[i].name);
  }
  return parser.at(TokenKind::Greater) || parser.expected("',' or '>'");
}

RecordAttr RecordAttr::readBare(Parser& parser, const RecordKind& kind) {
  const RecordSchema& schema = kind.schema;
  if (!schema.keywords.empty()) {
    const std::optional<unsigned> index = parseCase(parser, {schema.what, schema.keywords});
    if (!index) return {};
    const Attribute keyword = StringAttr::get(parser.context(), schema.keywords[*index]);
    return get(parser.context(), kind, {&keyword, 1});
  }
  const uint32_t begin = parser.position();
  std::vector<Attribute> values(schema.fields.size());
  if (!(schema.read ? schema.read(parser, values) : readFields(parser, schema, values))) return {};
  if (std::ranges::any_of(values, &Attribute::isPoisoned)) return {};
  const auto emitError = [&](Code code, unsigned field) {
    const SourceRange all = parser.rangeFrom(begin);
    return parser.error(code,
                        field < values.size() ? rangeOfField(parser.text(), all, schema.fields[field].name) : all);
  };
  return !schema.verify || schema.verify(emitError, values) ? get(parser.context(), kind, values) : RecordAttr();
}

RecordAttr RecordAttr::read(Parser& parser, const RecordKind& kind) {
  if (!kind.schema.hasBrackets) return readBare(parser, kind);
  const uint32_t opener = parser.position();
  const RecordAttr record = parser.parseToken(TokenKind::Less) ? readBare(parser, kind) : RecordAttr();
  return record && parser.parseClosing(TokenKind::Greater, opener) ? record : RecordAttr();
}

void RecordAttr::writeFields(Printer& printer) const {
  std::string_view separator;
  for (size_t i = 0; i < values().size(); ++i) {
    if (!values()[i]) continue;
    printer << std::exchange(separator, ", ") << schema().fields[i].name << " = ";
    writeRecordValue(printer, schema().fields[i], values()[i]);
  }
}

void RecordAttr::writeBare(Printer& printer) const {
  if (!schema().keywords.empty()) {
    printer << keyword();
  } else {
    schema().write ? schema().write(printer, *this) : writeFields(printer);
  }
}

void RecordAttr::write(const Storage& self, Printer& printer) {
  const RecordAttr record(&self);
  const bool hasBrackets = record.schema().hasBrackets;
  record.writeBare(printer << record.kind().mnemonic() << (hasBrackets ? '<' : ' '));
  if (hasBrackets) printer << '>';
}

void RecordAttr::describe(const Storage& self, Describer& describer) {
  const RecordAttr record(&self);
  const RecordSchema& schema = record.schema();
  if (!schema.keywords.empty()) return describer.fact(record.kind().mnemonic(), record.keyword());
  for (size_t i = 0; i < schema.fields.size(); ++i) {
    const RecordField& field = schema.fields[i];
    const Attribute value = record.values()[i];
    if (field.form == RecordField::Type || field.form == RecordField::Record) {
      describer.part(field.name, asSubject(value));
    } else if (value || field.form != RecordField::Integers) {
      std::string text = value ? "" : "0";
      Printer printer(text);
      if (value) writeRecordValue(printer, field, value);
      describer.fact(field.name, text);
    }
  }
}

uint32_t RecordAttr::countBytes(const Storage& self) {
  return sizeof(RecordStorage) + RecordAttr(&self).values().size_bytes();
}

void RecordAttr::visitChildren(const Storage& self, FunctionRef<void(const Storage&)> visit) {
  parameters::forEachChild(RecordAttr(&self).values(), visit);
}

const Storage* RecordAttr::mapChildren(const Storage& self, Context& context,
                                       FunctionRef<const Storage*(const Storage&)> replacement) {
  const RecordAttr record(&self);
  std::vector<Attribute> values(record.values().begin(), record.values().end());
  for (Attribute& value : values) {
    if (!value) continue;
    const Attribute mapped(replacement(*value.storage()));
    if (!mapped || mapped.kindId() != value.kindId()) return nullptr;
    value = mapped;
  }
  const auto verify = record.schema().verify;
  return !verify || verify(EmitError::silent(), values) ? get(context, record.kind(), values).storage() : nullptr;
}

namespace constraints {

bool isOfRecordKind(const Constraint& self, Handle subject) {
  return subject.kindId() == static_cast<const RecordKind*>(self.data);
}

std::vector<std::string> spellRecordKeywords(const Constraint& self) {
  const RecordKind& kind = *static_cast<const RecordKind*>(self.data);
  std::vector<std::string> spellings;
  for (const std::string_view keyword : kind.schema.keywords) {
    spellings.push_back(kind.schema.hasBrackets
                            ? concat('#', kind.name, '<', keyword, '>')
                            : concat('#', kind.dialectName(), '<', kind.mnemonic(), ' ', keyword, '>'));
  }
  return spellings;
}

Attribute readShortRecord(Parser& parser, const RecordKind& kind) {
  if (parser.at(TokenKind::HashIdentifier)) return parser.parseAttribute();
  const uint32_t begin = parser.position();
  const RecordAttr record =
      isBareWhenShort(kind.schema) ? RecordAttr::readBare(parser, kind) : RecordAttr::read(parser, kind);
  parser.recordUse(parser.rangeFrom(begin), record);
  return record;
}

void writeShortRecord(Printer& printer, Attribute attribute) {
  const auto record = attribute.cast<RecordAttr>();
  const bool isBare = isBareWhenShort(record.schema());
  record.writeBare(printer << (isBare ? "" : "<"));
  printer << (isBare ? "" : ">");
}

}  // namespace constraints
}  // namespace irpad
