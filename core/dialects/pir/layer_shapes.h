#pragma once

// The dimension rules of the layers that have channels. Each is for an op that fits the table.

#include "ops/shapes/op_rule.h"

namespace irpad::pir::layers {

// `spatial` counts the dimensions besides the batch and the channels.
void convolve(OpRule& rule, int64_t spatial);
void convolveTransposed(OpRule& rule, int64_t spatial);
void pool(OpRule& rule, int64_t spatial);
void interpolate(OpRule& rule);

/// Each operand after the first has one number for each channel.
void normalizeChannels(OpRule& rule);
void normalizeLayer(OpRule& rule);

}  // namespace irpad::pir::layers
