// The `{-# … #-}` section at the end of a file.

#include <bit>
#include <cstring>

#include "formats/loose/kept_text.h"
#include "formats/mlir/literal_parsers.h"
#include "formats/mlir/op_parser.h"
#include "formats/mlir/parser_state.h"
#include "ir/printer.h"
#include "ops/dialect.h"

namespace irpad {

/// file-metadata ::= `{-#` (section (`,` section)*)? `#-}`
/// section ::= (`dialect_resources` | `external_resources`) `:` `{` groups? `}`
bool OpParser::parseFileMetadata() {
  advance();
  const auto parseSection = [&]() -> bool {
    const bool isExternal = token().isKeyword("external_resources");
    if (!isExternal && !token().isKeyword("dialect_resources")) {
      constexpr std::string_view kWhat = "'dialect_resources' or 'external_resources'";
      return at(TokenKind::Identifier) ? expectedHere(kWhat) : expected(kWhat);
    }
    advance();
    return parseToken(TokenKind::Colon) && parseList(Delimiter::Brace, [&] { return parseResourceGroup(isExternal); });
  };
  return consume(TokenKind::MetadataEnd) ||
         (parseList(Delimiter::None, parseSection) && parseToken(TokenKind::MetadataEnd));
}

/// group ::= owner `:` `{` (key `:` value (`,` key `:` value)*)? `}`
bool OpParser::parseResourceGroup(bool isExternal) {
  const Token owner = token();
  if (!at(TokenKind::Identifier)) return expectedHere("the name of the resources' owner");
  advance();
  if (!parseToken(TokenKind::Colon)) return false;
  const bool isBuiltin = !isExternal && owner.text == "builtin";
  if (!isExternal && !isBuiltin) {
    const Dialect* dialect = dialectsOf(context_).find(owner.text);
    if (isStrict() || (dialect && dialect->coverageFor(isStrict()) != Dialect::Coverage::Partial)) {
      return error("resource-blob"_code, owner.range)
             << "only 'builtin' has dialect resources, not " << inQuotes(owner.text);
    }
    state_->keepsWrittenFile = true;
  }

  Arena& arena = context_.arena();
  return parseList(Delimiter::Brace, [&]() -> bool {
    const auto key = parseKeywordOrString("the key of a resource");
    if (!key || !parseToken(TokenKind::Colon)) return false;
    uint32_t alignment = 0;
    std::string bytes;
    if (isBuiltin) {
      ResourceBlob& blob = resource(*key, {});
      blob.isDefined = true;
      if (!parseResourceBlob(alignment, bytes)) return false;
      blob.alignment = alignment;
      blob.bytes = arena.copy(std::string_view(bytes).substr(sizeof alignment));
      return true;
    }

    std::string value;
    Printer printer(value);
    if (at(TokenKind::String) && token().text.starts_with("\"0x")) {
      if (!parseResourceBlob(alignment, bytes)) return false;
      printer.printHexString(bytes);
    } else if (at(TokenKind::String)) {
      printer.printString(parseString().value_or(""));
    } else if (token().isKeyword("true") || token().isKeyword("false")) {
      value = token().text;
      advance();
    } else {
      return expectedHere("a string, 'true' or 'false'");
    }
    if (isExternal && !index_)
      context_.externalResources().push_back({arena.copy(owner.text), arena.copy(*key), arena.copy(value)});
    return true;
  });
}

/// blob ::= a hexadecimal string whose first four bytes are its alignment
bool OpParser::parseResourceBlob(uint32_t& alignment, std::string& bytes) {
  const SourceRange range = token().range;
  std::optional<std::string> decoded = at(TokenKind::String) ? decodeHex(stringValue(token())) : std::nullopt;
  if (!decoded || decoded->size() < sizeof alignment) {
    return error("resource-blob"_code, range)
           << "a blob must be a string of '0x', four bytes of alignment and the data, "
              "all in hexadecimal";
  }
  advance();
  bytes = std::move(*decoded);
  std::memcpy(&alignment, bytes.data(), sizeof alignment);
  return alignment == 0 || std::has_single_bit(alignment) ||
         error("resource-blob"_code, {range.begin + 3, range.begin + 11})
             << "a blob's first four bytes are its alignment, which must be a power of two, but is " << alignment;
}

void OpParser::checkResources() {
  // The body of an unknown type or attribute may name a blob by its key alone.
  if (!state_->resources.empty()) {
    for (const Storage* storage : context_.uniqued()) {
      const std::string body(keptTextOf(Handle(storage)));
      const Lexer lexer(body);
      for (Token token = lexer.tokenAt(0); !token.is(TokenKind::End); lexer.lex(token.range.end, token)) {
        if (state_->resources.contains(token.text)) state_->keepsWrittenFile = true;
      }
    }
  }
  for (const auto& [key, entry] : state_->resources) {
    if (entry.blob->isDefined || entry.blob->isElided()) continue;
    warning("resource-missing"_code, entry.firstUse)
        << "the file has no blob " << inQuotes(key) << ", so this constant has no values";
  }
  if (state_->resources.empty()) return;
  for (const Storage* storage : context_.uniqued()) {
    const auto constant = Handle(storage).dyn_cast<DenseResourceElementsAttr>();
    if (!constant || !constant.blob().isDefined) continue;
    const auto entry = state_->resources.find(constant.blob().key);
    const std::optional<int64_t> needed = constant.bytesNeeded();
    if (entry == state_->resources.end() || !needed || needed == std::ssize(constant.blob().bytes)) continue;
    warning("resource-size"_code, entry->second.firstUse)
        << "the blob " << inQuotes(entry->first) << " has " << counted(std::ssize(constant.blob().bytes), "byte")
        << " of data, but " << constant.type() << " takes " << *needed;
  }
}

}  // namespace irpad
