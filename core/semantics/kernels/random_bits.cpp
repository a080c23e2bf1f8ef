// A generator by counting: each block of four random words is a keyed scrambling of its number.

#include "semantics/kernels/ruled_op.h"

namespace irpad::kernels {
namespace {

using Block = std::array<uint32_t, 4>;

Block scrambled(uint64_t key, uint64_t low, uint64_t high) {
  const auto lower = [](uint64_t x) { return static_cast<uint32_t>(x); };
  const auto upper = [](uint64_t x) { return static_cast<uint32_t>(x >> 32); };
  Block block{lower(low), upper(low), lower(high), upper(high)};
  for (uint32_t round = 0; round < 10; ++round) {
    const uint64_t first = uint64_t{0xD2511F53} * block[0];
    const uint64_t second = uint64_t{0xCD9E8D57} * block[2];
    block = {upper(second) ^ block[1] ^ (lower(key) + round * 0x9E3779B9), lower(second),
             upper(first) ^ block[3] ^ (upper(key) + round * 0xBB67AE85), lower(first)};
  }
  return block;
}

}  // namespace

// The state is the key, and then the counter. If the counter has no high half, the key serves as that too.
void drawPhilox(const RuledOp& op) {
  Tensor state = op.operand(0);
  const ElementLayout output(op.resultElements.back());
  const bool fits = state.layout().width == 64 && !state.layout().format && (state.count() == 2 || state.count() == 3);
  if (!fits || op.resultElements.size() != 2 || output.format || output.width > 64) return;
  const std::span<uint64_t> words = state.mutableElements<uint64_t>();
  uint64_t high = words[2 % words.size()];
  const unsigned width = output.width > 32 ? 64 : 32;
  const size_t size = countOf(op.resultShape(1)) * width / 8;
  std::string bytes;
  while (bytes.size() < size) {
    const Block block = scrambled(words[0], words[1], high);
    bytes.append(reinterpret_cast<const char*>(block.data()), sizeof block);
    if (++words[1] == 0) ++high;
  }
  bytes.resize(size);
  if (words.size() == 3) words[2] = high;
  op.give(state);
  op.give(Tensor(IntegerType::get(output.numberType.context(), width), op.resultShape(1), std::move(bytes)));
}

}  // namespace irpad::kernels
