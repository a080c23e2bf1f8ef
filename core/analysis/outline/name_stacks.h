#pragma once

// A tracing frontend names an op by all that was going on when it was traced:
//
//     jit(step)/transpose(jvp(Model))/b1/down/dot_general
//
// That mixes the transformations, the model's own scopes and the primitive. Its author thinks of the op as part of
// `backward/b1/down`, and so does the outline.

#include "analysis/outline/op_graph.h"

namespace irpad {

inline constexpr std::string_view kForwardScope = "forward";
inline constexpr std::string_view kBackwardScope = "backward";

/// The model's own scopes in one op's name: `Model/b1/down`.
std::string modelScopesOf(std::string_view name);

/// By node, the scopes that it stands in within its block, each with a `/` after it. None at all unless some op of the
/// graph is named by such a stack.
std::vector<std::string> scopesFromNameStacks(const OpGraph& graph);

}  // namespace irpad
