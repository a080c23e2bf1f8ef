#include "dialects/tf_type/tf_type_dialect.h"

#include "dialects/tf_type/attributes.h"
#include "dialects/tf_type/types.h"
#include "formats/mlir/literal_parsers.h"

namespace irpad {
namespace tf_type {
namespace {

/// `<` body `>`
bool parseInAngles(Parser& parser, FunctionRef<bool()> parseBody) {
  const uint32_t opener = parser.position();
  return parser.parseToken(TokenKind::Less) && parseBody() && parser.parseClosing(TokenKind::Greater, opener);
}

template <typename Kind>
Type readPlain(Parser& parser, std::string_view /*mnemonic*/) {
  return Kind::get(parser.context());
}

Type readQuantized(Parser& parser, std::string_view mnemonic) {
  return QuantizedType::get(parser.context(), DataType::named(mnemonic));
}

Type readReference(Parser& parser, std::string_view mnemonic) {
  const auto all = DataType::all();
  const auto hasMnemonic = [&](const DataType& type) { return type.referenceMnemonic == mnemonic; };
  return ReferenceType::get(parser.context(), &*std::find_if(all.begin(), all.end(), hasMnemonic));
}

/// (`<` tensor-type (`,` tensor-type)* `>`)?
template <typename Kind>
Type readWithSubtypes(Parser& parser, std::string_view /*mnemonic*/) {
  const uint32_t begin = parser.position();
  std::vector<TensorType> subtypes;
  const auto parseSubtype = [&] {
    return static_cast<bool>(subtypes.emplace_back(parser.parseType<TensorType>("a tensor type")));
  };
  const auto parseSubtypes = [&] { return parser.parseList(Delimiter::None, parseSubtype); };
  if (parser.at(TokenKind::Less) && !parseInAngles(parser, parseSubtypes)) return {};
  return parser.checked<Kind>(begin, {}, Subtypes(subtypes));
}

/// `<` (`*` | (size (`x` size)*)?) `>`, where size is `?` or `-`? decimal
Attribute readShape(Parser& parser, Type /*type*/) {
  bool hasRank = true;
  std::vector<int64_t> sizes;
  std::vector<uint32_t> minusOnes;
  const auto parseSize = [&]() -> bool {
    const uint32_t begin = parser.position();
    const bool isNegative = parser.consume(TokenKind::Minus);
    if (isNegative && !parser.at(TokenKind::Integer)) return parser.expected("a number after '-'");
    const auto size = parser.parseDimension();
    if (!size) return false;
    if (isNegative && *size == 1) minusOnes.push_back(sizes.size());
    if (isNegative && *size > 1) {
      (parser.warning("tf-negative-size"_code, parser.rangeFrom(begin))
       << "a dimension cannot have the size " << -*size << "; one that is not known is written '?'")
          .replaceWith("?");
    }
    sizes.push_back(isNegative ? -*size : *size);
    return true;
  };
  const bool isRead = parseInAngles(parser, [&]() -> bool {
    hasRank = !parser.consume(TokenKind::Star);
    if (!hasRank || parser.at(TokenKind::Greater)) return true;
    do {
      if (!parseSize()) return false;
    } while (parser.consumeDimensionX());
    return parser.at(TokenKind::Greater) || parser.expected("'x' before a further size, or '>'");
  });
  return isRead ? ShapeAttr::get(parser.context(), hasRank, sizes, minusOnes) : Attribute();
}

/// symbol-reference | `""`
SymbolRefAttr parseFunctionName(Parser& parser) {
  if (!parser.at(TokenKind::String)) return parser.parseAttribute<SymbolRefAttr>("a function's name, such as '@f'");
  const SourceRange range = parser.token().range;
  const SymbolRefAttr name = SymbolRefAttr::get(parser.context(), parser.stringValue(parser.token()));
  parser.advance();
  if (name.root().empty()) return name;
  return (parser.error("wrong-kind"_code, range) << "a function is named by a symbol, not by a string")
      .suggest(name.str());
}

/// `<` function-name `,` dictionary `>`
Attribute readFunc(Parser& parser, Type /*type*/) {
  SymbolRefAttr name;
  DictionaryAttr attributes;
  const bool isRead = parseInAngles(parser, [&] {
    name = parseFunctionName(parser);
    if (!name || !parser.parseToken(TokenKind::Comma, "before the function's attributes")) return false;
    attributes = parser.parseAttribute<DictionaryAttr>("a dictionary");
    return static_cast<bool>(attributes);
  });
  return isRead ? FuncAttr::get(parser.context(), name, attributes) : Attribute();
}

/// `<` string `>`
Attribute readPlaceholder(Parser& parser, Type /*type*/) {
  std::optional<std::string_view> name;
  if (!parseInAngles(parser, [&] { return (name = parser.parseString()).has_value(); })) return {};
  return PlaceholderAttr::get(parser.context(), *name);
}

bool parseInt32(Parser& parser, int32_t& value) {
  const auto number = parser.parseInteger(INT32_MIN, INT32_MAX);
  value = static_cast<int32_t>(number.value_or(0));
  return number.has_value();
}

/// key `=`
bool parseKey(Parser& parser, std::string_view key) {
  return parser.parseKeyword(key) && parser.parseToken(TokenKind::Equal);
}

/// key `=` integer `,` key `=` integer
bool parseTwoFields(Parser& parser, std::string_view firstKey, int32_t& first, std::string_view secondKey,
                    int32_t& second) {
  return parseKey(parser, firstKey) && parseInt32(parser, first) &&
         parser.parseToken(TokenKind::Comma, concat("before '", secondKey, "'")) && parseKey(parser, secondKey) &&
         parseInt32(parser, second);
}

/// `<` `producer` `=` integer `,` `min_consumer` `=` integer (`,` `bad_consumers` `=` `[` integer,+ `]`)? `>`
Attribute readVersion(Parser& parser, Type /*type*/) {
  int32_t producer = 0;
  int32_t minConsumer = 0;
  std::vector<int32_t> badConsumers;
  const bool isRead = parseInAngles(parser, [&] {
    if (!parseTwoFields(parser, "producer", producer, "min_consumer", minConsumer)) return false;
    if (!parser.consume(TokenKind::Comma)) return true;
    if (!parseKey(parser, "bad_consumers")) return false;
    const uint32_t opener = parser.position();
    return parser.parseToken(TokenKind::LBracket) &&
           parser.parseList(Delimiter::None, [&] { return parseInt32(parser, badConsumers.emplace_back()); }) &&
           parser.parseClosing(TokenKind::RBracket, opener);
  });
  return isRead ? VersionAttr::get(parser.context(), producer, minConsumer, badConsumers) : Attribute();
}

/// `<` `cc_major` `=` integer `,` `cc_minor` `=` integer `>`, with the two in either order
Attribute readGpuDeviceMetadata(Parser& parser, Type /*type*/) {
  int32_t major = 0;
  int32_t minor = 0;
  const bool isRead = parseInAngles(parser, [&] {
    return parser.token().isKeyword("cc_minor") ? parseTwoFields(parser, "cc_minor", minor, "cc_major", major)
                                                : parseTwoFields(parser, "cc_major", major, "cc_minor", minor);
  });
  return isRead ? GpuDeviceMetadataAttr::get(parser.context(), major, minor) : Attribute();
}

/// term ::= keyword (`<` term,* `>`)? attribute?
Attribute parseFullTypeTerm(Parser& parser) {
  const Parser::Nested nested(parser);
  if (!nested) return {};
  const Token constructor = parser.token();
  if (!parser.consume(TokenKind::Identifier)) return parser.expected("a full type, such as 'tensor<float>'");
  std::vector<Attribute> arguments;
  const auto parseArgument = [&] { return static_cast<bool>(arguments.emplace_back(parseFullTypeTerm(parser))); };
  if (parser.at(TokenKind::Less) && !parser.parseList(Delimiter::Angle, parseArgument)) return {};
  const bool hasLiteral = parser.atAttribute();
  const Attribute literal = hasLiteral ? parser.parseAttribute() : Attribute();
  if (hasLiteral && !literal) return {};
  return parser.checked<FullTypeAttr>(constructor.range.begin, {constructor.range}, constructor.text,
                                      std::span<const Attribute>(arguments), literal);
}

/// `<` term `>`
Attribute readFullType(Parser& parser, Type /*type*/) {
  Attribute term;
  return parseInAngles(parser, [&] { return static_cast<bool>(term = parseFullTypeTerm(parser)); }) ? term
                                                                                                    : Attribute();
}

/// `:` hex-string
Attribute readTensorProto(Parser& parser, Type type) {
  if (!parser.parseToken(TokenKind::Colon, "before the tensor's bytes")) return {};
  const SourceRange range = parser.token().range;
  const auto text = parser.parseString();
  if (!text) return {};
  const auto bytes = *text == "0x" ? std::string() : decodeHex(*text);
  if (!bytes) {
    return parser.error("tf-tensor-proto"_code, range)
           << "a tensor's bytes are written as '0x' and pairs of hexadecimal digits, but this is " << inQuotes(*text);
  }
  if (!type.isa<ShapedType>()) {
    if (type.isPoisoned()) return {};
    return parser.error("tf-tensor-proto"_code, range)
           << "these bytes need a tensor type after the '>', as in ': tensor<2xf32>'";
  }
  return TensorProtoAttr::get(parser.context(), type.cast<ShapedType>(), *bytes);
}

class TfTypeDialect final : public Dialect {
 public:
  TfTypeDialect() : Dialect(kDialectName, Coverage::Whole) {
    addType({"resource", readWithSubtypes<ResourceType>});
    addType({"variant", readWithSubtypes<VariantType>});
    addType({"string", readPlain<StringType>});
    addType({"control", readPlain<ControlType>});
    addType({"tensor", readPlain<OpaqueTensorType>});
    for (const DataType& type : DataType::all()) {
      if (type.name.starts_with('q')) addType({type.name, readQuantized});
      addType({type.referenceMnemonic, readReference});
    }
    addAttribute({"shape", readShape});
    addAttribute({"func", readFunc});
    addAttribute({"placeholder", readPlaceholder});
    addAttribute({"version", readVersion});
    addAttribute({"full_type", readFullType});
    addAttribute({"tensor_proto", readTensorProto});
    addAttribute({"gpu_device_metadata", readGpuDeviceMetadata});
  }

  History history() const override { return {.formerName = "tf", .opaqueElements = "tensor_proto"}; }
};

}  // namespace
}  // namespace tf_type

std::unique_ptr<Dialect> createTfTypeDialect() { return std::make_unique<tf_type::TfTypeDialect>(); }

}  // namespace irpad
