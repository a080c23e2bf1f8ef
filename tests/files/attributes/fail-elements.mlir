// Dense constants: each gives one error.
"demo.op"() {value = dense<[1, 2, 3]> : tensor<2x2xi32>} : () -> ()
//> 28: error at «[1, 2, 3]»: the literal has shape 3, but 'tensor<2x2xi32>' has shape 2x2 [dense-shape-mismatch]
"demo.op"() {value = dense<[1]> : tensor<i32>} : () -> ()
//> 28: error at «[1]»: the literal has shape 1, but 'tensor<i32>' is one element with no brackets [dense-shape-mismatch]
"demo.op"() {value = dense<> : tensor<2xi32>} : () -> ()
//> 32: error at «tensor<2xi32>»: the literal has no elements, but 'tensor<2xi32>' is not empty [dense-shape-mismatch]
"demo.op"() {value = dense<[[10, 20], [30]]> : tensor<2x2xi32>} : () -> ()
//> 39: error at «[30]»: found a list of 1, expected a list of 2 like the first at this depth [dense-ragged]
"demo.op"() {value = dense<[[1], 2]> : tensor<2x1xi32>} : () -> ()
//> 34: error at «2»: found an element, expected a list of 1 like the first at this depth [dense-ragged]
"demo.op"() {value = dense<[1, 2, 300, 400]> : tensor<4xi8>} : () -> ()
//> 35: error at «300»: 300 is out of range: 'i8' holds -128 to 127 [integer-out-of-range]
"demo.op"() {value = dense<[1.0, inf]> : tensor<2xf32>} : () -> ()
//> 34: error at «inf»: expected an element, but found 'inf'; infinity is written as its bits, such as 0x7F800000 in 'f32' [syntax]
"demo.op"() {value = dense<[True]> : tensor<1xi1>} : () -> ()
//> 29: error at «True»: expected an element, but found 'True'; did you mean 'true'? [syntax]
"demo.op"() {value = dense<[(1, 2), 3]> : tensor<2xcomplex<i8>>} : () -> ()
//> 37: error at «3»: expected a pair '(real, imaginary)' for 'complex<i8>', found '3' [literal-type-mismatch]
"demo.op"() {value = dense<(1, 2)> : tensor<2xi8>} : () -> ()
//> 28: error at «(1, 2)»: expected a single value for 'i8', found '(1, 2)' [literal-type-mismatch]
"demo.op"() {value = dense<1> : tensor<2x!demo.string>} : () -> ()
//> 28: error at «1»: expected a string, since '!demo.string' is no builtin number type, found '1' [literal-type-mismatch]
"demo.op"() {value = dense<1> : tensor<?xi8>} : () -> ()
//> 33: error at «tensor<?xi8>»: a constant needs a type whose sizes are all known, found 'tensor<?xi8>' [dense-type]
"demo.op"() {value = dense<1> : i8} : () -> ()
//> 33: error at «i8»: a constant needs a tensor, vector or memref type, found 'i8'; did you mean 'tensor<i8>'? [dense-type]
"demo.op"() {value = dense<1>} : () -> ()
//> 30: error at «}»: expected ':' and the type of the constant, but found '}' [syntax]
"demo.op"() {value = dense<1> : tensor<2xi20000>} : () -> ()
//> 33: error at «tensor<2xi20000>»: the elements are 20000 bits wide, and the limit is 16384 [limit-integer-size]

// -----

// Hexadecimal data.
"demo.op"() {value = dense<"12"> : tensor<2xi8>} : () -> ()
//> 28: error at «"12"»: expected numbers, or their bytes as a string that starts with '0x', found '12' [dense-hex-syntax]
"demo.op"() {value = dense<"0x123"> : tensor<2xi8>} : () -> ()
//> 29: error at «0x123»: found 3 hexadecimal digits, but each byte takes two [dense-hex-syntax]
"demo.op"() {value = dense<"0x12…34"> : tensor<4xi8>} : () -> ()
//> 33: error at «…»: expected hexadecimal digits, found '…' [dense-hex-syntax]
"demo.op"() {value = dense<"0x123456"> : tensor<2xi16>} : () -> ()
//> 28: error at «"0x123456"»: found 3 bytes of data, but 'tensor<2xi16>' takes 4, or 2 for one value throughout [dense-data-size]
"demo.op"() {value = dense<"0x01"> : tensor<9xi1>} : () -> ()
//> 28: error at «"0x01"»: found 1 byte of data, but 'tensor<9xi1>' takes a byte for every 8 elements, or 0x00 or 0xFF for one value throughout [dense-data-size]

// -----

// Sparse constants.
"demo.op"() {value = sparse<[[0, 1], [1, 4]], [1, 2]> : tensor<2x4xi8>} : () -> ()
//> 42: error at «4»: coordinate 4 is out of bounds: dimension 1 of 'tensor<2x4xi8>' runs from 0 to 3 [sparse-index-out-of-bounds]
"demo.op"() {value = sparse<[[0, -1]], [1]> : tensor<2x4xi8>} : () -> ()
//> 34: error at «-1»: coordinate -1 is out of bounds: dimension 1 of 'tensor<2x4xi8>' runs from 0 to 3 [sparse-index-out-of-bounds]
"demo.op"() {value = sparse<[0, 1], [1, 2]> : tensor<2x4xi8>} : () -> ()
//> 29: error at «[0, 1]»: an index into 'tensor<2x4xi8>' is a list of 2 coordinates, found a flat list [sparse-shape-mismatch]
"demo.op"() {value = sparse<[[0, 1, 2]], [1]> : tensor<2x4xi8>} : () -> ()
//> 29: error at «[[0, 1, 2]]»: an index into 'tensor<2x4xi8>' is a list of 2 coordinates, found 3 [sparse-shape-mismatch]
"demo.op"() {value = sparse<[[0, 1]], [1, 2]> : tensor<2x4xi8>} : () -> ()
//> 39: error at «[1, 2]»: found 2 values for 1 index [sparse-shape-mismatch]
"demo.op"() {value = sparse<[[0, 1]], [[1]]> : tensor<2x4xi8>} : () -> ()
//> 39: error at «[[1]]»: the values nest 2 deep; expected a flat list with one value for each index [sparse-shape-mismatch]
"demo.op"() {value = sparse<[[0.5, 1]], [1]> : tensor<2x4xi8>} : () -> ()
//> 31: error at «0.5»: expected an integer for 'i64', found '0.5' [literal-type-mismatch]
