#pragma once

// The readers of builtin attributes that have a grammar of their own. Each starts at the attribute's first token.
// Where there is a `type` parameter, it is null unless the type is known already and so is not written.

#include "formats/mlir/parser.h"

namespace irpad {

/// `-`? (integer | float) (`:` type)?
Attribute parseNumberAttribute(Parser& parser, Type type);
/// `-`? float, or a hexadecimal bit pattern, as a double: for the syntax of dialects.
std::optional<double> parseDouble(Parser& parser);
Attribute parseDenseArray(Parser& parser);
Attribute parseDenseElements(Parser& parser, Type type);
Attribute parseSparseElements(Parser& parser, Type type);
Attribute parseDenseResourceElements(Parser& parser, Type type);
Attribute parseAffineMap(Parser& parser);
/// What stands inside `affine_map<…>`.
Attribute parseBareAffineMap(Parser& parser);
Attribute parseIntegerSet(Parser& parser);

/// The bytes of `0x` and pairs of hexadecimal digits. Nothing if `text` is anything else.
std::optional<std::string> decodeHex(std::string_view text);
/// A byte for each bit. Nothing unless there is a bit for each element, or one byte of equal bits, which is a splat.
std::optional<std::string> unpackBits(std::string_view packed, std::optional<int64_t> count);

}  // namespace irpad
