#include "dialects/quant/quant_syntax.h"

#include <charconv>
#include <cmath>

#include "dialects/quant/quant_types.h"
#include "formats/mlir/literal_parsers.h"

namespace irpad::quant {
namespace {

class TypeReader {
 public:
  explicit TypeReader(Parser& parser) : parser_(parser), opener_(parser.position()) {}

  /// `<` storage (`:` expressed)? `>`
  Type readAny() {
    if (!open() || !readStorage()) return {};
    if (parser_.consume(TokenKind::Colon) && !readExpressed()) return {};
    return close() ? make<AnyQuantizedType>() : Type();
  }

  /// `<` storage `:` expressed (`,` pair | `:` axis `,` pairs | `:` blocks `,` pairs) `>`
  Type readUniform() {
    if (!open() || !readStorage() || !parser_.parseToken(TokenKind::Colon, "before the expressed type") ||
        !readExpressed()) {
      return {};
    }
    if (!parser_.consume(TokenKind::Colon)) {
      if (!parser_.parseToken(TokenKind::Comma, "before the scale") || !readPair() || !close()) return {};
      return make<UniformQuantizedType>(scales_.front(), zeroPoints_.front());
    }

    const uint32_t begin = parser_.position();
    hasBlocks_ = parser_.at(TokenKind::LBrace);
    if (!(hasBlocks_ ? readBlocks() : readInteger(axes_))) return {};
    axesRange_ = parser_.rangeFrom(begin);
    std::vector<int64_t> shape;
    if (!parser_.parseToken(TokenKind::Comma, "before the scales") || !readPairs(shape) || !close()) return {};
    if (!hasBlocks_) return make<UniformQuantizedPerAxisType>(scales_, zeroPoints_, axes_.front());
    return make<UniformQuantizedSubChannelType>(scales_, zeroPoints_, axes_, blockSizes_, shape);
  }

  /// `<` expressed `<` float `:` float `>` `>`
  Type readCalibrated() {
    if (!open() || !readExpressed()) return {};
    const uint32_t opener = parser_.position();
    if (!parser_.parseToken(TokenKind::Less, "before the range")) return {};
    const auto min = parseDouble(parser_);
    if (!min || !parser_.parseToken(TokenKind::Colon, "before the maximum")) return {};
    const uint32_t begin = parser_.position();
    const auto max = parseDouble(parser_);
    const SourceRange maxRange = parser_.rangeFrom(begin);
    if (!max || !parser_.parseClosing(TokenKind::Greater, opener) || !close()) return {};
    if (std::isnan(*min) || std::isnan(*max)) {
      parser_.warning("quant-calibrated-range"_code, {opener + 1, maxRange.end}) << "this range ends in a NaN";
    }
    return parser_.checked<CalibratedQuantizedType>(opener_, {{}, {}, maxRange}, encoding_.expressedType, *min, *max);
  }

 private:
  bool open() { return parser_.parseToken(TokenKind::Less, "before the type's parameters"); }
  bool close() { return parser_.parseClosing(TokenKind::Greater, opener_); }

  auto errorFrom(uint32_t begin) {
    return [this, begin](Code code, unsigned) { return parser_.error(code, parser_.rangeFrom(begin)); };
  }

  template <typename Kind, typename... Params>
  Type make(const Params&... params) {
    const auto& [flags, storage, expressed, min, max] = encoding_;
    return parser_.checked<Kind>(opener_, {{}, {}, {}, minRange_, maxRange_, {}, {}, axesRange_}, flags, storage,
                                 expressed, min, max, params...);
  }

  /// integer-type | `u` width, which is stored as signless
  bool readStorageType() {
    const uint32_t begin = parser_.position();
    const std::string_view text = parser_.token().text;
    unsigned width = 0;
    if (text.starts_with('u') &&
        std::from_chars(text.data() + 1, text.data() + text.size(), width).ptr == text.data() + text.size() &&
        width > 0 && width <= IntegerType::kMaxWidth) {
      parser_.advance();
      encoding_.storageType = IntegerType::get(parser_.context(), width);
    } else if (parser_.atType()) {
      encoding_.storageType = parser_.parseType();
      const auto integer = encoding_.storageType.dyn_cast_or_null<IntegerType>();
      if (integer && !integer.isUnsigned()) encoding_.flags = Encoding::kSigned;
    } else {
      return parser_.expectedHere("a storage type such as 'i8' or 'u8'");
    }
    return encoding_.storageType && verifyStorageType(errorFrom(begin), encoding_.storageType);
  }

  /// storage-type (`<` integer `:` integer `>`)?
  bool readStorage() {
    if (!readStorageType()) return false;
    encoding_.storageMin = encoding_.lowest();
    encoding_.storageMax = encoding_.highest();
    const uint32_t opener = parser_.position();
    if (!parser_.consume(TokenKind::Less)) return true;
    const auto readBound = [&](int64_t& bound, SourceRange& range) {
      const uint32_t begin = parser_.position();
      const auto number = parser_.parseInteger();
      bound = number.value_or(0);
      range = parser_.rangeFrom(begin);
      return number.has_value();
    };
    return readBound(encoding_.storageMin, minRange_) && parser_.parseToken(TokenKind::Colon, "before the maximum") &&
           readBound(encoding_.storageMax, maxRange_) && parser_.parseClosing(TokenKind::Greater, opener);
  }

  bool readExpressed() {
    const uint32_t begin = parser_.position();
    encoding_.expressedType = parser_.parseType();
    return encoding_.expressedType && verifyExpressedType(errorFrom(begin), encoding_.expressedType);
  }

  bool readInteger(std::vector<int64_t>& list) {
    const auto number = parser_.parseInteger();
    if (number) list.push_back(*number);
    return number.has_value();
  }

  /// `{` (axis `:` block-size),* `}`
  bool readBlocks() {
    return parser_.parseList(Delimiter::Brace, [&] {
      return readInteger(axes_) && parser_.parseToken(TokenKind::Colon, "before the block size") &&
             readInteger(blockSizes_);
    });
  }

  /// scale (`:` zero-point)?
  bool readPair() {
    const uint32_t begin = parser_.position();
    const auto scale = parseDouble(parser_);
    if (!scale || !verifyScale(errorFrom(begin), encoding_.expressedType, *scale)) return false;
    if (std::isnan(*scale)) {
      parser_.warning("quant-scale"_code, parser_.rangeFrom(begin))
          << "this scale is a NaN, so every value will be one";
    }
    scales_.push_back(*scale);
    if (!parser_.consume(TokenKind::Colon)) {
      zeroPoints_.push_back(0);
      return true;
    }
    const uint32_t zeroBegin = parser_.position();
    if (!readInteger(zeroPoints_)) return false;
    checkZeroPoint(zeroPoints_.back(), parser_.rangeFrom(zeroBegin));
    return true;
  }

  void checkZeroPoint(int64_t written, SourceRange range) {
    // MLIR prints a block's unsigned zero point as if it were signed, so that spelling is no mistake.
    const bool isReprinted =
        hasBlocks_ && !encoding_.isSigned() && written < 0 && -(written + 1) <= encoding_.highest() / 2;
    const int64_t zeroPoint = isReprinted ? written + encoding_.highest() + 1 : written;
    const int64_t min = encoding_.storageMin;
    const int64_t max = encoding_.storageMax;
    if (min >= max || (min <= zeroPoint && zeroPoint <= max)) return;
    parser_.warning("quant-zero-point"_code, range) << "the zero point is " << written << ", but only " << min << " to "
                                                    << max << " are stored, so no value stands for 0";
  }

  /// `{` (pair | pairs),+ `}`, whose elements all have one shape
  bool readPairs(std::vector<int64_t>& shape) {
    const Parser::Nested nested(parser_);
    const uint32_t opener = parser_.position();
    if (!nested || !parser_.parseToken(TokenKind::LBrace, "before the list of scales")) return false;
    int64_t count = 0;
    SourceRange first;
    const auto readElement = [&]() -> bool {
      const uint32_t begin = parser_.position();
      std::vector<int64_t> inner;
      if (!(parser_.at(TokenKind::LBrace) ? readPairs(inner) : readPair())) return false;
      if (count++ == 0) {
        shape = inner;
        first = parser_.rangeFrom(begin);
      }
      return inner == shape ||
             parser_.error("quant-scale-shape"_code, parser_.rangeFrom(begin)).note(first, "the first is here")
                 << "this element of the list of scales differs in shape from the first";
    };
    if (!parser_.parseList(Delimiter::None, readElement)) return false;
    shape.insert(shape.begin(), count);
    return parser_.parseClosing(TokenKind::RBrace, opener);
  }

  Parser& parser_;
  uint32_t opener_;
  Encoding encoding_;
  bool hasBlocks_ = false;
  std::vector<double> scales_;
  std::vector<int64_t> zeroPoints_;
  std::vector<int64_t> axes_;
  std::vector<int64_t> blockSizes_;
  SourceRange minRange_;
  SourceRange maxRange_;
  SourceRange axesRange_;
};

}  // namespace

Type readAnyType(Parser& parser, std::string_view) { return TypeReader(parser).readAny(); }
Type readUniformType(Parser& parser, std::string_view) { return TypeReader(parser).readUniform(); }
Type readCalibratedType(Parser& parser, std::string_view) { return TypeReader(parser).readCalibrated(); }

}  // namespace irpad::quant
