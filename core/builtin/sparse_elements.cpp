#include "builtin/elements.h"
#include "ir/describer.h"
#include "ir/printer.h"

namespace irpad {
namespace {

constexpr unsigned kIndices = 1;
constexpr unsigned kValues = 2;

/// `indices` must hold `i64`.
int64_t coordinateAt(DenseElementsAttr indices, int64_t position) {
  int64_t coordinate = 0;
  const size_t offset = indices.bytes().size() == sizeof coordinate ? 0 : position * sizeof coordinate;
  std::memcpy(&coordinate, indices.bytes().data() + offset, sizeof coordinate);
  return coordinate;
}

/// The entries that can differ from each other.
int64_t distinguishableEntries(DenseElementsAttr indices) {
  const int64_t entries = indices.type().shape()[0];
  return indices.bytes().size() <= sizeof(int64_t) ? std::min<int64_t>(entries, 1) : entries;
}

bool verifyIndexShape(EmitError emitError, ShapedType type, DenseElementsAttr indices) {
  if (!indices || !isSignlessInteger(indices.type().elementType(), 64)) {
    return emitError("sparse-shape-mismatch"_code, kIndices) << "expected indices of 'i64', found " << indices;
  }
  const Shape shape = indices.type().shape();
  if (shape.size() != 1 && shape.size() != 2) {
    return emitError("sparse-shape-mismatch"_code, kIndices)
           << "the indices nest " << shape.size() << " deep; expected a list that holds a list for each index";
  }
  const int64_t coordinates = shape.size() == 2 ? shape[1] : 1;
  if (coordinates == type.rank()) return true;
  const Report report = emitError("sparse-shape-mismatch"_code, kIndices);
  report << "an index into " << type << " is a list of " << counted(type.rank(), "coordinate") << ", found ";
  return shape.size() == 2 ? report << coordinates : report << "a flat list";
}

bool verifyValues(EmitError emitError, ShapedType type, int64_t entries, ElementsAttr values) {
  if (!values.isa<DenseElementsAttr, DenseStringElementsAttr>() ||
      values.shapedType().elementType() != type.elementType()) {
    return emitError("literal-type-mismatch"_code, kValues)
           << "expected dense values of " << type.elementType() << ", found " << values;
  }
  const Shape shape = values.shapedType().shape();
  if (shape.size() != 1) {
    return emitError("sparse-shape-mismatch"_code, kValues)
           << "the values nest " << shape.size() << " deep; expected a flat list with one value for each index";
  }
  if (shape[0] == entries) return true;
  return emitError("sparse-shape-mismatch"_code, kValues)
         << "found " << counted(shape[0], "value") << " for " << entries << (entries == 1 ? " index" : " indices");
}

bool verifyBounds(EmitError emitError, ShapedType type, DenseElementsAttr indices) {
  const Shape shape = type.shape();
  const int64_t rank = type.rank();
  for (int64_t position = 0, end = distinguishableEntries(indices) * rank; position < end; ++position) {
    const int64_t coordinate = coordinateAt(indices, position);
    const int64_t size = shape[position % rank];
    if (coordinate >= 0 && coordinate < size) continue;
    return emitError("sparse-index-out-of-bounds"_code, SparseElementsAttr::kFirstCoordinate + position)
           << "coordinate " << coordinate << " is out of bounds: dimension " << position % rank << " of " << type
           << (size == 0 ? " is empty" : concat(" runs from 0 to ", size - 1));
  }
  return true;
}

}  // namespace

int64_t SparseElementsAttr::coordinate(int64_t entry, int64_t axis) const {
  return coordinateAt(indices(), entry * type().rank() + axis);
}

std::optional<int64_t> SparseElementsAttr::findEntry(std::span<const int64_t> index) const {
  const DenseElementsAttr listed = indices();
  const int64_t rank = std::ssize(index);
  for (int64_t entry = 0, end = distinguishableEntries(listed); entry < end; ++entry) {
    int64_t axis = 0;
    while (axis < rank && coordinateAt(listed, entry * rank + axis) == index[axis]) ++axis;
    if (axis == rank) return entry;
  }
  return std::nullopt;
}

/// Spellings that print alike become one attribute: `sparse<[0], [5]>` is `sparse<0, 5>`, and `sparse<[], 5>` is
/// `sparse<>`.
void SparseElementsAttr::canonicalize(Arena& /*scratch*/, ShapedType& type, DenseElementsAttr& indices,
                                      ElementsAttr& values) {
  if (!indices || indices.type().rank() == 0) return;
  const int64_t entries = indices.type().shape()[0];
  if (entries > 1 || !verify(EmitError::silent(), type, indices, values)) return;
  Context& context = type.context();
  const auto indexType = RankedTensorType::get(context, std::array{entries, type.rank()}, indices.type().elementType());
  indices = DenseElementsAttr::get(context, indexType, entries * type.rank() == 0 ? "" : indices.bytes());
  if (entries > 0) return;
  if (values.isa<DenseElementsAttr>()) {
    values = DenseElementsAttr::get(context, values.shapedType(), {});
  } else {
    values = DenseStringElementsAttr::get(context, values.shapedType(), {});
  }
}

bool SparseElementsAttr::verify(EmitError emitError, ShapedType type, DenseElementsAttr indices, ElementsAttr values) {
  return verifyConstantType(emitError, type) && verifyIndexShape(emitError, type, indices) &&
         verifyValues(emitError, type, indices.type().shape()[0], values) && verifyBounds(emitError, type, indices);
}

void SparseElementsAttr::write(Printer& printer) const {
  printer << "sparse<";
  if (indices().type().elementCount() != 0) {
    indices().writeLiteral(printer, /*allowHex=*/false);
    printer << ", ";
    if (const auto numbers = values().dyn_cast<DenseElementsAttr>()) {
      numbers.writeLiteral(printer, /*allowHex=*/true);
    } else {
      values().cast<DenseStringElementsAttr>().writeLiteral(printer);
    }
  }
  printer << '>';
}

void SparseElementsAttr::describe(Describer& describer) const {
  describer.part("indices", indices());
  describer.part("values", values());
}

}  // namespace irpad
