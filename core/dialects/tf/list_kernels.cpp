// Tensor lists. In a run, a list is a tuple: the shape that it was made for, and then its items. An item that has not
// been set holds nothing, and reads as zeros.

#include "dialects/tf/kernels.h"
#include "ops/interfaces/execution.h"

namespace irpad::tf {
namespace {

/// Null after a fault. It pays for a walk over the list.
const Datum::Tuple* listOf(Activation& run) {
  const Datum::Tuple* list = run.operand(0).tuple();
  if (!list) run.fail(RunFault::Undefined) << "is given no list";
  return list && run.spend(std::ssize(*list) * 4) ? list : nullptr;
}

bool hasRoomForItems(Activation& run, int64_t count) {
  const Type word = IndexType::get(run.op().context());
  return run.hasRoomFor(word, std::array<int64_t, 2>{count, sizeof(Datum) / sizeof(int64_t)}) && run.spend(count * 4);
}

std::optional<int64_t> numberIn(Activation& run, size_t operand) {
  const std::optional<Tensor> number = run.read(run.operand(operand));
  if (!number) return std::nullopt;
  if (number->count() == 1) return number->integerAt(0);
  return run.fail(RunFault::Undefined) << "needs one number as operand #" << operand;
}

/// The place in the tuple of the item that operand 1 names.
std::optional<size_t> placeIn(Activation& run, const Datum::Tuple& list, bool mayGrow = false) {
  const std::optional<int64_t> index = numberIn(run, 1);
  if (!index) return std::nullopt;
  if (*index >= 0 && (mayGrow || *index < std::ssize(list) - 1)) return static_cast<size_t>(*index) + 1;
  return run.fail(RunFault::OutOfBounds) << "is out of bounds at [" << *index << "]: the list has "
                                         << counted(std::ssize(list) - 1, "item") << ", counted from 0";
}

/// What an item that has not been set reads as. The op's last operand, the list or another item gives the shape.
std::optional<Tensor> blankItemOf(Activation& run, const Datum::Tuple& list) {
  const auto zeros = [&](Shape shape) -> std::optional<Tensor> {
    const Type element = elementTypeOrSelf(run.op().result(0).type());
    return run.hasRoomFor(element, shape) ? std::optional(Tensor::zeros(element, shape)) : std::nullopt;
  };
  for (const Datum* stated : {&run.operand(run.op().operands().size() - 1), &list.front()}) {
    if (!stated->tensor() || stated->shape().size() != 1 || stated->shape()[0] > kMaxRank) continue;
    const std::vector<int64_t> sizes = stated->tensor()->integers();
    if (std::ranges::all_of(sizes, [](int64_t size) { return size >= 0; })) return zeros(sizes);
  }
  for (const Datum& item : std::span(list).subspan(1)) {
    if (item.tensor()) return zeros(item.shape());
  }
  return run.fail(RunFault::Undefined) << "cannot tell the shape of the list's items, as none has been set";
}

void reserveList(Activation& run) {
  const std::optional<int64_t> count = numberIn(run, 1);
  if (!count || !hasRoomForItems(run, *count)) return;
  Datum::Tuple list(*count + 1);
  list[0] = run.operand(0);
  run.give(Datum(std::move(list)));
}

void splitIntoList(Activation& run) {
  const std::optional<Tensor> whole = run.read(run.operand(0));
  if (!whole) return;
  if (whole->rank() == 0) return void(run.fail(RunFault::Undefined) << "cannot make a list of a scalar");
  if (!hasRoomForItems(run, whole->shape()[0]) || !run.hasRoomFor(whole->elementType(), whole->shape()) ||
      !run.spend(whole->count()))
    return;
  const Shape shape = whole->shape().subspan(1);
  Datum::Tuple list{run.operand(1)};
  for (Strided row = Strided::whole(shape); std::ssize(list) <= whole->shape()[0]; row.offset += countOf(shape)) {
    list.emplace_back(kernels::view(*whole, shape, row));
  }
  run.give(Datum(std::move(list)));
}

void setListItem(Activation& run) {
  const Datum::Tuple* list = listOf(run);
  const auto resizes = run.op().attribute<IntegerAttr>("resize_if_index_out_of_bounds");
  const auto place = list ? placeIn(run, *list, resizes && resizes.toInt64() != 0) : std::nullopt;
  const std::optional<Tensor> item = place ? run.read(run.operand(2)) : std::nullopt;
  if (!item) return;
  const size_t size = std::max(list->size(), *place + 1);
  if (!hasRoomForItems(run, static_cast<int64_t>(size))) return;
  Datum::Tuple changed = *list;
  changed.resize(size);
  changed[*place] = *item;
  run.give(Datum(std::move(changed)));
}

void getListItem(Activation& run) {
  const Datum::Tuple* list = listOf(run);
  const auto place = list ? placeIn(run, *list) : std::nullopt;
  if (!place) return;
  if ((*list)[*place].tensor()) return run.give((*list)[*place]);
  if (std::optional<Tensor> blank = blankItemOf(run, *list)) run.give(std::move(*blank));
}

void stackList(Activation& run) {
  const Datum::Tuple* list = listOf(run);
  const std::optional<Tensor> blank = list ? blankItemOf(run, *list) : std::nullopt;
  if (!blank) return;
  std::vector<int64_t> shape{std::ssize(*list) - 1};
  shape.insert(shape.end(), blank->shape().begin(), blank->shape().end());
  if (!run.hasRoomFor(blank->elementType(), shape) || !run.spend(countOf(shape))) return;
  std::vector<Tensor> rows;
  for (const Datum& item : std::span(*list).subspan(1)) {
    const Tensor& row = item.tensor() ? *item.tensor() : *blank;
    if (row.elementType() != blank->elementType() || !std::ranges::equal(row.shape(), blank->shape())) {
      return void(run.fail(RunFault::Undefined)
                  << "needs items of the shape " << PartialShape(blank->shape()) << " and the element type "
                  << blank->elementType() << ", but item " << rows.size() << " is not one");
    }
    rows.push_back(row.flattened());
  }
  run.give((rows.empty() ? *blank : kernels::concatenate(rows, 0)).reshaped(shape));
}

void countListItems(Activation& run) {
  if (const Datum::Tuple* list = listOf(run)) {
    run.give(Tensor::ofInteger(elementTypeOrSelf(run.op().result(0).type()), std::ssize(*list) - 1));
  }
}

constexpr KernelRow kListKernels[] = {
    {"TensorListReserve", nullptr, reserveList}, {"TensorListFromTensor", nullptr, splitIntoList},
    {"TensorListSetItem", nullptr, setListItem}, {"TensorListGetItem", nullptr, getListItem},
    {"TensorListStack", nullptr, stackList},     {"TensorListLength", nullptr, countListItems},
};

}  // namespace

std::span<const KernelRow> listKernels() { return kListKernels; }

}  // namespace irpad::tf
