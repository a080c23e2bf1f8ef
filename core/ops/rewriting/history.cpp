#include "ops/rewriting/history.h"

namespace irpad {

void RewriteHistory::begin(const RewritePattern& pattern, const Operation& subject) {
  pattern_ = &pattern;
  subject_ = &subject;
}

void RewriteHistory::copied(const Operation& copy, const Operation& original) {
  std::vector<const Operation*> originals;
  original.walk([&](const Operation& op) { originals.push_back(&op); });
  size_t next = 0;
  copy.walk([&](const Operation& op) { add(Change::Copied, *originals[next++], op); });
  if (subject_ && subject_ != &original) made(copy, *subject_);
}

}  // namespace irpad
