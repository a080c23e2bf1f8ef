// A type is left out only where it is implied.
"demo.op"() {value = [1, 1 : i32, 1 : si64, 1 : i1, 1 : ui1, 1.5, 1.5 : f32, 0x7FF0000000000000 : f64, 123456789.0]} : () -> ()
"demo.op"() {value = [-170141183460469231731687303715884105728 : i128, 0xFF : i8]} : () -> ()
"demo.op"() {value = [array<i1: true>, array<f16: 1.0, 0x7C00>, array<si24: -1>, array<i64>]} : () -> ()

//= module {
//=   "demo.op"() {value = [1, 1 : i32, 1 : si64, true, 1 : ui1, 1.500000e+00, 1.500000e+00 : f32, 0x7FF0000000000000 : f64, 0x419D6F3454000000 : f64]} : () -> ()
//=   "demo.op"() {value = [-170141183460469231731687303715884105728 : i128, -1 : i8]} : () -> ()
//=   "demo.op"() {value = [array<i1: true>, array<f16: 1.000000e+00, 0x7C00>, array<si24: -1>, array<i64>]} : () -> ()
//= }

// -----

// Literals that change.
"demo.op"() {value = 255 : i8} : () -> ()
//> 22: warning at «255»: 255 becomes -1: 'i8' holds -128 to 127 [integer-wraps]
"demo.op"() {value = array<ui8: -1>} : () -> ()
//> 33: warning at «-1»: -1 becomes 255: 'ui8' holds 0 to 255 [integer-wraps]
"demo.op"() {value = dense<[1, 200, 201]> : tensor<3xi8>} : () -> ()
//> 32: warning at «200»: 200 becomes -56: 'i8' holds -128 to 127 [integer-wraps]
"demo.op"() {value = 70000.0 : f16} : () -> ()
//> 22: warning at «70000.0»: 70000.0 becomes infinite: the largest 'f16' is 6.550400e+04 [float-out-of-range]
"demo.op"() {value = 500.0 : f8E4M3FN} : () -> ()
//> 22: warning at «500.0»: 500.0 becomes NaN: the largest 'f8E4M3FN' is 4.480000e+02 [float-out-of-range]
"demo.op"() {value = [6.9 : f4E2M1FN, 7.0 : f4E2M1FN]} : () -> ()
//> 39: warning at «7.0»: 7.0 becomes 6.000000e+00: the largest 'f4E2M1FN' is 6.000000e+00 [float-out-of-range]
"demo.op"() {value = 1.0e-50 : f32} : () -> ()
//> 22: warning at «1.0e-50»: 1.0e-50 becomes zero: the smallest positive 'f32' is 1.401300e-45 [float-out-of-range]
"demo.op"() {value = -1.0 : f8E8M0FNU} : () -> ()
//> 22: warning at «-1.0»: -1.0 becomes NaN: 'f8E8M0FNU' has no sign [float-out-of-range]
"demo.op"() {value = 0.0 : f8E8M0FNU} : () -> ()
//> 22: warning at «0.0»: 0.0 becomes 5.877470e-39: the smallest positive 'f8E8M0FNU' is 5.877470e-39 [float-out-of-range]
"demo.op"() {value = 1.0e400 : f128} : () -> ()
//> 22: warning at «1.0e400»: 1.0e400 becomes infinite, as a decimal is read as an 'f64' first: the largest 'f64' is 1.7976931348623157E+308 [float-out-of-range]

//= module {
//=   "demo.op"() {value = -1 : i8} : () -> ()
//=   "demo.op"() {value = array<ui8: 255>} : () -> ()
//=   "demo.op"() {value = dense<[1, -56, -55]> : tensor<3xi8>} : () -> ()
//=   "demo.op"() {value = 0x7C00 : f16} : () -> ()
//=   "demo.op"() {value = 0x7F : f8E4M3FN} : () -> ()
//=   "demo.op"() {value = [6.000000e+00 : f4E2M1FN, 6.000000e+00 : f4E2M1FN]} : () -> ()
//=   "demo.op"() {value = 0.000000e+00 : f32} : () -> ()
//=   "demo.op"() {value = 0xFF : f8E8M0FNU} : () -> ()
//=   "demo.op"() {value = 5.877470e-39 : f8E8M0FNU} : () -> ()
//=   "demo.op"() {value = 0x7FFF0000000000000000000000000000 : f128} : () -> ()
//= }

// -----

// What the printer writes beyond the range of a double reads back.
"demo.op"() {value = [0x1 : f80, 3.645200e-4951 : f80]} : () -> ()

//= module {
//=   "demo.op"() {value = [3.645200e-4951 : f80, 3.645200e-4951 : f80]} : () -> ()
//= }
