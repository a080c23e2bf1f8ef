func.func @f(%a: tensor<4x6xf32>, %b: tensor<6xf32>) {
  %0 = stablehlo.add %a, %b : (tensor<4x6xf32>, tensor<6xf32>) -> tensor<4x6xf32>
//> 49: error at «tensor<6xf32>»: 'stablehlo.add' needs '%a' and '%b' to have as many dimensions as each other, but their shapes are 4x6 and 6 [shape-rank]
  %1 = stablehlo.negate %a : (tensor<4x6xf32>) -> tensor<4x6xf16>
//> 62: error at «f16»: 'stablehlo.negate' needs its result to hold 'f32', as '%a' does, but it holds 'f16' [element-mismatch]
  %2 = stablehlo.not %a : tensor<4x6xf32>
//> 3: error at «%2»: 'stablehlo.not' needs result #0 (result) to be a ranked tensor of i1 or integers (i2 to i64, ui2 to ui64), but it is 'tensor<4x6xf32>' [result-type]
//> 22: error at «%a»: 'stablehlo.not' needs operand #0 (operand) to be a ranked tensor of i1 or integers (i2 to i64, ui2 to ui64), but it is 'tensor<4x6xf32>' [operand-type]
  %3 = stablehlo.bitcast_convert %a : (tensor<4x6xf32>) -> tensor<4xf64>
//> 49: error at «6»: 'stablehlo.bitcast_convert' needs dimension 1 of '%a' to have the size 2, but it has 6 [shape-clash]
  return
}

// -----

func.func @f(%a: tensor<4x6xf32>, %b: tensor<6xf32>) {
  %0 = stablehlo.dot_general %a, %b, contracting_dims = [0] x [0] : (tensor<4x6xf32>, tensor<6xf32>) -> tensor<6xf32>
//> 94: error at «6»: 'stablehlo.dot_general' sums over dimension 0 of '%a' and dimension 0 of '%b', but their sizes are 4 and 6 [shape-clash]
  %1 = stablehlo.dot_general %a, %b, contracting_dims = [2] x [0] : (tensor<4x6xf32>, tensor<6xf32>) -> tensor<4xf32>
//> 38: error at «contracting_dims = [2] x [0]»: 'stablehlo.dot_general' has 2 in 'lhs_contracting_dimensions', but the dimensions of '%a' count from 0 to 1 [shape-argument]
  %2 = stablehlo.dot_general %a, %a, batching_dims = [0] x [0], contracting_dims = [0] x [1] : (tensor<4x6xf32>, tensor<4x6xf32>) -> tensor<4xf32>
//> 38: error at «batching_dims = [0] x [0], contracting_d…»: 'stablehlo.dot_general' has 0 in 'lhs_contracting_dimensions', but that dimension of '%a' is named already [shape-argument]
  %3 = stablehlo.dot_general %a, %b, contracting_dims = [1] x [0] : (tensor<4x6xf32>, tensor<6xf32>) -> tensor<6xf32>
//> 112: error at «6»: 'stablehlo.dot_general' gives '%3' the shape 4, but its type says 6: the 6 must be the 4 of '%a' [shape-result]
  %4 = stablehlo.dot %a, %b, precision = [HIGEST] : (tensor<4x6xf32>, tensor<6xf32>) -> tensor<4xf32>
//> 43: error at «HIGEST»: 'HIGEST' is not a precision (DEFAULT, HIGH, HIGHEST); did you mean 'HIGHEST'? [unknown-keyword]
  return
}

// -----

func.func @f(%a: tensor<4x6xf32>, %b: tensor<i32>, %c: tensor<f32>) {
  %0 = stablehlo.broadcast_in_dim %a, dims = [0, 1] : (tensor<4x6xf32>) -> tensor<4x12xf32>
//> 85: error at «12»: 'stablehlo.broadcast_in_dim' lays dimension 1 of '%a', of size 6, along dimension 1 of '%0', of size 12, but only a size of 1 can stretch [shape-clash]
  %1 = stablehlo.reshape %a : (tensor<4x6xf32>) -> tensor<25xf32>
//> 26: error at «%a»: 'stablehlo.reshape' has 24 elements in '%a', but the shape 25 holds 25 [shape-clash]
  %2 = stablehlo.transpose %a, dims = [-1, 0] : (tensor<4x6xf32>) -> tensor<6x4xf32>
//> 39: error at «[-1, 0]»: 'stablehlo.transpose' has -1 in 'permutation', but the dimensions of '%a' count from 0 to 1 [shape-argument]
  %3 = stablehlo.slice %a [0:5, 0:6] : (tensor<4x6xf32>) -> tensor<5x6xf32>
//> 27: error at «[0:5, 0:6]»: 'stablehlo.slice' has 5 in 'limit_indices' for dimension 0 of '%a', which has only 4 elements [shape-clash]
  %4 = stablehlo.pad %a, %c, low = [-5, 0], high = [0, 0], interior = [0, 0] : (tensor<4x6xf32>, tensor<f32>) -> tensor<0x6xf32>
//> 36: error at «[-5, 0]»: 'stablehlo.pad' cuts more off dimension 0 of '%a' than there is, which leaves -1 elements [shape-clash]
  %5 = stablehlo.dynamic_slice %a, %b, sizes = [2, 3] : (tensor<4x6xf32>, tensor<i32>) -> tensor<2x3xf32>
//> 8: error at «stablehlo.dynamic_slice»: 'stablehlo.dynamic_slice' needs a start index for each of the 2 dimensions of '%a', but has 1 [operand-count]
  %6 = stablehlo.iota dim = 1 : tensor<4xf32>
//> 29: error at «1»: 'stablehlo.iota' has 1 in 'iota_dimension', but the dimensions of '%6' count from 0 to 0 [shape-argument]
  return
}

// -----

func.func @f(%a: tensor<2x9x4xf32>, %b: tensor<3x2x6xf32>) {
  %0 = stablehlo.convolution(%a, %b) dim_numbers = [b, 0, f]x[0, i, o]->[b, f, 0], window = {} {batch_group_count = 1, feature_group_count = 1} : (tensor<2x9x4xf32>, tensor<3x2x6xf32>) -> tensor<2x6x7xf32>
//> 176: error at «2»: 'stablehlo.convolution' sums over dimension 2 of '%a' and dimension 1 of '%b', but their sizes are 4 and 2 [shape-clash]
  %1 = stablehlo.convolution(%a, %b) dim_numbers = [b, 0, f]x[0, i, o]->[b, f, 0], window = {stride = [2]} {batch_group_count = 1, feature_group_count = 2} : (tensor<2x9x4xf32>, tensor<3x2x6xf32>) -> tensor<2x6x7xf32>
//> 212: error at «7»: 'stablehlo.convolution' gives '%1' the shape 2x6x4, but its type says 2x6x7 [shape-result]
  %2 = stablehlo.convolution(%a, %b) dim_numbers = [b, 0, f]x[0, i, o]->[b, f, 0], window = {strides = [2]} {batch_group_count = 1, feature_group_count = 2} : (tensor<2x9x4xf32>, tensor<3x2x6xf32>) -> tensor<2x6x4xf32>
//> 94: error at «strides»: 'strides' is not a part of a window (stride, pad, lhs_dilate, rhs_dilate, reverse); did you mean 'stride'? [unknown-keyword]
  return
}

// -----

func.func @f(%a: tensor<50x8xf32>, %b: tensor<4x1xi32>, %c: tensor<5x8xf32>) {
  %0 = "stablehlo.gather"(%a, %b) <{dimension_numbers = #stablehlo.gather<offset_dims = [1], collapsed_slice_dims = [0], start_index_map = [0], index_vector_dim = 1>, slice_sizes = array<i64: 2, 8>}> : (tensor<50x8xf32>, tensor<4x1xi32>) -> tensor<4x8xf32>
//> 182: error at «array<i64: 2, 8>»: 'stablehlo.gather' has 2 in 'slice_sizes' for dimension 0, but that is in 'collapsed_slice_dims', so it can be at most 1 [shape-argument]
  %1 = "stablehlo.gather"(%a, %b) <{dimension_numbers = #stablehlo.gather<offset_dims = [1], collapsed_slice_dims = [0], start_index_map = [2], index_vector_dim = 1>, slice_sizes = array<i64: 1, 8>}> : (tensor<50x8xf32>, tensor<4x1xi32>) -> tensor<4x8xf32>
//> 122: error at «start_index_map = [2]»: 'stablehlo.gather' has 2 in 'start_index_map', but the dimensions of '%a' count from 0 to 1 [shape-argument]
  %2 = "stablehlo.gather"(%a, %b) <{dimension_numbers = #stablehlo.gather<offset_dim = [1], collapsed_slice_dims = [0], start_index_map = [0], index_vector_dim = 1>, slice_sizes = array<i64: 1, 8>}> : (tensor<50x8xf32>, tensor<4x1xi32>) -> tensor<4x8xf32>
//> 75: error at «offset_dim»: 'offset_dim' is no field of a gather's dimension numbers (offset_dims, collapsed_slice_dims, operand_batching_dims, start_indices_batching_dims, start_index_map, index_vector_dim); did you mean 'offset_dims'? [record-field]
  %3 = "stablehlo.scatter"(%a, %b, %c) <{scatter_dimension_numbers = #stablehlo.scatter<update_window_dims = [1], inserted_window_dims = [0], scatter_dims_to_operand_dims = [0], index_vector_dim = 1>}> ({
  ^bb0(%x: tensor<f32>, %y: tensor<f32>):
    %z = stablehlo.add %x, %y : tensor<f32>
    stablehlo.return %z : tensor<f32>
  }) : (tensor<50x8xf32>, tensor<4x1xi32>, tensor<5x8xf32>) -> tensor<50x8xf32>
//> 51: error at «5»: 'stablehlo.scatter' sums over dimension 0 of '%b' and dimension 0 of '%c', but their sizes are 4 and 5 [shape-clash]
  return
}

// -----

func.func @f(%a: tensor<4x6xf32>, %b: tensor<i32>, %c: tensor<6xf32>) {
  %0 = stablehlo.reduce(%a init: %b) applies stablehlo.add across dimensions = [1] : (tensor<4x6xf32>, tensor<i32>) -> tensor<4xf32>
//> 34: error at «%b»: 'stablehlo.reduce' combines 'f32' in its body, but '%b' holds 'i32', which cannot be widened to that [reducer]
  %1 = stablehlo.reduce(%a init: %c) applies stablehlo.add across dimensions = [1] : (tensor<4x6xf32>, tensor<6xf32>) -> tensor<4xf32>
//> 34: error at «%c»: 'stablehlo.reduce' starts from 'tensor<6xf32>', but its body works on 'tensor<f32>' [reducer]
  %2 = "stablehlo.sort"(%a) ({
  ^bb0(%x: tensor<f32>, %y: tensor<f32>):
    %z = stablehlo.add %x, %y : tensor<f32>
    stablehlo.return %z : tensor<f32>
//> 22: error at «%z»: 'stablehlo.sort' needs '%z' to be a 'tensor<i1>', but it is 'tensor<f32>' [type-mismatch]
  }) : (tensor<4x6xf32>) -> tensor<4x6xf32>
  return
}

// -----

func.func @f(%a: tensor<i32>, %b: tensor<4xf32>) {
  %r:2 = stablehlo.while(%i = %a, %v = %b) : tensor<i32>, tensor<4xf32>
  cond {
    %go = stablehlo.compare LT, %i, %a, SIGNED : (tensor<i32>, tensor<i32>) -> tensor<i1>
    stablehlo.return %go : tensor<i1>
  } do {
    stablehlo.return %v, %i : tensor<4xf32>, tensor<i32>
//> 22: error at «%v»: 'stablehlo.while' needs '%v' to have the type of '%a', 'tensor<i32>', but it has 'tensor<4xf32>' [type-mismatch]
  }
  return
}

// -----

func.func @f(%a: tensor<4x6xf32>) {
  %0 = "stablehlo.all_gather"(%a) <{all_gather_dim = 1, replica_groups = dense<[[0, 2]]> : tensor<1x2xi64>}> : (tensor<4x6xf32>) -> tensor<4x12xf32>
//> 74: error at «dense<[[0, 2]]> : tensor<1x2xi64>»: 'stablehlo.all_gather' lists 2 ids, but has 1 in none of its groups [replica-groups]
  %1 = "stablehlo.all_reduce"(%a) <{replica_groups = dense<[[0, 2], [1, 3]]> : tensor<2x2xi64>, use_global_device_ids}> ({
//> 97: error at «use_global_device_ids»: 'stablehlo.all_reduce' counts devices by their global ids, so it needs a 'channel_handle' whose handle is at least 1 [channel]
  ^bb0(%x: tensor<f32>, %y: tensor<f32>):
    %z = stablehlo.add %x, %y : tensor<f32>
    stablehlo.return %z : tensor<f32>
  }) : (tensor<4x6xf32>) -> tensor<4x6xf32>
  %2 = "stablehlo.collective_permute"(%a) <{source_target_pairs = dense<[[0, 1], [2, 1]]> : tensor<2x2xi64>}> : (tensor<4x6xf32>) -> tensor<4x6xf32>
//> 67: error at «dense<[[0, 1], [2, 1]]> : tensor<2x2xi64…»: 'stablehlo.collective_permute' lists 1 twice as a target [replica-groups]
  %3 = "stablehlo.collective_permute"(%a) <{source_target_pairs = dense<0> : tensor<4000000000x2xi64>}> : (tensor<4x6xf32>) -> tensor<4x6xf32>
//> 67: error at «dense<0> : tensor<4000000000x2xi64>»: 'stablehlo.collective_permute' lists 0 twice as a source [replica-groups]
  return
}

// -----

func.func @f(%a: tensor<4x6xf32>) {
  %0 = mhlo.add %a, %a : (tensor<4x6xf32>, tensor<4x6xf32>) -> tensor<6x4xf32>
//> 71: error at «6»: 'mhlo.add' gives '%0' the shape 4x6, but its type says 6x4: the 6 must be the 4 of '%a' [shape-result]
  %1 = "mhlo.compare"(%a, %a) <{comparison_direction = #stablehlo<comparison_direction LT>}> : (tensor<4x6xf32>, tensor<4x6xf32>) -> tensor<4x6xi1>
//> 56: error at «#stablehlo<comparison_direction LT>»: 'mhlo.compare' needs 'comparison_direction' to be mhlo.comparison_direction, but it is '#stablehlo<comparison_direction LT>' [attribute-constraint]
  %2:2 = chlo.top_k(%a, k = 7) : tensor<4x6xf32> -> (tensor<4x7xf32>, tensor<4x7xi32>)
//> 29: error at «7»: 'chlo.top_k' keeps 7 elements of the last dimension of '%a', which has only 6 [shape-clash]
  return
}
