#include "ir/core_attributes.h"

#include "ir/core_types.h"
#include "ir/describer.h"
#include "ir/printer.h"

namespace irpad {

void UnitAttr::write(Printer& printer) { printer << "unit"; }

void StringAttr::canonicalize(Arena&, std::string_view&, Type& type) {
  if (type.isa<NoneType>()) type = {};
}

void StringAttr::write(Printer& printer) const { printer.printString(value()); }

std::string_view stringValue(Attribute attribute) {
  const auto string = attribute.dyn_cast_or_null<StringAttr>();
  return string ? string.value() : std::string_view();
}

void TypeAttr::write(Printer& printer) const { printer << value(); }

void ArrayAttr::write(Printer& printer) const {
  printer << '[';
  printer.printList(elements(), [&](Attribute element) { printer.print(element, Printer::Position::InArray); });
  printer << ']';
}

void ArrayAttr::describe(Describer& describer) const {
  for (size_t i = 0; i < size(); ++i) describer.part(concat(i), elements()[i]);
}

void NamedAttribute::write(Printer& printer) const {
  printer.printKeywordOrString(name.value());
  if (!value.isa<UnitAttr>()) printer << " = " << value;
}

Attribute DictionaryAttr::lookup(std::string_view key) const {
  auto candidates = entries();
  // Most dictionaries are short, and a scan can tell most keys apart by their length alone.
  constexpr size_t kLongestScanned = 16;
  if (candidates.size() > kLongestScanned) {
    const auto found = std::partition_point(candidates.begin(), candidates.end() - 1,
                                            [&](const NamedAttribute& entry) { return entry.name.value() < key; });
    candidates = {found, 1};
  }
  for (const NamedAttribute& entry : candidates) {
    if (entry.name.value() == key) return entry.value;
  }
  return {};
}

DictionaryAttr DictionaryAttr::with(std::string_view key, Attribute value) const {
  std::vector<NamedAttribute> changed;
  changed.reserve(entries().size() + 1);
  for (const NamedAttribute& entry : entries()) {
    if (entry.name.value() != key) changed.push_back(entry);
  }
  if (value) changed.push_back({StringAttr::get(context(), key), value});
  return get(context(), changed);
}

void DictionaryAttr::canonicalize(Arena& scratch, std::span<const NamedAttribute>& entries) {
  const auto byKey = [](const NamedAttribute& a, const NamedAttribute& b) { return a.name.value() < b.name.value(); };
  if (std::is_sorted(entries.begin(), entries.end(), byKey)) return;
  const auto sorted = scratch.copy(entries);
  std::sort(sorted.begin(), sorted.end(), byKey);
  entries = sorted;
}

bool DictionaryAttr::verify(EmitError emitError, std::span<const NamedAttribute> entries) {
  for (size_t i = 0; i < entries.size(); ++i) {
    const std::string_view key = entries[i].name.value();
    if (key.empty()) return emitError("dictionary-empty-key"_code) << "a key cannot be empty";
    if (i > 0 && key == entries[i - 1].name.value()) {
      return emitError("dictionary-duplicate-key"_code) << "the key " << inQuotes(key) << " is given twice";
    }
  }
  return true;
}

void DictionaryAttr::write(Printer& printer) const {
  printer << '{';
  printer.printList(entries(), [&](const NamedAttribute& entry) { entry.write(printer); });
  printer << '}';
}

void DictionaryAttr::describe(Describer& describer) const {
  for (const NamedAttribute& entry : entries()) describer.part(entry.name.value(), entry.value);
}

void SymbolRefAttr::write(Printer& printer) const {
  printer.printSymbolName(root());
  for (const std::string_view name : nested()) {
    printer << "::";
    printer.printSymbolName(name);
  }
}

void PoisonAttr::write(Printer& printer) const { printer << text(); }

}  // namespace irpad
