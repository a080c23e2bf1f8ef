#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <string_view>
#include <type_traits>
#include <utility>

namespace irpad {

/// A bump allocator. It runs no destructors, so that freeing a document costs a handful of calls to `free`.
class Arena {
 public:
  Arena() = default;
  Arena(const Arena&) = delete;
  Arena& operator=(const Arena&) = delete;
  ~Arena();

  void* allocate(size_t size, size_t alignment) {
    const size_t padding = -reinterpret_cast<uintptr_t>(next_) & (alignment - 1);
    if (size + padding > available_) return allocateInNewSlab(size);
    std::byte* start = next_ + padding;
    next_ = start + size;
    available_ -= size + padding;
    return start;
  }

  template <typename T, typename... Args>
  T* make(Args&&... args) {
    static_assert(std::is_trivially_destructible_v<T>);
    return new (allocate(sizeof(T), alignof(T))) T(std::forward<Args>(args)...);
  }

  template <typename T>
  std::span<T> makeArray(size_t count) {
    T* items = reserve<T>(count);
    std::uninitialized_value_construct_n(items, count);
    return {items, count};
  }

  template <typename T>
  std::span<T> copy(std::span<const T> source) {
    T* items = reserve<T>(source.size());
    std::uninitialized_copy(source.begin(), source.end(), items);
    return {items, source.size()};
  }

  std::string_view copy(std::string_view text) { return {copy(std::span<const char>(text)).data(), text.size()}; }

 private:
  struct Slab;

  template <typename T>
  T* reserve(size_t count) {
    static_assert(std::is_trivially_destructible_v<T>);
    // NOLINTNEXTLINE(bugprone-sizeof-expression): arrays of pointers are meant.
    return count == 0 ? nullptr : static_cast<T*>(allocate(count * sizeof(T), alignof(T)));
  }

  void* allocateInNewSlab(size_t size);

  Slab* slabs_ = nullptr;
  std::byte* next_ = nullptr;
  size_t available_ = 0;
  size_t slabSize_ = 1024;
};

}  // namespace irpad
