#pragma once

#include "interpreter/cells.h"
#include "ops/interfaces/execution.h"
#include "ops/op_definition.h"
#include "support/hash_map.h"

namespace irpad {

/// All the buffers of a run. It holds each access to what is defined, and reports through the op that makes it.
class Memory {
 public:
  enum class Storage : uint8_t { Heap, Stack, Global, Constant };
  /// What an allocation takes beside its cells, with its share of a table that is growing.
  static constexpr int64_t kAllocationBytes = 192;

  /// The caller has asked for the room.
  Buffer allocate(const Operation& by, Type elementType, Shape shape, int64_t cells, Storage storage);
  bool free(Activation& run, const Buffer& buffer);
  /// For what lives on the stack.
  void release(AllocationId id, const Operation& by);
  void seal(const Buffer& buffer) { live_.at(buffer.allocation).storage = Storage::Constant; }

  /// An element's place in its allocation. Nothing after a fault.
  static std::optional<int64_t> locate(Activation& run, const Buffer& buffer, std::span<const int64_t> indices);
  std::optional<Tensor> load(Activation& run, const Buffer& buffer, std::span<const int64_t> indices, int64_t position);
  bool store(Activation& run, const Buffer& buffer, int64_t position, const Tensor& element);
  std::optional<Datum> read(Activation& run, const Buffer& buffer);
  bool write(Activation& run, const Buffer& buffer, const Datum& contents);

  /// Nothing if it has been freed, or lies outside its allocation.
  std::optional<Datum> peek(const Buffer& buffer) const;
  /// Says in `report` where the buffer's memory was allocated.
  Report noteAllocation(Report report, const Buffer& buffer) const;
  int64_t bytes() const { return bytes_; }

 private:
  struct Allocation {
    Cells cells;
    const Operation* allocator;
    Storage storage;
  };
  /// What is remembered of the latest allocations that have been freed.
  struct Grave {
    AllocationId id = {};
    const Operation* allocator = nullptr;
    const Operation* freer = nullptr;
  };

  Allocation* find(Activation& run, const Buffer& buffer, Access access);
  Report failOutside(Activation& run, const Buffer& buffer) const;
  Grave& graveOf(AllocationId id) { return graves_[static_cast<size_t>(id) % graves_.size()]; }

  HashMap<AllocationId, Allocation> live_;
  std::vector<Grave> graves_ = std::vector<Grave>(1024);
  uint32_t made_ = 0;
  int64_t bytes_ = 0;
};

}  // namespace irpad
