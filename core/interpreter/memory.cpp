#include "interpreter/memory.h"

#include "interpreter/datum_text.h"
#include "semantics/partial_shape.h"
#include "source/source_map.h"

namespace irpad {
namespace {

std::string_view verbOf(Access access) {
  return access == Access::Read ? "reads" : access == Access::Write ? "writes to" : "frees";
}

}  // namespace

Buffer Memory::allocate(const Operation& by, Type elementType, Shape shape, int64_t cells, Storage storage) {
  Buffer buffer{static_cast<AllocationId>(made_++), elementType, 0, {shape.begin(), shape.end()}};
  buffer.strides.assign(shape.size(), 1);
  for (size_t axis = shape.size(); cells > 0 && axis-- > 1;)
    buffer.strides[axis - 1] = buffer.strides[axis] * shape[axis];
  Allocation made{Cells(ElementLayout(elementType).elementBytes(), cells), &by, storage};
  bytes_ += made.cells.bytes() + kAllocationBytes;
  live_.try_emplace(buffer.allocation, std::move(made));
  return buffer;
}

void Memory::release(AllocationId id, const Operation& by) {
  const auto found = live_.find(id);
  graveOf(id) = {id, found->second.allocator, &by};
  bytes_ -= found->second.cells.bytes() + kAllocationBytes;
  live_.erase(found);
}

bool Memory::free(Activation& run, const Buffer& buffer) {
  const Allocation* allocation = find(run, buffer, Access::Free);
  if (!allocation) return false;
  if (allocation->storage != Storage::Heap) {
    return noteAllocation(run.fail(RunFault::Undefined), buffer)
           << "frees "
           << (allocation->storage == Storage::Stack ? "memory on the stack, which goes by itself"
                                                     : "a global, which lasts as long as the program");
  }
  release(buffer.allocation, run.op());
  return true;
}

Memory::Allocation* Memory::find(Activation& run, const Buffer& buffer, Access access) {
  const auto found = live_.find(buffer.allocation);
  if (found == live_.end()) {
    const Report report = run.fail(RunFault::Freed) << verbOf(access) << " memory that has been freed";
    const Grave& grave = graveOf(buffer.allocation);
    if (grave.id != buffer.allocation) return report;
    return report.note(nameRangeOf(*grave.freer), "it was freed here")
        .note(nameRangeOf(*grave.allocator), "it was allocated here");
  }
  if (access == Access::Write && found->second.storage == Storage::Constant) {
    return noteAllocation(run.fail(RunFault::Undefined), buffer) << "writes to a constant";
  }
  return &found->second;
}

Report Memory::noteAllocation(Report report, const Buffer& buffer) const {
  const auto found = live_.find(buffer.allocation);
  return found == live_.end() ? report
                              : report.note(nameRangeOf(*found->second.allocator), "the memory comes from here");
}

Report Memory::failOutside(Activation& run, const Buffer& buffer) const {
  return noteAllocation(run.fail(RunFault::OutOfBounds), buffer)
         << "goes through a view that reaches outside the memory which was allocated";
}

std::optional<int64_t> Memory::locate(Activation& run, const Buffer& buffer, std::span<const int64_t> indices) {
  auto position = static_cast<uint64_t>(buffer.offset);
  for (size_t axis = 0; axis < indices.size(); ++axis) {
    if (indices[axis] < 0 || indices[axis] >= buffer.sizes[axis]) {
      const Report report = run.fail(RunFault::OutOfBounds) << "is out of bounds at " << indexText(indices) << ": ";
      if (indices.size() > 1) report << "dimension " << axis << " of ";
      return report << "the buffer has " << counted(buffer.sizes[axis], "element") << ", counted from 0";
    }
    position += static_cast<uint64_t>(indices[axis]) * static_cast<uint64_t>(buffer.strides[axis]);
  }
  // A view that wraps around is as far outside as any.
  return static_cast<int64_t>(std::min<uint64_t>(position, INT64_MAX - 1));
}

std::optional<Tensor> Memory::load(Activation& run, const Buffer& buffer, std::span<const int64_t> indices,
                                   int64_t position) {
  const Allocation* allocation = find(run, buffer, Access::Read);
  if (!allocation) return std::nullopt;
  const size_t elementBytes = ElementLayout(buffer.elementType).elementBytes();
  if (!allocation->cells.fits(elementBytes, position + 1)) return failOutside(run, buffer);
  if (!allocation->cells.isWritten(position, elementBytes)) {
    const Report report = noteAllocation(run.fail(RunFault::Unwritten), buffer);
    if (indices.empty()) return report << "reads a cell that nothing has written";
    return report << "reads the element " << indexText(indices) << ", which nothing has written";
  }
  return Tensor(buffer.elementType, {}, std::string(allocation->cells.at(position, elementBytes)));
}

bool Memory::store(Activation& run, const Buffer& buffer, int64_t position, const Tensor& element) {
  Allocation* allocation = find(run, buffer, Access::Write);
  if (!allocation) return false;
  if (!allocation->cells.fits(element.layout().elementBytes(), position + 1)) return failOutside(run, buffer);
  allocation->cells.set(position, element.at(0));
  return true;
}

std::optional<Datum> Memory::read(Activation& run, const Buffer& buffer) {
  const Allocation* allocation = find(run, buffer, Access::Read);
  if (!allocation) return std::nullopt;
  if (!allocation->cells.contains(buffer)) return failOutside(run, buffer);
  return allocation->cells.read(buffer);
}

bool Memory::write(Activation& run, const Buffer& buffer, const Datum& contents) {
  Allocation* allocation = find(run, buffer, Access::Write);
  if (!allocation) return false;
  if (!allocation->cells.contains(buffer)) return failOutside(run, buffer);
  if (!std::ranges::equal(contents.shape(), buffer.sizes)) {
    return run.fail(RunFault::Undefined) << "writes elements of the shape " << PartialShape(contents.shape())
                                         << " to a buffer of the shape " << PartialShape(Shape(buffer.sizes));
  }
  allocation->cells.write(buffer, contents);
  return true;
}

std::optional<Datum> Memory::peek(const Buffer& buffer) const {
  const auto found = live_.find(buffer.allocation);
  if (found == live_.end() || !found->second.cells.contains(buffer)) return std::nullopt;
  return found->second.cells.read(buffer);
}

}  // namespace irpad
