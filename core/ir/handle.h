#pragma once

#include <cassert>
#include <concepts>
#include <iosfwd>
#include <string>

#include "ir/storage.h"

namespace irpad {

/// A pointer to immutable storage that a `Context` has uniqued, so equal objects are equal pointers.
/// A null handle is falsy; only `dyn_cast_or_null`, `isa`, comparison and printing accept one.
class Handle {
 public:
  Handle() = default;
  explicit Handle(const Storage* storage) : storage_(storage) {}

  explicit operator bool() const { return storage_ != nullptr; }
  friend bool operator==(const Handle& a, const Handle& b) { return a.storage_ == b.storage_; }

  template <typename... Classes>
  bool isa() const {
    return storage_ && (Classes::classof(*this) || ...);
  }
  template <typename Class>
  Class cast() const {
    assert(isa<Class>());
    return Class(storage_);
  }
  template <typename Class>
  Class dyn_cast() const {
    assert(storage_);
    return dyn_cast_or_null<Class>();
  }
  template <typename Class>
  Class dyn_cast_or_null() const {
    return Class(isa<Class>() ? storage_ : nullptr);
  }
  static bool classof(Handle) { return true; }

  KindId kindId() const { return &storage_->kind(); }
  const KindDescriptor& descriptor() const { return storage_->kind(); }
  bool isIn(const Category& category) const;
  Context& context() const { return storage_->context(); }
  const Storage* storage() const { return storage_; }
  const void* asOpaquePointer() const { return storage_; }

  /// True if any part of it could not be read. That was reported then, so checks pass it over in silence.
  bool isPoisoned() const { return storage_ && storage_->hasPoison; }

  /// Appends its text, with no aliases.
  void print(std::string& out) const;
  std::string str() const;
  /// Its text cut to about `limit` bytes, in time that does not depend on what is cut.
  std::string abbreviated(size_t limit) const;

  /// Visits it and all that is nested in it, parents first, and each distinct object once.
  void walk(FunctionRef<void(Handle)> visit) const;
  void forEachChild(FunctionRef<void(Handle)> visit) const;
  /// Rebuilds it bottom-up, with each nested object and then itself passed through `replacement`.
  /// Null if a replacement is null, or breaks an invariant of the object that holds it.
  Handle replace(FunctionRef<Handle(Handle)> replacement) const;

 private:
  const Storage* storage_ = nullptr;
};

std::ostream& operator<<(std::ostream& stream, Handle handle);
/// For messages: abbreviated, and in single quotes.
void appendTo(std::string& out, Handle handle);

class Type : public Handle {
 public:
  using Family = Type;
  static constexpr irpad::Family kFamily = irpad::Family::Type;
  using Handle::Handle;

  static bool classof(Handle handle) { return handle.descriptor().family == kFamily; }
  static Type fromOpaquePointer(const void* pointer) { return Type(static_cast<const Storage*>(pointer)); }
  /// Null unless all of `text` is one valid type. The reader in text/ defines it.
  static Type parse(Context& context, std::string_view text);
};

class Attribute : public Handle {
 public:
  using Family = Attribute;
  static constexpr irpad::Family kFamily = irpad::Family::Attribute;
  using Handle::Handle;

  static bool classof(Handle handle) { return handle.descriptor().family == kFamily; }
  static Attribute fromOpaquePointer(const void* pointer) { return Attribute(static_cast<const Storage*>(pointer)); }
  /// Null unless all of `text` is one valid attribute. The reader in text/ defines it.
  static Attribute parse(Context& context, std::string_view text);

  /// Null for an attribute that has no type.
  Type type() const { return Type(descriptor().type ? descriptor().type(*storage()) : nullptr); }
};

/// Types whose values order ops and carry no data.
inline constexpr Category kControlType{"ControlType"};

}  // namespace irpad

template <std::derived_from<irpad::Handle> Class>
struct std::hash<Class> {
  size_t operator()(Class handle) const { return std::hash<const void*>{}(handle.asOpaquePointer()); }
};
