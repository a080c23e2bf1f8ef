// An op's use of memory: charged to the run, and recorded.

#include "interpreter/datum_text.h"
#include "interpreter/thread.h"

namespace irpad {
namespace {

Buffer cellOf(const Buffer& buffer, int64_t position) { return {buffer.allocation, buffer.elementType, position}; }

}  // namespace

// A write by an op that has just applied its body belongs with that body's last step.
void Thread::touch(Access access, Buffer cells, const Datum& contents) {
  if (!machine_.recording || machine_.recording->isCut()) return;
  Recording::Touch touch{access, std::move(cells), contents};
  if (hasJustApplied_ && access == Access::Write) return machine_.recording->addLateTouch(std::move(touch));
  machine_.recording->addTouch(std::move(touch));
}

std::optional<Buffer> Thread::allocate(Type elementType, Shape shape, Lifetime lifetime, int64_t cells) {
  if (!hasRoomFor(elementType, shape) || !hasRoomFor(elementType, {&cells, 1})) return std::nullopt;
  cells = std::max(cells, countOf(shape));
  // Each cell also has a byte that says whether it has been written.
  const auto cellBytes = static_cast<int64_t>(ElementLayout(elementType).elementBytes()) + 1;
  if (!reserve(cells * cellBytes + Memory::kAllocationBytes) || !spend(cells)) return std::nullopt;
  const bool isLocal = lifetime == Lifetime::UntilReturn;
  Buffer buffer = machine_.memory.allocate(op(), elementType, shape, cells,
                                           isLocal ? Memory::Storage::Stack : Memory::Storage::Heap);
  if (isLocal) current_->frame->locals.push_back(buffer.allocation);
  touch(Access::Allocate, {buffer.allocation, elementType, 0, {cells}, {1}});
  return buffer;
}

std::optional<Buffer> Thread::global(const Operation& symbol, const Datum& contents, bool isConstant) {
  if (const auto known = machine_.globals.find(&symbol); known != machine_.globals.end()) return known->second;
  const Type elementType = contents.tensor()->elementType();
  if (!hasRoomFor(elementType, contents.shape())) return std::nullopt;
  const int64_t cells = countOf(contents.shape());
  Buffer buffer = machine_.memory.allocate(symbol, elementType, contents.shape(), cells, Memory::Storage::Global);
  touch(Access::Allocate, {buffer.allocation, elementType, 0, {cells}, {1}}, contents);
  if (!machine_.memory.write(*this, buffer, contents)) return std::nullopt;
  if (isConstant) machine_.memory.seal(buffer);
  machine_.globals.try_emplace(&symbol, buffer);
  return buffer;
}

bool Thread::free(const Buffer& buffer) {
  if (!machine_.memory.free(*this, buffer)) return false;
  touch(Access::Free, buffer);
  return true;
}

std::optional<Tensor> Thread::load(const Buffer& buffer, std::span<const int64_t> indices) {
  const std::optional<int64_t> position = Memory::locate(*this, buffer, indices);
  std::optional<Tensor> element = position ? machine_.memory.load(*this, buffer, indices, *position) : std::nullopt;
  if (element && machine_.recording) touch(Access::Read, cellOf(buffer, *position));
  return element;
}

bool Thread::store(const Buffer& buffer, std::span<const int64_t> indices, const Tensor& element) {
  const std::optional<int64_t> position = Memory::locate(*this, buffer, indices);
  if (!position || !machine_.memory.store(*this, buffer, *position, element)) return false;
  if (machine_.recording) touch(Access::Write, cellOf(buffer, *position), element);
  return true;
}

std::optional<Datum> Thread::contentsOf(const Datum& bufferOrTensor) {
  const Buffer* buffer = bufferOrTensor.buffer();
  if (!buffer) return bufferOrTensor;
  if (!hasRoomFor(buffer->elementType, buffer->sizes) || !spend(countOf(buffer->sizes))) return std::nullopt;
  std::optional<Datum> contents = machine_.memory.read(*this, *buffer);
  if (contents) touch(Access::Read, *buffer);
  return contents;
}

std::optional<Tensor> Thread::read(const Datum& bufferOrTensor) {
  const std::optional<Datum> contents = contentsOf(bufferOrTensor);
  if (!contents) return std::nullopt;
  if (!contents->tensor()) return fail(RunFault::Unsupported) << "cannot be run on what is not made of numbers";
  if (!contents->holes()) return *contents->tensor();
  const Report report = failOnHole(*contents);
  return bufferOrTensor.buffer() ? machine_.memory.noteAllocation(report, *bufferOrTensor.buffer()) : report;
}

bool Thread::write(const Buffer& buffer, const Datum& contents) {
  if (!spend(countOf(buffer.sizes)) || !machine_.memory.write(*this, buffer, contents)) {
    return false;
  }
  touch(Access::Write, buffer, contents);
  return true;
}

Report Thread::failOnHole(const Datum& datum) {
  int64_t position = 0;
  while (!datum.isHole(position)) ++position;
  const Report report = fail(RunFault::Unwritten);
  if (datum.shape().empty()) return report << "reads an element that nothing has written";
  return report << "reads the element " << indexText(datum.shape(), position) << ", which nothing has written";
}

}  // namespace irpad
