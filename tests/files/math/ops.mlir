func.func @forms(%x: f32, %n: index, %t: tensor<?xf64>, %powers: tensor<4xi8>) {
  %0 = math.exp %x fastmath<afn> {my.note} : f32
  %1 = math.atan2 %t, %t : tensor<?xf64>
  %2 = math.fma %x, %x, %x fastmath<none> : f32
  %3 = math.fpowi %t, %powers : tensor<?xf64>, tensor<4xi8>
  %4:2 = math.sincos %x : f32
  %5 = math.clampf %x to [%4#0, %4#1] fastmath<nnan> : f32
  %6 = math.isnan %t : tensor<?xf64>
  %7 = math.isinf %x {fastmath = #arith.fastmath<nnan>} : f32
  %8 = math.ctlz %n : index
  %9 = math.ipowi %n, %n : index
  return
}

//= module {
//=   func.func @forms(%arg0: f32, %arg1: index, %arg2: tensor<?xf64>, %arg3: tensor<4xi8>) {
//=     %0 = math.exp %arg0 fastmath<afn> {my.note} : f32
//=     %1 = math.atan2 %arg2, %arg2 : tensor<?xf64>
//=     %2 = math.fma %arg0, %arg0, %arg0 : f32
//=     %3 = math.fpowi %arg2, %arg3 : tensor<?xf64>, tensor<4xi8>
//=     %sin, %cos = math.sincos %arg0 : f32
//=     %4 = math.clampf %arg0 to [%sin, %cos] fastmath<nnan> : f32
//=     %5 = math.isnan %arg2 : tensor<?xf64>
//=     %6 = math.isinf %arg0 {fastmath = #arith.fastmath<nnan>} : f32
//=     %7 = math.ctlz %arg1 : index
//=     %8 = math.ipowi %arg1, %arg1 : index
//=     return
//=   }
//= }
