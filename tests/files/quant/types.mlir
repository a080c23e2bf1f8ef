func.func private @any(!quant.any<i8>, !quant.any<u4<1:15>:f16>, !quant.any<ui8<0:255>>, !quant.any<si1>)
func.func private @uniform(!quant.uniform<i8<-127:127>:f32, 0.5>, !quant.uniform<u32:f64, 0.123456789:7>)
func.func private @per_axis(tensor<2x!quant.uniform<i8:f32:0, {0.5:-3, 2.0}>>)
func.func private @blocks(tensor<2x4x!quant.uniform<u8:f16:{0:1,1:2}, {{0.1:200, 1.0}, {2.0:1, 4.0:-56}}>>)
func.func private @calibrated(!quant.calibrated<bf16<-1.0:6.0>>)

//= module {
//=   func.func private @any(!quant.any<i8>, !quant.any<u4<1:15>:f16>, !quant.any<u8>, !quant.any<i1>)
//=   func.func private @uniform(!quant.uniform<i8<-127:127>:f32, 5.000000e-01>, !quant.uniform<u32:f64, 0.123456789:7>)
//=   func.func private @per_axis(tensor<2x!quant.uniform<i8:f32:0, {5.000000e-01:-3,2.000000e+00}>>)
//=   func.func private @blocks(tensor<2x4x!quant.uniform<u8:f16:{0:1, 1:2}, {{9.997550e-02:-56, 1.000000e+00}, {2.000000e+00:1, 4.000000e+00:-56}}>>)
//=   func.func private @calibrated(!quant.calibrated<bf16<-1.000000e+00:6.000000e+00>>)
//= }

// -----

// MLIR accepts these.
func.func private @nan(!quant.uniform<i8:f32, 0x7FF8000000000000>)
//> 47: warning at «0x7FF8000000000000»: this scale is a NaN, so every value will be one [quant-scale]
func.func private @zero_point(!quant.uniform<i8<-7:7>:f32:0, {1.0:7, 1.0:8}>)
//> 74: warning at «8»: the zero point is 8, but only -7 to 7 are stored, so no value stands for 0 [quant-zero-point]
func.func private @wrapped(!quant.uniform<u8:f32:{0:1}, {1.0:256}>)
//> 62: warning at «256»: the zero point is 256, but only 0 to 255 are stored, so no value stands for 0 [quant-zero-point]

//= module {
//=   func.func private @nan(!quant.uniform<i8:f32, 0x7FF8000000000000>)
//=   func.func private @zero_point(!quant.uniform<i8<-7:7>:f32:0, {1.000000e+00:7,1.000000e+00:8}>)
//=   func.func private @wrapped(!quant.uniform<u8:f32:{0:1}, {1.000000e+00}>)
//= }

// -----

!rows = !quant.uniform<i8:f32:0, {0.5, 0.25}>
!blocks = !quant.uniform<u8:f32:{1:2}, {{0.5, 0.25}}>
func.func @casts(%x: tensor<2x4xf32>, %any: tensor<*xf32>) {
  %0 = quant.qcast %x : tensor<2x4xf32> to tensor<2x4x!rows>
  %1 = quant.scast %0 : tensor<2x4x!rows> to tensor<2x4xi8>
  %2 = quant.scast %1 : tensor<2x4xi8> to tensor<2x4x!blocks>
  %3 = quant.dcast %2 {my.note} : tensor<2x4x!blocks> to tensor<2x4xf32>
  %4 = quant.qcast %any : tensor<*xf32> to tensor<*x!rows>
  return
}

//= module {
//=   func.func @casts(%arg0: tensor<2x4xf32>, %arg1: tensor<*xf32>) {
//=     %0 = quant.qcast %arg0 : tensor<2x4xf32> to tensor<2x4x!quant.uniform<i8:f32:0, {5.000000e-01,2.500000e-01}>>
//=     %1 = quant.scast %0 : tensor<2x4x!quant.uniform<i8:f32:0, {5.000000e-01,2.500000e-01}>> to tensor<2x4xi8>
//=     %2 = quant.scast %1 : tensor<2x4xi8> to tensor<2x4x!quant.uniform<u8:f32:{1:2}, {{5.000000e-01, 2.500000e-01}}>>
//=     %3 = quant.dcast %2 {my.note} : tensor<2x4x!quant.uniform<u8:f32:{1:2}, {{5.000000e-01, 2.500000e-01}}>> to tensor<2x4xf32>
//=     %4 = quant.qcast %arg1 : tensor<*xf32> to tensor<*x!quant.uniform<i8:f32:0, {5.000000e-01,2.500000e-01}>>
//=     return
//=   }
//= }
