// What a run may use up.

#include "interpreter/thread.h"
#include "semantics/partial_shape.h"
#include "support/limits.h"

namespace irpad {

bool Thread::countSteps(int64_t steps) {
  RunOutcome& outcome = machine_.outcome;
  if (steps <= machine_.limits.steps - outcome.steps) {
    outcome.steps += steps;
    return true;
  }
  outcome.ranOutOfSteps = !machine_.hasStopped();
  return stop("run-limit"_code) << (steps == 1 ? "is as far as the run has come within its limit of "
                                               : "is more work than is left of the run's limit of ")
                                << counted(machine_.limits.steps, "step")
                                << (steps == 1 ? ", so it may never end" : "");
}

bool Thread::spend(int64_t elementOperations) { return countSteps(elementOperations / RunLimits::kElementsPerStep); }

bool Thread::hasRoomFor(Type elementType, Shape shape) {
  const ElementLayout layout(elementType);
  if (layout.width == 0 || layout.width > kMaxIntegerBits) {
    return fail(RunFault::Unsupported) << "cannot be run, because irpad does not compute with " << elementType;
  }
  for (const int64_t size : shape) {
    if (size < 0) return fail(RunFault::Undefined) << "is given " << size << " as a size";
  }
  const int64_t count = std::min(countOf(shape), machine_.limits.bytes + 1);
  return reserve(count * static_cast<int64_t>(layout.elementBytes()));
}

bool Thread::hasDevices(DeviceGrid grid) {
  const int64_t most = RunLimits::kDevices;
  return (grid.replicas <= most && grid.partitions <= most && grid.count() <= most) ||
         stop("run-limit"_code) << "needs more than the " << most << " devices that a run may simulate";
}

bool Thread::reserve(int64_t bytes) {
  int64_t& atMost = machine_.bytesAtMost;
  if (atMost + bytes > machine_.limits.bytes) {
    HashSet<const void*> seen;
    atMost = machine_.memory.bytes() + machine_.heldOutside;
    for (const Thread* thread : machine_.threads) atMost += thread->countBytes(seen);
  }
  atMost += bytes;
  return atMost <= machine_.limits.bytes || stop("run-limit"_code)
                                                << "needs more than the " << (machine_.limits.bytes >> 20)
                                                << " MiB of memory that a run may take";
}

int64_t Thread::countBytes(HashSet<const void*>& seen) const {
  int64_t bytes = 0;
  for (const Level& level : levels_) {
    for (const Datum& datum : level.kept) bytes += datum.countBytes(seen);
    if (!level.ownFrame) continue;
    bytes += static_cast<int64_t>(level.ownFrame->slots.size() * sizeof(std::optional<Datum>) + sizeof(Frame) +
                                  sizeof(Level));
    for (const std::optional<Datum>& slot : level.ownFrame->slots) bytes += slot ? slot->countBytes(seen) : 0;
    // So a run that stays just below the limit cannot spend all its time here.
    machine_.outcome.steps += std::ssize(level.ownFrame->slots) / 8;
  }
  return bytes;
}

}  // namespace irpad
