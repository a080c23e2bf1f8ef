#pragma once

// Where XLA's shardings are written, in StableHLO and in TensorFlow, and what each is about.

#include "ops/attribute_places.h"
#include "ops/verifier.h"

namespace irpad::mhlo {

inline constexpr std::string_view kShardingKey = "mhlo.sharding";
/// TensorFlow's, on an op and on a function's argument.
inline constexpr std::string_view kTfShardingKey = "_XlaSharding";
inline constexpr std::string_view kTfArgumentShardingKey = "tf._XlaSharding";
/// Of TensorFlow's op `XlaSharding`, which usually repeats it under `kTfShardingKey`.
inline constexpr std::string_view kConstraintKey = "sharding";

/// The op's own sharding, under whichever key. Falsy if it has none.
AttributeSite shardingSiteOn(const Operation& op);
/// True if the op does nothing but ask for a sharding.
bool isShardingConstraint(const Operation& op, std::string_view text);
/// True if the op's own sharding is about what it takes, and not about what it gives.
bool shardsOperands(const Operation& op);
/// How many devices the program is for. 0 if it does not say.
int64_t partitionsAround(const Operation& op);

// Only XLA itself reads a sharding, long after MLIR's verifier has passed it. So a fault is a warning.

/// Checks the sharding that `op` has under `key`.
void checkOpSharding(OpVerifier& verifier, const Operation& op, std::string_view key);
/// Checks the shardings of an op of TensorFlow, if it has any.
void checkTfShardings(OpVerifier& verifier, const Operation& op);
/// Checks those on the arguments and results of the functions in `root`.
void checkSignatureShardings(OpVerifier& verifier, const Operation& root);

}  // namespace irpad::mhlo
