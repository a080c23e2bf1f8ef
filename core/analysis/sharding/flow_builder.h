#pragma once

#include "analysis/sharding/sharding_flow.h"
#include "ops/interfaces/control_flow.h"
#include "ops/shapes/op_rule.h"

namespace irpad {

/// Goes through a program once, call by call, and makes the tensors and links of its flow.
class ShardingFlow::Builder {
 public:
  Builder(ShardingFlow& flow, const Operation& root, Shardings& written)
      : flow_(flow),
        written_(written),
        facts_(root.context()),
        opRule_(facts_),
        bindings_(root.context().counts().values),
        ofOps_(root.context().counts().operations) {}

  void build(const Operation& root);

 private:
  using Role = ShardingRole::Kind;
  using Tensors = std::vector<TensorId>;

  /// What holds of an op in every call.
  struct OpFacts {
    bool isDead = false;
    bool isCalled = false;
    /// True if one of its results is in a group.
    bool isGrouped = false;
    bool isRunning = false;
    bool hasReadRule = false;
    const LinkRule* rule = nullptr;
  };
  /// What a value is in the call that is being gone through.
  struct Binding {
    uint32_t call = kNone - 1;
    /// What its users get.
    TensorId tensor = TensorId::None;
    /// What they get instead in `block`, after a chain of constraints.
    TensorId constrained = TensorId::None;
    const Block* block = nullptr;
    /// How many ops it takes to make it from constants. 0 if it is not made so.
    uint32_t constantOps = 0;
    /// True if each use gets a copy. `place` is then where its op is among the links.
    bool isCopied = false;
    uint32_t place = 0;
    TensorId last = TensorId::None;
  };
  struct GroupMember {
    int64_t group;
    /// The value as it is made, and as its users see it.
    TensorId made;
    TensorId seen;
  };

  OpFacts& about(const Operation& op) { return ofOps_[op.id()]; }
  Tensor& at(TensorId id) { return flow_.tensors[static_cast<size_t>(id)]; }
  PartialShape shapeOf(const Value& value) const { return facts_.shapeOf(value.type()).value_or(PartialShape()); }
  Role kindOf(const Operation& op) { return written_.roleOf(op).kind; }

  /// The op's users have been surveyed.
  void survey(const Operation& op);

  // Tensors and links: flow_tensors.cpp

  /// `key` tells it from the other sources, so that it is listed once however often it is run.
  uint32_t sourceAt(std::pair<const void*, uint32_t> key, Source source,
                    FunctionRef<std::optional<ShardedValue>()> read);
  uint32_t sourceOn(const Value& value);
  uint32_t sourceOnResult(const Operation& function, uint32_t index);
  /// A tensor that no value stands for, with the rank of `value`.
  TensorId addHidden(const Value& value, uint32_t source = kNone);
  /// One is there already if a use came before the definition.
  TensorId tensorFor(const Value& value);
  /// The source of what a constraint or a manual computation asks of its operand.
  uint32_t demandAt(const OpOperand& use);
  /// Lets the ops that steer propagation act on a value that has just been made. A copy has only one `use`.
  TensorId steer(const Value& value, TensorId tensor, bool isEdge, const OpOperand* onlyUse = nullptr);
  bool areAlike(uint32_t source, uint32_t other) const;
  /// As if a constraint followed the definition, and took over all the uses.
  TensorId addTwin(const Value& value, TensorId tensor);
  TensorId use(const OpOperand& operand);
  Tensors use(std::span<OpOperand> operands);
  /// Makes an expression of constants anew. Within one copy, each value is made once.
  TensorId copy(const Value& value, const OpOperand* onlyUse, std::vector<std::pair<const Value*, TensorId>>& copies);
  const LinkRule& alike(const Value& value, uint32_t operands, LinkRule::Kind kind);
  /// Null if the op has none, or breaks it.
  const LinkRule* ruleOf(const Operation& op);
  Link& addLink(Link::Kind kind, const Operation& op, const LinkRule& rule, std::span<const TensorId> tensors);
  /// Sources of another rank than the target take no part.
  void addEdge(const Operation& op, Tensors sources, TensorId target, Link::Kind kind = Link::Kind::Edge);
  /// `whole` is cut along the manual axes of the scope.
  void addCut(const Operation& op, TensorId part, TensorId whole);

  // Ops: flow_ops.cpp

  void visitRegions(const Operation& op, Tensors* arguments = nullptr);
  /// Answers with what each way out of the region hands back.
  std::vector<Tensors> visitBlocks(const Region& region);
  /// So that every value has a tensor.
  void copyUnused(const Block& block);
  void visit(const Operation& op);
  /// 0 unless the op is a constant, or a cheap one on constants.
  uint32_t countConstantOps(const Operation& op, const LinkRule* rule);
  /// True if each of several results has the dimensions of the operand in its place, and of no other.
  static bool handsEachOn(const LinkRule& rule, const Operation& op);
  void visitPairs(const Operation& op, const Tensors& operands);
  void visitStop(const Operation& op, Stop::Reason reason, Tensors tensors);
  /// A constraint, a barrier, a reshard or a collective.
  void visitSteering(const Operation& op, const ShardingRole& role);
  /// After a chain of constraints on a value, the later ops of the block use the end of the chain in its place.
  void endChain(const Operation& last, TensorId end);
  void visitManual(const Operation& op, const ShardingRole& role);
  /// Nothing if it can be followed.
  std::optional<Stop::Reason> whyNotFollow(const Operation& op, Body body);
  void visitControlFlow(const Operation& op, const ControlFlow& flow);
  /// How a body gets its arguments.
  struct Entrance {
    /// Null for a function that nothing calls.
    const Operation* op = nullptr;
    std::span<const TensorId> given = {};
    /// True if they are split just as what is given, and false if an edge leads to each.
    bool isShared = false;
    unsigned skipped = 0;
  };

  std::vector<Tensors> enter(const Region& region, const Entrance& entrance);
  /// What is written on the function's results holds for `results`, unless they have their own.
  std::vector<Tensors> runFunction(const Operation& function, const Entrance& entrance, Tensors results);
  void runEntry(const Operation& function);

  // The end

  TensorId holderOf(TensorId tensor);
  /// From now on `tensor` is split as `other` is.
  void share(TensorId tensor, TensorId other);
  /// The members of a group share one sharding. Where theirs are written and differ, only their users get the group's.
  void joinGroups();
  /// Puts the copies where their ops are, and drops the links that have nothing to pass.
  void arrangeLinks();

  ShardingFlow& flow_;
  Shardings& written_;
  FactSource facts_;
  OpRule opRule_;
  DimensionRule writtenRule_;
  /// By `Value::id`, by `Operation::id`, by tensor and by link.
  std::vector<Binding> bindings_;
  std::vector<OpFacts> ofOps_;
  std::vector<uint32_t> useCounts_;
  std::vector<uint32_t> places_;
  HashMap<std::pair<const void*, uint32_t>, uint32_t> sourceIndices_;
  HashMap<std::pair<const void*, uint64_t>, const LinkRule*> alikeRules_;
  std::vector<GroupMember> members_;

  uint32_t call_ = kNone;
  uint32_t scope_ = 0;
  /// Counts the ops in the order in which they run.
  uint32_t place_ = 0;
  uint32_t depth_ = 0;
  size_t budget_ = 0;
};

}  // namespace irpad
