#include "dialects/linalg/named_ops.h"

namespace irpad::linalg {
namespace {

using enum Formula;
using enum NamedOp::Steering;

constexpr std::string_view kBatchSummary = "Adds a product to its output for each index of the batch.";
constexpr std::string_view kTiledSummary =
    "Adds the product of two tiled matrices, the second transposed, to its output.";
constexpr std::string_view kQuantizedSummary =
    "Subtracts a zero point from each of two inputs, and adds their products to its output.";
constexpr std::string_view kConvolutionSummary = "Slides a filter over its input, and adds the products to its output.";
constexpr std::string_view kDepthwiseSummary =
    "Slides a filter over each channel of its input, and adds the products to its output.";
constexpr std::string_view kPoolingSummary =
    "Combines each window of its input with its output. Of the second input, only the shape counts.";

constexpr NamedOp kNamedOps[] = {
    // Element by element
    {"linalg.fill", "Sets every element of its output to one scalar.", "", "", None, Fill},
    {"linalg.copy", "Copies each element, and casts it to the type of the output.", "", "", None, Copy},
    {"linalg.elementwise", "Applies the function that its kind names to the elements at each point.", "", "", Maps,
     ApplyKind},
    {"linalg.exp", "Raises e to the power of each element.", "", "", None, Apply, Function::Exp},
    {"linalg.log", "Takes the natural logarithm of each element.", "", "", None, Apply, Function::Log},
    {"linalg.abs", "Takes the absolute value of each element.", "", "", None, Apply, Function::Abs},
    {"linalg.ceil", "Rounds each element up.", "", "", None, Apply, Function::Ceil},
    {"linalg.floor", "Rounds each element down.", "", "", None, Apply, Function::Floor},
    {"linalg.negf", "Negates each element.", "", "", None, Apply, Function::Negate},
    {"linalg.reciprocal", "Divides one by each element.", "", "", None, Apply, Function::Reciprocal},
    {"linalg.round", "Rounds each element to the nearest whole number.", "", "", None, Apply, Function::Round},
    {"linalg.sqrt", "Takes the square root of each element.", "", "", None, Apply, Function::Sqrt},
    {"linalg.rsqrt", "Divides one by the square root of each element.", "", "", None, Apply, Function::Rsqrt},
    {"linalg.square", "Multiplies each element by itself.", "", "", None, Apply, Function::Square},
    {"linalg.tanh", "Takes the hyperbolic tangent of each element.", "", "", None, Apply, Function::Tanh},
    {"linalg.erf", "Applies the error function to each element.", "", "", None, Apply, Function::Erf},
    {"linalg.add", "Adds element by element.", "", "", None, Apply, Function::Add},
    {"linalg.sub", "Subtracts element by element.", "", "", None, Apply, Function::Subtract},
    {"linalg.mul", "Multiplies element by element.", "", "", None, Apply, Function::Multiply},
    {"linalg.div", "Divides element by element.", "", "", None, Apply, Function::Divide},
    {"linalg.div_unsigned", "Divides unsigned integers element by element.", "", "", None, Apply,
     Function::DivideUnsigned},
    {"linalg.max", "Takes the greater of each two elements.", "", "", None, Apply, Function::Max},
    {"linalg.min", "Takes the lesser of each two elements.", "", "", None, Apply, Function::Min},
    {"linalg.powf", "Raises each element to the power of another.", "", "", None, Apply, Function::Power},
    {"linalg.select", "Picks from the second input where the first is true, and else from the third.", "", "", None,
     Apply, Function::Select},
    // Products
    {"linalg.contract",
     "Adds the products of two inputs to its output, along the loops that its maps leave out of that.", "", "", Maps},
    {"linalg.dot", "Adds the inner product of two vectors to its output.", "k", "k, k ->"},
    {"linalg.matvec", "Adds the product of a matrix and a vector to its output.", "mk", "m k, k -> m"},
    {"linalg.vecmat", "Adds the product of a vector and a matrix to its output.", "nk", "k, k n -> n"},
    {"linalg.matmul", "Adds the product of two matrices to its output.", "mnk", "m k, k n -> m n", Maps},
    {"linalg.batch_matvec", kBatchSummary, "bmk", "b m k, b k -> b m"},
    {"linalg.batch_vecmat", kBatchSummary, "bnk", "b k, b k n -> b n"},
    {"linalg.batch_matmul", kBatchSummary, "bmnk", "b m k, b k n -> b m n", Maps},
    {"linalg.batch_reduce_matmul", "Adds the products of a batch of matrices to one output.", "bmnk",
     "b m k, b k n -> m n", Maps},
    {"linalg.mmt4d", kTiledSummary, "MNKmnk", "M K m k, N K n k -> M N m n"},
    {"linalg.batch_mmt4d", kTiledSummary, "bMNKmnk", "b M K m k, b N K n k -> b M N m n"},
    {"linalg.quantized_matmul", kQuantizedSummary, "mnk", "m k, k n,, -> m n", None, QuantizedProduct},
    {"linalg.quantized_batch_matmul", kQuantizedSummary, "bmnk", "b m k, b k n,, -> b m n", None, QuantizedProduct},
    // Convolutions. The output's depth, height and width are d, h and w, and the filter's are z, y and x.
    {"linalg.conv_1d", kConvolutionSummary, "wx", "w+x, x -> w"},
    {"linalg.conv_2d", kConvolutionSummary, "hwyx", "h+y w+x, y x -> h w"},
    {"linalg.conv_3d", kConvolutionSummary, "dhwzyx", "d+z h+y w+x, z y x -> d h w"},
    {"linalg.conv_1d_nwc_wcf", kConvolutionSummary, "nwfxc", "n w+x c, x c f -> n w f", Windows},
    {"linalg.conv_1d_ncw_fcw", kConvolutionSummary, "nfwcx", "n c w+x, f c x -> n f w", Windows},
    {"linalg.conv_2d_nhwc_hwcf", kConvolutionSummary, "nhwfyxc", "n h+y w+x c, y x c f -> n h w f", Windows},
    {"linalg.conv_2d_nhwc_hwcf_q", kQuantizedSummary, "nhwfyxc", "n h+y w+x c, y x c f,, -> n h w f", Windows,
     QuantizedProduct},
    {"linalg.conv_2d_nhwc_fhwc", kConvolutionSummary, "nhwfyxc", "n h+y w+x c, f y x c -> n h w f", Windows},
    {"linalg.conv_2d_nhwc_fhwc_q", kQuantizedSummary, "nhwfyxc", "n h+y w+x c, f y x c,, -> n h w f", Windows,
     QuantizedProduct},
    {"linalg.conv_2d_nchw_fchw", kConvolutionSummary, "nfhwcyx", "n c h+y w+x, f c y x -> n f h w", Windows},
    {"linalg.conv_2d_nchw_fchw_q", kQuantizedSummary, "nfhwcyx", "n c h+y w+x, f c y x,, -> n f h w", Windows,
     QuantizedProduct},
    {"linalg.conv_2d_ngchw_fgchw", kConvolutionSummary, "ngfhwcyx", "n g c h+y w+x, f g c y x -> n g f h w", Windows},
    {"linalg.conv_2d_ngchw_gfchw", kConvolutionSummary, "ngfhwcyx", "n g c h+y w+x, g f c y x -> n g f h w", Windows},
    {"linalg.conv_2d_ngchw_gfchw_q", kQuantizedSummary, "ngfhwcyx", "n g c h+y w+x, g f c y x,, -> n g f h w", Windows,
     QuantizedProduct},
    {"linalg.conv_2d_nhwgc_gfhwc", kConvolutionSummary, "nhwgfyxc", "n h+y w+x g c, g f y x c -> n h w g f", Windows},
    {"linalg.conv_2d_nhwgc_gfhwc_q", kQuantizedSummary, "nhwgfyxc", "n h+y w+x g c, g f y x c,, -> n h w g f", Windows,
     QuantizedProduct},
    {"linalg.conv_3d_ndhwc_dhwcf", kConvolutionSummary, "ndhwfzyxc", "n d+z h+y w+x c, z y x c f -> n d h w f",
     Windows},
    {"linalg.conv_3d_ndhwc_dhwcf_q", kQuantizedSummary, "ndhwfzyxc", "n d+z h+y w+x c, z y x c f,, -> n d h w f",
     Windows, QuantizedProduct},
    {"linalg.conv_3d_ncdhw_fcdhw", kConvolutionSummary, "nfdhwczyx", "n c d+z h+y w+x, f c z y x -> n f d h w",
     Windows},
    {"linalg.depthwise_conv_1d_nwc_wc", kDepthwiseSummary, "nwcx", "n w+x c, x c -> n w c", Windows},
    {"linalg.depthwise_conv_1d_ncw_cw", kDepthwiseSummary, "nwcx", "n c w+x, c x -> n c w", Windows},
    {"linalg.depthwise_conv_1d_nwc_wcm", kDepthwiseSummary, "nwcmx", "n w+x c, x c m -> n w c m", Windows},
    {"linalg.depthwise_conv_2d_nhwc_hwc", kDepthwiseSummary, "nhwcyx", "n h+y w+x c, y x c -> n h w c", Windows},
    {"linalg.depthwise_conv_2d_nhwc_hwc_q", kQuantizedSummary, "nhwcyx", "n h+y w+x c, y x c,, -> n h w c", Windows,
     QuantizedProduct},
    {"linalg.depthwise_conv_2d_nchw_chw", kDepthwiseSummary, "nhwcyx", "n c h+y w+x, c y x -> n c h w", Windows},
    {"linalg.depthwise_conv_2d_nhwc_hwcm", kDepthwiseSummary, "nhwcmyx", "n h+y w+x c, y x c m -> n h w c m", Windows},
    {"linalg.depthwise_conv_2d_nhwc_hwcm_q", kQuantizedSummary, "nhwcmyx", "n h+y w+x c, y x c m,, -> n h w c m",
     Windows, QuantizedProduct},
    {"linalg.depthwise_conv_3d_ndhwc_dhwc", kDepthwiseSummary, "ndhwzyxc", "n d+z h+y w+x c, z y x c -> n d h w c",
     Windows},
    {"linalg.depthwise_conv_3d_ncdhw_cdhw", kDepthwiseSummary, "ndhwzyxc", "n c d+z h+y w+x, c z y x -> n c d h w",
     Windows},
    {"linalg.depthwise_conv_3d_ndhwc_dhwcm", kDepthwiseSummary, "ndhwmzyxc",
     "n d+z h+y w+x c, z y x c m -> n d h w c m", Windows},
    // Poolings
    {"linalg.pooling_nwc_sum", kPoolingSummary, "nwcx", "n w+x c, x -> n w c", Windows, Pool, Function::Add},
    {"linalg.pooling_nwc_max", kPoolingSummary, "nwcx", "n w+x c, x -> n w c", Windows, Pool, Function::Max},
    {"linalg.pooling_nwc_min", kPoolingSummary, "nwcx", "n w+x c, x -> n w c", Windows, Pool, Function::Min},
    {"linalg.pooling_nwc_max_unsigned", kPoolingSummary, "nwcx", "n w+x c, x -> n w c", Windows, Pool,
     Function::MaxUnsigned},
    {"linalg.pooling_nwc_min_unsigned", kPoolingSummary, "nwcx", "n w+x c, x -> n w c", Windows, Pool,
     Function::MinUnsigned},
    {"linalg.pooling_ncw_sum", kPoolingSummary, "ncwx", "n c w+x, x -> n c w", Windows, Pool, Function::Add},
    {"linalg.pooling_ncw_max", kPoolingSummary, "ncwx", "n c w+x, x -> n c w", Windows, Pool, Function::Max},
    {"linalg.pooling_nhwc_sum", kPoolingSummary, "nhwcyx", "n h+y w+x c, y x -> n h w c", Windows, Pool, Function::Add},
    {"linalg.pooling_nhwc_max", kPoolingSummary, "nhwcyx", "n h+y w+x c, y x -> n h w c", Windows, Pool, Function::Max},
    {"linalg.pooling_nhwc_min", kPoolingSummary, "nhwcyx", "n h+y w+x c, y x -> n h w c", Windows, Pool, Function::Min},
    {"linalg.pooling_nhwc_max_unsigned", kPoolingSummary, "nhwcyx", "n h+y w+x c, y x -> n h w c", Windows, Pool,
     Function::MaxUnsigned},
    {"linalg.pooling_nhwc_min_unsigned", kPoolingSummary, "nhwcyx", "n h+y w+x c, y x -> n h w c", Windows, Pool,
     Function::MinUnsigned},
    {"linalg.pooling_nchw_sum", kPoolingSummary, "nchwyx", "n c h+y w+x, y x -> n c h w", Windows, Pool, Function::Add},
    {"linalg.pooling_nchw_max", kPoolingSummary, "nchwyx", "n c h+y w+x, y x -> n c h w", Windows, Pool, Function::Max},
    {"linalg.pooling_ndhwc_sum", kPoolingSummary, "ndhwczyx", "n d+z h+y w+x c, z y x -> n d h w c", Windows, Pool,
     Function::Add},
    {"linalg.pooling_ndhwc_max", kPoolingSummary, "ndhwczyx", "n d+z h+y w+x c, z y x -> n d h w c", Windows, Pool,
     Function::Max},
    {"linalg.pooling_ndhwc_min", kPoolingSummary, "ndhwczyx", "n d+z h+y w+x c, z y x -> n d h w c", Windows, Pool,
     Function::Min},
};

}  // namespace

std::span<const NamedOp> namedOps() { return kNamedOps; }

}  // namespace irpad::linalg
