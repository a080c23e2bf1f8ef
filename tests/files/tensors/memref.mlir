memref.global "private" constant @table : memref<2xi32> = dense<[1, 2]> {alignment = 64}
memref.global @scratch : memref<2xf32> = uninitialized
func.func @memory(%n: index, %x: f32) {
  %a = memref.alloc(%n) : memref<?xf32>
  %b = memref.alloca()[%n] : memref<4xf32, strided<[1], offset: ?>>
  %c = memref.get_global @table : memref<2xi32>
  memref.store %x, %a[%n] : memref<?xf32>
  %d = memref.load %a[%n] {nontemporal = false} : memref<?xf32>
  %e = memref.atomic_rmw maximumf %x, %a[%n] : (f32, memref<?xf32>) -> f32
  memref.copy %a, %b : memref<?xf32> to memref<4xf32, strided<[1], offset: ?>>
  %f = memref.realloc %a : memref<?xf32> to memref<8xf32>
  memref.dealloc %f : memref<8xf32>
  return
}

//= module {
//=   memref.global "private" constant @table : memref<2xi32> = dense<[1, 2]> {alignment = 64 : i64}
//=   memref.global @scratch : memref<2xf32> = uninitialized
//=   func.func @memory(%arg0: index, %arg1: f32) {
//=     %alloc = memref.alloc(%arg0) : memref<?xf32>
//=     %alloca = memref.alloca()[%arg0] : memref<4xf32, strided<[1], offset: ?>>
//=     %0 = memref.get_global @table : memref<2xi32>
//=     memref.store %arg1, %alloc[%arg0] : memref<?xf32>
//=     %1 = memref.load %alloc[%arg0] : memref<?xf32>
//=     %2 = memref.atomic_rmw maximumf %arg1, %alloc[%arg0] : (f32, memref<?xf32>) -> f32
//=     memref.copy %alloc, %alloca : memref<?xf32> to memref<4xf32, strided<[1], offset: ?>>
//=     %3 = memref.realloc %alloc : memref<?xf32> to memref<8xf32>
//=     memref.dealloc %3 : memref<8xf32>
//=     return
//=   }
//= }

// -----

func.func @views(%m: memref<4x8xf32>, %bytes: memref<64xi8>, %i: index) {
  %a = memref.subview %m[0, 2] [4, 1] [1, 1] : memref<4x8xf32> to memref<4xf32, strided<[8], offset: 2>>
  %b = memref.transpose %m (i, j) -> (j, i) : memref<4x8xf32> to memref<8x4xf32, strided<[1, 8]>>
  %c = memref.expand_shape %a [[0, 1]] output_shape [2, 2]
      : memref<4xf32, strided<[8], offset: 2>> into memref<2x2xf32, strided<[16, 8], offset: 2>>
  %d = memref.collapse_shape %m [[0, 1]] : memref<4x8xf32> into memref<32xf32>
  %e = memref.reinterpret_cast %m to offset: [%i], sizes: [3], strides: [9]
      : memref<4x8xf32> to memref<3xf32, strided<[9], offset: ?>>
  %f = memref.view %bytes[%i][%i] : memref<64xi8> to memref<?xf32>
  %g = memref.cast %m : memref<4x8xf32> to memref<4x8xf32, affine_map<(i, j)[s] -> (i * 8 + j + s)>>
  %h:4 = memref.extract_strided_metadata %d : memref<32xf32> -> memref<f32>, index, index, index
  return
}

//= #map = affine_map<(d0, d1)[s0] -> (d0 * 8 + d1 + s0)>
//= module {
//=   func.func @views(%arg0: memref<4x8xf32>, %arg1: memref<64xi8>, %arg2: index) {
//=     %subview = memref.subview %arg0[0, 2] [4, 1] [1, 1] : memref<4x8xf32> to memref<4xf32, strided<[8], offset: 2>>
//=     %transpose = memref.transpose %arg0 (d0, d1) -> (d1, d0) : memref<4x8xf32> to memref<8x4xf32, strided<[1, 8]>>
//=     %expand_shape = memref.expand_shape %subview [[0, 1]] output_shape [2, 2] : memref<4xf32, strided<[8], offset: 2>> into memref<2x2xf32, strided<[16, 8], offset: 2>>
//=     %collapse_shape = memref.collapse_shape %arg0 [[0, 1]] : memref<4x8xf32> into memref<32xf32>
//=     %reinterpret_cast = memref.reinterpret_cast %arg0 to offset: [%arg2], sizes: [3], strides: [9] : memref<4x8xf32> to memref<3xf32, strided<[9], offset: ?>>
//=     %view = memref.view %arg1[%arg2][%arg2] : memref<64xi8> to memref<?xf32>
//=     %cast = memref.cast %arg0 : memref<4x8xf32> to memref<4x8xf32, #map>
//=     %base_buffer, %offset, %sizes, %strides = memref.extract_strided_metadata %collapse_shape : memref<32xf32> -> memref<f32>, index, index, index
//=     return
//=   }
//= }

// -----

func.func @between(%t: tensor<?xf32>, %n: index) {
  %a = bufferization.to_buffer %t read_only : tensor<?xf32> to memref<?xf32>
  %b = bufferization.clone %a : memref<?xf32> to memref<?xf32>
  %c = bufferization.to_tensor %b restrict writable : memref<?xf32> to tensor<?xf32>
  %d = bufferization.alloc_tensor() copy(%t) size_hint=%n : tensor<?xf32>
  %e = bufferization.materialize_in_destination %c in %d : (tensor<?xf32>, tensor<?xf32>) -> tensor<?xf32>
  return
}

//= module {
//=   func.func @between(%arg0: tensor<?xf32>, %arg1: index) {
//=     %0 = bufferization.to_buffer %arg0 read_only : tensor<?xf32> to memref<?xf32>
//=     %1 = bufferization.clone %0 : memref<?xf32> to memref<?xf32>
//=     %2 = bufferization.to_tensor %1 restrict writable : memref<?xf32> to tensor<?xf32>
//=     %3 = bufferization.alloc_tensor() copy(%arg0) size_hint=%arg1 : tensor<?xf32>
//=     %4 = bufferization.materialize_in_destination %2 in %3 : (tensor<?xf32>, tensor<?xf32>) -> tensor<?xf32>
//=     return
//=   }
//= }
