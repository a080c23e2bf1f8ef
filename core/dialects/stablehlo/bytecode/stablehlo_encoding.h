#pragma once

#include "formats/bytecode/encoding.h"

namespace irpad::bytecode {

extern const DialectEncoding kStablehloEncoding, kChloEncoding;

/// What StableHLO encodes just as CHLO, MHLO or VHLO do, though under other codes.
namespace spelled {

inline constexpr char kDirection[] = "#%d<comparison_direction %(EQ,NE,GE,GT,LE,LT)>";
inline constexpr char kComparisonType[] = "#%d<comparison_type %(NOTYPE,FLOAT,TOTALORDER,SIGNED,UNSIGNED)>";
inline constexpr char kPrecision[] = "#%d<precision %(DEFAULT,HIGH,HIGHEST)>";
inline constexpr char kFftType[] = "#%d<fft_type %(FFT,IFFT,RFFT,IRFFT)>";
inline constexpr char kTranspose[] = "#%d<transpose %(TRANSPOSE_INVALID,NO_TRANSPOSE,TRANSPOSE,ADJOINT)>";
inline constexpr char kRngAlgorithm[] = "#%d<rng_algorithm %(DEFAULT,THREE_FRY,PHILOX)>";
inline constexpr char kDistribution[] = "#%d<rng_distribution %(,UNIFORM,NORMAL)>";
inline constexpr char kAccuracyMode[] = "#%d.result_accuracy_mode<%(DEFAULT,HIGHEST,TOLERANCE)>";
inline constexpr char kAccuracy[] = "#%d.result_accuracy<atol = %f, rtol = %f, ulps = %i, mode = %a>";
inline constexpr char kChannel[] = "#%d.channel_handle<handle = %i, type = %i>";
inline constexpr char kBounds[] = "#%d.type_extensions<bounds = [%*i]>";
inline constexpr char kAlias[] =
    "#%d.output_operand_alias<output_tuple_indices = [%*i], operand_index = %i, operand_tuple_indices = [%*i]>";
inline constexpr char kDot[] =
    "#%d.dot<lhs_batching_dimensions = [%*i], rhs_batching_dimensions = [%*i], lhs_contracting_dimensions = [%*i], "
    "rhs_contracting_dimensions = [%*i]>";
inline constexpr char kGather[] =
    "#%d.gather<offset_dims = [%*i], collapsed_slice_dims = [%*i], operand_batching_dims = [%*i], "
    "start_indices_batching_dims = [%*i], start_index_map = [%*i], index_vector_dim = %i>";
inline constexpr char kScatter[] =
    "#%d.scatter<update_window_dims = [%*i], inserted_window_dims = [%*i], input_batching_dims = [%*i], "
    "scatter_indices_batching_dims = [%*i], scatter_dims_to_operand_dims = [%*i], index_vector_dim = %i>";
inline constexpr char kConvolution[] =
    "#%d.conv<raw input_batch_dimension = %i, input_feature_dimension = %i, input_spatial_dimensions = [%*i], "
    "kernel_input_feature_dimension = %i, kernel_output_feature_dimension = %i, kernel_spatial_dimensions = [%*i], "
    "output_batch_dimension = %i, output_feature_dimension = %i, output_spatial_dimensions = [%*i]>";

}  // namespace spelled
}  // namespace irpad::bytecode
