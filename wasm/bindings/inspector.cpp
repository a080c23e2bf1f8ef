#include "bind.h"
#include "document/attribute_edits.h"
#include "document/inspection.h"

namespace irpad {
namespace {

void bindEdits() {
  Record<EditPlan>().field("edits", &EditPlan::edits).field("refusal", &EditPlan::refusal);
  bindFunction("setAttribute", &setAttribute);
  bindFunction("removeAttribute", &removeAttribute);
  bindFunction("setNodeField", &setNodeField);
}

void bindParts() {
  Record<OpLink>()
      .field("offset", &OpLink::offset)
      .field("line", &OpLink::line)
      .field("kind", &OpLink::kind)
      .field("name", &OpLink::name);
  Record<Verification>().field("verdict", &Verification::verdict).field("note", &Verification::note);
  Record<FieldView>()
      .field("field", &FieldView::field)
      .field("value", &FieldView::value)
      .field("color", &FieldView::color)
      .field("inheritedFrom", &FieldView::inheritedFrom)
      .field("inheritedValue", &FieldView::inheritedValue)
      .field("suggestions", &FieldView::suggestions);
  Record<AttributeView>()
      .field("key", &AttributeView::key)
      .field("kind", &AttributeView::kind)
      .field("type", &AttributeView::type)
      .field("value", &AttributeView::value)
      .field("expansion", &AttributeView::expansion)
      .field("fullSize", &AttributeView::fullSize)
      .field("range", &AttributeView::range)
      .field("isEditable", &AttributeView::isEditable)
      .field("isRemovable", &AttributeView::isRemovable)
      .field("isDefault", &AttributeView::isDefault)
      .field("constraint", &AttributeView::constraint)
      .field("suggestions", &AttributeView::suggestions);
  Record<AbsentAttribute>().field("key", &AbsentAttribute::key).field("suggestions", &AbsentAttribute::suggestions);
  Record<ValueView>()
      .field("name", &ValueView::name)
      .field("role", &ValueView::role)
      .field("type", &ValueView::type)
      .field("isControl", &ValueView::isControl)
      .field("isArgument", &ValueView::isArgument)
      .field("definition", &ValueView::definition)
      .field("users", &ValueView::users)
      .field("userCount", &ValueView::userCount)
      .field("device", &ValueView::device)
      .field("marks", &ValueView::marks)
      .field("attributes", &ValueView::attributes);
  Record<ValueViews>().field("values", &ValueViews::values).field("count", &ValueViews::count);
  Record<SymbolView>()
      .field("key", &SymbolView::key)
      .field("symbol", &SymbolView::symbol)
      .field("target", &SymbolView::target);
}

}  // namespace

EMSCRIPTEN_BINDINGS(inspector) {
  bindEnum<NodeField>({"name", "requestedDevice", "assignedDevice", "cluster"});
  bindEnum<Verdict>({"verified", "invalid", "unverified"});
  bindEdits();
  bindParts();
  Record<Inspection>()
      .field("index", &Inspection::index)
      .field("op", &Inspection::op)
      .field("summary", &Inspection::summary)
      .field("ancestors", &Inspection::ancestors)
      .field("verification", &Inspection::verification)
      .field("problems", &Inspection::problems)
      .field("errorsInside", &Inspection::errorsInside)
      .field("fields", &Inspection::fields)
      .field("attributes", &Inspection::attributes)
      .field("attributeCount", &Inspection::attributeCount)
      .field("absentAttributes", &Inspection::absentAttributes)
      .field("otherProperties", &Inspection::otherProperties)
      .field("operands", &Inspection::operands)
      .field("results", &Inspection::results)
      .field("arguments", &Inspection::arguments)
      .field("selectedArgument", &Inspection::selectedArgument)
      .field("symbols", &Inspection::symbols)
      .field("referrers", &Inspection::referrers)
      .field("referrerCount", &Inspection::referrerCount)
      .field("location", &Inspection::location);
  bindFunction("inspect", &inspect);
}

}  // namespace irpad
