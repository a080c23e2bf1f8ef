#pragma once

// The package's questions about sparse values. An op is an index into `operations()`.

#include "document/value_address.h"

namespace irpad {

struct SparseAnswer {
  /// The op that makes the value sparse. Nothing if it is dense.
  std::optional<uint32_t> origin;
  /// The indices, the values and the dense shape, each where it is defined; or else why there are none.
  std::vector<ValueAddress> components;
  std::string refusal;
};

/// Nothing if there is no such value.
std::optional<SparseAnswer> sparseValue(Document& document, const ValueAddress& address);
/// `op` must be in bounds.
bool hasSparseOperand(Document& document, uint32_t op);
bool hasOnlySparseOperands(Document& document, uint32_t op);

}  // namespace irpad
