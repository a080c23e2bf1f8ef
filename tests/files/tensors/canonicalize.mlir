// passes: canonicalize
func.func @sizes(%t: tensor<4x?xf32>, %n: index) -> (index, index, index, index, tensor<?xf32>) {
  %c0 = arith.constant 0 : index
  %c3 = arith.constant 3 : index
  %any = tensor.cast %t : tensor<4x?xf32> to tensor<?x?xf32>
  %rows = tensor.dim %any, %c0 : tensor<?x?xf32>
  %rank = tensor.rank %t : tensor<4x?xf32>
  %empty = tensor.empty(%n) : tensor<?xf32>
  %given = tensor.dim %empty, %c0 : tensor<?xf32>
  %column = tensor.extract_slice %t[0, 0] [%n, 1] [1, 1] : tensor<4x?xf32> to tensor<?x1xf32>
  %taken = tensor.dim %column, %c0 : tensor<?x1xf32>
  %three = tensor.empty(%c3) : tensor<?xf32>
  return %rows, %rank, %given, %taken, %three : index, index, index, index, tensor<?xf32>
}

//= module {
//=   func.func @sizes(%arg0: tensor<4x?xf32>, %arg1: index) -> (index, index, index, index, tensor<?xf32>) {
//=     %c4 = arith.constant 4 : index
//=     %c2 = arith.constant 2 : index
//=     %0 = tensor.empty() : tensor<3xf32>
//=     %cast = tensor.cast %0 : tensor<3xf32> to tensor<?xf32>
//=     return %c4, %c2, %arg1, %arg1, %cast : index, index, index, index, tensor<?xf32>
//=   }
//= }

// -----

// passes: canonicalize
func.func @elements(%t: tensor<4xindex>, %i: index, %j: index) -> (index, index, index, index, index) {
  %c1 = arith.constant 1 : index
  %put = tensor.insert %j into %t[%c1] : tensor<4xindex>
  %same = tensor.extract %put[%c1] : tensor<4xindex>
  %other = tensor.extract %put[%j] : tensor<4xindex>
  %pair = tensor.from_elements %i, %j : tensor<2xindex>
  %second = tensor.extract %pair[%c1] : tensor<2xindex>
  %table = arith.constant dense<[5, 6]> : tensor<2xindex>
  %six = tensor.extract %table[%c1] : tensor<2xindex>
  %squares = tensor.generate {
  ^bb0(%k: index):
    %square = arith.muli %k, %k : index
    tensor.yield %square : index
  } : tensor<8xindex>
  %square = tensor.extract %squares[%i] : tensor<8xindex>
  return %same, %other, %second, %six, %square : index, index, index, index, index
}

//= module {
//=   func.func @elements(%arg0: tensor<4xindex>, %arg1: index, %arg2: index) -> (index, index, index, index, index) {
//=     %c6 = arith.constant 6 : index
//=     %c1 = arith.constant 1 : index
//=     %inserted = tensor.insert %arg2 into %arg0[%c1] : tensor<4xindex>
//=     %extracted = tensor.extract %inserted[%arg2] : tensor<4xindex>
//=     %0 = arith.muli %arg1, %arg1 : index
//=     return %arg2, %extracted, %arg2, %c6, %0 : index, index, index, index, index
//=   }
//= }

// -----

// passes: canonicalize
func.func @parts(%t: tensor<2x3x4xf32>, %i: index) -> (tensor<2x3x4xf32>, tensor<24xf32>, tensor<2x3x4xf32>) {
  %part = tensor.extract_slice %t[%i, 0, 0] [1, 3, 4] [1, 1, 1] : tensor<2x3x4xf32> to tensor<3x4xf32>
  %back = tensor.insert_slice %part into %t[%i, 0, 0] [1, 3, 4] [1, 1, 1] : tensor<3x4xf32> into tensor<2x3x4xf32>
  %rows = tensor.collapse_shape %t [[0, 1], [2]] : tensor<2x3x4xf32> into tensor<6x4xf32>
  %flat = tensor.collapse_shape %rows [[0, 1]] : tensor<6x4xf32> into tensor<24xf32>
  %again = tensor.expand_shape %rows [[0, 1], [2]] output_shape [2, 3, 4] : tensor<6x4xf32> into tensor<2x3x4xf32>
  return %back, %flat, %again : tensor<2x3x4xf32>, tensor<24xf32>, tensor<2x3x4xf32>
}

//= module {
//=   func.func @parts(%arg0: tensor<2x3x4xf32>, %arg1: index) -> (tensor<2x3x4xf32>, tensor<24xf32>, tensor<2x3x4xf32>) {
//=     %collapsed = tensor.collapse_shape %arg0 [[0, 1, 2]] : tensor<2x3x4xf32> into tensor<24xf32>
//=     return %arg0, %collapsed, %arg0 : tensor<2x3x4xf32>, tensor<24xf32>, tensor<2x3x4xf32>
//=   }
//= }

// -----

// passes: canonicalize
func.func @memory(%m: memref<8xf32>, %i: index, %x: f32) -> f32 {
  %c2 = arith.constant 2 : index
  %unread = memref.alloc(%i) : memref<?xf32>
  memref.store %x, %unread[%i] : memref<?xf32>
  memref.dealloc %unread : memref<?xf32>
  memref.copy %m, %m : memref<8xf32> to memref<8xf32>
  %view = memref.subview %m[%c2] [%c2] [1] : memref<8xf32> to memref<?xf32, strided<[1], offset: ?>>
  %y = memref.load %view[%i] : memref<?xf32, strided<[1], offset: ?>>
  return %y : f32
}

//= module {
//=   func.func @memory(%arg0: memref<8xf32>, %arg1: index, %arg2: f32) -> f32 {
//=     %subview = memref.subview %arg0[2] [2] [1] : memref<8xf32> to memref<2xf32, strided<[1], offset: 2>>
//=     %0 = memref.load %subview[%arg1] : memref<2xf32, strided<[1], offset: 2>>
//=     return %0 : f32
//=   }
//= }
