#include "dialects/tfg/node.h"

#include "dialects/tf/tf_placement.h"
#include "dialects/tf_type/types.h"

namespace irpad::tfg {

bool isControl(Type type) { return type.isa<tf_type::ControlType>(); }

std::span<OpOperand> dataOperands(const Operation& op) {
  const auto all = op.operands();
  return {all.begin(),
          std::find_if(all.begin(), all.end(), [](const OpOperand& use) { return isControl(use.type()); })};
}

std::span<OpOperand> controlOperands(const Operation& op) { return op.operands().subspan(dataOperands(op).size()); }

std::span<Value> dataResults(const Operation& op) {
  const auto all = op.results();
  return !all.empty() && isControl(all.back().type()) ? all.first(all.size() - 1) : all;
}

std::string_view Node::tpuReplicate() const { return get(tf::kTpuReplicate); }

void Node::setTpuReplicate(std::string_view cluster) const { set(tf::kTpuReplicate, cluster); }

std::span<OpOperand> Node::dataOperands() const { return tfg::dataOperands(*op_); }

std::span<OpOperand> Node::controlOperands() const { return tfg::controlOperands(*op_); }

std::span<Value> Node::dataResults() const { return tfg::dataResults(*op_); }

Value* Node::controlResult() const {
  return dataResults().size() < op_->results().size() ? &op_->results().back() : nullptr;
}

void Node::set(std::string_view key, std::string_view value) const {
  op_->setAttribute(key, value.empty() ? Attribute() : StringAttr::get(op_->context(), value));
}

}  // namespace irpad::tfg
