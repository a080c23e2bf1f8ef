#include "dialects/bytecode/all_encodings.h"

#include "dialects/affine/bytecode/affine_encoding.h"
#include "dialects/all_dialects.h"
#include "dialects/builtin/bytecode/builtin_encoding.h"
#include "dialects/mhlo/bytecode/mhlo_encoding.h"
#include "dialects/quant/bytecode/quant_encoding.h"
#include "dialects/sdy/bytecode/sdy_encoding.h"
#include "dialects/stablehlo/bytecode/stablehlo_encoding.h"
#include "dialects/vhlo/vhlo_encoding.h"

namespace irpad {

bytecode::DecodedFile decodeBytecode(std::string_view file) {
  using namespace bytecode;
  static constexpr const DialectEncoding* kEncodings[] = {
      &kBuiltinEncoding, &kAffineEncoding, &kQuantEncoding, &kStablehloEncoding,
      &kChloEncoding,    &kMhloEncoding,   &kSdyEncoding,   &kVhloEncoding,
  };
  return decode(file, allDialects(), kEncodings);
}

}  // namespace irpad
