#pragma once

#include <bit>
#include <tuple>

#include "formats/bytecode/decoding.h"

namespace irpad::bytecode {

template <typename Item>
using List = std::vector<Item>;

/// Reads bytes that may refer to the file's tables: the fields of a type or an attribute, or the parts of an op.
class EntryReader : public ByteReader {
 public:
  EntryReader(Decoding& decoding, std::string_view bytes) : ByteReader(bytes), decoding_(decoding) {}

  Decoding& decoding() const { return decoding_; }
  Context& context() const { return decoding_.context(); }

  /// A number, a `bool`, a `double`, a string, a type or attribute of that class, or a `List` of any of them.
  template <typename Field>
  Field read() {
    if constexpr (std::derived_from<Field, Handle>) {
      return entryAt<Field>(number());
    } else if constexpr (std::same_as<Field, std::string_view>) {
      return string();
    } else if constexpr (std::same_as<Field, double>) {
      return std::bit_cast<double>(signedNumber());
    } else if constexpr (std::same_as<Field, int64_t>) {
      return signedNumber();
    } else if constexpr (std::same_as<Field, unsigned>) {
      return narrowNumber();
    } else if constexpr (std::same_as<Field, bool> || std::same_as<Field, uint8_t>) {
      return byte() != 0;
    } else {
      Field items(count());
      for (auto& item : items) item = read<typename Field::value_type>();
      return items;
    }
  }

  template <typename Class>
  Class entryAt(uint64_t index) {
    const Class found =
        hasFailed() ? Class() : decoding_.entry(Class::kFamily, index).template dyn_cast_or_null<Class>();
    if (!found) fail();
    return found;
  }

  /// Null if it is absent.
  template <typename Class>
  Class readOptional() {
    const auto [index, isPresent] = flagged();
    return isPresent ? entryAt<Class>(index) : Class();
  }

  /// With `kDynamic` for the sizes that are not known.
  List<int64_t> shape();

  /// Null if a field could not be read, or if the parameters break an invariant.
  template <typename Kind, typename... Params>
  Kind make(const Params&... params) {
    return hasFailed() ? Kind() : Kind::getChecked(EmitError::silent(), context(), params...);
  }

 private:
  std::string_view string();
  unsigned narrowNumber();

  Decoding& decoding_;
};

/// For a kind whose fields are its parameters: `{9, inOrder<ComplexType, Type>}`.
template <typename Kind, typename... Fields>
Handle inOrder(EntryReader& reader) {
  const std::tuple<Fields...> fields{reader.read<Fields>()...};
  return std::apply([&](const Fields&... params) { return reader.make<Kind>(params...); }, fields);
}

}  // namespace irpad::bytecode
