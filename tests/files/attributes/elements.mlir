// Dense constants.
"demo.op"() {value = dense<[[1, 2], [3, 4]]> : tensor<2x2xi32>} : () -> ()
"demo.op"() {value = dense<[[1, 1], [1, 1]]> : vector<2x2xindex>} : () -> ()
"demo.op"() {value = dense<[[], []]> : tensor<2x0xf32>} : () -> ()
"demo.op"() {value = dense<"0x0000803F00000040"> : tensor<2xf32>} : () -> ()
"demo.op"() {value = dense<[(1.0, -2.0), (0.0, 0.5)]> : tensor<2xcomplex<bf16>>} : () -> ()
"demo.op"() {value = dense<[(true, true), (false, true)]> : tensor<2xcomplex<i1>>} : () -> ()
"demo.op"() {value = dense<["a", "\n"]> : tensor<2x!demo.string>} : () -> ()

//= module {
//=   "demo.op"() {value = dense<[[1, 2], [3, 4]]> : tensor<2x2xi32>} : () -> ()
//=   "demo.op"() {value = dense<1> : vector<2x2xindex>} : () -> ()
//=   "demo.op"() {value = dense<> : tensor<2x0xf32>} : () -> ()
//=   "demo.op"() {value = dense<[1.000000e+00, 2.000000e+00]> : tensor<2xf32>} : () -> ()
//=   "demo.op"() {value = dense<[(1.000000e+00,-2.000000e+00), (0.000000e+00,5.000000e-01)]> : tensor<2xcomplex<bf16>>} : () -> ()
//=   "demo.op"() {value = dense<[(true,true), (false,true)]> : tensor<2xcomplex<i1>>} : () -> ()
//=   "demo.op"() {value = dense<["a", "\0A"]> : tensor<2x!demo.string>} : () -> ()
//= }

// -----

// Sparse constants.
"demo.op"() {value = sparse<[[0, 1], [2, 3]], [1.5, 2.5]> : tensor<3x4xf16>} : () -> ()
"demo.op"() {value = sparse<[0, 2], 7> : tensor<3xi8>} : () -> ()
"demo.op"() {value = sparse<[], []> : tensor<3xi8>} : () -> ()
"demo.op"() {value = sparse<[[0, 1], [1, 1], [0, 1]], [1, 2, 3]> : tensor<2x2xi8>} : () -> ()
//> 47: warning at «0, 1»: the index '0, 1' is listed twice, so this value is never read [sparse-duplicate-index]

//= module {
//=   "demo.op"() {value = sparse<[[0, 1], [2, 3]], [1.500000e+00, 2.500000e+00]> : tensor<3x4xf16>} : () -> ()
//=   "demo.op"() {value = sparse<[0, 2], 7> : tensor<3xi8>} : () -> ()
//=   "demo.op"() {value = sparse<> : tensor<3xi8>} : () -> ()
//=   "demo.op"() {value = sparse<[[0, 1], [1, 1], [0, 1]], [1, 2, 3]> : tensor<2x2xi8>} : () -> ()
//= }
