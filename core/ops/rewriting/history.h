#pragma once

#include <vector>

#include "ir/operation.h"

namespace irpad {

struct RewritePattern;

/// What a `Rewriter` has done, in order. Ops go by their ids, which outlast them.
class RewriteHistory {
 public:
  enum class Change : uint8_t {
    /// `to` was made for the sake of `from`.
    Made,
    /// `to` is a copy of `from`.
    Copied,
    /// A result of `to` has taken the place of one of `from`.
    Replaced,
    /// The op was changed or moved. As in the next, `from` and `to` are the same.
    Changed,
    Erased,
  };

  struct Event {
    Change change;
    uint32_t from;
    uint32_t to;
    /// Null if no pattern was at work.
    const RewritePattern* pattern;
    /// The events of one use of a pattern have the same number.
    uint32_t rewrite;
  };

  std::span<const Event> events() const { return events_; }

  void begin(const RewritePattern& pattern, const Operation& subject);
  void made(const Operation& op, const Operation& from) { add(Change::Made, from, op); }
  void copied(const Operation& copy, const Operation& original);
  /// Ops of `from` have been copied or moved into `to`.
  void tookOps(const Block& to, const Block& from);
  void replaced(const Operation& op, const Operation& by) { add(Change::Replaced, op, by); }
  void changed(const Operation& op) { add(Change::Changed, op, op); }
  void erased(const Operation& op) { add(Change::Erased, op, op); }

 private:
  void add(Change change, const Operation& from, const Operation& to) {
    events_.push_back({change, from.id(), to.id(), pattern_, rewrite_});
  }

  std::vector<Event> events_;
  const RewritePattern* pattern_ = nullptr;
  const Operation* subject_ = nullptr;
  uint32_t rewrite_ = 0;
  /// The id of the first op that the rewrite has made.
  uint32_t firstNew_ = 0;
};

}  // namespace irpad
