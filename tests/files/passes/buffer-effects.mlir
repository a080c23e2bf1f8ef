// passes: cse,dce
// Loads are the same until something writes, allocations never are, and what is unused goes unless it writes.
func.func @f(%m: memref<f32>) -> (f32, f32, f32, memref<f32>, memref<f32>) {
  %a = memref.load %m[] : memref<f32>
  %b = memref.load %m[] : memref<f32>
  %p = memref.alloc() : memref<f32>
  %q = memref.alloc() : memref<f32>
  memref.store %a, %p[] : memref<f32>
  %c = memref.load %m[] : memref<f32>
  %unused = memref.alloc() : memref<f32>
  %unread = memref.load %unused[] : memref<f32>
  return %a, %b, %c, %p, %q : f32, f32, f32, memref<f32>, memref<f32>
}

//= module {
//=   func.func @f(%arg0: memref<f32>) -> (f32, f32, f32, memref<f32>, memref<f32>) {
//=     %0 = memref.load %arg0[] : memref<f32>
//=     %alloc = memref.alloc() : memref<f32>
//=     %alloc_0 = memref.alloc() : memref<f32>
//=     memref.store %0, %alloc[] : memref<f32>
//=     %1 = memref.load %arg0[] : memref<f32>
//=     return %0, %0, %1, %alloc, %alloc_0 : f32, f32, f32, memref<f32>, memref<f32>
//=   }
//= }
