#include "dialects/affine/bytecode/affine_encoding.h"

namespace irpad::bytecode {

constexpr DialectEncoding kAffineEncoding{
    .name = "affine", .isNativeFlag = [](std::string_view property) { return property == "disjoint"; }};

}  // namespace irpad::bytecode
