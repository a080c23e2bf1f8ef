// passes: one-shot-bufferize{bufferize-function-boundaries function-boundary-type-conversion=identity-layout-map}
// A slice is taken out, changed and put back, all in place.
func.func @tile(%t: tensor<8xf32>, %n: index, %x: f32) -> tensor<8xf32> {
  %c0 = arith.constant 0 : index
  %c2 = arith.constant 2 : index
  %all = scf.for %i = %c0 to %n step %c2 iter_args(%so_far = %t) -> tensor<8xf32> {
    %tile = tensor.extract_slice %so_far[%i] [2] [1] : tensor<8xf32> to tensor<2xf32>
    %filled = linalg.fill ins(%x : f32) outs(%tile : tensor<2xf32>) -> tensor<2xf32>
    %next = tensor.insert_slice %filled into %so_far[%i] [2] [1] : tensor<2xf32> into tensor<8xf32>
    scf.yield %next : tensor<8xf32>
  }
  return %all : tensor<8xf32>
}

//= module {
//=   func.func @tile(%arg0: memref<8xf32>, %arg1: index, %arg2: f32) -> memref<8xf32> {
//=     %c0 = arith.constant 0 : index
//=     %c2 = arith.constant 2 : index
//=     %0 = scf.for %arg3 = %c0 to %arg1 step %c2 iter_args(%arg4 = %arg0) -> (memref<8xf32>) {
//=       %subview = memref.subview %arg4[%arg3] [2] [1] : memref<8xf32> to memref<2xf32, strided<[1], offset: ?>>
//=       linalg.fill ins(%arg2 : f32) outs(%subview : memref<2xf32, strided<[1], offset: ?>>)
//=       %subview_0 = memref.subview %arg4[%arg3] [2] [1] : memref<8xf32> to memref<2xf32, strided<[1], offset: ?>>
//=       memref.copy %subview, %subview_0 : memref<2xf32, strided<[1], offset: ?>> to memref<2xf32, strided<[1], offset: ?>>
//=       scf.yield %arg4 : memref<8xf32>
//=     }
//=     return %0 : memref<8xf32>
//=   }
//= }

// -----

// passes: one-shot-bufferize{bufferize-function-boundaries function-boundary-type-conversion=identity-layout-map}
// Each cause of a copy has its note.
func.func @copies(%t: tensor<?xf32>, %i: index, %x: f32) -> (tensor<?xf32>, tensor<?xf32>, tensor<2xf32>, f32) {
  %new = tensor.insert %x into %t[%i] : tensor<?xf32>
//> 32: note at «%t»: 'tensor.insert' gets a copy of '%t': it would overwrite what 'tensor.extract' reads later [bufferize-copy]
  %filled = linalg.fill ins(%x : f32) outs(%t : tensor<?xf32>) -> tensor<?xf32>
//> 44: note at «%t»: 'linalg.fill' gets new memory in place of '%t': it would overwrite what 'tensor.extract' reads later [bufferize-copy]
  %old = tensor.extract %t[%i] : tensor<?xf32>
  %ones = arith.constant dense<1.0> : tensor<2xf32>
  %changed = tensor.insert %x into %ones[%i] : tensor<2xf32>
//> 36: note at «%ones»: 'tensor.insert' gets a copy of '%ones': it would write to a constant [bufferize-copy]
  return %new, %filled, %changed, %old : tensor<?xf32>, tensor<?xf32>, tensor<2xf32>, f32
}

//= module {
//=   memref.global "private" constant @__constant_2xf32 : memref<2xf32> = dense<1.000000e+00> {alignment = 64 : i64}
//=   func.func @copies(%arg0: memref<?xf32>, %arg1: index, %arg2: f32) -> (memref<?xf32>, memref<?xf32>, memref<2xf32>, f32) {
//=     %c0 = arith.constant 0 : index
//=     %dim = memref.dim %arg0, %c0 : memref<?xf32>
//=     %alloc = memref.alloc(%dim) {alignment = 64 : i64} : memref<?xf32>
//=     memref.copy %arg0, %alloc : memref<?xf32> to memref<?xf32>
//=     memref.store %arg2, %alloc[%arg1] : memref<?xf32>
//=     %c0_0 = arith.constant 0 : index
//=     %dim_1 = memref.dim %arg0, %c0_0 : memref<?xf32>
//=     %alloc_2 = memref.alloc(%dim_1) {alignment = 64 : i64} : memref<?xf32>
//=     linalg.fill ins(%arg2 : f32) outs(%alloc_2 : memref<?xf32>)
//=     %0 = memref.load %arg0[%arg1] : memref<?xf32>
//=     %1 = memref.get_global @__constant_2xf32 : memref<2xf32>
//=     %alloc_3 = memref.alloc() {alignment = 64 : i64} : memref<2xf32>
//=     memref.copy %1, %alloc_3 : memref<2xf32> to memref<2xf32>
//=     memref.store %arg2, %alloc_3[%arg1] : memref<2xf32>
//=     return %alloc, %alloc_2, %alloc_3, %0 : memref<?xf32>, memref<?xf32>, memref<2xf32>, f32
//=   }
//= }

// -----

// passes: one-shot-bufferize{bufferize-function-boundaries function-boundary-type-conversion=identity-layout-map}
// The read comes first, but comes again in the next turn.
func.func @again(%t: tensor<2xindex>, %n: index) {
  scf.for %i = %n to %n step %n {
    %x = tensor.extract %t[%i] : tensor<2xindex>
    %u = tensor.insert %x into %t[%n] : tensor<2xindex>
//> 32: note at «%t»: 'tensor.insert' gets a copy of '%t': it would overwrite what it needs again in the next turn of the loop [bufferize-copy]
  }
  return
}

//= module {
//=   func.func @again(%arg0: memref<2xindex>, %arg1: index) {
//=     scf.for %arg2 = %arg1 to %arg1 step %arg1 {
//=       %0 = memref.load %arg0[%arg2] : memref<2xindex>
//=       %alloc = memref.alloc() {alignment = 64 : i64} : memref<2xindex>
//=       memref.copy %arg0, %alloc : memref<2xindex> to memref<2xindex>
//=       memref.store %0, %alloc[%arg1] : memref<2xindex>
//=     }
//=     return
//=   }
//= }

// -----

// passes: one-shot-bufferize{bufferize-function-boundaries}
// The callee's constant must not change.
func.func @zeros() -> tensor<2xindex> {
  %zeros = arith.constant dense<0> : tensor<2xindex>
  return %zeros : tensor<2xindex>
}
func.func @caller(%i: index) -> tensor<2xindex> {
  %zeros = call @zeros() : () -> tensor<2xindex>
  %changed = tensor.insert %i into %zeros[%i] : tensor<2xindex>
//> 36: note at «%zeros»: 'tensor.insert' gets a copy of '%zeros': it would write to memory that is not known to be writable [bufferize-copy]
  return %changed : tensor<2xindex>
}

//= module {
//=   memref.global "private" constant @__constant_2xindex : memref<2xindex> = dense<0> {alignment = 64 : i64}
//=   func.func @zeros() -> memref<2xindex> {
//=     %0 = memref.get_global @__constant_2xindex : memref<2xindex>
//=     return %0 : memref<2xindex>
//=   }
//=   func.func @caller(%arg0: index) -> memref<2xindex> {
//=     %0 = call @zeros() : () -> memref<2xindex>
//=     %alloc = memref.alloc() {alignment = 64 : i64} : memref<2xindex>
//=     memref.copy %0, %alloc : memref<2xindex> to memref<2xindex>
//=     memref.store %arg0, %alloc[%arg0] : memref<2xindex>
//=     return %alloc : memref<2xindex>
//=   }
//= }

// -----

// passes: one-shot-bufferize{allow-unknown-ops}
func.func @partly(%x: f32) -> tensor<2xf32> {
//> 1: note at «func.func»: 'one-shot-bufferize' leaves 'func.func' as it is: it still takes or returns tensors, which 'bufferize-function-boundaries' changes when it is given for a whole module [left-alone]
  %pair = tensor.splat %x : tensor<2xf32>
  %twice = arith.addf %pair, %pair : tensor<2xf32>
//> 12: note at «arith.addf»: 'one-shot-bufferize' leaves 'arith.addf' as it is: it has no destination to write to; run 'convert-elementwise-to-linalg' first [left-alone]
  %half = tensor.extract_slice %twice[0] [1] [1] : tensor<2xf32> to tensor<1xf32>
  %padded = tensor.pad %half low[1] high[0] {
  ^bb0(%i: index):
    tensor.yield %x : f32
  } : tensor<1xf32> to tensor<2xf32>
  return %padded : tensor<2xf32>
}

//= module {
//=   func.func @partly(%arg0: f32) -> tensor<2xf32> {
//=     %alloc = memref.alloc() {alignment = 64 : i64} : memref<2xf32>
//=     linalg.map outs(%alloc : memref<2xf32>)
//=       (%init: f32) {
//=         linalg.yield %arg0 : f32
//=       }
//=     %0 = bufferization.to_tensor %alloc : memref<2xf32> to tensor<2xf32>
//=     %1 = arith.addf %0, %0 : tensor<2xf32>
//=     %2 = bufferization.to_buffer %1 : tensor<2xf32> to memref<2xf32, strided<[?], offset: ?>>
//=     %subview = memref.subview %2[0] [1] [1] : memref<2xf32, strided<[?], offset: ?>> to memref<1xf32, strided<[?], offset: ?>>
//=     %alloc_0 = memref.alloc() {alignment = 64 : i64} : memref<2xf32>
//=     linalg.map outs(%alloc_0 : memref<2xf32>)
//=       (%init: f32) {
//=         %4 = linalg.index 0 : index
//=         linalg.yield %arg0 : f32
//=       }
//=     %subview_1 = memref.subview %alloc_0[1] [1] [1] : memref<2xf32> to memref<1xf32, strided<[1], offset: 1>>
//=     memref.copy %subview, %subview_1 : memref<1xf32, strided<[?], offset: ?>> to memref<1xf32, strided<[1], offset: 1>>
//=     %3 = bufferization.to_tensor %alloc_0 : memref<2xf32> to tensor<2xf32>
//=     return %3 : tensor<2xf32>
//=   }
//= }

// -----

// passes: one-shot-bufferize{bufferize-function-boundaries function-boundary-type-conversion=identity-layout-map}
// The memref is read long after it was handed out.
func.func @handed_out(%t: tensor<2xindex>, %i: index) -> (tensor<2xindex>, index) {
  %m = bufferization.to_buffer %t read_only : tensor<2xindex> to memref<2xindex>
  %new = tensor.insert %i into %t[%i] : tensor<2xindex>
//> 32: note at «%t»: 'tensor.insert' gets a copy of '%t': it would overwrite what 'bufferization.to_buffer' reads later [bufferize-copy]
  %old = memref.load %m[%i] : memref<2xindex>
  return %new, %old : tensor<2xindex>, index
}

//= module {
//=   func.func @handed_out(%arg0: memref<2xindex>, %arg1: index) -> (memref<2xindex>, index) {
//=     %alloc = memref.alloc() {alignment = 64 : i64} : memref<2xindex>
//=     memref.copy %arg0, %alloc : memref<2xindex> to memref<2xindex>
//=     memref.store %arg1, %alloc[%arg1] : memref<2xindex>
//=     %0 = memref.load %arg0[%arg1] : memref<2xindex>
//=     return %alloc, %0 : memref<2xindex>, index
//=   }
//= }
