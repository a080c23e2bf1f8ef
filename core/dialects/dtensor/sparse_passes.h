#pragma once

#include "ir/builder.h"
#include "ops/pass.h"

namespace irpad::dtensor {

extern const Pass kSparseToDensePass, kSparseExpansionPass;

/// Null if `root` holds no function `@main`.
Operation* findMain(const Operation& root);

/// A `tf.Const` whose `bytes` are those of a dense constant.
Value& buildConstant(const Builder& builder, Type type, std::string_view bytes);

}  // namespace irpad::dtensor
