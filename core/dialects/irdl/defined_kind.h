#pragma once

#include "ir/operation.h"
#include "ops/matcher.h"

namespace irpad::irdl {

/// A kind of type or attribute that a text has defined. It is to the uniquer what a subclass of `Uniqued` is, but made
/// at run time: its key is a list of attributes, and its `verify` is their constraints.
class DefinedKind : public KindDescriptor {
 public:
  struct Parameter {
    std::string_view name;
    const Constraint* constraint = nullptr;
  };

  /// `source` is an `irdl.type` or an `irdl.attribute` of a dialect that has a name.
  DefinedKind(const Operation& source, Matcher& matcher);
  DefinedKind(const DefinedKind&) = delete;
  DefinedKind& operator=(const DefinedKind&) = delete;

  /// Null unless IRDL defines the kind of `handle`.
  static const DefinedKind* of(Handle handle);
  /// `instance` must be of a defined kind.
  static std::span<const Attribute> parametersOf(Handle instance);

  const Operation& source() const { return source_; }
  std::string_view mnemonic() const { return name.substr(name.find('.') + 1); }
  /// Until this is called, as for a definition that has errors, any parameters will do.
  void constrain(std::vector<Parameter> parameters) { parameters_ = std::move(parameters); }

  /// Reads what follows the mnemonic. Null after an error.
  Handle read(Parser& parser) const;

 private:
  struct Instance;
  /// Begins a report on the parameter of that number, or on them all.
  using ReportAt = FunctionRef<Report(Code, std::optional<size_t>)>;

  static const DefinedKind& of(const Storage& instance) { return static_cast<const DefinedKind&>(instance.kind()); }
  static void writeInstance(const Storage& instance, Printer& printer);
  static void describeInstance(const Storage& instance, Describer& describer);
  static const Storage* mapInstance(const Storage& instance, Context& context,
                                    FunctionRef<const Storage*(const Storage&)> replacement);

  bool verify(std::span<const Attribute> parameters, std::span<const SourceRange> places, ReportAt reportAt) const;
  Handle unique(Context& context, std::span<const Attribute> parameters) const;

  const Operation& source_;
  /// Null if it has none.
  const Operation* list_;
  Matcher& matcher_;
  /// With its sigil.
  std::string spelling_;
  std::optional<std::vector<Parameter>> parameters_;
};

}  // namespace irpad::irdl
