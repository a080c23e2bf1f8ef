#include "dialects/arith/arith_forms.h"

#include "dialects/arith/arith_simplifications.h"
#include "ops/shapes/op_rule.h"

namespace irpad::arith {
namespace {

template <typename Part, size_t Size>
std::vector<Part> listOf(const Part* const (&parts)[Size]) {
  std::vector<Part> list;
  for (size_t i = 0; i < Size && parts[i]; ++i) list.push_back(*parts[i]);
  return list;
}

void keepsShape(OpRule& rule) { families::elementwise(rule); }

}  // namespace

OpDefinition definitionOf(const Row& row) {
  const auto& [name, form, kernel, summary, traits] = row;
  return {
      .name = name,
      .summary = summary,
      .traits = Trait::Pure | (traits == Trait::Constant ? traits : traits | Trait::Elementwise),
      .operands = listOf(form.operands),
      .results = listOf(form.results),
      .attributes = listOf(form.attributes),
      .syntax = form.syntax,
      .verify = form.verify,
      .nameResults = form.nameResults,
      .dimensions = keepsShape,
      .kernel = kernel,
      .simplifications = name.starts_with("arith.") && kernel ? simplifications() : Patterns(),
  };
}

void nameAsDefined(const Operation& op, SetValueName setName) {
  for (const Value& result : op.results()) setName(result, op.definition()->results[result.index()].name);
}

}  // namespace irpad::arith
