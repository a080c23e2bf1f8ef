// A product. The last tile of a loop may be short, and so may the only one.
// passes: affine-loop-tile{tile-sizes=4,4,16}
func.func @f(%a: memref<8x8xf32>, %b: memref<8x8xf32>, %c: memref<8x8xf32>, %n: index) {
  affine.for %i = 0 to 8 {
    affine.for %j = 0 to %n {
      affine.for %k = 0 to 8 {
        %x = affine.load %a[%i, %k] : memref<8x8xf32>
        %y = affine.load %b[%k, %j] : memref<8x8xf32>
        %s = affine.load %c[%i, %j] : memref<8x8xf32>
        %p = arith.mulf %x, %y : f32
        %t = arith.addf %s, %p : f32
        affine.store %t, %c[%i, %j] : memref<8x8xf32>
      }
    }
  }
  return
}

//= #map = affine_map<(d0) -> (d0)>
//= #map1 = affine_map<(d0) -> (d0 + 4)>
//= #map2 = affine_map<(d0)[s0] -> (d0 + 4, s0)>
//= #map3 = affine_map<(d0) -> (d0 + 8)>
//= module {
//=   func.func @f(%arg0: memref<8x8xf32>, %arg1: memref<8x8xf32>, %arg2: memref<8x8xf32>, %arg3: index) {
//=     affine.for %arg4 = 0 to 8 step 4 {
//=       affine.for %arg5 = 0 to %arg3 step 4 {
//=         affine.for %arg6 = 0 to 8 step 16 {
//=           affine.for %arg7 = #map(%arg4) to #map1(%arg4) {
//=             affine.for %arg8 = #map(%arg5) to min #map2(%arg5)[%arg3] {
//=               affine.for %arg9 = #map(%arg6) to #map3(%arg6) {
//=                 %0 = affine.load %arg0[%arg7, %arg9] : memref<8x8xf32>
//=                 %1 = affine.load %arg1[%arg9, %arg8] : memref<8x8xf32>
//=                 %2 = affine.load %arg2[%arg7, %arg8] : memref<8x8xf32>
//=                 %3 = arith.mulf %0, %1 : f32
//=                 %4 = arith.addf %2, %3 : f32
//=                 affine.store %4, %arg2[%arg7, %arg8] : memref<8x8xf32>
//=               }
//=             }
//=           }
//=         }
//=       }
//=     }
//=     return
//=   }
//= }

// -----

// A stencil whose distance is (1, 1).
// passes: affine-loop-tile{tile-size=2}
func.func @f(%a: memref<8x8xf32>) {
  affine.for %i = 1 to 8 {
    affine.for %j = 0 to 7 {
      %x = affine.load %a[%i - 1, %j] : memref<8x8xf32>
      affine.store %x, %a[%i, %j + 1] : memref<8x8xf32>
    }
  }
  return
}

//= #map = affine_map<(d0) -> (d0)>
//= #map1 = affine_map<(d0) -> (d0 + 2, 8)>
//= #map2 = affine_map<(d0) -> (d0 + 2, 7)>
//= module {
//=   func.func @f(%arg0: memref<8x8xf32>) {
//=     affine.for %arg1 = 1 to 8 step 2 {
//=       affine.for %arg2 = 0 to 7 step 2 {
//=         affine.for %arg3 = #map(%arg1) to min #map1(%arg1) {
//=           affine.for %arg4 = #map(%arg2) to min #map2(%arg2) {
//=             %0 = affine.load %arg0[%arg3 - 1, %arg4] : memref<8x8xf32>
//=             affine.store %0, %arg0[%arg3, %arg4 + 1] : memref<8x8xf32>
//=           }
//=         }
//=       }
//=     }
//=     return
//=   }
//= }

// -----

// One whose distance is (1, -1).
// passes: affine-loop-tile{tile-size=2}
func.func @f(%a: memref<8x8xf32>) {
  affine.for %i = 1 to 8 {
//> 3: note at «affine.for»: 'affine-loop-tile' leaves 'affine.for' as it is: the store to '%a[%i, %j]' and then the load of '%a[%i - 1, %j + 1]' touch the same element at the distance (1, -1), and tiles would swap them [left-alone]
    affine.for %j = 0 to 7 {
      %x = affine.load %a[%i - 1, %j + 1] : memref<8x8xf32>
      affine.store %x, %a[%i, %j] : memref<8x8xf32>
    }
  }
  return
}

//= module {
//=   func.func @f(%arg0: memref<8x8xf32>) {
//=     affine.for %arg1 = 1 to 8 {
//=       affine.for %arg2 = 0 to 7 {
//=         %0 = affine.load %arg0[%arg1 - 1, %arg2 + 1] : memref<8x8xf32>
//=         affine.store %0, %arg0[%arg1, %arg2] : memref<8x8xf32>
//=       }
//=     }
//=     return
//=   }
//= }

// -----

// Even and odd columns never meet.
// passes: affine-loop-tile{tile-size=2}
func.func @f(%a: memref<8x8xf32>) {
  affine.for %i = 1 to 8 {
    affine.for %j = 0 to 7 step 2 {
      %x = affine.load %a[%i - 1, %j + 1] : memref<8x8xf32>
      affine.store %x, %a[%i, %j] : memref<8x8xf32>
    }
  }
  return
}

//= #map = affine_map<(d0) -> (d0)>
//= #map1 = affine_map<(d0) -> (d0 + 2, 8)>
//= #map2 = affine_map<(d0) -> (d0 + 4)>
//= module {
//=   func.func @f(%arg0: memref<8x8xf32>) {
//=     affine.for %arg1 = 1 to 8 step 2 {
//=       affine.for %arg2 = 0 to 7 step 4 {
//=         affine.for %arg3 = #map(%arg1) to min #map1(%arg1) {
//=           affine.for %arg4 = #map(%arg2) to #map2(%arg2) step 2 {
//=             %0 = affine.load %arg0[%arg3 - 1, %arg4 + 1] : memref<8x8xf32>
//=             affine.store %0, %arg0[%arg3, %arg4] : memref<8x8xf32>
//=           }
//=         }
//=       }
//=     }
//=     return
//=   }
//= }

// -----

// Floats are added in their order.
// passes: affine-loop-tile{tile-size=2}
func.func @f(%a: memref<8x8xf32>, %b: memref<4xf32>) {
  affine.for %i = 0 to 4 {
    affine.for %p = 0 to 3 {
//> 5: note at «affine.for»: 'affine-loop-tile' leaves 'affine.for' as it is: it keeps tiles of one turn, since the store to '%b[%i]' and then the load of '%b[%i]' touch the same element at the distance (0, 1, -1), and larger tiles would swap them [left-alone]
      affine.for %q = 0 to 3 {
        %x = affine.load %a[%i + %p, %q] : memref<8x8xf32>
        %s = affine.load %b[%i] : memref<4xf32>
        %t = arith.addf %s, %x : f32
        affine.store %t, %b[%i] : memref<4xf32>
      }
    }
  }
  return
}

//= #map = affine_map<(d0) -> (d0)>
//= #map1 = affine_map<(d0) -> (d0 + 2)>
//= #map2 = affine_map<(d0) -> (d0 + 1)>
//= #map3 = affine_map<(d0) -> (d0 + 2, 3)>
//= module {
//=   func.func @f(%arg0: memref<8x8xf32>, %arg1: memref<4xf32>) {
//=     affine.for %arg2 = 0 to 4 step 2 {
//=       affine.for %arg3 = 0 to 3 {
//=         affine.for %arg4 = 0 to 3 step 2 {
//=           affine.for %arg5 = #map(%arg2) to #map1(%arg2) {
//=             affine.for %arg6 = #map(%arg3) to #map2(%arg3) {
//=               affine.for %arg7 = #map(%arg4) to min #map3(%arg4) {
//=                 %0 = affine.load %arg0[%arg5 + %arg6, %arg7] : memref<8x8xf32>
//=                 %1 = affine.load %arg1[%arg5] : memref<4xf32>
//=                 %2 = arith.addf %1, %0 : f32
//=                 affine.store %2, %arg1[%arg5] : memref<4xf32>
//=               }
//=             }
//=           }
//=         }
//=       }
//=     }
//=     return
//=   }
//= }

// -----

// Integers are added in any.
// passes: affine-loop-tile{tile-size=2}
func.func @f(%a: memref<8x8xi32>, %b: memref<4xi32>) {
  affine.for %i = 0 to 4 {
    affine.for %p = 0 to 3 {
      affine.for %q = 0 to 3 {
        %x = affine.load %a[%i + %p, %q] : memref<8x8xi32>
        %s = affine.load %b[%i] : memref<4xi32>
        %t = arith.addi %s, %x : i32
        affine.store %t, %b[%i] : memref<4xi32>
      }
    }
  }
  return
}

//= #map = affine_map<(d0) -> (d0)>
//= #map1 = affine_map<(d0) -> (d0 + 2)>
//= #map2 = affine_map<(d0) -> (d0 + 2, 3)>
//= module {
//=   func.func @f(%arg0: memref<8x8xi32>, %arg1: memref<4xi32>) {
//=     affine.for %arg2 = 0 to 4 step 2 {
//=       affine.for %arg3 = 0 to 3 step 2 {
//=         affine.for %arg4 = 0 to 3 step 2 {
//=           affine.for %arg5 = #map(%arg2) to #map1(%arg2) {
//=             affine.for %arg6 = #map(%arg3) to min #map2(%arg3) {
//=               affine.for %arg7 = #map(%arg4) to min #map2(%arg4) {
//=                 %0 = affine.load %arg0[%arg5 + %arg6, %arg7] : memref<8x8xi32>
//=                 %1 = affine.load %arg1[%arg5] : memref<4xi32>
//=                 %2 = arith.addi %1, %0 : i32
//=                 affine.store %2, %arg1[%arg5] : memref<4xi32>
//=               }
//=             }
//=           }
//=         }
//=       }
//=     }
//=     return
//=   }
//= }

// -----

// A view shares the memory of its source.
// passes: affine-loop-tile{tile-size=2}
func.func @f(%a: memref<8x8xf32>) {
  %v = memref.subview %a[0, 1] [7, 7] [1, 1] : memref<8x8xf32> to memref<7x7xf32, strided<[8, 1], offset: 1>>
  affine.for %i = 1 to 8 {
//> 3: note at «affine.for»: 'affine-loop-tile' leaves 'affine.for' as it is: the store to '%a[%i, %j]' and the load of '%v[%i - 1, %j]' may touch the same element, as their memrefs may share memory, and tiles could swap them [left-alone]
    affine.for %j = 0 to 7 {
      %x = affine.load %v[%i - 1, %j] : memref<7x7xf32, strided<[8, 1], offset: 1>>
      affine.store %x, %a[%i, %j] : memref<8x8xf32>
    }
  }
  return
}

//= module {
//=   func.func @f(%arg0: memref<8x8xf32>) {
//=     %subview = memref.subview %arg0[0, 1] [7, 7] [1, 1] : memref<8x8xf32> to memref<7x7xf32, strided<[8, 1], offset: 1>>
//=     affine.for %arg1 = 1 to 8 {
//=       affine.for %arg2 = 0 to 7 {
//=         %0 = affine.load %subview[%arg1 - 1, %arg2] : memref<7x7xf32, strided<[8, 1], offset: 1>>
//=         affine.store %0, %arg0[%arg1, %arg2] : memref<8x8xf32>
//=       }
//=     }
//=     return
//=   }
//= }

// -----

// So do two arguments, if a call makes them.
// passes: affine-loop-tile{tile-size=2}
func.func @f(%a: memref<8x8xf32>, %b: memref<8x8xf32>) {
  affine.for %i = 1 to 8 {
//> 3: note at «affine.for»: 'affine-loop-tile' leaves 'affine.for' as it is: the store to '%b[%i, %j]' and the load of '%a[%j, %i]' may touch the same element, as their memrefs may share memory, and tiles could swap them [left-alone]
    affine.for %j = 0 to 7 {
      %x = affine.load %a[%j, %i] : memref<8x8xf32>
      affine.store %x, %b[%i, %j] : memref<8x8xf32>
    }
  }
  return
}
func.func @main(%m: memref<8x8xf32>) {
  call @f(%m, %m) : (memref<8x8xf32>, memref<8x8xf32>) -> ()
  return
}

//= module {
//=   func.func @f(%arg0: memref<8x8xf32>, %arg1: memref<8x8xf32>) {
//=     affine.for %arg2 = 1 to 8 {
//=       affine.for %arg3 = 0 to 7 {
//=         %0 = affine.load %arg0[%arg3, %arg2] : memref<8x8xf32>
//=         affine.store %0, %arg1[%arg2, %arg3] : memref<8x8xf32>
//=       }
//=     }
//=     return
//=   }
//=   func.func @main(%arg0: memref<8x8xf32>) {
//=     call @f(%arg0, %arg0) : (memref<8x8xf32>, memref<8x8xf32>) -> ()
//=     return
//=   }
//= }

// -----

// Buffers that take turns do not.
// passes: affine-loop-tile{tile-size=2}
func.func @f(%a: memref<8x8xf32>, %b: memref<8x8xf32>) {
  affine.for %i = 1 to 8 {
    affine.for %j = 0 to 7 {
      %x = affine.load %a[%j, %i] : memref<8x8xf32>
      affine.store %x, %b[%i, %j] : memref<8x8xf32>
    }
  }
  return
}
func.func @main(%m: memref<8x8xf32>, %n: memref<8x8xf32>) {
  call @f(%m, %n) : (memref<8x8xf32>, memref<8x8xf32>) -> ()
  call @f(%n, %m) : (memref<8x8xf32>, memref<8x8xf32>) -> ()
  return
}

//= #map = affine_map<(d0) -> (d0)>
//= #map1 = affine_map<(d0) -> (d0 + 2, 8)>
//= #map2 = affine_map<(d0) -> (d0 + 2, 7)>
//= module {
//=   func.func @f(%arg0: memref<8x8xf32>, %arg1: memref<8x8xf32>) {
//=     affine.for %arg2 = 1 to 8 step 2 {
//=       affine.for %arg3 = 0 to 7 step 2 {
//=         affine.for %arg4 = #map(%arg2) to min #map1(%arg2) {
//=           affine.for %arg5 = #map(%arg3) to min #map2(%arg3) {
//=             %0 = affine.load %arg0[%arg5, %arg4] : memref<8x8xf32>
//=             affine.store %0, %arg1[%arg4, %arg5] : memref<8x8xf32>
//=           }
//=         }
//=       }
//=     }
//=     return
//=   }
//=   func.func @main(%arg0: memref<8x8xf32>, %arg1: memref<8x8xf32>) {
//=     call @f(%arg0, %arg1) : (memref<8x8xf32>, memref<8x8xf32>) -> ()
//=     call @f(%arg1, %arg0) : (memref<8x8xf32>, memref<8x8xf32>) -> ()
//=     return
//=   }
//= }

// -----

// This layout puts each diagonal in one place.
// passes: affine-loop-tile{tile-size=2}
func.func @f(%a: memref<8x8xindex, strided<[1, 1]>>) {
  affine.for %i = 1 to 8 {
//> 3: note at «affine.for»: 'affine-loop-tile' leaves 'affine.for' as it is: the store to '%a[%i, %j]' and the store to '%a[%i, %j]' may touch the same element, as the layout of their memref may repeat elements, and tiles could swap them [left-alone]
    affine.for %j = 0 to 7 {
      affine.store %i, %a[%i, %j] : memref<8x8xindex, strided<[1, 1]>>
    }
  }
  return
}

//= module {
//=   func.func @f(%arg0: memref<8x8xindex, strided<[1, 1]>>) {
//=     affine.for %arg1 = 1 to 8 {
//=       affine.for %arg2 = 0 to 7 {
//=         affine.store %arg1, %arg0[%arg1, %arg2] : memref<8x8xindex, strided<[1, 1]>>
//=       }
//=     }
//=     return
//=   }
//= }

// -----

// What an unknown op does might depend on the order.
// passes: affine-loop-tile{tile-size=2}
func.func @f() {
  affine.for %i = 1 to 8 {
//> 3: note at «affine.for»: 'affine-loop-tile' leaves 'affine.for' as it is: tiles would change the order in which 'demo.print' runs, and its effects are not known [left-alone]
    affine.for %j = 0 to 7 {
      "demo.print"(%i, %j) : (index, index) -> ()
    }
  }
  return
}

//= module {
//=   func.func @f() {
//=     affine.for %arg0 = 1 to 8 {
//=       affine.for %arg1 = 0 to 7 {
//=         "demo.print"(%arg0, %arg1) : (index, index) -> ()
//=       }
//=     }
//=     return
//=   }
//= }

// -----

// A triangle is no box.
// passes: affine-loop-tile{tile-size=2}
func.func @f() {
  affine.for %i = 0 to 8 {
//> 3: note at «affine.for»: 'affine-loop-tile' leaves 'affine.for' as it is: the bounds of one loop of its nest depend on the counter of another, so its turns form no box [left-alone]
    affine.for %j = 0 to affine_map<(d0) -> (d0)>(%i) {
    }
  }
  return
}

//= #map = affine_map<(d0) -> (d0)>
//= module {
//=   func.func @f() {
//=     affine.for %arg0 = 0 to 8 {
//=       affine.for %arg1 = 0 to #map(%arg0) {
//=       }
//=     }
//=     return
//=   }
//= }
