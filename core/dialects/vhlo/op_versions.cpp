#include "dialects/vhlo/op_versions.h"

#include <algorithm>

#include "support/strings.h"

namespace irpad::vhlo {
namespace {

struct VersionedOp {
  std::string_view name;
  int versions;
  /// In alphabetical order. The second version has added those with a `+`, and dropped those with a `-`.
  std::string_view attributes;
};

/// As of StableHLO 1.13. Any other op has one version, and no attributes.
constexpr VersionedOp kVersionedOps[] = {
    {"all_gather", 2, "all_gather_dim channel_id replica_groups use_global_device_ids"},
    {"all_reduce", 2, "channel_id replica_groups use_global_device_ids"},
    {"all_to_all", 2, "channel_id concat_dimension replica_groups split_count split_dimension"},
    {"batch_norm_grad", 1, "epsilon feature_index"},
    {"batch_norm_inference", 1, "epsilon feature_index"},
    {"batch_norm_training", 1, "epsilon feature_index"},
    {"broadcast", 1, "broadcast_sizes"},
    {"broadcast_in_dim", 1, "broadcast_dimensions"},
    {"call", 1, "callee"},
    {"cbrt", 2, "+result_accuracy"},
    {"cholesky", 1, "lower"},
    {"collective_broadcast", 1, "channel_id replica_groups"},
    {"collective_permute", 1, "channel_id source_target_pairs"},
    {"compare", 1, "compare_type comparison_direction"},
    {"composite", 1, "composite_attributes decomposition name version"},
    {"concatenate", 1, "dimension"},
    {"constant", 1, "value"},
    {"convolution", 1,
     "batch_group_count feature_group_count input_batch_dimension input_feature_dimension input_spatial_dimensions "
     "kernel_input_feature_dimension kernel_output_feature_dimension kernel_spatial_dimensions lhs_dilation "
     "output_batch_dimension output_feature_dimension output_spatial_dimensions padding precision_config rhs_dilation "
     "window_reversal window_strides"},
    {"cosine", 2, "+result_accuracy"},
    {"cross-replica-sum", 1, "replica_groups"},
    {"custom_call", 1,
     "api_version backend_config call_target_name called_computations has_side_effect operand_layouts "
     "output_operand_aliases result_layouts"},
    {"dot", 1, "precision_config"},
    {"dot_general", 2,
     "+accumulation_type +allow_imprecise_accumulation lhs_batching_dimensions +lhs_component_count "
     "lhs_contracting_dimensions +lhs_precision_type +num_primitive_operations precision_config "
     "rhs_batching_dimensions +rhs_component_count rhs_contracting_dimensions +rhs_precision_type"},
    {"dynamic_broadcast_in_dim", 1, "broadcast_dimensions known_expanding_dimensions known_nonexpanding_dimensions"},
    {"dynamic_conv", 2,
     "batch_group_count feature_group_count input_batch_dimension input_feature_dimension input_spatial_dimensions "
     "kernel_input_feature_dimension kernel_output_feature_dimension kernel_spatial_dimensions lhs_dilation "
     "output_batch_dimension output_feature_dimension output_spatial_dimensions -padding precision_config rhs_dilation "
     "window_reversal window_strides"},
    {"dynamic_gather", 2,
     "collapsed_slice_dims index_vector_dim indices_are_sorted offset_dims +operand_batching_dims start_index_map "
     "+start_indices_batching_dims"},
    {"dynamic_iota", 1, "iota_dimension"},
    {"dynamic_slice", 1, "slice_sizes"},
    {"einsum", 1, "einsum_config"},
    {"exponential", 2, "+result_accuracy"},
    {"exponential_minus_one", 2, "+result_accuracy"},
    {"fft", 1, "fft_length fft_type"},
    {"func", 1, "arg_attrs function_type res_attrs sym_name sym_visibility"},
    {"gather", 2,
     "collapsed_slice_dims index_vector_dim indices_are_sorted offset_dims +operand_batching_dims slice_sizes "
     "start_index_map +start_indices_batching_dims"},
    {"get_dimension_size", 1, "dimension"},
    {"get_tuple_element", 1, "index"},
    {"infeed", 1, "infeed_config layout"},
    {"iota", 1, "iota_dimension"},
    {"log", 2, "+result_accuracy"},
    {"log_plus_one", 2, "+result_accuracy"},
    {"logistic", 2, "+result_accuracy"},
    {"map", 1, "dimensions"},
    {"outfeed", 1, "outfeed_config"},
    {"pad", 1, "edge_padding_high edge_padding_low interior_padding"},
    {"recv", 2, "channel_id channel_type is_host_transfer +source_target_pairs"},
    {"reduce", 1, "dimensions"},
    {"reduce_precision", 1, "exponent_bits mantissa_bits"},
    {"reduce_scatter", 1, "channel_id replica_groups scatter_dimension use_global_device_ids"},
    {"reduce_window", 1, "base_dilations padding window_dilations window_dimensions window_strides"},
    {"reverse", 1, "dimensions"},
    {"rng", 1, "rng_distribution"},
    {"rng_bit_generator", 1, "rng_algorithm"},
    {"rsqrt", 2, "+result_accuracy"},
    {"scatter", 2,
     "index_vector_dim indices_are_sorted +input_batching_dims inserted_window_dims scatter_dims_to_operand_dims "
     "+scatter_indices_batching_dims unique_indices update_window_dims"},
    {"select_and_scatter", 1, "padding window_dimensions window_strides"},
    {"send", 2, "channel_id channel_type is_host_transfer +source_target_pairs"},
    {"set_dimension_size", 1, "dimension"},
    {"sine", 2, "+result_accuracy"},
    {"slice", 1, "limit_indices start_indices strides"},
    {"sort", 1, "dimension is_stable"},
    {"sqrt", 2, "+result_accuracy"},
    {"tan", 2, "+result_accuracy"},
    {"tanh", 2, "+result_accuracy"},
    {"torch_index_select", 1, "batch_dims dim"},
    {"transpose", 1, "permutation"},
    {"triangular_solve", 1, "left_side lower transpose_a unit_diagonal"},
    {"unary_einsum", 1, "einsum_config"},
};

}  // namespace

std::optional<OpVersion> findVersion(std::string_view fullName) {
  const size_t start = fullName.find('.') + 1;
  const size_t suffix = fullName.rfind("_v");
  if (suffix == std::string_view::npos || suffix + 3 != fullName.size()) return std::nullopt;
  const int version = fullName.back() - '0';
  OpVersion found{fullName.substr(start, suffix - start)};
  const auto* listed = std::ranges::find(kVersionedOps, found.name, &VersionedOp::name);
  const VersionedOp op = listed == std::end(kVersionedOps) ? VersionedOp{found.name, 1, ""} : *listed;
  if (version < 1 || version > op.versions) return std::nullopt;
  for (std::string_view rest = op.attributes; !rest.empty();) {
    const std::string_view word = rest.substr(0, rest.find(' '));
    rest.remove_prefix(std::min(word.size() + 1, rest.size()));
    if (word[0] != (version == 1 ? '+' : '-')) found.attributes.push_back(word.substr(isLetter(word[0]) ? 0 : 1));
  }
  return found;
}

}  // namespace irpad::vhlo
