#include "views/attributes/attribute_grids.h"

#include <cmath>

#include "builtin/affine.h"
#include "builtin/elements.h"
#include "formats/mlir/lexer.h"
#include "ir/dense_array.h"
#include "ir/printer.h"
#include "ops/dialect.h"

namespace irpad {
namespace {

constexpr int64_t kWindowSide = 32;
/// A window on one long axis wraps, and has as many cells as this many rows.
constexpr int64_t kWrappedRows = 8;
constexpr uint32_t kSampleSide = 6;
constexpr int64_t kSampleSymbol = 4;
constexpr unsigned kMaxSampleVariables = 32;
constexpr int64_t kListedEntries = 64;
constexpr size_t kCellBytes = 80;
/// Up to here a double counts exactly.
constexpr int64_t kLargestCoordinate = int64_t{1} << 53;

int64_t startOn(std::span<const double> start, size_t axis, int64_t otherwise, int64_t least, int64_t most) {
  if (axis >= start.size() || std::isnan(start[axis])) return otherwise;
  most = std::min(most, kLargestCoordinate);
  return static_cast<int64_t>(std::clamp(start[axis], static_cast<double>(least), static_cast<double>(most)));
}

void widenRange(Grid& grid, const GridCell& cell) {
  if (!cell.value) return;
  if (!grid.least || cell.value < grid.least->value) grid.least = cell;
  if (!grid.greatest || cell.value > grid.greatest->value) grid.greatest = cell;
}

std::string elementText(Attribute element) {
  if (const auto complex = element.dyn_cast_or_null<ArrayAttr>()) {
    return concat('(', elementText(complex.elements()[0]), ", ", elementText(complex.elements()[1]), ')');
  }
  if (const auto number = element.dyn_cast_or_null<FloatAttr>()) {
    const Float value = number.value();
    if (value.isNan()) return "NaN";
    if (value.isInfinite()) return value.isNegative() ? "-inf" : "inf";
  }
  if (!element) return "?";
  std::string text;
  Printer(text, kCellBytes).print(element, Printer::Position::TypeKnown);
  return abbreviated(text, kCellBytes);
}

GridCell elementCell(Attribute element) {
  GridCell cell{.text = elementText(element)};
  if (const auto integer = element.dyn_cast_or_null<IntegerAttr>()) cell.value = integer.value().toDouble();
  if (const auto number = element.dyn_cast_or_null<FloatAttr>()) cell.value = number.value().toDouble();
  if (cell.value && !std::isfinite(*cell.value)) cell.value.reset();
  return cell;
}

/// The same values as a dense, string or sparse attribute. Null if they cannot be known.
ElementsAttr knownElements(Handle handle) {
  Context& context = handle.context();
  if (const auto array = handle.dyn_cast<DenseArrayAttr>()) {
    const std::array shape{static_cast<int64_t>(array.size())};
    const auto type = RankedTensorType::get(context, shape, array.elementType());
    return DenseElementsAttr::getChecked(EmitError::silent(), context, type, array.bytes());
  }
  if (const auto resource = handle.dyn_cast<DenseResourceElementsAttr>()) {
    if (!resource.blob().isDefined) return {};
    return DenseElementsAttr::getChecked(EmitError::silent(), context, resource.type(), resource.blob().bytes);
  }
  return handle.isa<ElementsAttr>() ? handle.cast<ElementsAttr>().decoded() : ElementsAttr();
}

bool isBelow(const WideInt& a, const WideInt& b) { return a < b; }

/// Both must be finite.
bool isBelow(const Float& a, const Float& b) {
  if (a.isNegative() != b.isNegative()) return a.isNegative();
  return a.isNegative() ? a.bits() > b.bits() : a.bits() < b.bits();
}

/// Compares the numbers themselves, as doubles cannot tell wide ones apart. `numberAt` gives nothing for one to skip.
template <typename Number>
void findEnds(Grid& grid, DenseElementsAttr dense, FunctionRef<std::optional<Number>(int64_t)> numberAt) {
  std::optional<std::pair<Number, int64_t>> least;
  std::optional<std::pair<Number, int64_t>> greatest;
  const int64_t all = dense.type().elementCount().value_or(1);
  for (int64_t i = 0, stored = dense.isSplat() ? std::min<int64_t>(all, 1) : all; i < stored; ++i) {
    const std::optional<Number> number = numberAt(i);
    if (!number) continue;
    if (!least || isBelow(*number, least->first)) least.emplace(*number, i);
    if (!greatest || isBelow(greatest->first, *number)) greatest.emplace(*number, i);
  }
  if (least) grid.least = elementCell(dense.valueAtFlat(least->second));
  if (greatest) grid.greatest = elementCell(dense.valueAtFlat(greatest->second));
}

/// Reads the bytes, since making an attribute of each element would keep them all in the context.
void measureRange(Grid& grid, ElementsAttr elements) {
  const auto dense = elements.dyn_cast_or_null<DenseElementsAttr>();
  if (!dense || scalarWidth(dense.type().elementType()) == 0) return;
  if (!grid.holdsFloats) {
    return findEnds<WideInt>(grid, dense, [&](int64_t i) { return std::optional(dense.integerAt(i)); });
  }
  findEnds<Float>(grid, dense, [&](int64_t i) {
    const Float number = dense.floatAt(i);
    return number.isFinite() ? std::optional(number) : std::nullopt;
  });
}

int64_t storedCount(SparseElementsAttr sparse) { return sparse.values().shapedType().elementCount().value_or(0); }

std::vector<int64_t> storedIndex(SparseElementsAttr sparse, int64_t entry) {
  const int64_t rank = sparse.type().rank();
  std::vector<int64_t> index;
  for (int64_t axis = 0; axis < rank; ++axis) {
    index.push_back(sparse.indices().integerAt(entry * rank + axis).toInt64().value_or(-1));
  }
  return index;
}

/// The place of `point` among the cells. Nothing if it is outside the window.
std::optional<size_t> cellOf(const Grid& grid, std::span<const int64_t> point) {
  size_t cell = 0;
  for (size_t axis = 0; axis < point.size(); ++axis) {
    const int64_t step = point[axis] - static_cast<int64_t>(grid.axes[axis].start);
    if (step < 0 || step >= grid.axes[axis].shown) return std::nullopt;
    cell = cell * grid.axes[axis].shown + static_cast<size_t>(step);
  }
  return cell;
}

/// One pass over the stored entries, where asking for each cell's value would make one a cell.
void fillSparse(Grid& grid, SparseElementsAttr sparse) {
  const bool isNumeric = scalarWidth(sparse.type().elementType()) > 0;
  const GridCell zero{
      .text = isNumeric ? "0" : "", .value = isNumeric ? std::optional(0.0) : std::nullopt, .isAbsent = true};
  fillCells(grid, [&](std::span<const int64_t>) { return zero; });
  const int64_t entries = sparse.indices().isSplat() ? std::min<int64_t>(storedCount(sparse), 1) : storedCount(sparse);
  for (int64_t entry = 0; entry < entries; ++entry) {
    const auto cell = cellOf(grid, storedIndex(sparse, entry));
    if (cell && grid.cells[*cell].isAbsent) grid.cells[*cell] = elementCell(sparse.values().valueAtFlat(entry));
  }
  measureRange(grid, sparse.values());
  if (entries != sparse.type().elementCount()) widenRange(grid, zero);
}

GridCell mapCell(AffineMapAttr map, std::span<const int64_t> dimensions, std::span<const int64_t> symbols) {
  GridCell cell;
  for (const AffineExpr result : map.results()) {
    const auto value = result.evaluate(dimensions, symbols);
    if (!value) return {.text = "undefined", .isAbsent = true};
    cell.text += concat(cell.text.empty() ? "" : ", ", *value);
    if (map.results().size() == 1) cell.value = static_cast<double>(*value);
  }
  if (!cell.value) cell.text = concat('(', abbreviated(cell.text, kCellBytes), ')');
  return cell;
}

GridCell setCell(IntegerSetAttr set, std::span<const int64_t> dimensions, std::span<const int64_t> symbols) {
  for (size_t i = 0; i < set.constraints().size(); ++i) {
    const auto value = set.constraints()[i].evaluate(dimensions, symbols);
    if (!value) return {.text = "undefined", .isAbsent = true};
    if (set.isEquality(i) ? *value != 0 : *value < 0) return {.text = "out", .value = 0, .isAbsent = true};
  }
  return {.text = "in", .value = 1};
}

/// Those of the dimensions and then of the symbols, from `affine_map<(i, j)[n] -> …>` or the like of a set.
std::vector<std::string> declaredNames(const std::string& written) {
  std::vector<std::string> names;
  const Lexer lexer(written);
  Token token = lexer.tokenAt(0);
  if (!token.isKeyword("affine_map") && !token.isKeyword("affine_set")) return names;
  while (!token.is(TokenKind::End) && !token.is(TokenKind::Arrow) && !token.is(TokenKind::Colon)) {
    lexer.lex(token.range.end, token);
    if (token.is(TokenKind::Identifier)) names.emplace_back(token.text);
  }
  return names;
}

}  // namespace

void frameWindow(Grid& grid, std::span<const int64_t> shape, std::span<const double> start, int64_t side) {
  grid.spannedAxes = static_cast<uint32_t>(std::min<size_t>(shape.size(), 2));
  for (size_t axis = 0; axis < shape.size(); ++axis) {
    const bool isSpanned = axis + grid.spannedAxes >= shape.size();
    const int64_t room = shape.size() == 1 ? side * kWrappedRows : side;
    const int64_t shown = std::min(shape[axis], isSpanned ? room : 1);
    grid.axes.push_back({.name = concat("axis ", axis),
                         .size = static_cast<double>(shape[axis]),
                         .start = static_cast<double>(startOn(start, axis, 0, 0, shape[axis] - shown)),
                         .shown = static_cast<uint32_t>(shown)});
  }
}

void fillCells(Grid& grid, FunctionRef<GridCell(std::span<const int64_t>)> cellAt) {
  size_t count = 1;
  for (const GridAxis& axis : grid.axes) count *= axis.shown;
  std::vector<int64_t> point(grid.axes.size());
  for (size_t cell = 0; cell < count; ++cell) {
    size_t rest = cell;
    for (size_t axis = point.size(); axis-- > 0; rest /= grid.axes[axis].shown) {
      point[axis] = static_cast<int64_t>(grid.axes[axis].start) + static_cast<int64_t>(rest % grid.axes[axis].shown);
    }
    grid.cells.push_back(cellAt(point));
  }
}

std::optional<Grid> elementsGrid(Handle handle, std::span<const double> start) {
  const ElementsAttr elements = knownElements(handle);
  if (!elements || !elements.shapedType().hasStaticShape()) return std::nullopt;
  Grid grid{.holdsFloats = elements.shapedType().elementType().isa<FloatType>()};
  frameWindow(grid, elements.shapedType().shape(), start, kWindowSide);
  if (const auto sparse = elements.dyn_cast<SparseElementsAttr>()) {
    fillSparse(grid, sparse);
    return grid;
  }
  fillCells(grid, [&](std::span<const int64_t> index) { return elementCell(elements.valueAt(index)); });
  measureRange(grid, elements);
  const auto dense = elements.dyn_cast<DenseElementsAttr>();
  grid.isSplat = dense ? dense.isSplat() : elements.cast<DenseStringElementsAttr>().isSplat();
  return grid;
}

std::optional<Grid> samplesGrid(Handle handle, std::string_view written, std::span<const double> start) {
  const auto map = handle.dyn_cast<AffineMapAttr>();
  const auto set = handle.dyn_cast<IntegerSetAttr>();
  if (!map && !set) return std::nullopt;
  const unsigned symbols = map ? map.symbolCount() : set.symbolCount();
  const unsigned dimensions = map ? map.dimensionCount() : set.dimensionCount();
  if (symbols + dimensions > kMaxSampleVariables) return std::nullopt;

  const std::vector<std::string> names = declaredNames(std::string(written));
  Grid grid{.spannedAxes = std::min(dimensions, 2U)};
  for (unsigned axis = 0; axis < symbols + dimensions; ++axis) {
    const bool isSymbol = axis < symbols;
    const int64_t first = startOn(start, axis, isSymbol ? kSampleSymbol : 0, -kLargestCoordinate, kLargestCoordinate);
    std::string name = isSymbol ? concat('s', axis) : concat('d', axis - symbols);
    if (names.size() == symbols + dimensions) name = names[isSymbol ? dimensions + axis : axis - symbols];
    grid.axes.push_back({.name = abbreviated(name, kCellBytes),
                         .start = static_cast<double>(first),
                         .shown = axis + grid.spannedAxes >= symbols + dimensions ? kSampleSide : 1});
  }
  fillCells(grid, [&](std::span<const int64_t> point) {
    return map ? mapCell(map, point.subspan(symbols), point.first(symbols))
               : setCell(set, point.subspan(symbols), point.first(symbols));
  });
  for (const GridCell& cell : grid.cells) widenRange(grid, cell);
  return grid;
}

std::optional<SparseListing> sparseListing(Handle handle) {
  const auto sparse = handle.dyn_cast<SparseElementsAttr>();
  if (!sparse) return std::nullopt;
  SparseListing listing{.count = static_cast<double>(storedCount(sparse))};
  for (int64_t entry = 0; entry < std::min(storedCount(sparse), kListedEntries); ++entry) {
    std::string index = "[";
    Printer(index).printList(storedIndex(sparse, entry));
    listing.entries.push_back({index + "]", elementText(sparse.values().valueAtFlat(entry))});
  }
  return listing;
}

}  // namespace irpad
