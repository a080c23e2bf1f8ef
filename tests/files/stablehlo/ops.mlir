func.func @f(%a: tensor<4xf32>, %b: tensor<4xi1>, %c: tensor<f32>) {
  %0 = stablehlo.add %a, %a : (tensor<4xf32>, tensor<4xf32>) -> tensor<4xf32>
  %1 = stablehlo.multiply %0, %a : (tensor<4xf32>, tensor<4xf32>) -> tensor<?xf32>
  %2 = stablehlo.select %b, %a, %a : tensor<4xi1>, tensor<4xf32>
  %3 = stablehlo.clamp %c, %a, %c : (tensor<f32>, tensor<4xf32>, tensor<f32>) -> tensor<4xf32>
  %4 = stablehlo.complex %a, %a : tensor<4xcomplex<f32>>
  %5 = stablehlo.abs %4 : (tensor<4xcomplex<f32>>) -> tensor<4xf32>
  %6 = stablehlo.reduce_precision %a, format = e5m10 : tensor<4xf32>
  %7 = stablehlo.bitcast_convert %a : (tensor<4xf32>) -> tensor<4x4xi8>
  %8 = stablehlo.tanh %a {result_accuracy = #stablehlo.result_accuracy<atol = 0.0, ulps = 2, mode = #stablehlo.result_accuracy_mode<TOLERANCE>>} : tensor<4xf32>
  %9 = stablehlo.fft %a, type = RFFT, length = [4] : (tensor<4xf32>) -> tensor<3xcomplex<f32>>
  return
}

//= module {
//=   func.func @f(%arg0: tensor<4xf32>, %arg1: tensor<4xi1>, %arg2: tensor<f32>) {
//=     %0 = stablehlo.add %arg0, %arg0 : tensor<4xf32>
//=     %1 = stablehlo.multiply %0, %arg0 : (tensor<4xf32>, tensor<4xf32>) -> tensor<?xf32>
//=     %2 = stablehlo.select %arg1, %arg0, %arg0 : tensor<4xi1>, tensor<4xf32>
//=     %3 = stablehlo.clamp %arg2, %arg0, %arg2 : (tensor<f32>, tensor<4xf32>, tensor<f32>) -> tensor<4xf32>
//=     %4 = stablehlo.complex %arg0, %arg0 : tensor<4xcomplex<f32>>
//=     %5 = stablehlo.abs %4 : (tensor<4xcomplex<f32>>) -> tensor<4xf32>
//=     %6 = stablehlo.reduce_precision %arg0, format = e5m10 : tensor<4xf32>
//=     %7 = stablehlo.bitcast_convert %arg0 : (tensor<4xf32>) -> tensor<4x4xi8>
//=     %8 = stablehlo.tanh %arg0 {result_accuracy = #stablehlo.result_accuracy<ulps = 2, mode = #stablehlo.result_accuracy_mode<TOLERANCE>>} : tensor<4xf32>
//=     %9 = stablehlo.fft %arg0, type =  RFFT, length = [4] : (tensor<4xf32>) -> tensor<3xcomplex<f32>>
//=     return
//=   }
//= }

// -----

func.func @f(%a: tensor<4x6xf32>, %b: tensor<i32>, %c: tensor<f32>) {
  %0 = stablehlo.constant dense<1> : tensor<i32>
  %1 = stablehlo.constant() <{value = dense<3> : tensor<i8>}> : () -> tensor<!quant.uniform<i8:f32, 0.5>>
  %2 = stablehlo.iota dim = 1 : tensor<2x3xf32>
  %3 = stablehlo.broadcast_in_dim %a, dims = [2, 0] : (tensor<4x6xf32>) -> tensor<6x5x4xf32>
  %4 = stablehlo.reshape %a : (tensor<4x6xf32>) -> tensor<2x12xf32>
  %5 = stablehlo.transpose %a, dims = [1, 0] : (tensor<4x6xf32>) -> tensor<6x4xf32>
  %6 = stablehlo.slice %a [1:3:1, 0:5:2] : (tensor<4x6xf32>) -> tensor<2x3xf32>
  %7 = stablehlo.pad %a, %c, low = [1, -2], high = [0, 0], interior = [1, 0] : (tensor<4x6xf32>, tensor<f32>) -> tensor<8x4xf32>
  %8 = stablehlo.concatenate %a, %a, dim = 1 : (tensor<4x6xf32>, tensor<4x6xf32>) -> tensor<4x12xf32>
  %9 = stablehlo.dynamic_slice %a, %b, %0, sizes = [2, 3] : (tensor<4x6xf32>, tensor<i32>, tensor<i32>) -> tensor<2x3xf32>
  %10 = stablehlo.dynamic_update_slice %a, %9, %b, %b : (tensor<4x6xf32>, tensor<2x3xf32>, tensor<i32>, tensor<i32>) -> tensor<4x6xf32>
  %11 = stablehlo.set_dimension_size %a, %b, dim = 0 : (tensor<4x6xf32>, tensor<i32>) -> tensor<?x6xf32, #stablehlo.type_extensions<bounds = [4, ?]>>
  return
}

//= module {
//=   func.func @f(%arg0: tensor<4x6xf32>, %arg1: tensor<i32>, %arg2: tensor<f32>) {
//=     %c = stablehlo.constant dense<1> : tensor<i32>
//=     %cst = stablehlo.constant() <{value = dense<3> : tensor<i8>}> : () -> tensor<!quant.uniform<i8:f32, 5.000000e-01>>
//=     %0 = stablehlo.iota dim = 1 : tensor<2x3xf32>
//=     %1 = stablehlo.broadcast_in_dim %arg0, dims = [2, 0] : (tensor<4x6xf32>) -> tensor<6x5x4xf32>
//=     %2 = stablehlo.reshape %arg0 : (tensor<4x6xf32>) -> tensor<2x12xf32>
//=     %3 = stablehlo.transpose %arg0, dims = [1, 0] : (tensor<4x6xf32>) -> tensor<6x4xf32>
//=     %4 = stablehlo.slice %arg0 [1:3, 0:5:2] : (tensor<4x6xf32>) -> tensor<2x3xf32>
//=     %5 = stablehlo.pad %arg0, %arg2, low = [1, -2], high = [0, 0], interior = [1, 0] : (tensor<4x6xf32>, tensor<f32>) -> tensor<8x4xf32>
//=     %6 = stablehlo.concatenate %arg0, %arg0, dim = 1 : (tensor<4x6xf32>, tensor<4x6xf32>) -> tensor<4x12xf32>
//=     %7 = stablehlo.dynamic_slice %arg0, %arg1, %c, sizes = [2, 3] : (tensor<4x6xf32>, tensor<i32>, tensor<i32>) -> tensor<2x3xf32>
//=     %8 = stablehlo.dynamic_update_slice %arg0, %7, %arg1, %arg1 : (tensor<4x6xf32>, tensor<2x3xf32>, tensor<i32>, tensor<i32>) -> tensor<4x6xf32>
//=     %9 = stablehlo.set_dimension_size %arg0, %arg1, dim = 0 : (tensor<4x6xf32>, tensor<i32>) -> tensor<?x6xf32, #stablehlo.bounds<4, ?>>
//=     return
//=   }
//= }

// -----

func.func @f(%a: tensor<2x9x4xf32>, %b: tensor<3x2x6xf32>, %c: tensor<2x4x5xf32>) {
  %0 = stablehlo.convolution(%a, %b) dim_numbers = [b, 0, f]x[0, i, o]->[b, f, 0], window = {reverse = [1], pad = [[1, -1]], stride = [2], lhs_dilate = [2]} {batch_group_count = 1, feature_group_count = 2} : (tensor<2x9x4xf32>, tensor<3x2x6xf32>) -> tensor<2x6x8xf32>
  %1 = stablehlo.dot_general %a, %c, batching_dims = [0] x [0], contracting_dims = [2] x [1], precision = [DEFAULT, HIGHEST] : (tensor<2x9x4xf32>, tensor<2x4x5xf32>) -> tensor<2x9x5xf32>
  return
}

//= module {
//=   func.func @f(%arg0: tensor<2x9x4xf32>, %arg1: tensor<3x2x6xf32>, %arg2: tensor<2x4x5xf32>) {
//=     %0 = stablehlo.convolution(%arg0, %arg1) dim_numbers = [b, 0, f]x[0, i, o]->[b, f, 0], window = {stride = [2], pad = [[1, -1]], lhs_dilate = [2], reverse = [true]} {batch_group_count = 1 : i64, feature_group_count = 2 : i64} : (tensor<2x9x4xf32>, tensor<3x2x6xf32>) -> tensor<2x6x8xf32>
//=     %1 = stablehlo.dot_general %arg0, %arg2, batching_dims = [0] x [0], contracting_dims = [2] x [1], precision = [DEFAULT, HIGHEST] : (tensor<2x9x4xf32>, tensor<2x4x5xf32>) -> tensor<2x9x5xf32>
//=     return
//=   }
//= }

// -----

func.func @f(%a: tensor<50x8xf32>, %b: tensor<4x1xi32>, %c: tensor<4x8xf32>) {
  %0 = "stablehlo.gather"(%a, %b) <{dimension_numbers = #stablehlo.gather<index_vector_dim = 1, start_index_map = [0], collapsed_slice_dims = [0], operand_batching_dims = [], offset_dims = [1]>, slice_sizes = array<i64: 1, 8>}> : (tensor<50x8xf32>, tensor<4x1xi32>) -> tensor<4x8xf32>
  %1 = "stablehlo.scatter"(%a, %b, %c) <{scatter_dimension_numbers = #stablehlo.scatter<update_window_dims = [1], inserted_window_dims = [0], scatter_dims_to_operand_dims = [0], index_vector_dim = 1>}> ({
  ^bb0(%x: tensor<f32>, %y: tensor<f32>):
    %z = stablehlo.add %x, %y : tensor<f32>
    stablehlo.return %z : tensor<f32>
  }) : (tensor<50x8xf32>, tensor<4x1xi32>, tensor<4x8xf32>) -> tensor<50x8xf32>
  return
}

//= module {
//=   func.func @f(%arg0: tensor<50x8xf32>, %arg1: tensor<4x1xi32>, %arg2: tensor<4x8xf32>) {
//=     %0 = "stablehlo.gather"(%arg0, %arg1) <{dimension_numbers = #stablehlo.gather<offset_dims = [1], collapsed_slice_dims = [0], start_index_map = [0], index_vector_dim = 1>, slice_sizes = array<i64: 1, 8>}> : (tensor<50x8xf32>, tensor<4x1xi32>) -> tensor<4x8xf32>
//=     %1 = "stablehlo.scatter"(%arg0, %arg1, %arg2) <{scatter_dimension_numbers = #stablehlo.scatter<update_window_dims = [1], inserted_window_dims = [0], scatter_dims_to_operand_dims = [0], index_vector_dim = 1>}> ({
//=     ^bb0(%arg3: tensor<f32>, %arg4: tensor<f32>):
//=       %2 = stablehlo.add %arg3, %arg4 : tensor<f32>
//=       stablehlo.return %2 : tensor<f32>
//=     }) : (tensor<50x8xf32>, tensor<4x1xi32>, tensor<4x8xf32>) -> tensor<50x8xf32>
//=     return
//=   }
//= }

// -----

func.func @f(%a: tensor<4x6xf32>, %b: tensor<f32>) {
  %0 = "stablehlo.reduce"(%a, %b) <{dimensions = array<i64: 1>}> ({
  ^bb0(%x: tensor<f32>, %y: tensor<f32>):
    %z = stablehlo.maximum %x, %y : tensor<f32>
    stablehlo.return %z : tensor<f32>
  }) : (tensor<4x6xf32>, tensor<f32>) -> tensor<4xf32>
  %1:2 = stablehlo.reduce(%a init: %b), (%a init: %b) across dimensions = [0] : (tensor<4x6xf32>, tensor<4x6xf32>, tensor<f32>, tensor<f32>) -> (tensor<6xf32>, tensor<6xf32>)
   reducer(%p: tensor<f32>, %q: tensor<f32>) (%r: tensor<f32>, %s: tensor<f32>) {
    stablehlo.return %q, %r : tensor<f32>, tensor<f32>
  }
  %2 = "stablehlo.reduce_window"(%a, %b) <{window_dimensions = array<i64: 2, 2>, window_strides = array<i64: 2, 2>}> ({
  ^bb0(%x: tensor<f32>, %y: tensor<f32>):
    %z = stablehlo.add %x, %y : tensor<f32>
    stablehlo.return %z : tensor<f32>
  }) : (tensor<4x6xf32>, tensor<f32>) -> tensor<2x3xf32>
  %3 = "stablehlo.sort"(%a) ({
  ^bb0(%x: tensor<f32>, %y: tensor<f32>):
    %z = stablehlo.compare LT, %x, %y : (tensor<f32>, tensor<f32>) -> tensor<i1>
    stablehlo.return %z : tensor<i1>
  }) : (tensor<4x6xf32>) -> tensor<4x6xf32>
  return
}

//= module {
//=   func.func @f(%arg0: tensor<4x6xf32>, %arg1: tensor<f32>) {
//=     %0 = stablehlo.reduce(%arg0 init: %arg1) applies stablehlo.maximum across dimensions = [1] : (tensor<4x6xf32>, tensor<f32>) -> tensor<4xf32>
//=     %1:2 = stablehlo.reduce(%arg0 init: %arg1), (%arg0 init: %arg1) across dimensions = [0] : (tensor<4x6xf32>, tensor<4x6xf32>, tensor<f32>, tensor<f32>) -> (tensor<6xf32>, tensor<6xf32>)
//=      reducer(%arg2: tensor<f32>, %arg4: tensor<f32>) (%arg3: tensor<f32>, %arg5: tensor<f32>)  {
//=       stablehlo.return %arg4, %arg3 : tensor<f32>, tensor<f32>
//=     }
//=     %2 = "stablehlo.reduce_window"(%arg0, %arg1) <{window_dimensions = array<i64: 2, 2>, window_strides = array<i64: 2, 2>}> ({
//=     ^bb0(%arg2: tensor<f32>, %arg3: tensor<f32>):
//=       %4 = stablehlo.add %arg2, %arg3 : tensor<f32>
//=       stablehlo.return %4 : tensor<f32>
//=     }) : (tensor<4x6xf32>, tensor<f32>) -> tensor<2x3xf32>
//=     %3 = "stablehlo.sort"(%arg0) ({
//=     ^bb0(%arg2: tensor<f32>, %arg3: tensor<f32>):
//=       %4 = stablehlo.compare LT, %arg2, %arg3 : (tensor<f32>, tensor<f32>) -> tensor<i1>
//=       stablehlo.return %4 : tensor<i1>
//=     }) : (tensor<4x6xf32>) -> tensor<4x6xf32>
//=     return
//=   }
//= }

// -----

// The short form would lose the attribute.
func.func @f(%a: tensor<4xf32>, %b: tensor<f32>) {
  %0 = "stablehlo.reduce"(%a, %b) <{dimensions = array<i64: 0>}> ({
  ^bb0(%x: tensor<f32>, %y: tensor<f32>):
    %z = stablehlo.add %x, %y {tag} : tensor<f32>
    stablehlo.return %z : tensor<f32>
  }) : (tensor<4xf32>, tensor<f32>) -> tensor<f32>
  return
}

//= module {
//=   func.func @f(%arg0: tensor<4xf32>, %arg1: tensor<f32>) {
//=     %0 = stablehlo.reduce(%arg0 init: %arg1) across dimensions = [0] : (tensor<4xf32>, tensor<f32>) -> tensor<f32>
//=      reducer(%arg2: tensor<f32>, %arg3: tensor<f32>)  {
//=       %1 = stablehlo.add %arg2, %arg3 {tag} : tensor<f32>
//=       stablehlo.return %1 : tensor<f32>
//=     }
//=     return
//=   }
//= }

// -----

func.func @f(%a: tensor<i32>, %b: tensor<4xf32>) {
  %r:2 = stablehlo.while(%i = %a, %v = %b) : tensor<i32>, tensor<4xf32>
  cond {
    %go = stablehlo.compare LT, %i, %a, SIGNED : (tensor<i32>, tensor<i32>) -> tensor<i1>
    stablehlo.return %go : tensor<i1>
  } do {
    stablehlo.return %i, %v : tensor<i32>, tensor<4xf32>
  }
  %0 = stablehlo.tuple %a, %b : tuple<tensor<i32>, tensor<4xf32>>
  %1 = stablehlo.get_tuple_element %0[1] : (tuple<tensor<i32>, tensor<4xf32>>) -> tensor<4xf32>
  %2 = stablehlo.after_all : !stablehlo.token
  %3:2 = stablehlo.optimization_barrier %b, %2 : tensor<4xf32>, !stablehlo.token
  %4 = stablehlo.custom_call @Sharding(%b) {api_version = 1 : i32, has_side_effect = false} : (tensor<4xf32>) -> tensor<4xf32>
  %5 = "stablehlo.case"(%a) ({
    stablehlo.return %b : tensor<4xf32>
  }) : (tensor<i32>) -> tensor<4xf32>
  return
}

//= module {
//=   func.func @f(%arg0: tensor<i32>, %arg1: tensor<4xf32>) {
//=     %0:2 = stablehlo.while(%iterArg = %arg0, %iterArg_0 = %arg1) : tensor<i32>, tensor<4xf32>
//=     cond {
//=       %7 = stablehlo.compare LT, %iterArg, %arg0, SIGNED : (tensor<i32>, tensor<i32>) -> tensor<i1>
//=       stablehlo.return %7 : tensor<i1>
//=     } do {
//=       stablehlo.return %iterArg, %iterArg_0 : tensor<i32>, tensor<4xf32>
//=     }
//=     %1 = stablehlo.tuple %arg0, %arg1 : tuple<tensor<i32>, tensor<4xf32>>
//=     %2 = stablehlo.get_tuple_element %1[1] : (tuple<tensor<i32>, tensor<4xf32>>) -> tensor<4xf32>
//=     %3 = stablehlo.after_all  : !stablehlo.token
//=     %4:2 = stablehlo.optimization_barrier %arg1, %3 : tensor<4xf32>, !stablehlo.token
//=     %5 = stablehlo.custom_call @Sharding(%arg1) : (tensor<4xf32>) -> tensor<4xf32>
//=     %6 = "stablehlo.case"(%arg0) ({
//=       stablehlo.return %arg1 : tensor<4xf32>
//=     }) : (tensor<i32>) -> tensor<4xf32>
//=     return
//=   }
//= }

// -----

func.func @f(%a: tensor<4x6xf32>) {
  %0 = "stablehlo.all_gather"(%a) <{all_gather_dim = 1, replica_groups = dense<[[0, 2], [1, 3]]> : tensor<2x2xi64>}> : (tensor<4x6xf32>) -> tensor<4x12xf32>
  %1 = "stablehlo.reduce_scatter"(%a) <{channel_handle = #stablehlo.channel_handle<handle = 1, type = 1>, replica_groups = dense<[[0, 2], [1, 3]]> : tensor<2x2xi64>, scatter_dimension = 0, use_global_device_ids}> ({
  ^bb0(%x: tensor<f32>, %y: tensor<f32>):
    %z = stablehlo.add %x, %y : tensor<f32>
    stablehlo.return %z : tensor<f32>
  }) : (tensor<4x6xf32>) -> tensor<2x6xf32>
  %2 = "stablehlo.all_to_all"(%a) <{concat_dimension = 0, replica_groups = dense<[[0, 2], [1, 3]]> : tensor<2x2xi64>, split_count = 2, split_dimension = 1}> : (tensor<4x6xf32>) -> tensor<8x3xf32>
  %3 = "stablehlo.all_gather"(%a) <{all_gather_dim = 1, replica_groups = dense<[[0, 2], [1, 3]]> : tensor<2x2xi64>}> : (tensor<4x6xf32>) -> tensor<4x24xf32>
//> 74: warning at «dense<[[0, 2], [1, 3]]> : tensor<2x2xi64…»: 'stablehlo.all_gather' has groups of 2, but the sizes 6 and 24 of dimension 1 call for groups of 4 [replica-group-size]
  return
}

//= module {
//=   func.func @f(%arg0: tensor<4x6xf32>) {
//=     %0 = "stablehlo.all_gather"(%arg0) <{all_gather_dim = 1 : i64, replica_groups = dense<[[0, 2], [1, 3]]> : tensor<2x2xi64>}> : (tensor<4x6xf32>) -> tensor<4x12xf32>
//=     %1 = "stablehlo.reduce_scatter"(%arg0) <{channel_handle = #stablehlo.channel_handle<handle = 1, type = 1>, replica_groups = dense<[[0, 2], [1, 3]]> : tensor<2x2xi64>, scatter_dimension = 0 : i64, use_global_device_ids}> ({
//=     ^bb0(%arg1: tensor<f32>, %arg2: tensor<f32>):
//=       %4 = stablehlo.add %arg1, %arg2 : tensor<f32>
//=       stablehlo.return %4 : tensor<f32>
//=     }) : (tensor<4x6xf32>) -> tensor<2x6xf32>
//=     %2 = "stablehlo.all_to_all"(%arg0) <{concat_dimension = 0 : i64, replica_groups = dense<[[0, 2], [1, 3]]> : tensor<2x2xi64>, split_count = 2 : i64, split_dimension = 1 : i64}> : (tensor<4x6xf32>) -> tensor<8x3xf32>
//=     %3 = "stablehlo.all_gather"(%arg0) <{all_gather_dim = 1 : i64, replica_groups = dense<[[0, 2], [1, 3]]> : tensor<2x2xi64>}> : (tensor<4x6xf32>) -> tensor<4x24xf32>
//=     return
//=   }
//= }

// -----

func.func @f(%a: tensor<4x6xf32>, %b: tensor<6xf32>, %c: tensor<3x6x5xf32>, %d: tensor<3xi32>) {
  %0 = chlo.broadcast_add %a, %b : (tensor<4x6xf32>, tensor<6xf32>) -> tensor<4x6xf32>
  %1 = chlo.erf %a : tensor<4x6xf32> -> tensor<4x6xf32>
  %2:2 = chlo.top_k(%a, k = 2) : tensor<4x6xf32> -> (tensor<4x2xf32>, tensor<4x2xi32>)
  %3 = "chlo.ragged_dot"(%a, %c, %d) <{ragged_dot_dimension_numbers = #chlo.ragged_dot<lhs_contracting_dimensions = [1], rhs_contracting_dimensions = [1], lhs_ragged_dimensions = [0], rhs_group_dimensions = [0]>}> : (tensor<4x6xf32>, tensor<3x6x5xf32>, tensor<3xi32>) -> tensor<4x5xf32>
  return
}

//= module {
//=   func.func @f(%arg0: tensor<4x6xf32>, %arg1: tensor<6xf32>, %arg2: tensor<3x6x5xf32>, %arg3: tensor<3xi32>) {
//=     %0 = chlo.broadcast_add %arg0, %arg1 : (tensor<4x6xf32>, tensor<6xf32>) -> tensor<4x6xf32>
//=     %1 = chlo.erf %arg0 : tensor<4x6xf32> -> tensor<4x6xf32>
//=     %values, %indices = chlo.top_k(%arg0, k = 2) : tensor<4x6xf32> -> (tensor<4x2xf32>, tensor<4x2xi32>)
//=     %2 = "chlo.ragged_dot"(%arg0, %arg2, %arg3) <{ragged_dot_dimension_numbers = #chlo.ragged_dot<lhs_contracting_dimensions = [1], rhs_contracting_dimensions = [1], lhs_ragged_dimensions = [0], rhs_group_dimensions = [0]>}> : (tensor<4x6xf32>, tensor<3x6x5xf32>, tensor<3xi32>) -> tensor<4x5xf32>
//=     return
//=   }
//= }

// -----

// print: generic
func.func @f(%a: tensor<4x6xf32>, %b: tensor<f32>) {
  %0 = mhlo.compare LT, %a, %a : (tensor<4x6xf32>, tensor<4x6xf32>) -> tensor<4x6xi1>
  %1 = mhlo.reduce(%a init: %b) applies mhlo.add across dimensions = [1] : (tensor<4x6xf32>, tensor<f32>) -> tensor<4xf32>
  %2 = "mhlo.transpose"(%a) <{permutation = dense<[1, 0]> : tensor<2xi64>}> : (tensor<4x6xf32>) -> tensor<6x4xf32>
  return
}

//= "builtin.module"() ({
//=   "func.func"() <{function_type = (tensor<4x6xf32>, tensor<f32>) -> (), sym_name = "f"}> ({
//=   ^bb0(%arg0: tensor<4x6xf32>, %arg1: tensor<f32>):
//=     %0 = "mhlo.compare"(%arg0, %arg0) <{comparison_direction = #mhlo<comparison_direction LT>}> : (tensor<4x6xf32>, tensor<4x6xf32>) -> tensor<4x6xi1>
//=     %1 = "mhlo.reduce"(%arg0, %arg1) <{dimensions = dense<1> : tensor<1xi64>}> ({
//=     ^bb0(%arg2: tensor<f32>, %arg3: tensor<f32>):
//=       %3 = "mhlo.add"(%arg2, %arg3) : (tensor<f32>, tensor<f32>) -> tensor<f32>
//=       "mhlo.return"(%3) : (tensor<f32>) -> ()
//=     }) : (tensor<4x6xf32>, tensor<f32>) -> tensor<4xf32>
//=     %2 = "mhlo.transpose"(%arg0) <{permutation = dense<[1, 0]> : tensor<2xi64>}> : (tensor<4x6xf32>) -> tensor<6x4xf32>
//=     "func.return"() : () -> ()
//=   }) : () -> ()
//= }) : () -> ()

// -----

// passes: cse,dce
func.func @f(%a: tensor<4xf32>, %b: tensor<4xf32>) -> (tensor<4xf32>, tensor<4xf32>) {
  %0 = stablehlo.add %a, %b : tensor<4xf32>
  %1 = stablehlo.add %b, %a : tensor<4xf32>
  %dead = stablehlo.tanh %a : tensor<4xf32>
  %kept = "stablehlo.all_gather"(%a) <{all_gather_dim = 0, replica_groups = dense<[[0, 2], [1, 3]]> : tensor<2x2xi64>}> : (tensor<4xf32>) -> tensor<8xf32>
  %newer = "stablehlo.tanh"(%a) <{saturates}> : (tensor<4xf32>) -> tensor<4xf32>
  return %0, %1 : tensor<4xf32>, tensor<4xf32>
}

//= module {
//=   func.func @f(%arg0: tensor<4xf32>, %arg1: tensor<4xf32>) -> (tensor<4xf32>, tensor<4xf32>) {
//=     %0 = stablehlo.add %arg0, %arg1 : tensor<4xf32>
//=     %1 = "stablehlo.all_gather"(%arg0) <{all_gather_dim = 0 : i64, replica_groups = dense<[[0, 2], [1, 3]]> : tensor<2x2xi64>}> : (tensor<4xf32>) -> tensor<8xf32>
//=     %2 = "stablehlo.tanh"(%arg0) <{saturates}> : (tensor<4xf32>) -> tensor<4xf32>
//=     return %0, %0 : tensor<4xf32>, tensor<4xf32>
//=   }
//= }
