#pragma once

// The trace that Shardy can leave for debugging: in which step of propagation an axis went from which of an op's
// values to which others.

#include "dialects/sdy/attributes.h"
#include "ops/verifier.h"

namespace irpad::sdy {

inline constexpr std::string_view kEdgesKey = "sdy.propagation_edges";
/// These two hold an array, with the edges of each value.
inline constexpr std::string_view kResultEdgesKey = "sdy.result_propagation_edges";
inline constexpr std::string_view kArgumentEdgesKey = "sdy.block_arg_propagation_edges";

/// `operand-0` or `result-1`
class EdgeEndAttr : public Uniqued<EdgeEndAttr, Attribute, bool, int64_t> {
 public:
  static constexpr std::string_view kName = "sdy.edge_value_ref";
  using Uniqued::Uniqued;

  bool isResult() const { return parameter<0>(); }
  int64_t index() const { return parameter<1>(); }

  static EdgeEndAttr readStripped(Parser& parser);
  void writeStripped(Printer& printer) const;
  void write(Printer& printer) const;
};

/// `{"x" = operand-0 -> [operand-1, result-0]}`
class AxisEdgesAttr : public Uniqued<AxisEdgesAttr, Attribute, AxisRefAttr, EdgeEndAttr, std::span<const EdgeEndAttr>> {
 public:
  static constexpr std::string_view kName = "sdy.axis_to_propagation_details";
  using Uniqued::Uniqued;

  AxisRefAttr axis() const { return parameter<0>(); }
  EdgeEndAttr source() const { return parameter<1>(); }
  std::span<const EdgeEndAttr> targets() const { return parameter<2>(); }

  static AxisEdgesAttr readStripped(Parser& parser);
  void writeStripped(Printer& printer) const;
  void write(Printer& printer) const;
};

/// `{step-3 = [{…}, …]}`
class StepAttr : public Uniqued<StepAttr, Attribute, int64_t, std::span<const AxisEdgesAttr>> {
 public:
  static constexpr std::string_view kName = "sdy.propagation_one_step";
  using Uniqued::Uniqued;

  int64_t number() const { return parameter<0>(); }
  std::span<const AxisEdgesAttr> axes() const { return parameter<1>(); }

  static StepAttr readStripped(Parser& parser);
  void writeStripped(Printer& printer) const;
  void write(Printer& printer) const;
};

/// `#sdy.propagation_edges<[{step-3 = …}, …]>`
class EdgesAttr : public Uniqued<EdgesAttr, Attribute, std::span<const StepAttr>> {
 public:
  static constexpr std::string_view kName = kEdgesKey;
  using Uniqued::Uniqued;

  std::span<const StepAttr> steps() const { return parameter<0>(); }

  static bool verify(EmitError emitError, std::span<const StepAttr> steps);
  static EdgesAttr readStripped(Parser& parser);
  void write(Printer& printer) const;
};

/// `key` is one of the three above.
bool verifyEdges(OpVerifier& verifier, const Operation& op, std::string_view key);

}  // namespace irpad::sdy
