// Emscripten's C library is built for size, and goes through memory one byte at a time. With it, a real dump takes
// a tenth longer to read, verify and print. The linker takes these definitions in place of its own.
//
// Most calls are for a few bytes. Those are covered by two words that overlap, one from each end.

#include <wasm_simd128.h>

#include <bit>
#include <cstddef>
#include <cstdint>

namespace {

constexpr size_t kVectorBytes = sizeof(v128_t);
/// From here on, an engine's own routine is worth the cost of calling it.
constexpr size_t kBulkBytes = 256;

template <typename Word>
Word load(const uint8_t* at) {
  Word word;
  __builtin_memcpy(&word, at, sizeof word);
  return word;
}

/// For one to two words.
template <typename Word>
void moveEnds(uint8_t* to, const uint8_t* from, size_t size) {
  const auto first = load<Word>(from);
  const auto last = load<Word>(from + size - sizeof(Word));
  __builtin_memcpy(to, &first, sizeof(Word));
  __builtin_memcpy(to + size - sizeof(Word), &last, sizeof(Word));
}

/// WebAssembly is little-endian, so the first byte that differs is the lowest.
template <typename Word>
int compareWords(const uint8_t* a, const uint8_t* b) {
  const Word difference = load<Word>(a) ^ load<Word>(b);
  if (difference == 0) return 0;
  const int at = std::countr_zero(difference) / 8;
  return a[at] - b[at];
}

/// For one word or more.
template <typename Word>
int compareBy(const uint8_t* a, const uint8_t* b, size_t size) {
  const size_t last = size - sizeof(Word);
  for (size_t at = 0; at < last; at += sizeof(Word)) {
    if (const int order = compareWords<Word>(a + at, b + at)) return order;
  }
  return compareWords<Word>(a + last, b + last);
}

}  // namespace

extern "C" void* memmove(void* destination, const void* source, size_t size) {
  auto* to = static_cast<uint8_t*>(destination);
  const auto* from = static_cast<const uint8_t*>(source);
  if (size > 2 * kVectorBytes) {
    if (size >= kBulkBytes || (to < from + size && from < to + size)) return __builtin_memmove(to, from, size);
    for (size_t at = 0; at < size - kVectorBytes; at += kVectorBytes)
      wasm_v128_store(to + at, wasm_v128_load(from + at));
    wasm_v128_store(to + size - kVectorBytes, wasm_v128_load(from + size - kVectorBytes));
  } else if (size >= kVectorBytes) {
    moveEnds<v128_t>(to, from, size);
  } else if (size >= sizeof(uint64_t)) {
    moveEnds<uint64_t>(to, from, size);
  } else if (size >= sizeof(uint32_t)) {
    moveEnds<uint32_t>(to, from, size);
  } else if (size >= sizeof(uint16_t)) {
    moveEnds<uint16_t>(to, from, size);
  } else if (size == 1) {
    *to = *from;
  }
  return to;
}

extern "C" void* memcpy(void* destination, const void* source, size_t size) __attribute__((alias("memmove")));

extern "C" void* memset(void* destination, int value, size_t size) {
  auto* to = static_cast<uint8_t*>(destination);
  if (size >= kBulkBytes) return __builtin_memset(to, value, size);
  const auto byte = static_cast<uint8_t>(value);
  size_t at = 0;
  for (; size - at >= kVectorBytes; at += kVectorBytes) wasm_v128_store(to + at, wasm_u8x16_splat(byte));
  for (; at < size; ++at) to[at] = byte;
  return to;
}

extern "C" int memcmp(const void* left, const void* right, size_t size) {
  const auto* a = static_cast<const uint8_t*>(left);
  const auto* b = static_cast<const uint8_t*>(right);
  if (size >= sizeof(uint64_t)) return compareBy<uint64_t>(a, b, size);
  if (size >= sizeof(uint32_t)) return compareBy<uint32_t>(a, b, size);
  size_t at = 0;
  while (at < size && a[at] == b[at]) ++at;
  return at < size ? a[at] - b[at] : 0;
}

// It reads whole aligned vectors. Those may stick out of the bytes given, but never out of the memory.
extern "C" void* memchr(const void* start, int wanted, size_t size) {
  if (size == 0) return nullptr;
  auto* bytes = static_cast<uint8_t*>(const_cast<void*>(start));
  const auto matchesAt = [&](const uint8_t* vector) -> uint32_t {
    return wasm_i8x16_bitmask(wasm_i8x16_eq(wasm_v128_load(vector), wasm_u8x16_splat(static_cast<uint8_t>(wanted))));
  };
  const size_t before = reinterpret_cast<uintptr_t>(start) % kVectorBytes;
  size_t at = 0;
  uint32_t matches = matchesAt(bytes - before) >> before;
  for (size_t next = kVectorBytes - before; matches == 0 && next < size; next += kVectorBytes) {
    at = next;
    matches = matchesAt(bytes + at);
  }
  at += std::countr_zero(matches);
  return matches != 0 && at < size ? bytes + at : nullptr;
}
