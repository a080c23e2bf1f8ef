#pragma once

#include "builtin/shaped_types.h"
#include "dialects/tf_type/data_types.h"
#include "ops/interfaces/variable.h"

namespace irpad::tf_type {

inline constexpr std::string_view kDialectName = "tf_type";

/// `!tf_type.control`: an edge that orders two nodes and carries no data.
class ControlType : public Uniqued<ControlType, Type> {
 public:
  static constexpr std::string_view kName = "tf_type.control";
  static constexpr std::array kCategories{&kControlType};
  using Uniqued::Uniqued;

  static void write(Printer& printer);
};

/// `!tf_type.tensor`: any number of tensors of any type, in a generic function.
class OpaqueTensorType : public Uniqued<OpaqueTensorType, Type> {
 public:
  static constexpr std::string_view kName = "tf_type.tensor";
  using Uniqued::Uniqued;

  static void write(Printer& printer);
};

/// `!tf_type.string`
class StringType : public Uniqued<StringType, Type> {
 public:
  static constexpr std::string_view kName = "tf_type.string";
  using Uniqued::Uniqued;

  static void write(Printer& printer);
};

/// `!tf_type.qint8`, `!tf_type.quint16`, …
class QuantizedType : public Uniqued<QuantizedType, Type, const DataType*> {
 public:
  static constexpr std::string_view kName = "tf_type.quantized";
  using Uniqued::Uniqued;

  const DataType& dataType() const { return *parameter<0>(); }
  /// The integers that hold its values.
  Type storageType() const;

  void write(Printer& printer) const;
  void describe(Describer& describer) const;
};

/// `!tf_type.f32ref`, …: the element of a tensor that can be assigned to, as TensorFlow 1 has its variables.
class ReferenceType : public Uniqued<ReferenceType, Type, const DataType*> {
 public:
  static constexpr std::string_view kName = "tf_type.reference";
  using Uniqued::Uniqued;

  const DataType& dataType() const { return *parameter<0>(); }
  Type referencedType() const;

  void write(Printer& printer) const;
  void describe(Describer& describer) const;
};

using Subtypes = std::span<const TensorType>;

/// A handle whose type may say what tensors it stands for.
class TypeWithSubtypes : public Type {
 public:
  static constexpr Category kCategory{"TypeWithSubtypes"};
  static constexpr std::array kCategories{&kCategory};
  using Type::Type;

  static bool classof(Handle handle) { return handle.isIn(kCategory); }

  /// Empty if they are not known.
  Subtypes subtypes() const;

 protected:
  static bool verifySubtypes(EmitError emitError, Subtypes subtypes);
  void writeAs(Printer& printer, std::string_view mnemonic) const;
  void describeSubtypes(Describer& describer) const;
};

/// `!tf_type.resource<tensor<2xf32>>`: a handle to state, such as a variable.
class ResourceType : public Uniqued<ResourceType, TypeWithSubtypes, Subtypes> {
 public:
  static constexpr std::string_view kName = "tf_type.resource";
  static constexpr std::array kCategories{&kCategory, &kVariableType};
  using Uniqued::Uniqued;

  Subtypes subtypes() const { return parameter<0>(); }

  static bool verify(EmitError emitError, Subtypes subtypes) { return verifySubtypes(emitError, subtypes); }
  void write(Printer& printer) const { writeAs(printer, "resource"); }
  void describe(Describer& describer) const { describeSubtypes(describer); }
};

/// `!tf_type.variant<tensor<2xf32>>`: a value of some other structure, such as a list of tensors or a data set.
class VariantType : public Uniqued<VariantType, TypeWithSubtypes, Subtypes> {
 public:
  static constexpr std::string_view kName = "tf_type.variant";
  using Uniqued::Uniqued;

  Subtypes subtypes() const { return parameter<0>(); }

  static bool verify(EmitError emitError, Subtypes subtypes) { return verifySubtypes(emitError, subtypes); }
  void write(Printer& printer) const { writeAs(printer, "variant"); }
  void describe(Describer& describer) const { describeSubtypes(describer); }
};

/// True if the two could describe one tensor at run time: they agree wherever both say something. The subtypes of
/// resources must be compatible in turn, and those of variants do not count.
bool areCastCompatible(Type a, Type b);
/// False only for two tensors of different data types. References and subtypes do not count.
bool haveSameDataType(Type a, Type b);
/// True if the elements agree, references aside, and one shape can be broadcast with the other.
bool areBroadcastCompatible(Type a, Type b);
bool haveBroadcastableShapes(TensorType a, TensorType b);
/// The element type, with a reference replaced by what it refers to.
Type dereferencedElementType(Type type);

}  // namespace irpad::tf_type
