#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>

namespace irpad::bytecode {

/// Reads the numbers of MLIR's bytecode. Once it has failed it stays at its end and gives zeros, so a caller can read
/// several fields and ask `hasFailed` once.
class ByteReader {
 public:
  /// A number whose lowest bit says something else.
  struct Flagged {
    uint64_t value;
    bool flag;
  };

  explicit ByteReader(std::string_view bytes = {}) : rest_(bytes) {}

  std::string_view rest() const { return rest_; }
  bool atEnd() const { return rest_.empty(); }
  bool hasFailed() const { return hasFailed_; }
  /// True if all was read, and nothing more was asked for.
  bool isDone() const { return atEnd() && !hasFailed_; }
  void fail() {
    hasFailed_ = true;
    rest_ = rest_.substr(0, 0);
  }

  uint8_t byte();
  std::string_view bytes(uint64_t size);
  /// The zeros at the low end of its first byte say how many more bytes it has.
  uint64_t number();
  /// The sign is in the lowest bit.
  int64_t signedNumber();
  Flagged flagged();
  /// The length of a list. Each item takes at least a byte, so no more can be claimed than there are bytes left.
  size_t count() { return below(number(), rest_.size() + 1); }
  /// `index`, or 0 and a failure if it is not below `size`.
  size_t below(uint64_t index, size_t size);
  /// A size and that many bytes.
  std::string_view blob() { return bytes(number()); }
  /// Skips padding, up to a multiple of `alignment` from `origin`.
  void align(uint64_t alignment, const char* origin);

 private:
  std::string_view rest_;
  bool hasFailed_ = false;
};

}  // namespace irpad::bytecode
