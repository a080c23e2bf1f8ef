#pragma once

#include <array>
#include <tuple>

#include "ir/context.h"
#include "ir/parameters.h"
#include "support/diagnostics.h"

namespace irpad {

/// How a kind's `verify` reports. It knows no locations: it says which of the kind's parameters is at fault, and the
/// reader turns that into a range.
class EmitError {
 public:
  static constexpr unsigned kWhole = ~0U;

  template <std::invocable<Code, unsigned> Callback>
    requires(!std::same_as<Callback, EmitError>)
  EmitError(const Callback& callback) : callback_(callback) {}

  /// Discards every report.
  static EmitError silent();
  /// Collects every report, with no range.
  static auto into(Diagnostics& diagnostics) {
    return [&diagnostics](Code code, unsigned) { return diagnostics.error(code, {}); };
  }

  Report operator()(Code code, unsigned parameter = kWhole) const { return callback_(code, parameter); }

 private:
  FunctionRef<Report(Code, unsigned)> callback_;
};

/// The base of every kind of type and attribute. `Params` are the key that makes an instance unique.
///
///     class ComplexType : public Uniqued<ComplexType, Type, Type> {
///      public:
///       static constexpr std::string_view kName = "builtin.complex";
///       using Uniqued::Uniqued;
///       Type elementType() const { return parameter<0>(); }
///       static bool verify(EmitError emitError, Type elementType);
///       void write(Printer& printer) const;
///     };
///
/// A kind must give `kName` and `write`, and overrides what it needs of the members marked as hooks. An attribute with
/// a type gives `type()`, and one that encodes another gives `decode()`. `Base` may be an abstract class, whose
/// `kCategories` the kind then shares.
template <typename Concrete, typename Base, typename... Params>
class Uniqued : public Base {
 public:
  using Base::Base;

  /// The parameters must satisfy `verify`.
  static Concrete get(Context& context, Params... params) {
    Arena scratch;
    Concrete::canonicalize(scratch, params...);
    assert(Concrete::verify(EmitError::silent(), params...));
    return unique(context, params...);
  }

  /// Null, after a report, if the parameters break an invariant.
  static Concrete getChecked(EmitError emitError, Context& context, Params... params) {
    Arena scratch;
    Concrete::canonicalize(scratch, params...);
    return Concrete::verify(emitError, params...) ? unique(context, params...) : Concrete();
  }

  /// Null unless all of `text` is one valid instance of this kind.
  static Concrete parse(Context& context, std::string_view text) {
    return Base::Family::parse(context, text).template dyn_cast_or_null<Concrete>();
  }

  static KindId id() { return &kDescriptor; }
  static bool classof(Handle handle) { return handle.kindId() == id(); }

  /// Hook: the kind's invariants.
  static bool verify(EmitError, const Params&...) { return true; }
  /// Hook: maps parameters that mean the same to one key, before they are verified. New data goes in `scratch`.
  static void canonicalize(Arena& /*scratch*/, Params&...) {}
  /// Hook: see `KindDescriptor::aliasName`.
  std::string_view aliasName() const { return {}; }
  /// Hook: see `TypeSuffix`.
  TypeSuffix typeSuffix() const { return TypeSuffix::Always; }
  /// Hook: names its parts for people. Without it, views show the nested objects unnamed.
  void describe(Describer&) const {}
  /// Hook: see `KindDescriptor::writesWholeSpelling`. Builtin kinds always do.
  static constexpr bool kWritesWholeSpelling = false;
  static constexpr bool kIsPoison = false;

 protected:
  template <size_t Index>
  auto parameter() const {
    return std::get<Index>(keyOf(*this->storage()));
  }

 private:
  using Key = std::tuple<Params...>;
  struct Instance : Storage {
    Key key;
  };

  static const Key& keyOf(const Storage& storage) { return static_cast<const Instance&>(storage).key; }

  static Concrete unique(Context& context, const Params&... params) {
    uint64_t hash = 0;
    (parameters::mixInto(hash, params), ...);
    const auto matches = [&](const Storage& other) {
      return std::apply([&](const Params&... theirs) { return (parameters::equal(params, theirs) && ...); },
                        keyOf(other));
    };
    const auto construct = [&]() -> Storage* {
      auto* instance = context.arena().make<Instance>();
      instance->key = Key{parameters::own(context, params)...};
      return instance;
    };
    return Concrete(context.unique(kDescriptor, hash, matches, construct));
  }

  static uint32_t countBytes(const Storage& storage) {
    const auto sum = [](const Params&... params) { return (sizeof(Instance) + ... + parameters::ownedBytes(params)); };
    return std::apply(sum, keyOf(storage));
  }

  static void visitChildren(const Storage& storage, [[maybe_unused]] FunctionRef<void(const Storage&)> visit) {
    std::apply([&](const Params&... params) { (parameters::forEachChild(params, visit), ...); }, keyOf(storage));
  }

  static const Storage* mapChildren(const Storage& storage, Context& context,
                                    [[maybe_unused]] FunctionRef<const Storage*(const Storage&)> replacement) {
    Key key = keyOf(storage);
    Arena scratch;
    const auto rebuild = [&](Params&... params) -> const Storage* {
      if (!(parameters::mapChildren(params, context, scratch, replacement) && ...)) return nullptr;
      // What is copied to another context has been checked in its own.
      if (&context != &storage.context()) return unique(context, params...).storage();
      return getChecked(EmitError::silent(), context, params...).storage();
    };
    return std::apply(rebuild, key);
  }

  static constexpr KindDescriptor makeDescriptor() {
    KindDescriptor kind{
        .name = Concrete::kName,
        .family = Base::kFamily,
        .categories = {},
        .aliasName = [](const Storage& self) { return Concrete(&self).aliasName(); },
        .write = [](const Storage& self, Printer& printer) { Concrete(&self).write(printer); },
        .describe = [](const Storage& self, Describer& describer) { Concrete(&self).describe(describer); },
        .type = nullptr,
        .typeSuffix = [](const Storage& self) { return Concrete(&self).typeSuffix(); },
        .bytes = countBytes,
        .forEachChild = visitChildren,
        .decode = nullptr,
        .mapChildren = mapChildren,
        .writesWholeSpelling = Concrete::kWritesWholeSpelling || Concrete::kName.starts_with("builtin."),
        .isPoison = Concrete::kIsPoison,
    };
    if constexpr (requires { Concrete::kCategories; }) kind.categories = Concrete::kCategories;
    if constexpr (requires { &Concrete::decode; }) {
      kind.decode = [](const Storage& self) { return Concrete(&self).decode().storage(); };
    }
    if constexpr (Base::kFamily == irpad::Family::Attribute) {
      if constexpr (!std::same_as<decltype(&Concrete::type), decltype(&Attribute::type)>) {
        kind.type = [](const Storage& self) { return Concrete(&self).type().storage(); };
      }
    }
    return kind;
  }

  static const KindDescriptor kDescriptor;
};

template <typename Concrete, typename Base, typename... Params>
constinit const KindDescriptor Uniqued<Concrete, Base, Params...>::kDescriptor = makeDescriptor();

}  // namespace irpad
