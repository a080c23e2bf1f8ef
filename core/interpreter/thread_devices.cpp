// Devices take turns. Each runs until it needs the others, and goes on once those have come to the same op.

#include "interpreter/collectives.h"
#include "interpreter/thread.h"
#include "source/source_map.h"

namespace irpad {

Thread::Thread(Thread& parent, const DeviceGrid& devices, int64_t index) : Thread(parent.machine_, parent.op()) {
  devices_ = &devices;
  deviceIndex_ = index;
  callDepth_ = parent.callDepth_;
  baseDepth_ = parent.levels_.size() - 1;
  const Frame* seen = parent.current_->frame;
  if (!seen) return;
  current_->ownFrame = std::make_unique<Frame>(Frame{seen->function, seen->slots});
  current_->frame = current_->ownFrame.get();
  if (isWatched()) current_->frame->call = machine_.recording->addCall({seen->function, &op(), seen->call, index});
}

void Thread::enterOnDevices(Body body, DeviceGrid grid, std::vector<Data> arguments) {
  assert(!isOnDevices() && std::ssize(arguments) == grid.count());
  progress_.hasMovedOn = true;
  const size_t slots = current_->frame ? current_->frame->slots.size() : 0;
  if (!reserve(grid.count() * static_cast<int64_t>(slots * sizeof(std::optional<Datum>)))) return;
  std::deque<Thread> threads;
  for (int64_t index = 0; index < grid.count() && !machine_.hasStopped(); ++index) {
    Thread& thread = threads.emplace_back(*this, grid, index);
    thread.enter(body, std::move(arguments[index]));
    thread.resume();
  }
  while (!machine_.hasStopped() && settleMeetings(threads)) {
    for (Thread& thread : threads) thread.resume();
  }
  current_->yielded.clear();
  for (Thread& thread : threads) {
    if (thread.meeting_)
      thread.fail(RunFault::Undefined) << "waits for ever, as not all devices of its group come to it";
    for (Datum& datum : thread.takeYielded()) current_->yielded.push_back(std::move(datum));
  }
  ++current_->turn;
}

std::optional<Activation::Device> Thread::device() {
  if (devices_) return Device{*devices_, deviceIndex_};
  if (machine_.isOneDevice) return Device();
  const DeviceGrid grid = devicesAround(op());
  if (!hasDevices(grid)) return std::nullopt;
  machine_.isOneDevice = grid.count() == 1;
  if (machine_.isOneDevice) return Device();
  machine_.wantsDevices = grid;
  return std::nullopt;
}

void Thread::meet(std::vector<int64_t> group, Data offered) {
  progress_.hasMovedOn = true;
  if (bodyDepth_ > 0) return void(fail(RunFault::Unsupported) << "cannot be run in a body that is applied to elements");
  if (devices_) return void(meeting_ = Meeting{std::move(group), std::move(offered)});
  current_->yielded = std::move(offered);
  ++current_->turn;
}

bool Thread::settleMeetings(std::deque<Thread>& threads) {
  std::vector<Thread*> settled;
  for (Thread& thread : threads) {
    const auto isThere = [&](int64_t member) {
      return threads[member].meeting_ && &threads[member].op() == &thread.op();
    };
    if (!thread.meeting_ || !std::ranges::all_of(thread.meeting_->group, isThere)) continue;
    Data& gathered = thread.current_->yielded;
    gathered.clear();
    for (const int64_t member : thread.meeting_->group) {
      const Data& offered = threads[member].meeting_->offered;
      gathered.insert(gathered.end(), offered.begin(), offered.end());
    }
    thread.countSteps(std::ssize(gathered));
    settled.push_back(&thread);
  }
  for (Thread* thread : settled) {
    thread->meeting_.reset();
    ++thread->current_->turn;
  }
  return !settled.empty();
}

}  // namespace irpad
