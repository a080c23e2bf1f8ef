#include "ir/printer.h"

#include <algorithm>

#include "ir/core_types.h"

namespace irpad {
namespace {

/// Whether `#dialect.body` reads back as `#dialect<body>` does.
bool canFollowDot(std::string_view body) {
  if (body.empty() || !isLetter(body[0])) return false;
  const auto rest = std::find_if(body.begin(), body.end(),
                                 [](char c) { return !isLetter(c) && !isDigit(c) && c != '.' && c != '_'; });
  return rest == body.end() || (*rest == '<' && body.back() == '>');
}

/// Turns the `.body` that ends `out` into `<body>`, if it has to be. Nothing moves, so offsets into `out` stay true.
void bracketIfNeeded(std::string& out, size_t dot) {
  if (canFollowDot(std::string_view(out).substr(dot + 1))) return;
  out[dot] = '<';
  out += '>';
}

}  // namespace

void Printer::print(Handle handle, Position position) {
  if (!handle) {
    *this << "<<null>>";
  } else if (!isFull()) {
    printSpelling(handle, position);
  }
}

void Printer::printSpelling(Handle handle, Position position) {
  const KindDescriptor& kind = handle.descriptor();
  const Storage& storage = *handle.storage();
  if (kind.writesWholeSpelling) {
    kind.write(storage, *this);
  } else {
    *this << (kind.family == Family::Type ? '!' : '#') << kind.dialectName();
    const size_t dot = out_.size();
    *this << '.';
    kind.write(storage, *this);
    if (!isFull()) bracketIfNeeded(out_, dot);
  }

  if (!kind.type || position == Position::TypeKnown) return;
  const Type type(kind.type(storage));
  if (!type || type.isa<NoneType>()) return;
  const TypeSuffix suffix = kind.typeSuffix(storage);
  if (suffix == TypeSuffix::Always || (suffix == TypeSuffix::OutsideArrays && position != Position::InArray)) {
    *this << " : " << type;
  }
}

void Printer::printString(std::string_view text) {
  out_ += '"';
  appendEscaped(out_, text.substr(0, limit_));
  out_ += '"';
}

void Printer::printKeywordOrString(std::string_view text) {
  if (isBareIdentifier(text)) {
    out_ += text;
  } else {
    printString(text);
  }
}

void Printer::printSymbolName(std::string_view name) {
  out_ += '@';
  printKeywordOrString(name);
}

void Printer::printHexString(std::string_view bytes) {
  bytes = bytes.substr(0, limit_);
  out_ += "\"0x";
  const size_t start = out_.size();
  out_.resize(start + 2 * bytes.size());
  char* digits = out_.data() + start;
  // Arithmetic and not a table, so that the loop is vectorised.
  const auto digit = [](uint8_t nibble) { return static_cast<char>(nibble + (nibble < 10 ? '0' : 'A' - 10)); };
  for (size_t i = 0; i < bytes.size(); ++i) {
    const auto byte = static_cast<uint8_t>(bytes[i]);
    digits[2 * i] = digit(byte >> 4);
    digits[2 * i + 1] = digit(byte & 15);
  }
  out_ += '"';
}

void Printer::printDimensions(std::span<const int64_t> sizes) {
  for (size_t i = 0; i < sizes.size() && !isFull(); ++i) {
    if (i > 0) *this << 'x';
    if (sizes[i] < 0) {
      *this << '?';
    } else {
      *this << sizes[i];
    }
  }
}

void Printer::printResultTypes(std::span<const Type> types) {
  const bool needsParentheses = types.size() != 1 || types[0].isa<FunctionType>();
  if (needsParentheses) *this << '(';
  printList(types);
  if (needsParentheses) *this << ')';
}

void Printer::printDialectSymbol(char sigil, std::string_view dialect, std::string_view body) {
  *this << sigil << dialect;
  const size_t dot = out_.size();
  *this << '.' << body;
  bracketIfNeeded(out_, dot);
}

uint64_t Printer::distinctNumber(Handle attribute) {
  const uint32_t id = attribute.storage()->id;
  if (id >= distinctNumbers_.size()) distinctNumbers_.resize(id + 1);
  if (distinctNumbers_[id] == 0) distinctNumbers_[id] = ++distinctCount_;
  return distinctNumbers_[id] - 1;
}

}  // namespace irpad
