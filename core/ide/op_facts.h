#pragma once

// What the inspector, hover and completion all say of ops and values.

#include "document/document.h"
#include "ops/interfaces/dataflow.h"
#include "ops/interfaces/placement.h"
#include "ops/verifier.h"

namespace irpad {

enum class Verdict : uint8_t {
  Verified,
  Invalid,
  Unverified,
  /// The real system accepts it, but it has a warning.
  Suspect,
};

struct Verification {
  Verdict verdict = Verdict::Unverified;
  /// Why the op is not verified, or what the checks left out. May be empty.
  std::string note;
};

/// Of the op itself, whatever is wrong with the ops inside it.
Verification verificationOf(const Document& document, const Operation& op);
/// The diagnostics that mark `op` and no op inside it, as indices into `rawDiagnostics()`.
std::vector<size_t> diagnosticsOf(const Document& document, const Operation& op);

/// The op that is no more than a shell around `op`. Null if there is none.
const Operation* wrapperOf(const Operation& op);
/// The op that a reader takes a result of `op` to come from.
inline const Operation& unwrapped(const Operation& op) { return wrappedOp(op) ? *wrappedOp(op) : op; }

/// As a use spells it: `%pair#1`. Empty if it has no name.
std::string spellValue(std::string_view text, const Value& value);
/// What a view calls it: the user's name (ops/interfaces/user_names.h) if it has one, else its spelling.
std::string displayNameOf(std::string_view text, const Value& value);
/// What the definition calls each of the op's operands, or results. Empty strings where it says nothing more.
std::vector<std::string_view> operandRoles(const Operation& op);
std::vector<std::string_view> resultRoles(const Operation& op);

/// What the document's ops have in `field`, for another op to share: in order, and one spelling of each.
std::vector<std::string> valuesInUse(Document& document, NodeField field);

}  // namespace irpad
