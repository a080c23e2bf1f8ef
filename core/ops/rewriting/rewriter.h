#pragma once

#include "ir/builder.h"
#include "support/diagnostics.h"
#include "support/limits.h"

namespace irpad {

struct Prediction;
class PassOptions;
class RewriteHistory;
class Rewriter;

/// Ops that one pass may add by making copies, as unrolling and inlining do.
inline constexpr uint64_t kMaxCopiedOps = 200'000;

/// For each operand of an op: the constant that it is, or null if that is not known.
using Constants = std::span<const Attribute>;

/// One small step of a pass. The Passes view shows its name and its sentence beside the ops that it made.
struct RewritePattern {
  /// `for-to-branches`
  std::string_view name;
  /// One sentence that says what it does.
  std::string_view summary;
  /// The op that it is for. If that is empty, it is shown every op.
  std::string_view op = {};
  /// Is shown only well-formed ops, with the rewriter standing before the op. It returns false if it has changed
  /// nothing. Null for a step that its pass takes by hand, after `Rewriter::begin`.
  bool (*rewrite)(Operation& op, Rewriter& rewriter) = nullptr;
  /// True for one of an op's `simplifications` that MLIR counts as folding, and so does in every greedy pass.
  bool isFold = false;
  /// What the op will give or choose, as far as that follows from `constants` with no new op. So `sccp` can ask it too.
  /// If there is no `rewrite`, the op is replaced by the answer.
  Prediction (*predict)(const Operation& op, Constants constants) = nullptr;
};

/// All that a pass changes goes through this. So it knows which ops are worth another look, and what each came from.
/// The steps that tend to end a pattern return true: `return rewriter.replace(op, sum);`
class Rewriter final : public Builder, private Builder::Listener {
 public:
  /// One serves one pass. `history` may be null.
  Rewriter(std::string_view pass, const PassOptions& options, RewriteHistory* history = nullptr)
      : Builder(this), pass_(pass), options_(options), history_(history) {}
  Rewriter(const Rewriter&) = delete;
  Rewriter& operator=(const Rewriter&) = delete;

  const PassOptions& options() const { return options_; }

  /// What follows is `pattern` at work on `op`, and new ops go before that. The drivers of patterns.h call it.
  void begin(const RewritePattern& pattern, Operation& op);
  /// From now on it stands where `place` does: `rewriter.goTo(rewriter.atEnd(block))`.
  void goTo(const Builder& place) { static_cast<Builder&>(*this) = place; }

  // Ops and values.

  /// In all its uses. If `by` is new, it inherits the origin of `value`, and so its name.
  void replace(Value& value, Value& by);
  /// One value for each result. Then it erases the op.
  bool replace(Operation& op, const Values& by);
  bool replace(Operation& op, Value& by) { return replace(op, Values{&by}); }
  bool replace(Operation& op, const Operation& by) { return replace(op, valuesOf(by.results())); }
  /// Its results must have no uses left.
  bool erase(Operation& op);
  bool isErased(const Operation& op) const { return stateOf(op) == State::Erased; }
  bool setOperand(OpOperand& operand, Value& value);
  /// A null `value` removes the attribute.
  bool setAttribute(Operation& op, std::string_view key, Attribute value);
  /// Tells of any other change to the op itself, such as to the type of a result or the arguments of a block.
  bool changed(Operation& op);
  bool move(Operation& op, const Builder& place);

  // Blocks and regions.

  /// Moves the ops of `body` to `place`, with `arguments` in place of its own, and erases its terminator. Returns the
  /// values that the terminator was given.
  Values inlineBody(Block& body, const Values& arguments, const Builder& place);
  /// The same, but the terminator moves too. The block is left empty.
  void inlineBlock(Block& block, const Values& arguments, const Builder& place);
  /// Moves `first` and the ops after it to a new block, which follows theirs. Its time goes with how many they are.
  Block& splitBlock(Operation& first, const std::vector<Type>& arguments = {});
  Block& addBlockAfter(Block& previous, const std::vector<Type>& arguments = {});
  /// Moves all the blocks of `region` to follow `previous`, or to the end of `to`.
  void inlineRegion(Region& region, Block& previous);
  void moveRegion(Region& region, Region& to);
  /// With the ops in them. Nothing that stays may branch to them or use their values.
  void eraseBlocks(Region& region, FunctionRef<bool(const Block&)> goes);

  /// The one op that branches to `block`, perhaps by several edges. Null if there are more, or none.
  const Operation* onlyBranchTo(const Block& block);

  // What is not done.

  /// `return rewriter.leave(op) << "its bounds are not constants";` is false. If the op is still there when the pass
  /// ends, the last reason that it was given becomes a note.
  Report leave(const Operation& op, Code code = "left-alone"_code);
  /// Asks before `count` ops are copied for the sake of `op`. Past `kMaxCopiedOps` it is false, and leaves the op.
  bool mayCopy(const Operation& op, uint64_t count);
  /// The same for the bytes of constants that folding has made. Once it is false, it stays so.
  bool mayKeepConstants(uint64_t bytes) { return (constantBytes_ += bytes) <= kMaxExpansionBytes; }
  /// For the runner, when the pass has ended.
  void reportWhatWasLeft(Diagnostics& diagnostics) const;

  // For the greedy driver.

  /// From now on, the ops that a change may have made ready for a rewrite are added to `worklist`. Null to stop.
  void watch(std::vector<Operation*>* worklist) { worklist_ = worklist; }
  void enqueue(Operation& op);
  /// The one that was added last. Null if there is none.
  Operation* dequeue();

 private:
  enum class State : uint8_t { Idle, Pending, Erased };

  void made(Operation& op, const Operation* from) override;
  void copied(Operation& copy, const Operation& original) override;

  State stateOf(const Operation& op) const { return op.id() < states_.size() ? states_[op.id()] : State::Idle; }
  void setState(const Operation& op, State state);
  /// Marks `op` and all in it as erased, and drops their uses.
  void forget(Operation& op);
  void enqueueDefinition(const Value& value);
  void indexBranch(const Operation& op);
  void stepOver(const Operation& op);

  std::string_view pass_;
  const PassOptions& options_;
  RewriteHistory* history_;
  std::vector<Operation*>* worklist_ = nullptr;
  /// By `Operation::id`.
  std::vector<State> states_;
  HashMap<const Operation*, Diagnostic> left_;
  /// A region is indexed when it is first asked about. The lists may hold ops that have been erased since.
  HashMap<const Block*, std::vector<const Operation*>> branchesTo_;
  uint64_t copiedOps_ = 0;
  uint64_t constantBytes_ = 0;
};

/// The op that defines `value`, if it is called `name` and is well formed.
Operation* definedBy(const Value& value, std::string_view name);

/// The ops in `block`, at any depth.
uint64_t countOps(const Block& block);

}  // namespace irpad
