#pragma once

// Most of Shardy's attributes are lists of others, each in its stripped form.

#include "formats/mlir/parser.h"
#include "ir/printer.h"

namespace irpad::sdy {

/// stripped | `#` attribute. Null after an error.
template <typename Item>
Item readItem(Parser& parser) {
  return parser.at(TokenKind::HashIdentifier) ? parser.parseAttribute<Item>(concat("a '#", Item::kName, '\''))
                                              : Item::readStripped(parser);
}

/// item,* between the brackets
template <typename Item>
bool readItems(Parser& parser, Delimiter brackets, std::vector<Item>& items) {
  return parser.parseList(brackets, [&] { return static_cast<bool>(items.emplace_back(readItem<Item>(parser))); });
}

/// `opening` item,+ `closing`
template <typename Item>
bool readSomeItems(Parser& parser, TokenKind opening, std::vector<Item>& items, TokenKind closing) {
  const uint32_t opener = parser.position();
  return parser.parseToken(opening) && readItems(parser, Delimiter::None, items) &&
         parser.parseClosing(closing, opener);
}

template <typename Item>
void writeItems(Printer& printer, std::string_view opening, std::span<const Item> items, std::string_view closing) {
  printer << opening;
  printer.printList(items, [&](Item item) { item.writeStripped(printer); });
  printer << closing;
}

constexpr std::string_view mnemonicOf(std::string_view name) { return name.substr(name.find('.') + 1); }

struct ListForm {
  std::string_view name;
  /// A brace or a bracket.
  Delimiter brackets;
};

/// An attribute that is nothing but such a list.
template <const ListForm& Form, typename Item>
class ListAttr : public Uniqued<ListAttr<Form, Item>, Attribute, std::span<const Item>> {
 public:
  static constexpr std::string_view kName = Form.name;
  using Uniqued<ListAttr, Attribute, std::span<const Item>>::Uniqued;

  std::span<const Item> items() const { return this->template parameter<0>(); }

  static ListAttr readStripped(Parser& parser) {
    std::vector<Item> items;
    return readItems(parser, Form.brackets, items) ? ListAttr::get(parser.context(), items) : ListAttr();
  }
  void writeStripped(Printer& printer) const {
    const bool hasBraces = Form.brackets == Delimiter::Brace;
    writeItems(printer, hasBraces ? "{" : "[", items(), hasBraces ? "}" : "]");
  }
  void write(Printer& printer) const { writeStripped(printer << mnemonicOf(kName)); }
};

}  // namespace irpad::sdy
