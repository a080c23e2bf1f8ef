#include "formats/bytecode/entry_reader.h"

namespace irpad::bytecode {

List<int64_t> EntryReader::shape() {
  List<int64_t> sizes = read<List<int64_t>>();
  for (int64_t& size : sizes) {
    if (size < 0 && size != INT64_MIN) fail();
    if (size < 0) size = kDynamic;
  }
  return sizes;
}

std::string_view EntryReader::string() {
  const std::vector<std::string_view>& strings = decoding_.container().strings;
  const size_t index = below(number(), strings.size());
  if (!hasFailed() && decoding_.spend(strings[index].size())) return strings[index];
  fail();
  return {};
}

unsigned EntryReader::narrowNumber() {
  const uint64_t wide = number();
  if (wide > UINT32_MAX) fail();
  return static_cast<unsigned>(wide);
}

}  // namespace irpad::bytecode
