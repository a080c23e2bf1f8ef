func.func @sources(%n: index, %x: f32) {
  %a = tensor.empty(%n) : tensor<?x4xf32>
  %b = tensor.from_elements %x, %x : tensor<2x1xf32>
  %c = tensor.splat %x[%n] : tensor<?xf32>
  %d = tensor.generate %n {
  ^bb0(%i: index):
    tensor.yield %x : f32
  } : tensor<?xf32>
  return
}

//= module {
//=   func.func @sources(%arg0: index, %arg1: f32) {
//=     %0 = tensor.empty(%arg0) : tensor<?x4xf32>
//=     %from_elements = tensor.from_elements %arg1, %arg1 : tensor<2x1xf32>
//=     %splat = tensor.splat %arg1[%arg0] : tensor<?xf32>
//=     %generated = tensor.generate %arg0 {
//=     ^bb0(%arg2: index):
//=       tensor.yield %arg1 : f32
//=     } : tensor<?xf32>
//=     return
//=   }
//= }

// -----

func.func @parts(%t: tensor<?x4xf32>, %i: index, %x: f32) {
  %a = tensor.extract %t[%i, %i] : tensor<?x4xf32>
  %b = tensor.insert %x into %t[%i, %i] : tensor<?x4xf32>
  %c = tensor.extract_slice %t[%i, 0] [1, 2] [1, 2] : tensor<?x4xf32> to tensor<2xf32>
  %d = tensor.insert_slice %c into %t[%i, 1] [1, 2] [1, 1] : tensor<2xf32> into tensor<?x4xf32>
  %e = tensor.concat dim(1) %t, %t : (tensor<?x4xf32>, tensor<?x4xf32>) -> tensor<?x8xf32>
  %f = tensor.pad %t nofold low[0, 1] high[%i, 2] {
  ^bb0(%row: index, %column: index):
    tensor.yield %x : f32
  } : tensor<?x4xf32> to tensor<?x7xf32>
  return
}

//= module {
//=   func.func @parts(%arg0: tensor<?x4xf32>, %arg1: index, %arg2: f32) {
//=     %extracted = tensor.extract %arg0[%arg1, %arg1] : tensor<?x4xf32>
//=     %inserted = tensor.insert %arg2 into %arg0[%arg1, %arg1] : tensor<?x4xf32>
//=     %extracted_slice = tensor.extract_slice %arg0[%arg1, 0] [1, 2] [1, 2] : tensor<?x4xf32> to tensor<2xf32>
//=     %inserted_slice = tensor.insert_slice %extracted_slice into %arg0[%arg1, 1] [1, 2] [1, 1] : tensor<2xf32> into tensor<?x4xf32>
//=     %concat = tensor.concat dim(1) %arg0, %arg0 : (tensor<?x4xf32>, tensor<?x4xf32>) -> tensor<?x8xf32>
//=     %padded = tensor.pad %arg0 nofold low[0, 1] high[%arg1, 2] {
//=     ^bb0(%arg3: index, %arg4: index):
//=       tensor.yield %arg2 : f32
//=     } : tensor<?x4xf32> to tensor<?x7xf32>
//=     return
//=   }
//= }

// -----

// print: generic
func.func @shapes(%t: tensor<?x4xf32>, %n: index, %sizes: tensor<2xi32>) {
  %a = tensor.dim %t, %n : tensor<?x4xf32>
  %b = tensor.rank %t : tensor<?x4xf32>
  %c = tensor.collapse_shape %t [[0, 1]] : tensor<?x4xf32> into tensor<?xf32>
  %d = tensor.expand_shape %c [[0, 1]] output_shape [%n, 2] : tensor<?xf32> into tensor<?x2xf32>
  %e = tensor.reshape %t(%sizes) : (tensor<?x4xf32>, tensor<2xi32>) -> tensor<?x?xf32>
  %f = tensor.cast %t : tensor<?x4xf32> to tensor<*xf32>
  %g = tensor.bitcast %t : tensor<?x4xf32> to tensor<?x4xi32>
  return
}

//= "builtin.module"() ({
//=   "func.func"() <{function_type = (tensor<?x4xf32>, index, tensor<2xi32>) -> (), sym_name = "shapes"}> ({
//=   ^bb0(%arg0: tensor<?x4xf32>, %arg1: index, %arg2: tensor<2xi32>):
//=     %0 = "tensor.dim"(%arg0, %arg1) : (tensor<?x4xf32>, index) -> index
//=     %1 = "tensor.rank"(%arg0) : (tensor<?x4xf32>) -> index
//=     %2 = "tensor.collapse_shape"(%arg0) <{reassociation = [[0, 1]]}> : (tensor<?x4xf32>) -> tensor<?xf32>
//=     %3 = "tensor.expand_shape"(%2, %arg1) <{reassociation = [[0, 1]], static_output_shape = array<i64: -9223372036854775808, 2>}> : (tensor<?xf32>, index) -> tensor<?x2xf32>
//=     %4 = "tensor.reshape"(%arg0, %arg2) : (tensor<?x4xf32>, tensor<2xi32>) -> tensor<?x?xf32>
//=     %5 = "tensor.cast"(%arg0) : (tensor<?x4xf32>) -> tensor<*xf32>
//=     %6 = "tensor.bitcast"(%arg0) : (tensor<?x4xf32>) -> tensor<?x4xi32>
//=     "func.return"() : () -> ()
//=   }) : () -> ()
//= }) : () -> ()

// -----

// print: none
// MLIR accepts these.
func.func @mistakes(%t: tensor<4xf32>) {
  %c4 = arith.constant 4 : index
  %a = tensor.extract %t[%c4] : tensor<4xf32>
//> 26: warning at «%c4»: 'tensor.extract' uses the index 4 in dimension 0 of 'tensor<4xf32>', where indices count from 0 to 3 [constant-out-of-bounds]
  %b = tensor.dim %t, %c4 : tensor<4xf32>
//> 23: warning at «%c4»: 'tensor.dim' asks for dimension 4 of 'tensor<4xf32>', whose dimensions count from 0 to 0 [constant-out-of-bounds]
  %c = tensor.extract_slice %t[%c4] [1] [1] : tensor<4xf32> to tensor<1xf32>
//> 31: warning at «[%c4]»: 'tensor.extract_slice' starts at index 4 in dimension 0 of 'tensor<4xf32>', which has 4 elements [slice-bounds]
  %d = tensor.collapse_shape %t [] : tensor<4xf32> into tensor<f32>
//> 33: warning at «[]»: 'tensor.collapse_shape' has no groups, so each size of 'tensor<4xf32>' must be 1 [reassociation]
  return
}
