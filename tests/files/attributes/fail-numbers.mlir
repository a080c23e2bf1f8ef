// Each attribute gives one error.
"demo.op"() {value = 300 : i8} : () -> ()
//> 22: error at «300»: 300 is out of range: 'i8' holds -128 to 127 [integer-out-of-range]
"demo.op"() {value = -1 : ui64} : () -> ()
//> 22: error at «-1»: -1 is out of range: 'ui64' holds 0 to 18446744073709551615 [integer-out-of-range]
"demo.op"() {value = 18446744073709551616} : () -> ()
//> 22: error at «18446744073709551616»: 18446744073709551616 is out of range: 'i64' holds -9223372036854775808 to 9223372036854775807 [integer-out-of-range]
"demo.op"() {value = 9223372036854775808 : index} : () -> ()
//> 22: error at «9223372036854775808»: 9223372036854775808 is out of range: 'index' holds -9223372036854775808 to 9223372036854775807 [integer-out-of-range]
"demo.op"() {value = -0 : i32} : () -> ()
//> 22: error at «-0»: integers have no negative zero [integer-out-of-range]
"demo.op"() {value = 1 : f32} : () -> ()
//> 22: error at «1»: expected a float for 'f32', found '1'; did you mean '1.0'? [literal-type-mismatch]
"demo.op"() {value = 1.5 : i32} : () -> ()
//> 22: error at «1.5»: expected an integer for 'i32', found '1.5' [literal-type-mismatch]
"demo.op"() {value = 1e-5 : f32} : () -> ()
//> 22: error at «1e-5»: a float needs a point before its exponent; did you mean '1.0e-5'? [syntax]
"demo.op"() {value = 1 : tensor<2xi32>} : () -> ()
//> 26: error at «tensor<2xi32>»: a number needs an integer, index or float type, found 'tensor<2xi32>'; did you mean 'dense<1>'? [literal-type-mismatch]
"demo.op"() {value = 0x10000 : f16} : () -> ()
//> 22: error at «0x10000»: 0x10000 has 17 bits, but 'f16' has 16 [float-bit-pattern]
"demo.op"() {value = -0x3C00 : f16} : () -> ()
//> 22: error at «-0x3C00»: a hexadecimal float gives all its bits, the sign among them, so it takes no '-' [float-bit-pattern]
"demo.op"() {value = array<index: 1>} : () -> ()
//> 28: error at «index»: expected an integer or float type for the elements of an array, found 'index' [array-element-type]
"demo.op"() {value = array<i4: 1>} : () -> ()
//> 28: error at «i4»: 'i4' is 4 bits wide, but the elements of an array are whole bytes or 'i1' [array-element-type]
"demo.op"() {value = array<i1: true, 1>} : () -> ()
//> 38: error at «1»: expected 'true' or 'false' in an array of 'i1', found '1' [literal-type-mismatch]
"demo.op"() {value = array<i8: 1, true>} : () -> ()
//> 35: error at «true»: expected an integer for 'i8', found 'true' [literal-type-mismatch]
"demo.op"() {value = array<i32 1>} : () -> ()
//> 32: error at «1»: expected ':' before the elements, but found '1' [syntax]
