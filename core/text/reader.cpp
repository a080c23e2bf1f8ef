#include "text/reader.h"

#include "text/op_parser.h"

namespace irpad {
namespace {

template <typename Result>
Result whole(Parser& parser, Result result) {
  return !result || parser.at(TokenKind::End) ? result : parser.expectedHere("nothing more");
}

template <typename Result>
Result parseQuietly(Context& context, std::string_view text,
                    Result (*read)(Context&, const SourceText&, Diagnostics&, SourceIndex*)) {
  Diagnostics diagnostics;
  const Result result = read(context, SourceText(std::string(text)), diagnostics, nullptr);
  return diagnostics.errorCount() == 0 ? result : Result();
}

}  // namespace

Operation& readModule(Context& context, const SourceText& source, Diagnostics& diagnostics, ReadOptions options,
                      SourceIndex* index) {
  OpParser parser(context, source.text(), diagnostics, index);
  if (!options.strict) parser.acceptOldSpellings();
  return parser.parseFile();
}

Type readType(Context& context, const SourceText& source, Diagnostics& diagnostics, SourceIndex* index) {
  Parser parser(context, source.text(), diagnostics, index);
  return whole(parser, parser.parseType());
}

Attribute readAttribute(Context& context, const SourceText& source, Diagnostics& diagnostics, SourceIndex* index) {
  Parser parser(context, source.text(), diagnostics, index);
  return whole(parser, parser.parseAttribute());
}

Type Type::parse(Context& context, std::string_view text) { return parseQuietly(context, text, readType); }

Attribute Attribute::parse(Context& context, std::string_view text) {
  return parseQuietly(context, text, readAttribute);
}

}  // namespace irpad
