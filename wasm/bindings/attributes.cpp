#include "bind.h"
#include "document/attribute_tables.h"

namespace irpad {
namespace {

void bindPictures() {
  bindEnum<FloatPicture::Class>({"normal", "subnormal", "zero", "infinite", "nan"});
  Record<IntegerPicture>()
      .field("width", &IntegerPicture::width)
      .field("bits", &IntegerPicture::bits)
      .field("value", &IntegerPicture::value)
      .field("unsignedValue", &IntegerPicture::unsignedValue)
      .field("hasSignBit", &IntegerPicture::hasSignBit);
  Record<FloatPicture>()
      .field("valueClass", &FloatPicture::valueClass)
      .field("signBits", &FloatPicture::signBits)
      .field("exponentBits", &FloatPicture::exponentBits)
      .field("mantissaBits", &FloatPicture::mantissaBits)
      .field("bias", &FloatPicture::bias)
      .field("significand", &FloatPicture::significand)
      .field("exponent", &FloatPicture::exponent)
      .field("fractionBits", &FloatPicture::fractionBits)
      .field("literal", &FloatPicture::literal);
  Record<GridAxis>()
      .field("name", &GridAxis::name)
      .field("size", &GridAxis::size)
      .field("start", &GridAxis::start)
      .field("shown", &GridAxis::shown);
  Record<GridCell>()
      .field("text", &GridCell::text)
      .field("value", &GridCell::value)
      .field("isAbsent", &GridCell::isAbsent);
  Record<Grid>()
      .field("axes", &Grid::axes)
      .field("spannedAxes", &Grid::spannedAxes)
      .field("cells", &Grid::cells)
      .field("least", &Grid::least)
      .field("greatest", &Grid::greatest)
      .field("holdsFloats", &Grid::holdsFloats)
      .field("isSplat", &Grid::isSplat);
  Record<SparseEntry>().field("index", &SparseEntry::index).field("value", &SparseEntry::value);
  Record<SparseListing>().field("entries", &SparseListing::entries).field("count", &SparseListing::count);
}

void bindDetails() {
  Record<HandleRecord>()
      .field("id", &HandleRecord::id)
      .field("kind", &HandleRecord::kind)
      .field("text", &HandleRecord::text);
  Record<PartRecord>()
      .field("label", &PartRecord::label)
      .field("handle", &PartRecord::handle)
      .field("parts", &PartRecord::parts)
      .field("omitted", &PartRecord::omitted);
  Record<FactRecord>().field("name", &FactRecord::name).field("text", &FactRecord::text);
  Record<NumberLineRecord>()
      .field("label", &NumberLineRecord::label)
      .field("storedMin", &NumberLineRecord::storedMin)
      .field("storedMax", &NumberLineRecord::storedMax)
      .field("scale", &NumberLineRecord::scale)
      .field("zeroPoint", &NumberLineRecord::zeroPoint);
  Record<AttributePictures>()
      .field("integer", &AttributePictures::integer)
      .field("floating", &AttributePictures::floating)
      .field("elements", &AttributePictures::elements)
      .field("sparse", &AttributePictures::sparse)
      .field("samples", &AttributePictures::samples)
      .field("shape", &AttributePictures::shape)
      .field("numberLines", &AttributePictures::numberLines);
  Record<AttributeDetails>()
      .field("tree", &AttributeDetails::tree)
      .field("isa", &AttributeDetails::isa)
      .field("dialect", &AttributeDetails::dialect)
      .field("type", &AttributeDetails::type)
      .field("facts", &AttributeDetails::facts)
      .field("pictures", &AttributeDetails::pictures)
      .field("nest", &AttributeDetails::nest)
      .field("isValid", &AttributeDetails::isValid)
      .field("problems", &AttributeDetails::problems)
      .field("uses", &AttributeDetails::uses)
      .field("bytes", &AttributeDetails::bytes);
  Record<AttributeChoice>()
      .field("scratch", &AttributeChoice::scratch)
      .field("id", &AttributeChoice::id)
      .field("cursor", &AttributeChoice::cursor)
      .field("start", &AttributeChoice::start);
  Record<ParsedRecord>()
      .field("kind", &ParsedRecord::kind)
      .field("text", &ParsedRecord::text)
      .field("type", &ParsedRecord::type)
      .field("diagnostics", &ParsedRecord::diagnostics);
  bindFunction("attributeDetails", &attributeDetails);
  bindFunction("parseAttribute", &parseAttributeText);
  bindFunction("parseType", &parseTypeText);
}

void bindTables() {
  Record<TableRequest>()
      .field("filter", &TableRequest::filter)
      .field("sortBy", &TableRequest::sortBy)
      .field("descending", &TableRequest::descending)
      .field("first", &TableRequest::first)
      .field("count", &TableRequest::count);
  Record<UniquedRow>()
      .field("handle", &UniquedRow::handle)
      .field("uses", &UniquedRow::uses)
      .field("bytes", &UniquedRow::bytes)
      .field("saved", &UniquedRow::saved)
      .field("spellings", &UniquedRow::spellings);
  Record<UniquingTable>()
      .field("rowCount", &UniquingTable::rowCount)
      .field("first", &UniquingTable::first)
      .field("rows", &UniquingTable::rows)
      .field("uses", &UniquingTable::uses)
      .field("saved", &UniquingTable::saved);
  Record<OpColumn>().field("key", &OpColumn::key).field("ops", &OpColumn::ops);
  Record<OpCell>().field("text", &OpCell::text).field("range", &OpCell::range);
  Record<OpRow>()
      .field("kind", &OpRow::kind)
      .field("line", &OpRow::line)
      .field("range", &OpRow::range)
      .field("cells", &OpRow::cells);
  Record<OpTable>()
      .field("rowCount", &OpTable::rowCount)
      .field("first", &OpTable::first)
      .field("rows", &OpTable::rows)
      .field("columns", &OpTable::columns)
      .field("omittedColumns", &OpTable::omittedColumns)
      .field("selectedRow", &OpTable::selectedRow);
  bindFunction("uniquingTable", &uniquingTable);
  bindFunction("attributeUses", &attributeUses);
  bindFunction("opTable", &opTable);
}

}  // namespace

EMSCRIPTEN_BINDINGS(attributes) {
  bindPictures();
  bindDetails();
  bindTables();
}

}  // namespace irpad
