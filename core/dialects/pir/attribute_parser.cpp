#include "dialects/pir/kind_parser.h"
#include "dialects/pir/lines.h"
#include "support/hash_map.h"

namespace irpad::pir {
namespace {

bool isNumberByte(char c) { return isLetter(c) || isDigit(c) || c == '.' || c == '+' || c == '-'; }

bool isKeyByte(char c) { return std::string_view(" \t\r,:={}\"").find(c) == std::string_view::npos; }

bool endsAttribute(char c) { return c == ',' || c == '}' || c == ']' || c == '\n'; }

bool isListed(std::string_view word, std::span<const std::string_view> words) {
  return std::find(words.begin(), words.end(), word) != words.end();
}

}  // namespace

bool KindParser::parseDictionary(DictionaryAttr& dictionary, DictionarySource& source) {
  const uint32_t begin = next();
  std::vector<NamedAttribute> entries;
  std::vector<AttributeSource> sources;
  HashMap<Attribute, SourceRange> keys;
  const auto relative = [&](uint32_t from) { return SourceRange{from - begin, std::max(from, position()) - begin}; };
  const auto readEntry = [&]() -> bool {
    const uint32_t keyBegin = next();
    const std::string_view key = takeWhile(isKeyByte);
    if (key.empty()) return expected("the name of an attribute");
    const SourceRange keyRange = rangeFrom(keyBegin);
    if (peek() == '=') return expected("':'").replaceWith(":");
    if (!expect(":")) return false;
    const uint32_t valueBegin = next();
    const NamedAttribute entry{StringAttr::get(context_, key), parseAttribute()};
    if (const auto [first, isNew] = keys.try_emplace(entry.name, keyRange); !isNew) {
      (diagnostics().error("dictionary-duplicate-key"_code, keyRange) << inQuotes(key) << " is given twice")
          .note(first->second, "first given here");
      return true;
    }
    entries.push_back(entry);
    sources.push_back({entry.name, relative(keyBegin), relative(valueBegin)});
    return true;
  };

  bool isSound = expect("{");
  while (isSound && !consume("}")) {
    // A fault in a value may have been its unbalanced bracket.
    const bool hasFault = !entries.empty() && entries.back().value.isPoisoned();
    isSound = (entries.empty() || consume(",") || (!hasFault && expected("',' or '}'"))) && readEntry();
  }
  dictionary = DictionaryAttr::get(context_, entries);
  source = {rangeFrom(begin), SourceMap::of(context_).share(sources)};
  return isSound;
}

Attribute KindParser::parseAttribute() {
  const uint32_t begin = next();
  if (const Attribute attribute = nested(&KindParser::readAttribute)) return attribute;
  seek(endOfItem(begin));
  const Attribute poison = PoisonAttr::get(context_, rangeFrom(begin).of(text()));
  record(begin, poison);
  return poison;
}

/// attribute ::= string | array | number | tagged | kernel-key | op-dist | word-attribute | opaque
Attribute KindParser::readAttribute() {
  const char first = peek();
  if (first == '"') return readString();
  if (first == '[') return readArray();
  if (first == '(') return readTaggedAttribute();
  if (isDigit(first) || first == '-') return readNumber(NumberTag::None);
  if (isLetter(first)) return readWordAttribute();
  if (startsWith("<backend:")) return readKernelKey();
  if (startsWith("{mesh:")) return readOperationDist();
  if (consume(kNullType)) return TypeAttr::get(context_, SimpleType::named(context_, kNullType));
  return readOpaque();
}

/// word-attribute ::= `true` | `false` | data-type | data-layout | place | mesh | tensor-dist | type
Attribute KindParser::readWordAttribute() {
  const uint32_t before = position();
  const std::string_view word = takeWord();
  if (word == "true" || word == "false") return BoolAttribute::get(context_, word == "true");
  const char after = at(position());
  seek(before);

  if (word == "inf" || word == "nan" || (word == "real" && after == ':')) return readNumber(NumberTag::None);
  if (word == "Place") return readPlace(false);
  if (word == "mesh_shape" || word == "dims_maping" || word == "dims_mappings") return readMeshOrTensorDist();
  if (isListed(word, DataLayoutAttribute::names()) || (word == "Undefined" && after == '(')) {
    return readEnumerator<DataLayoutAttribute>(false);
  }
  if (isListed(word, DataTypeAttribute::names())) return readEnumerator<DataTypeAttribute>(false);
  if (word == "vec" || word == DistTensorType::kName || TensorKeyword::parse(word) ||
      SimpleType::named(context_, word)) {
    const Type type = nested(&KindParser::readType);
    return type ? TypeAttr::get(context_, type) : Attribute();
  }
  return readOpaque();
}

/// tagged ::= `(` number-tag `)` number | `(pd_op.IntArray)` integers | `(pd_op.DataType)` data-type | …
Attribute KindParser::readTaggedAttribute() {
  if (consume(DataTypeAttribute::kTag)) return readEnumerator<DataTypeAttribute>(true);
  if (consume(DataLayoutAttribute::kTag)) return readEnumerator<DataLayoutAttribute>(true);
  if (consume(PlaceAttribute::kTag)) return readPlace(true);
  if (consume(IntArrayAttribute::kTag)) {
    std::vector<int64_t> values;
    return parseIntegers(values) ? IntArrayAttribute::get(context_, values) : Attribute();
  }
  const uint32_t before = position();
  consume("(");
  if (const std::optional<NumberTag> tag = numberTagNamed(takeWord()); tag && consume(")")) return readNumber(*tag);
  seek(before);
  return readOpaque();
}

/// string ::= `"` (`\"` | any other byte)* `"`
///
/// A backslash is not escaped, so `\"` may also be the end of a string that ends in one. What follows decides.
Attribute KindParser::readString() {
  const uint32_t begin = next();
  const auto couldEnd = [&](size_t quote) { return endsAttribute(at(skipBlanks(text(), quote + 1))); };
  size_t fallback = std::string_view::npos;
  size_t end = text().find('"', begin + 1);
  for (; end != std::string_view::npos && text()[end - 1] == '\\'; end = text().find('"', end + 1)) {
    if (fallback == std::string_view::npos && couldEnd(end)) fallback = end;
  }
  if (end == std::string_view::npos || !couldEnd(end)) end = fallback;
  if (end == std::string_view::npos) {
    return diagnostics().error("unterminated-string"_code, {begin, begin + 1})
           << "this string is never closed, or has a quote in it with no backslash";
  }

  std::string value;
  for (size_t i = begin + 1; i < end; ++i) {
    if (text()[i] != '\\' || text()[i + 1] != '"' || i + 1 == end) value += text()[i];
  }
  seek(end + 1);
  return StrAttribute::get(context_, value);
}

/// array ::= `[` (attribute (`,` attribute)*)? `]`
Attribute KindParser::readArray() {
  consume("[");
  std::vector<Attribute> elements;
  while (!consume("]")) {
    if (!elements.empty() && !consume(",")) return expected("',' or ']'");
    if (!elements.emplace_back(nested(&KindParser::readAttribute))) return {};
  }
  return ArrayAttribute::get(context_, elements);
}

/// number ::= real | address | `real:` real ` imag:` real
Attribute KindParser::readNumber(NumberTag tag) {
  const uint32_t begin = next();
  const bool isComplex = consume("real:");
  if (takeWhile(isNumberByte).empty()) return expected("a number");
  if (isComplex && consume("imag:")) takeWhile(isNumberByte);
  return checked<NumberAttribute>(begin, {}, tag, rangeFrom(begin).of(text()));
}

template <typename Enumerator>
Enumerator KindParser::readEnumerator(bool isTagged) {
  const uint32_t begin = next();
  if (takeWord().empty()) return expected(concat("a word such as ", inQuotes(Enumerator::names().front())));
  if (at(position()) == '(') consume("(AnyLayout)");
  return checked<Enumerator>(begin, {}, rangeFrom(begin).of(text()), isTagged);
}

/// place ::= `Place(` place-name `)`
Attribute KindParser::readPlace(bool isTagged) {
  const uint32_t begin = next();
  if (!expect("Place") || !expect("(")) return {};
  const SourceRange name{next(), endOfItem(next())};
  seek(name.end);
  return expect(")") ? checked<PlaceAttribute>(begin, {name}, name.of(text()), isTagged) : Attribute();
}

/// kernel-key ::= `<backend:` word `|layout:` data-layout `|dtype:` data-type `>`
Attribute KindParser::readKernelKey() {
  consume("<backend:");
  const std::string_view backend = takeWord();
  if (backend.empty()) return expected("a backend such as 'GPU'");
  if (!expect("|") || !expect("layout:")) return {};
  uint32_t begin = next();
  const auto layout = readEnumerator<DataLayoutAttribute>(false);
  record(begin, layout);
  if (!layout || !expect("|") || !expect("dtype:")) return {};
  begin = next();
  const auto dataType = readEnumerator<DataTypeAttribute>(false);
  record(begin, dataType);
  return dataType && expect(">") ? KernelKeyAttribute::get(context_, backend, layout, dataType) : Attribute();
}

/// opaque ::= any text with balanced brackets
Attribute KindParser::readOpaque() {
  const SourceRange range{next(), endOfItem(next())};
  const std::string_view written = range.of(text());
  if (!range.empty()) seek(range.end);
  // Paddle prints some attributes as nothing, as an address, or as a placeholder.
  const bool isExpected = written.empty() || written.starts_with("(0x") || written == "<#AttrNull>" ||
                          written.ends_with("<#AttrNotImplemented>");
  if (!isExpected) {
    NearestName nearest(written);
    for (const std::string_view word : {"true", "false"}) nearest.consider(word);
    for (const std::string_view word : DataTypeAttribute::names()) nearest.consider(word);
    for (const std::string_view word : DataLayoutAttribute::names()) nearest.consider(word);
    (diagnostics().warning("pir-unknown-attribute"_code, range)
     << inQuotes(written) << " is no attribute that Paddle is known to print")
        .suggest(nearest.best());
  }
  return OpaqueAttribute::get(context_, written);
}

}  // namespace irpad::pir
