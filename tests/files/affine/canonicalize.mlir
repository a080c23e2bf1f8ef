// passes: canonicalize
func.func @maps(%a: memref<8x8xf32>, %n: index) -> (index, index, index) {
  %c3 = arith.constant 3 : index
  %any = memref.cast %a : memref<8x8xf32> to memref<?x?xf32>
  %end = affine.apply affine_map<(d0, d1) -> (d0 + d1 + 1 - d0)>(%n, %c3)
  affine.for %i = 0 to %end {
    %next = affine.apply affine_map<(d0) -> (d0 + 1)>(%i)
    %twice = affine.apply affine_map<(d0)[s0] -> (d0 * 2 - s0)>(%next)[%c3]
    affine.for %j = 0 to min affine_map<(d0) -> (d0 + 2, 8)>(%i) {
      %x = affine.load %any[%twice + %j, %i mod 4] : memref<?x?xf32>
      affine.store %x, %a[%n, %c3] : memref<8x8xf32>
    }
  }
  %inner = affine.min affine_map<(d0) -> (d0, 9)>(%n)
  %outer = affine.min affine_map<(d0, d1) -> (d0, d1 * 2, 9)>(%inner, %n)
  %row, %column = affine.delinearize_index %end into (%c3) : index, index
  return %outer, %row, %column : index, index, index
}

//= #map = affine_map<(d0) -> (d0 + 2)>
//= #map1 = affine_map<()[s0] -> (s0 * 2, 9, s0)>
//= module {
//=   func.func @maps(%arg0: memref<8x8xf32>, %arg1: index) -> (index, index, index) {
//=     %c1 = arith.constant 1 : index
//=     affine.for %arg2 = 0 to 4 {
//=       affine.for %arg3 = 0 to #map(%arg2) {
//=         %1 = affine.load %arg0[%arg3 + %arg2 * 2 - 1, %arg2] : memref<8x8xf32>
//=         affine.store %1, %arg0[symbol(%arg1), 3] : memref<8x8xf32>
//=       }
//=     }
//=     %0 = affine.min #map1()[%arg1]
//=     return %0, %c1, %c1 : index, index, index
//=   }
//= }

// -----

// passes: canonicalize
func.func @idle(%a: memref<8xf32>, %x: f32, %y: f32, %n: index) -> (f32, f32, f32) {
  %c5 = arith.constant 5 : index
  %never = affine.for %i = %c5 to 5 iter_args(%s = %x) -> f32 {
    %t = arith.addf %s, %s : f32
    affine.yield %t : f32
  }
  %passed = affine.for %i = 0 to %n iter_args(%s = %x) -> f32 {
    affine.yield %s : f32
  }
  // This one stays: with no turn it gives %x.
  %perhaps = affine.for %i = 0 to %n iter_args(%s = %x) -> f32 {
    affine.yield %y : f32
  }
  affine.if affine_set<(d0) : (d0 - 5 == 0)>(%c5) {
    affine.store %x, %a[0] : memref<8xf32>
  }
  affine.if affine_set<(d0) : (d0 >= 0)>(%n) {
    affine.store %x, %a[1] : memref<8xf32>
  } else {
  }
  return %never, %passed, %perhaps : f32, f32, f32
}

//= #set = affine_set<()[s0] : (s0 >= 0)>
//= module {
//=   func.func @idle(%arg0: memref<8xf32>, %arg1: f32, %arg2: f32, %arg3: index) -> (f32, f32, f32) {
//=     %0 = affine.for %arg4 = 0 to %arg3 iter_args(%arg5 = %arg1) -> (f32) {
//=       affine.yield %arg2 : f32
//=     }
//=     affine.store %arg1, %arg0[0] : memref<8xf32>
//=     affine.if #set()[%arg3] {
//=       affine.store %arg1, %arg0[1] : memref<8xf32>
//=     }
//=     return %arg1, %arg1, %0 : f32, f32, f32
//=   }
//= }
