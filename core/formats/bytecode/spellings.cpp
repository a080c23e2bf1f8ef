#include "formats/bytecode/spellings.h"

#include <algorithm>

namespace irpad::bytecode {
namespace {

void appendField(std::string& text, char hole, EntryReader& reader) {
  Handle nested;
  switch (hole) {
    case 'u':
      return appendTo(text, reader.number());
    case 'i':
      return appendTo(text, reader.signedNumber());
    case 'f':
      return appendTo(text, Float(FloatFormat::f64(), static_cast<uint64_t>(reader.signedNumber())));
    case 'b':
      return appendTo(text, reader.read<bool>());
    case 't':
      nested = reader.read<Type>();
      break;
    default:
      nested = reader.read<Attribute>();
  }
  if (!nested || !reader.decoding().spend(nested.storage()->expandedSize)) return reader.fail();
  nested.print(text);
}

void appendChoice(std::string& text, std::string_view choices, EntryReader& reader) {
  const size_t count = std::count(choices.begin(), choices.end(), ',') + 1;
  for (size_t left = reader.below(reader.number(), count); left > 0; --left)
    choices.remove_prefix(choices.find(',') + 1);
  text += choices.substr(0, choices.find(','));
}

}  // namespace

std::string fillIn(std::string_view spelling, std::string_view dialect, EntryReader& reader) {
  std::string text;
  for (size_t at = 0; at < spelling.size(); ++at) {
    if (spelling[at] != '%') {
      text += spelling[at];
    } else if (const char hole = spelling[++at]; hole == 'd') {
      text += dialect;
    } else if (hole == '(') {
      const size_t first = at + 1;
      at = spelling.find(')', at);
      appendChoice(text, spelling.substr(first, at - first), reader);
    } else if (hole == '*') {
      ++at;
      for (size_t left = reader.count(); left > 0 && !reader.hasFailed(); --left) {
        appendField(text, spelling[at], reader);
        if (left > 1) text += ", ";
      }
    } else {
      appendField(text, hole, reader);
    }
  }
  return reader.hasFailed() ? std::string() : text;
}

Handle parseAs(Family family, Context& context, std::string_view text) {
  return family == Family::Type ? Handle(Type::parse(context, text)) : Handle(Attribute::parse(context, text));
}

}  // namespace irpad::bytecode
