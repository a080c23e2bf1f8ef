#include "formats/bytecode/byte_reader.h"

#include <bit>

namespace irpad::bytecode {

uint8_t ByteReader::byte() {
  const std::string_view one = bytes(1);
  return one.empty() ? 0 : static_cast<uint8_t>(one[0]);
}

std::string_view ByteReader::bytes(uint64_t size) {
  const std::string_view taken = rest_.substr(0, below(size, rest_.size() + 1));
  rest_.remove_prefix(taken.size());
  return taken;
}

uint64_t ByteReader::number() {
  const uint8_t first = byte();
  const int further = std::countr_zero(first);
  uint64_t high = 0;
  for (int shift = 0; const char part : bytes(further)) {
    high |= uint64_t{static_cast<uint8_t>(part)} << shift;
    shift += 8;
  }
  if (hasFailed_) return 0;
  return first == 0 ? high : (high << 8 | first) >> (further + 1);
}

int64_t ByteReader::signedNumber() {
  const auto [magnitude, isNegative] = flagged();
  return static_cast<int64_t>(isNegative ? ~magnitude : magnitude);
}

ByteReader::Flagged ByteReader::flagged() {
  const uint64_t both = number();
  return {both >> 1, (both & 1) != 0};
}

size_t ByteReader::below(uint64_t index, size_t size) {
  if (index < size) return static_cast<size_t>(index);
  fail();
  return 0;
}

void ByteReader::align(uint64_t alignment, const char* origin) {
  if (!std::has_single_bit(alignment)) return fail();
  bytes(-static_cast<uint64_t>(rest_.data() - origin) & (alignment - 1));
}

}  // namespace irpad::bytecode
