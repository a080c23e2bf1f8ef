#pragma once

#include "formats/mlir/parser.h"

namespace irpad {

/// A number, boolean or string as it is written. What it stands for depends on a type, which the text gives later.
struct Scalar {
  /// With the sign.
  SourceRange range;
  /// Where the token behind the sign begins.
  uint32_t tokenBegin = 0;
  /// `Integer`, `Float`, `String`, or `Identifier` for a boolean.
  TokenKind kind = TokenKind::End;

  bool isNegative() const { return tokenBegin != range.begin; }
  std::string_view token(std::string_view text) const { return SourceRange{tokenBegin, range.end}.of(text); }
};

/// scalar ::= `-`? (integer | float) | `true` | `false` | string
///
/// `what` is for the message if there is none.
std::optional<Scalar> parseScalar(Parser& parser, std::string_view what);

/// Gives the scalars of one attribute their values under one integer, index or float type. It warns only of the first
/// that changes on the way, since one cause usually lies behind them all.
class ScalarReader {
 public:
  /// `spelling` is the text that `type` is written in, such as `tensor<2xi8>`, and may be empty. Fixes edit it.
  ScalarReader(Parser& parser, Type type, SourceRange spelling);

  /// MLIR lets `array<ui8: -1>` wrap around, though it refuses a negative unsigned number anywhere else.
  void allowNegativeUnsigned() { allowsNegativeUnsigned_ = true; }

  // Nothing, or false, after an error.
  std::optional<WideInt> readInteger(const Scalar& scalar);
  std::optional<Float> readFloat(const Scalar& scalar);
  /// Appends it as a dense constant holds it.
  bool appendBytes(const Scalar& scalar, std::string& bytes);

 private:
  std::optional<WideInt> readMagnitude(const Scalar& scalar);
  std::optional<Float> readBitPattern(const Scalar& scalar);
  Float readDecimal(const Scalar& scalar);
  void warnOfChangedFloat(const Scalar& scalar, Float value, bool overflows);

  std::string written(const Scalar& scalar) const;
  Report mismatch(const Scalar& scalar, std::string_view expected);
  Report warnOnce(Code code, const Scalar& scalar);
  Report offerType(Report report, std::string_view keyword) const;

  Parser& parser_;
  Type type_;
  SourceRange spelling_;
  unsigned width_;
  /// Null unless the type is a float.
  const FloatFormat* format_;
  bool allowsNegativeUnsigned_ = false;
  bool hasWarned_ = false;
};

}  // namespace irpad
