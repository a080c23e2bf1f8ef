func.func @f(%a: tensor<2x3xf32>, %i: index) {
  %r = tensor.extract %a[%i] : tensor<2x3xf32>
//> 8: error at «tensor.extract»: 'tensor.extract' needs one index for each dimension of 'tensor<2x3xf32>', which has 2, but it is given 1 [indices-for-rank]
  return
}

// -----

func.func @f(%i: index) {
  %r = tensor.empty(%i) : tensor<4xf32>
//> 21: error at «%i»: 'tensor.empty' needs one size for each '?' in 'tensor<4xf32>', which has 0, but it is given 1 [dynamic-sizes]
  return
}

// -----

func.func @f(%i: index) {
  %r = tensor.from_elements %i : tensor<2xindex>
//> 8: error at «tensor.from_elements»: 'tensor.from_elements' needs a value for each element of 'tensor<2xindex>', which has 2, but is given 1 [operand-count]
  return
}

// -----

func.func @f(%a: tensor<4xf32>) {
  %r = tensor.cast %a : tensor<4xf32> to tensor<4xi32>
//> 8: error at «tensor.cast»: 'tensor.cast' cannot change the element type, but goes from 'f32' to 'i32' [type-mismatch]
  return
}

// -----

func.func @f(%a: tensor<4x8xf32>, %i: index) {
  %r = tensor.extract_slice %a[0, 0] [2, %i] [1, 1] : tensor<4x8xf32> to tensor<2x8xf32>
//> 74: error at «tensor<2x8xf32>»: 'tensor.extract_slice' gives 'tensor<2x?xf32>', but its type says 'tensor<2x8xf32>': the shape is the list of sizes, with '?' for a value, and only a size of 1 may be left out [derived-result-type]
  return
}

// -----

func.func @f(%a: tensor<8xf32>) {
  %r = tensor.extract_slice %a[2] [4] [2] : tensor<8xf32> to tensor<4xf32>
//> 35: error at «[4]»: 'tensor.extract_slice' takes 4 elements from index 2 on, and so reaches index 8 in dimension 0 of 'tensor<8xf32>', which has 8 elements [slice-bounds]
  return
}

// -----

func.func @f(%a: tensor<3xf32>, %b: tensor<8xf32>) {
  %r = tensor.insert_slice %a into %b[0] [2] [1] : tensor<3xf32> into tensor<8xf32>
//> 28: error at «%a»: 'tensor.insert_slice' inserts 'tensor<3xf32>', but its sizes describe 'tensor<2xf32>', of which only dimensions of size 1 may be left out [shape-clash]
  return
}

// -----

func.func @f(%a: tensor<2x3xf32>) {
  %r = tensor.collapse_shape %a [[0, 1]] : tensor<2x3xf32> into tensor<5xf32>
//> 65: error at «tensor<5xf32>»: 'tensor.collapse_shape' gives 'tensor<6xf32>', but its type says 'tensor<5xf32>': each size is the product of a group's sizes, or '?' if one of those is [derived-result-type]
  return
}

// -----

func.func @f(%a: tensor<6xf32>) {
  %r = tensor.expand_shape %a [[0, 1]] output_shape [2, 2] : tensor<6xf32> into tensor<2x2xf32>
//> 28: error at «%a»: 'tensor.expand_shape' splits dimension 0 of 'tensor<6xf32>', of size 6, into sizes whose product is 4 [shape-clash]
  return
}

// -----

func.func @f(%a: tensor<2x3xf32>, %b: tensor<3x3xf32>) {
  %r = tensor.concat dim(1) %a, %b : (tensor<2x3xf32>, tensor<3x3xf32>) -> tensor<2x6xf32>
//> 63: error at «3»: 'tensor.concat' lines up dimension 0 of '%a' and dimension 0 of '%b', but their sizes are 2 and 3 [shape-clash]
  return
}

// -----

func.func @f(%a: tensor<2xindex>) {
  %r = tensor.pad %a low[1] high[1] {
  ^bb0(%j: index):
    tensor.yield %j : index
  } : tensor<2xindex> to tensor<3xindex>
//> 26: error at «tensor<3xindex>»: 'tensor.pad' gives 'tensor<4xindex>', but its type says 'tensor<3xindex>': each size is that of its source plus 'low' and 'high' [derived-result-type]
  return
}

// -----

func.func @f() {
  %r = tensor.generate {
  ^bb0(%j: index):
    tensor.yield %j : index
//> 18: error at «%j»: 'tensor.generate' needs its body to yield an element of 'tensor<2xf32>', but that yields 'index' [yield-mismatch]
  } : tensor<2xf32>
  return
}

// -----

func.func @f(%a: tensor<4xf32>) {
  %r = scf.forall (%j) in (1) shared_outs(%o = %a) -> tensor<4xf32> {
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %o into %a[0] [4] [1] : tensor<4xf32> into tensor<4xf32>
//> 44: error at «%a»: 'tensor.parallel_insert_slice' can write only to a tensor that the loop names in 'shared_outs' [in-parallel-content]
    }
  }
  return
}

// -----

func.func @f(%a: memref<4x8xf32>, %i: index) {
  %r = memref.subview %a[%i, 0] [2, 4] [1, 2] : memref<4x8xf32> to memref<2x4xf32>
//> 68: error at «memref<2x4xf32>»: 'memref.subview' gives 'memref<2x4xf32, strided<[8, 2], offset: ?>>', but its type says 'memref<2x4xf32>': a view stays in the memory of its source, so its layout says where it starts there and how far apart its elements lie [derived-result-type]
  return
}

// -----

func.func @f(%a: memref<4x8xf32>) {
  %r = memref.transpose %a (i, j) -> (j, i) : memref<4x8xf32> to memref<8x4xf32>
//> 66: error at «memref<8x4xf32>»: 'memref.transpose' gives 'memref<8x4xf32, strided<[1, 8]>>', but its type says 'memref<8x4xf32>': it moves no element, so the strides change places along with the sizes [derived-result-type]
  return
}

// -----

func.func @f(%a: memref<4xf32, strided<[2]>>) {
  %r = memref.cast %a : memref<4xf32, strided<[2]>> to memref<4xf32>
//> 8: error at «memref.cast»: 'memref.cast' moves no element, but 'memref<4xf32, strided<[2]>>' can never have the offset and the strides of 'memref<4xf32>' [impossible-cast]
  return
}

// -----

func.func @f(%a: memref<4xf32>) {
  %r = memref.reinterpret_cast %a to offset: [1], sizes: [2], strides: [1] : memref<4xf32> to memref<2xf32>
//> 95: error at «memref<2xf32>»: 'memref.reinterpret_cast' gives 'memref<2xf32, strided<[1], offset: 1>>', but its type says 'memref<2xf32>': each number in the type must be the one in its offset, sizes and strides [derived-result-type]
  return
}

// -----

func.func @f() {
  %r = memref.alloc() : memref<4xf32, strided<[?]>>
//> 8: error at «memref.alloc»: 'memref.alloc' needs a value in square brackets for each unknown in the layout of 'memref<4xf32, strided<[?]>>', which has 1, but it is given 0 [dynamic-sizes]
  return
}

// -----

func.func @f(%x: i32, %b: memref<i32>) {
  %r = memref.atomic_rmw addf %x, %b[] : (i32, memref<i32>) -> i32
//> 26: error at «addf»: 'memref.atomic_rmw' needs floats for 'addf', but has 'i32' [operand-type]
  return
}

// -----

func.func @f(%a: tensor<4xf32>, %b: memref<4xf32>) {
  bufferization.materialize_in_destination %a in %b : (tensor<4xf32>, memref<4xf32>) -> ()
//> 50: error at «%b»: 'bufferization.materialize_in_destination' needs 'writable' before a memref [attribute-missing]
  return
}
