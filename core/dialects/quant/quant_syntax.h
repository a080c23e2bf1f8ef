#pragma once

// The readers of quantized types. Each starts behind the mnemonic.

#include "ops/dialect.h"

namespace irpad::quant {

Type readAnyType(Parser& parser, std::string_view mnemonic);
Type readUniformType(Parser& parser, std::string_view mnemonic);
Type readCalibratedType(Parser& parser, std::string_view mnemonic);

}  // namespace irpad::quant
