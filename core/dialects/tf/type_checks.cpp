#include "dialects/tf/type_checks.h"

#include "builtin/numbers.h"
#include "dialects/tf/op_table.h"
#include "dialects/tf_type/types.h"
#include "ops/verifier.h"

namespace irpad::tf {
namespace {

/// Shapes are left to the op's dimension rule.
bool haveCompatibleElements(Type a, Type b) {
  return tf_type::areCastCompatible(tf_type::dereferencedElementType(a), tf_type::dereferencedElementType(b));
}

void verifyConst(OpVerifier& verifier, const Operation& op) {
  const Type type = op.attribute("value").type();
  if (haveCompatibleElements(type, op.result(0).type())) return;
  verifier.error("type-mismatch"_code, op, "value")
      << "has a value of type " << type << ", but gives " << op.result(0).type();
}

/// The op makes a variable or a list, and its type is the only place that says what that holds.
void verifyOneSubtype(OpVerifier& verifier, const Operation& op) {
  const auto type = elementTypeOrSelf(op.result(0).type()).dyn_cast<tf_type::TypeWithSubtypes>();
  if (type && type.subtypes().size() == 1) return;
  verifier.error("result-type"_code, op, rangeOf(op.result(0)))
      << "needs its result to say what it holds, as in 'tensor<!tf_type."
      << (op.name() == "tf.VarHandleOp" ? "resource" : "variant") << "<tensor<2xf32>>>', but it is "
      << op.result(0).type();
}

void verifyResultForEachOperand(OpVerifier& verifier, const Operation& op) {
  const size_t wanted = operandGroup(op, op.definition()->operands.size() - 1).size();
  if (op.results().size() == wanted) return;
  verifier.error("result-count"_code, op)
      << "needs " << counted(wanted, "result") << ", one for each input, but has " << op.results().size();
}

/// `length` is what the attribute `N` would say.
void verifyListLength(OpVerifier& verifier, const Operation& op, size_t length, size_t least) {
  if (length >= least) return;
  verifier.error("operand-count"_code, op)
      << "needs at least " << counted(least, "tensor") << " in each list of inputs, but has " << length;
}

void verifyConcatOffset(OpVerifier& verifier, const Operation& op) {
  verifyListLength(verifier, op, operandGroup(op, 1).size(), 2);
  verifyResultForEachOperand(verifier, op);
}

void verifyKeepsElementType(OpVerifier& verifier, const Operation& op) {
  if (haveCompatibleElements(op.operand(0).type(), op.result(0).type())) return;
  verifier.error("type-mismatch"_code, op, rangeOf(op.result(0))).note(rangeOf(op.operands()[0]), "the input")
      << "keeps the element type of its input, but takes " << op.operand(0).type() << " and gives "
      << op.result(0).type();
}

void verifyParseExample(OpVerifier& verifier, const Operation& op) {
  enum Group : uint8_t { SparseIndices, SparseValues, SparseShapes, DenseValues, RaggedValues, RaggedSplits };
  const auto check = [&](Group group, int64_t wanted, std::string_view source) -> bool {
    const size_t size = resultGroup(op, group).size();
    return std::cmp_equal(size, wanted) || verifier.error("result-count"_code, op, OpDefinition::kResultSegmentSizes)
                                               << "needs " << wanted << " of "
                                               << inQuotes(op.definition()->results[group].name) << " by its "
                                               << inQuotes(source) << ", but has " << size;
  };
  for (const Group group : {SparseValues, SparseIndices, SparseShapes}) {
    if (!check(group, op.attribute<IntegerAttr>("num_sparse").toInt64(), "num_sparse")) break;
  }
  check(DenseValues, std::ssize(operandGroup(op, op.definition()->operands.size() - 1)), "dense_defaults");
  check(RaggedSplits, std::ssize(resultGroup(op, RaggedValues)), "ragged_values");
}

bool isList(const ValueDefinition& group) { return group.arity == Arity::Variadic; }

/// Lists that no attribute tells apart get equal shares, and TensorFlow does not look at what is left over.
void verifyEqualLists(OpVerifier& verifier, const Operation& op) {
  const std::vector<ValueDefinition>& groups = findInTable(op.name())->operands;
  const size_t lists = std::count_if(groups.begin(), groups.end(), isList);
  const size_t share = (op.operands().size() - (groups.size() - lists)) / lists;
  if (op.name() == "tf.DynamicStitch") verifyListLength(verifier, op, share, 1);
  size_t next = 0;
  for (const ValueDefinition& group : groups) {
    for (const OpOperand& operand : op.operands().subspan(next, isList(group) ? share : 1)) {
      ++next;
      if (!group.constraint || verifier.matcher().accepts(*group.constraint, operand.type())) continue;
      verifier.error("operand-type"_code, op, rangeOf(operand))
          << "needs operand #" << operand.index() << " (" << group.name << ") to be " << group.constraint->describe()
          << ", but it is " << operand.type();
    }
  }
}

/// Where operands hold several lists and no sizes, the definition has one list for them all.
bool mergeLists(OpDefinition& op) {
  std::vector<ValueDefinition>& groups = op.operands;
  if (op.findAttribute(OpDefinition::kOperandSegmentSizes) || std::count_if(groups.begin(), groups.end(), isList) < 2)
    return false;
  const auto first = std::find_if(groups.begin(), groups.end(), isList);
  first->name = "inputs";
  groups.erase(std::remove_if(first + 1, groups.end(), isList), groups.end());
  for (ValueDefinition& group : groups) group.constraint = nullptr;
  return true;
}

constexpr std::pair<std::string_view, OpCheck> kTypeChecks[] = {
    {"tf.ConcatOffset", verifyConcatOffset},        {"tf.Const", verifyConst},
    {"tf.Conv2D", verifyKeepsElementType},          {"tf.Conv3D", verifyKeepsElementType},
    {"tf.CrossReplicaSum", verifyKeepsElementType}, {"tf.Cumprod", verifyKeepsElementType},
    {"tf.Cumsum", verifyKeepsElementType},          {"tf.CumulativeLogsumexp", verifyKeepsElementType},
    {"tf.EmptyTensorList", verifyOneSubtype},       {"tf.Identity", verifyKeepsElementType},
    {"tf.InplaceAdd", verifyKeepsElementType},      {"tf.MatrixBandPart", verifyKeepsElementType},
    {"tf.ParseExampleV2", verifyParseExample},      {"tf.ShapeN", verifyResultForEachOperand},
    {"tf.Slice", verifyKeepsElementType},           {"tf.StopGradient", verifyKeepsElementType},
    {"tf.TensorListReserve", verifyOneSubtype},     {"tf.VarHandleOp", verifyOneSubtype},
};

}  // namespace

void addTypeChecks(OpDefinition& op) {
  for (const auto& [name, verify] : kTypeChecks) {
    if (name == op.name) op.checks.push_back(verify);
  }
  if (mergeLists(op)) op.checks.push_back(verifyEqualLists);
}

void verifySameElementType(OpVerifier& verifier, const Operation& op) {
  if (op.results().empty()) return;
  const Type wanted = tf_type::dereferencedElementType(op.result(0).type());
  for (const OpOperand& operand : op.operands()) {
    if (tf_type::dereferencedElementType(operand.type()) == wanted) continue;
    (verifier.error("type-mismatch"_code, op, rangeOf(operand))
     << "needs one element type for its operands and results, but operand #" << operand.index() << " is "
     << operand.type() << " and the result is " << op.result(0).type())
        .note(rangeOf(op.result(0)), "the result");
    return;
  }
  for (const Value& result : op.results()) {
    if (tf_type::dereferencedElementType(result.type()) == wanted) continue;
    verifier.error("type-mismatch"_code, op, rangeOf(result))
        << "needs one element type for its results, but has " << op.result(0).type() << " and " << result.type();
    return;
  }
}

}  // namespace irpad::tf
