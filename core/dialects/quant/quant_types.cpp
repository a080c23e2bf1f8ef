#include "dialects/quant/quant_types.h"

#include <algorithm>

#include "ir/describer.h"
#include "ir/printer.h"
#include "support/wide_int.h"

namespace irpad::quant {
namespace {

/// A type may have thousands of scales, and a view has room for few number lines.
constexpr size_t kMaxNumberLines = 16;

Float asFloat(double value) { return Float::fromDouble(*FloatFormat::named("f64"), value); }
const FloatFormat& formatOf(Type type) { return type.cast<FloatType>().format(); }

int64_t wrap(int64_t value, unsigned width, bool isSigned) {
  return WideInt(value).wrapped(width, isSigned).toInt64().value_or(0);
}

bool verifyEncoding(EmitError emitError, const Encoding& encoding) {
  if (!verifyStorageType(emitError, encoding.storageType)) return false;
  const auto report = [&](unsigned parameter) { return emitError("quant-storage-range"_code, parameter); };
  if (encoding.storageMin < encoding.lowest()) {
    return report(3) << "the minimum is " << encoding.storageMin << ", but the storage type starts at "
                     << encoding.lowest();
  }
  if (encoding.storageMax > encoding.highest()) {
    return report(4) << "the maximum is " << encoding.storageMax << ", but the storage type ends at "
                     << encoding.highest();
  }
  if (encoding.storageMin >= encoding.storageMax) {
    return report(4) << "the maximum is " << encoding.storageMax << ", but it must be above the minimum, "
                     << encoding.storageMin;
  }
  return true;
}

bool verifyUniform(EmitError emitError, const Encoding& encoding, Scales scales, size_t zeroPoints) {
  if (!verifyEncoding(emitError, encoding) || !verifyExpressedType(emitError, encoding.expressedType)) return false;
  if (scales.empty() || scales.size() != zeroPoints) {
    return emitError("quant-scale-shape"_code, 5) << "found " << counted(std::ssize(scales), "scale") << " and "
                                                  << zeroPoints << " zero points, but they come in one or more pairs";
  }
  return std::all_of(scales.begin(), scales.end(),
                     [&](double scale) { return verifyScale(emitError, encoding.expressedType, scale); });
}

bool verifyAxis(EmitError emitError, int64_t axis) {
  return (axis >= 0 && axis <= INT32_MAX) ||
         emitError("quant-axis"_code, 7) << "the axis is " << axis << ", but axes count from 0 to " << INT32_MAX;
}

bool hasElementCount(Shape shape, int64_t count) {
  for (const int64_t size : shape) {
    if (size <= 0 || count % size != 0) return false;
    count /= size;
  }
  return !shape.empty() && count == 1;
}

/// `mnemonic<i8<-8:7>:f32`
void printEncoding(Printer& printer, std::string_view mnemonic, const Encoding& encoding) {
  printer << mnemonic << (encoding.isSigned() ? "<i" : "<u") << encoding.storageWidth();
  if (encoding.storageMin != encoding.lowest() || encoding.storageMax != encoding.highest()) {
    printer << '<' << encoding.storageMin << ':' << encoding.storageMax << '>';
  }
  if (encoding.expressedType) printer << ':' << encoding.expressedType;
}

void printPair(Printer& printer, Float scale, int64_t zeroPoint) {
  printer << scale;
  if (zeroPoint != 0) printer << ':' << zeroPoint;
}

/// Prints the pairs from `next` on as nested lists of that shape, and moves `next` past them.
void printBlocks(Printer& printer, UniformQuantizedSubChannelType type, Shape shape, size_t& next) {
  if (shape.empty()) {
    // MLIR prints these zero points as signed, whatever the storage.
    printPair(printer, Float::fromDouble(formatOf(type.expressedType()), type.scales()[next]),
              wrap(type.zeroPoints()[next], type.storageWidth(), /*isSigned=*/true));
    ++next;
    return;
  }
  printer << '{';
  for (int64_t i = 0; i < shape.front() && !printer.isFull(); ++i) {
    printBlocks(printer << (i == 0 ? "" : ", "), type, shape.subspan(1), next);
  }
  printer << '}';
}

void describeEncoding(Describer& describer, const Encoding& encoding) {
  describer.fact("storage", concat(encoding.storageWidth(), encoding.isSigned() ? "-bit signed" : "-bit unsigned"));
  describer.fact("stored range", concat(encoding.storageMin, " to ", encoding.storageMax));
  describer.part("storage type", encoding.storageType);
  describer.part("expressed type", encoding.expressedType);
}

void describePairs(Describer& describer, const Encoding& encoding, std::string_view noun, Scales scales,
                   Integers zeroPoints) {
  describer.fact("scales", concat(scales.size(), scales.size() > kMaxNumberLines
                                                     ? concat(", of which the first ", kMaxNumberLines, " are drawn")
                                                     : ""));
  for (size_t i = 0; i < std::min(scales.size(), kMaxNumberLines); ++i) {
    describer.numberLine({concat(noun, ' ', i), encoding.storageMin, encoding.storageMax, scales[i], zeroPoints[i]});
  }
}

}  // namespace

bool verifyStorageType(EmitError emitError, Type storage) {
  const unsigned width = storage.isa<IntegerType>() ? scalarWidth(storage) : 0;
  if (width >= 1 && width <= Encoding::kMaxStorageWidth) return true;
  return emitError("quant-storage-type"_code, 1)
         << "the storage type must be an integer of 1 to " << Encoding::kMaxStorageWidth << " bits, but found "
         << (storage.isa<IntegerType>() ? counted(width, "bit") : concat(storage));
}

bool verifyExpressedType(EmitError emitError, Type expressed) {
  return expressed.isa<FloatType>() || emitError("quant-expressed-type"_code, 2)
                                           << "the expressed type must be a float type, but found " << expressed;
}

bool verifyScale(EmitError emitError, Type expressed, double scale) {
  const Float least = Float::smallestPositive(formatOf(expressed));
  const Float most = Float::largest(formatOf(expressed));
  // Written so that a NaN passes, as it does in MLIR.
  if (!(scale < least.toDouble() || scale > most.toDouble())) return true;
  return emitError("quant-scale"_code, 5)
         << "the scale is " << asFloat(scale) << ", but it must be a positive number of " << expressed << ": from "
         << least << " to " << most;
}

Encoding QuantizedType::encoding() const {
  if (isa<AnyQuantizedType>()) return cast<AnyQuantizedType>().encoding();
  if (isa<UniformQuantizedType>()) return cast<UniformQuantizedType>().encoding();
  if (isa<UniformQuantizedPerAxisType>()) return cast<UniformQuantizedPerAxisType>().encoding();
  if (isa<UniformQuantizedSubChannelType>()) return cast<UniformQuantizedSubChannelType>().encoding();
  return cast<CalibratedQuantizedType>().encoding();
}

// Any

bool AnyQuantizedType::verify(EmitError emitError, unsigned flags, Type storage, Type expressed, int64_t min,
                              int64_t max) {
  return verifyEncoding(emitError, {flags, storage, expressed, min, max}) &&
         (!expressed || verifyExpressedType(emitError, expressed));
}

void AnyQuantizedType::write(Printer& printer) const {
  printEncoding(printer, "any", encoding());
  printer << '>';
}

void AnyQuantizedType::describe(Describer& describer) const { describeEncoding(describer, encoding()); }

// Uniform

bool UniformQuantizedType::verify(EmitError emitError, unsigned flags, Type storage, Type expressed, int64_t min,
                                  int64_t max, double scale, int64_t /*zeroPoint*/) {
  return verifyUniform(emitError, {flags, storage, expressed, min, max}, {&scale, 1}, 1);
}

void UniformQuantizedType::write(Printer& printer) const {
  printEncoding(printer, "uniform", encoding());
  printPair(printer << ", ", asFloat(scale()), zeroPoint());
  printer << '>';
}

void UniformQuantizedType::describe(Describer& describer) const {
  describeEncoding(describer, encoding());
  describer.fact("scale", concat(asFloat(scale())));
  describer.fact("zero point", concat(zeroPoint()));
  describer.numberLine({"", storageMin(), storageMax(), scale(), zeroPoint()});
}

// Per axis

bool UniformQuantizedPerAxisType::verify(EmitError emitError, unsigned flags, Type storage, Type expressed, int64_t min,
                                         int64_t max, Scales scales, Integers zeroPoints, int64_t axis) {
  return verifyUniform(emitError, {flags, storage, expressed, min, max}, scales, zeroPoints.size()) &&
         verifyAxis(emitError, axis);
}

void UniformQuantizedPerAxisType::write(Printer& printer) const {
  printEncoding(printer, "uniform", encoding());
  printer << ':' << axis() << ", {";
  for (size_t i = 0; i < scales().size() && !printer.isFull(); ++i) {
    printPair(printer << (i == 0 ? "" : ","), asFloat(scales()[i]), zeroPoints()[i]);
  }
  printer << "}>";
}

void UniformQuantizedPerAxisType::describe(Describer& describer) const {
  describeEncoding(describer, encoding());
  describer.fact("axis", concat(axis()));
  describePairs(describer, encoding(), "slice", scales(), zeroPoints());
}

// Sub-channel

void UniformQuantizedSubChannelType::canonicalize(Arena& scratch, unsigned& flags, Type& storage, Type& expressed,
                                                  int64_t&, int64_t&, Scales& scales, Integers& zeroPoints, Integers&,
                                                  Integers&, Shape&) {
  const EmitError silent = EmitError::silent();
  if (!verifyStorageType(silent, storage) || !verifyExpressedType(silent, expressed)) return;
  const std::span<double> rounded = scratch.copy(scales);
  for (double& scale : rounded) {
    if (verifyScale(silent, expressed, scale)) scale = Float::fromDouble(formatOf(expressed), scale).toDouble();
  }
  const std::span<int64_t> wrapped = scratch.copy(zeroPoints);
  for (int64_t& zeroPoint : wrapped) zeroPoint = wrap(zeroPoint, scalarWidth(storage), flags & Encoding::kSigned);
  scales = rounded;
  zeroPoints = wrapped;
}

bool UniformQuantizedSubChannelType::verify(EmitError emitError, unsigned flags, Type storage, Type expressed,
                                            int64_t min, int64_t max, Scales scales, Integers zeroPoints, Integers axes,
                                            Integers blockSizes, Shape blockCounts) {
  if (!verifyUniform(emitError, {flags, storage, expressed, min, max}, scales, zeroPoints.size())) return false;
  if (axes.size() != blockSizes.size()) {
    return emitError("quant-axis"_code, 7) << "found " << counted(std::ssize(blockSizes), "block size")
                                           << ", but there must be one for each axis: " << axes.size();
  }
  for (size_t i = 0; i < axes.size(); ++i) {
    if (!verifyAxis(emitError, axes[i])) return false;
    if (blockSizes[i] > 0) continue;
    return emitError("quant-axis"_code, 7)
           << "blocks are " << blockSizes[i] << " long on axis " << axes[i] << ", but they must be at least 1";
  }
  return hasElementCount(blockCounts, std::ssize(scales)) || emitError("quant-scale-shape"_code, 5)
                                                                 << "found " << counted(std::ssize(scales), "scale")
                                                                 << ", which is not one for each block";
}

void UniformQuantizedSubChannelType::write(Printer& printer) const {
  printEncoding(printer, "uniform", encoding());
  size_t next = 0;
  printer << ":{";
  printer.printList(axes(), [&](int64_t axis) { printer << axis << ':' << blockSizes()[next++]; });
  next = 0;
  printBlocks(printer << "}, ", *this, blockCounts(), next);
  printer << '>';
}

void UniformQuantizedSubChannelType::describe(Describer& describer) const {
  describeEncoding(describer, encoding());
  for (size_t i = 0; i < axes().size(); ++i) {
    describer.fact(concat("block size on axis ", axes()[i]), concat(blockSizes()[i]));
  }
  describePairs(describer, encoding(), "block", scales(), zeroPoints());
}

// Calibrated

bool CalibratedQuantizedType::verify(EmitError emitError, Type expressed, double min, double max) {
  const auto aboutType = [&](Code code, unsigned) { return emitError(code, 0); };
  if (!verifyExpressedType(aboutType, expressed)) return false;
  return !(max <= min) || emitError("quant-calibrated-range"_code, 2)
                              << "the maximum is " << asFloat(max) << ", but it must be above the minimum, "
                              << asFloat(min);
}

void CalibratedQuantizedType::write(Printer& printer) const {
  printer << "calibrated<" << expressedType() << '<' << asFloat(min()) << ':' << asFloat(max()) << ">>";
}

void CalibratedQuantizedType::describe(Describer& describer) const {
  describer.fact("range", concat(asFloat(min()), " to ", asFloat(max())));
  describer.part("expressed type", expressedType());
}

}  // namespace irpad::quant
