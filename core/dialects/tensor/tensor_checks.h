#pragma once

#include "ops/index_list.h"
#include "ops/op_definition.h"

namespace irpad::tensor {

inline constexpr std::string_view kLow = "static_low";
inline constexpr std::string_view kHigh = "static_high";

void verifyBitcast(OpVerifier& verifier, const Operation& op);
void verifyCast(OpVerifier& verifier, const Operation& op);
void verifyConcat(OpVerifier& verifier, const Operation& op);
void verifyFromElements(OpVerifier& verifier, const Operation& op);
void verifyGenerate(OpVerifier& verifier, const Operation& op);
void verifyPad(OpVerifier& verifier, const Operation& op);

void concatRule(OpRule& rule);
void padRule(OpRule& rule);

}  // namespace irpad::tensor
