#distinct = distinct[0]<"x">
#distinct1 = distinct[1]<"x">
#loc4 = loc("n")
#loc5 = loc("<stdin>":4:39)
#loc6 = loc("<stdin>":4:48)
#loc16 = loc("<stdin>":14:8)
#map = affine_map<(d0) -> (d0 + 1)>
module @kinds {
  func.func private @types(i0, si7, ui128, index, none, bf16, f80, f8E5M2, complex<f64>, tuple<i1, f16>, tensor<*xf32>, tensor<?x2xf32, "code">, vector<2x[4]xi8>, memref<*xf32, 1>, memref<4x?xf32, strided<[?, 1], offset: 2>, 3>, !demo.handle<"a">) loc(#loc1)
  func.func private @quantized(!quant.any<i8<-7:7>>, !quant.calibrated<f32<-1.000000e+00:2.500000e+00>>, !quant.uniform<u8:f32, 5.000000e-01:3>, !quant.uniform<i4:f32:1, {5.000000e-01,2.500000e-01:1}>, !quant.uniform<i8:f32:{0:1, 1:2}, {{5.000000e-01:3, 2.500000e-01}}>) loc(#loc2)
  func.func @loop(%arg0: index loc("n"), %arg1: f32 loc("<stdin>":4:39), %arg2: i1 loc("<stdin>":4:48)) -> f32 {
    %c0 = arith.constant 0 : index loc(#loc7)
    %c1 = arith.constant 1 : index loc(#loc8)
    %0 = scf.for %arg3 = %c0 to %arg0 step %c1 iter_args(%arg4 = %arg1) -> (f32) {
      %2 = arith.addf %arg4, %arg1 fastmath<nnan> : f32 loc(#loc25)
      scf.yield %2 : f32 loc(#loc13)
    } loc(#loc24)
    cf.cond_br %arg2, ^bb2(%0 : f32), ^bb1 loc(#loc14)
  ^bb1:  // pred: ^bb0
    cf.br ^bb2(%arg1 : f32) loc(#loc15)
  ^bb2(%1: f32 loc("<stdin>":14:8)):  // 2 preds: ^bb0, ^bb1
    return %1 : f32 loc(#loc17)
  } loc(#loc3)
  "demo.graph"() ({
    %0 = "demo.use"(%1, %1) : (i8, i8) -> i8 loc(#loc19)
    %1 = "demo.use"(%0, %1) : (i8, i8) -> i8 loc(#loc20)
  }) : () -> () loc(#loc18)
  "demo.numbers"() {a = -3 : i8, b = -170141183460469231731687303715884105728 : i128, c = 5 : i200, d = 1.500000e+00 : f128, e = 5.000000e-01 : f8E5M2, f = array<i16: 1, -2>} : () -> () loc(#loc21)
  "demo.elements"() {bits = dense<[true, false, true, true, false, false, true, false, true]> : tensor<9xi1>, blob = dense_resource<weights> : tensor<2xi32>, few = sparse<[[0, 1]], 5> : tensor<2x2xi32>, pairs = dense<(1.000000e+00,2.000000e+00)> : tensor<2xcomplex<f32>>, words = dense<["a", "b"]> : tensor<2x!demo.string>} : () -> () loc(#loc22)
  "demo.others"() {a = @kinds::@loop, b = [#distinct, #distinct, #distinct1], c = #map, d = "s" : i8, e, f = #demo.tag<1>} : () -> () loc(#loc23)
} loc(#loc)
#loc = loc("<stdin>":1:1)
#loc1 = loc("<stdin>":2:3)
#loc2 = loc("<stdin>":3:3)
#loc3 = loc("<stdin>":4:3)
#loc7 = loc("model.py":3:4 to :9)
#loc8 = loc("model.py":3:4 to 5:1)
#loc9 = loc("a")
#loc10 = loc("b")
#loc11 = loc("add")
#loc12 = loc("model.py":7:1)
#loc13 = loc("<stdin>":9:7)
#loc14 = loc("<stdin>":11:5)
#loc15 = loc("<stdin>":13:5)
#loc17 = loc("<stdin>":15:5)
#loc18 = loc("<stdin>":17:3)
#loc19 = loc("<stdin>":18:10)
#loc20 = loc("<stdin>":19:10)
#loc21 = loc("<stdin>":21:3)
#loc22 = loc("<stdin>":22:3)
#loc23 = loc("<stdin>":23:3)
#loc24 = loc(fused<"cse">[#loc9, #loc10])
#loc25 = loc(callsite(#loc11 at #loc12))

{-#
  dialect_resources: {
    builtin: {
      weights: "0x080000000100000002000000"
    }
  },
  external_resources: {
    tool: {
      flag: true,
      name: "x"
    }
  }
#-}

