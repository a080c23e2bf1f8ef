#include "text/written_file.h"

#include "builtin/attributes.h"
#include "builtin/types.h"
#include "text/lexer.h"

namespace irpad {

HashMap<std::string_view, size_t> WrittenFile::indexAliases(std::string_view source) const {
  HashMap<std::string_view, size_t> indices;
  for (size_t i = 0; i < aliases.size(); ++i) indices.try_emplace(aliases[i].name.of(source), i);
  return indices;
}

std::string_view keptTextOf(Handle handle) {
  if (handle.isa<OpaqueAttr>()) return handle.cast<OpaqueAttr>().body();
  return handle.isa<OpaqueType>() ? handle.cast<OpaqueType>().body() : std::string_view();
}

void forEachWrittenName(std::string_view text, FunctionRef<void(std::string_view)> visit) {
  const Lexer lexer(text);
  for (uint32_t at = 0; at < text.size(); ++at) {
    if (text[at] != '#' && text[at] != '!' && text[at] != '@') continue;
    if (const Token name = lexer.tokenAt(at); !name.is(TokenKind::Invalid)) visit(name.text);
  }
}

}  // namespace irpad
