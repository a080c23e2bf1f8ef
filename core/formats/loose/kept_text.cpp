#include "formats/loose/kept_text.h"

#include "builtin/attributes.h"
#include "builtin/types.h"
#include "formats/mlir/lexer.h"

namespace irpad {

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
