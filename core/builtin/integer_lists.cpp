#include "builtin/integer_lists.h"

#include "builtin/elements.h"
#include "ir/dense_array.h"

namespace irpad {

std::vector<int64_t> integersIn(Attribute attribute) {
  if (const auto array = attribute.dyn_cast_or_null<DenseArrayAttr>()) {
    return array.elementType().isa<IntegerType>() ? array.integers() : std::vector<int64_t>();
  }
  const auto dense = attribute.dyn_cast_or_null<DenseElementsAttr>();
  if (!dense || dense.isPoisoned() || !dense.type().elementType().isa<IntegerType, IndexType>()) return {};
  const int64_t count = dense.type().elementCount().value_or(INT64_MAX);
  std::vector<int64_t> values(dense.isSplat() ? std::min(count, kMostSplatIntegers) : count);
  for (int64_t i = 0; i < std::ssize(values); ++i) values[i] = dense.integerAt(i).toInt64().value_or(INT64_MAX);
  return values;
}

std::vector<std::vector<int64_t>> rowsIn(Attribute attribute) {
  const auto table = attribute.dyn_cast_or_null<DenseElementsAttr>();
  if (!table || table.type().rank() != 2) return {};
  const std::vector<int64_t> values = integersIn(table);
  std::vector<std::vector<int64_t>> rows;
  for (int64_t i = 0; i < std::ssize(values); ++i) {
    if (i % table.type().shape()[1] == 0) rows.emplace_back();
    if (values[i] >= 0) rows.back().push_back(values[i]);
  }
  return rows;
}

}  // namespace irpad
