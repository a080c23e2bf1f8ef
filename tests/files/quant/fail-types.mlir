!a = !quant.any<u33>
//> 17: error at «u33»: the storage type must be an integer of 1 to 32 bits, but found 33 bits [quant-storage-type]
!b = !quant.any<f16>
//> 17: error at «f16»: the storage type must be an integer of 1 to 32 bits, but found 'f16' [quant-storage-type]
!c = !quant.any<byte>
//> 17: error at «byte»: expected a storage type such as 'i8' or 'u8', but found 'byte' [syntax]
!d = !quant.any<u4<-1:7>>
//> 20: error at «-1»: the minimum is -1, but the storage type starts at 0 [quant-storage-range]
!e = !quant.any<i4<0:8>>
//> 22: error at «8»: the maximum is 8, but the storage type ends at 7 [quant-storage-range]
!f = !quant.any<i4<3:3>>
//> 22: error at «3»: the maximum is 3, but it must be above the minimum, 3 [quant-storage-range]
!g = !quant.any<i8:index>
//> 20: error at «index»: the expressed type must be a float type, but found 'index' [quant-expressed-type]
!h = !quant.uniform<i8:f32, 0.0>
//> 29: error at «0.0»: the scale is 0.000000e+00, but it must be a positive number of 'f32': from 1.401300e-45 to 3.40282347E+38 [quant-scale]
!i = !quant.uniform<i8:f16:0, {1.0, 70000.0}>
//> 37: error at «70000.0»: the scale is 7.000000e+04, but it must be a positive number of 'f16': from 5.960460e-08 to 6.550400e+04 [quant-scale]
!j = !quant.uniform<i8:f32:-2, {1.0}>
//> 28: error at «-2»: the axis is -2, but axes count from 0 to 2147483647 [quant-axis]
!k = !quant.uniform<i8:f32:{0:0}, {1.0}>
//> 28: error at «{0:0}»: blocks are 0 long on axis 0, but they must be at least 1 [quant-axis]
!l = !quant.uniform<i8:f32:{0:1}, {{1.0, 2.0}, {3.0}}>
//> 48: error at «{3.0}»: this element of the list of scales differs in shape from the first [quant-scale-shape]
!m = !quant.uniform<i8:f32>
//> 27: error at «>»: expected ',' before the scale, but found '>' [syntax]
!n = !quant.calibrated<f32<1.0:-1.0>>
//> 32: error at «-1.0»: the maximum is -1.000000e+00, but it must be above the minimum, 1.000000e+00 [quant-calibrated-range]
!o = !quant.unifrom<i8:f32, 1.0>
//> 13: error at «unifrom»: the dialect 'quant' has no type 'unifrom'; did you mean 'uniform'? [unknown-type]

// -----

!q = !quant.uniform<i8:f32, 0.5>
func.func @types(%x: f32, %q: !q, %t: tensor<2xf32>) {
  %0 = quant.qcast %x : f32 to i8
//> 3: error at «%0»: 'quant.qcast' needs result #0 (result) to be a quantized type, or a tensor of them, but it is 'i8' [result-type]
  %1 = quant.dcast %q : !q to f16
//> 8: error at «quant.dcast»: 'quant.dcast' has 'f16' on one side, but the expressed type of the other is 'f32' [quant-cast-types]
  %2 = quant.scast %q : !q to i16
//> 8: error at «quant.scast»: 'quant.scast' has 'i16' on one side, but the storage type of the other is 'i8' [quant-cast-types]
  %3 = quant.scast %q : !q to !q
//> 8: error at «quant.scast»: 'quant.scast' needs a quantized type on exactly one side, but found '!quant.uniform<i8:f32, 5.000000e-01>' and '!quant.uniform<i8:f32, 5.000000e-01>' [quant-cast-types]
  %4 = quant.qcast %x : f32 to !quant.any<i8>
//> 8: error at «quant.qcast»: 'quant.qcast' has 'f32' on one side, but the expressed type of the other is not given [quant-cast-types]
  %5 = quant.qcast %t : tensor<2xf32> to tensor<?x!q>
//> 8: error at «quant.qcast»: 'quant.qcast' changes only the element type, but 'tensor<2xf32>' and 'tensor<?x!quant.uniform<i8:f32, 5.000000e-01>>' differ in shape [elementwise-shape]
  return
}

// -----

func.func @layouts(%x: f32, %t: tensor<2x4xf32>) {
  %0 = quant.qcast %x : f32 to !quant.uniform<i8:f32:0, {1.0}>
//> 8: error at «quant.qcast»: 'quant.qcast' has a scale for each slice, so it needs a tensor, not a scalar [quant-tensor-layout]
  %1 = quant.qcast %t : tensor<2x4xf32> to tensor<2x4x!quant.uniform<i8:f32:2, {1.0}>>
//> 8: error at «quant.qcast»: 'quant.qcast' is quantized along axis 2, but the tensor has rank 2 [quant-tensor-layout]
  %2 = quant.qcast %t : tensor<2x4xf32> to tensor<2x4x!quant.uniform<i8:f32:1, {1.0, 2.0}>>
//> 8: error at «quant.qcast»: 'quant.qcast' has 2 scales along axis 1, but the tensor has 4 slices there [quant-tensor-layout]
  %3 = quant.qcast %x : f32 to !quant.uniform<i8:f32:{}, {1.0}>
//> 8: error at «quant.qcast»: 'quant.qcast' has a scale for each block, so it needs a ranked tensor [quant-tensor-layout]
  %4 = quant.qcast %t : tensor<2x4xf32> to tensor<2x4x!quant.uniform<i8:f32:{1:3}, {{1.0}}>>
//> 8: error at «quant.qcast»: 'quant.qcast' has blocks of 3 on axis 1, which do not divide its size, 4 [quant-tensor-layout]
  %5 = quant.qcast %t : tensor<2x4xf32> to tensor<2x4x!quant.uniform<i8:f32:{1:2}, {1.0, 2.0}>>
//> 8: error at «quant.qcast»: 'quant.qcast' has scales nested 1 deep, but the tensor has rank 2 [quant-tensor-layout]
  %6 = quant.qcast %t : tensor<2x4xf32> to tensor<2x4x!quant.uniform<i8:f32:{1:2}, {{1.0}, {2.0}}>>
//> 8: error at «quant.qcast»: 'quant.qcast' has 2 scales along axis 0, but the tensor has 1 block there [quant-tensor-layout]
  return
}
