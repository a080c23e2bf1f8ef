#pragma once

// The attributes by which a module says what it exports, and the rules that come with them.

#include "ops/verifier.h"

namespace irpad::tf_saved_model {

inline constexpr std::string_view kFunc = "func.func";
inline constexpr std::string_view kGlobalTensor = "tf_saved_model.global_tensor";
inline constexpr std::string_view kAsset = "tf_saved_model.asset";
inline constexpr std::string_view kSessionInitializer = "tf_saved_model.session_initializer";
inline constexpr std::string_view kInitializers = "initializers";
inline constexpr std::string_view kInitializerType = "tf_saved_model.initializer_type";

/// Empty if the op is not exported.
std::span<const Attribute> exportedNames(const Operation& op);

/// Checks an attribute of `op` whose key starts with the dialect's name.
void verifyAttribute(OpVerifier& verifier, const Operation& op, NamedAttribute attribute);
/// The same for the arguments and results of the functions in `module`, and in the modules inside it.
void verifySignatureAttributes(OpVerifier& verifier, const Operation& module);

}  // namespace irpad::tf_saved_model
