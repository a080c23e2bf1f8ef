#include "formats/mlir/reader.h"

#include "formats/mlir/op_parser.h"

namespace irpad {
namespace {

template <typename Result>
Result whole(Parser& parser, Result result) {
  return !result || parser.at(TokenKind::End) ? result : parser.expectedHere("nothing more");
}

}  // namespace

Operation& readModule(Context& context, const SourceText& source, Diagnostics& diagnostics, ReadOptions options,
                      SourceIndex* index) {
  OpParser parser(context, source.text(), diagnostics, index);
  if (!options.strict) parser.acceptOldSpellings();
  Operation& module = parser.parseFile();
  if (!options.isPartial || !sourceOf(module).range.empty()) return module;
  SourceMap::of(context).record(module, {.isPartial = true});
  return module;
}

Type readType(Context& context, const SourceText& source, Diagnostics& diagnostics, SourceIndex* index) {
  Parser parser(context, source.text(), diagnostics, index);
  return whole(parser, parser.parseType());
}

Attribute readAttribute(Context& context, const SourceText& source, Diagnostics& diagnostics, SourceIndex* index) {
  Parser parser(context, source.text(), diagnostics, index);
  return whole(parser, parser.parseAttribute());
}

}  // namespace irpad
