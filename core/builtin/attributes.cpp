#include "builtin/attributes.h"

#include "builtin/types.h"
#include "ir/core_attributes.h"
#include "ir/describer.h"
#include "ir/printer.h"

namespace irpad {
namespace {

std::string strideText(int64_t stride) { return stride == StridedLayoutAttr::kDynamic ? "?" : concat(stride); }

}  // namespace

void StridedLayoutAttr::write(Printer& printer) const {
  printer << "strided<[";
  printer.printList(strides(), [&](int64_t stride) { printer << strideText(stride); });
  printer << ']';
  if (offset() != 0) printer << ", offset: " << strideText(offset());
  printer << '>';
}

void StridedLayoutAttr::describe(Describer& describer) const {
  std::string address = strideText(offset());
  for (size_t i = 0; i < strides().size(); ++i) address += concat(" + ", strideText(strides()[i]), " × i", i);
  describer.fact("position of an element", address);
}

DistinctAttr DistinctAttr::create(Attribute referenced) {
  Context& context = referenced.context();
  return get(context, context.counts().distinctAttributes++, referenced);
}

std::string_view DistinctAttr::aliasName() const { return referenced().isa<UnitAttr>() ? "" : "distinct"; }

void DistinctAttr::write(Printer& printer) const {
  printer << "distinct[" << printer.distinctNumber(*this) << "]<";
  if (!referenced().isa<UnitAttr>()) printer << referenced();
  printer << '>';
}

void OpaqueAttr::canonicalize(Arena&, std::string_view&, std::string_view&, Type& type) {
  if (type.isa<NoneType>()) type = {};
}

bool OpaqueAttr::verify(EmitError emitError, std::string_view dialectName, std::string_view, Type) {
  return verifyDialectName(emitError, dialectName);
}

void OpaqueAttr::write(Printer& printer) const { printer.printDialectSymbol('#', dialectName(), body()); }

void OpaqueAttr::describe(Describer& describer) const {
  describer.fact("belongs to", dialectName());
  describer.fact("checked", "no: it is kept as written");
}

}  // namespace irpad
