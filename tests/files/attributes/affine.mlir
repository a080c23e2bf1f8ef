// Simplification.
"demo.op"() {value = affine_map<(i, j)[n] -> (2 + n + j, j + i, i + i * 2, i + j - i, -(i + j), i - 2 * j - 3)>} : () -> ()
"demo.op"() {value = affine_map<(i, j)[n] -> (i * 8 floordiv 4, (i * 4 + j) floordiv 4, (i * 4 + j) mod 2, i mod 8 mod 4, -7 ceildiv 2)>} : () -> ()
"demo.op"() {value = affine_map<(i, j)[n] -> (i - i floordiv 4 * 4, i - i floordiv n * n, j + i - i floordiv 4 * 4)>} : () -> ()
"demo.op"() {value = affine_map<() -> (9223372036854775807 + 1)>} : () -> ()
"demo.op"() {value = affine_set<(i)[n] : (i <= n - 1, i mod 2 == 0)>} : () -> ()
"demo.op"() {value = affine_set<(i) : ()>} : () -> ()

//= #map = affine_map<(d0, d1)[s0] -> (d1 + s0 + 2, d0 + d1, d0 * 3, d0 + d1 - d0, -(d0 + d1), d0 - d1 * 2 - 3)>
//= #map1 = affine_map<(d0, d1)[s0] -> (d0 * 2, d0 + d1 floordiv 4, d1 mod 2, d0 mod 4, -3)>
//= #map2 = affine_map<(d0, d1)[s0] -> (d0 mod 4, d0 mod s0, d0 + d1 - (d0 floordiv 4) * 4)>
//= #map3 = affine_map<() -> (9223372036854775807 + 1)>
//= #set = affine_set<(d0)[s0] : (-d0 + s0 - 1 >= 0, d0 mod 2 == 0)>
//= #set1 = affine_set<(d0) : (0 == 0)>
//= module {
//=   "demo.op"() {value = #map} : () -> ()
//=   "demo.op"() {value = #map1} : () -> ()
//=   "demo.op"() {value = #map2} : () -> ()
//=   "demo.op"() {value = #map3} : () -> ()
//=   "demo.op"() {value = #set} : () -> ()
//=   "demo.op"() {value = #set1} : () -> ()
//= }

// -----

// Operations with no value are kept.
"demo.op"() {value = affine_map<(i) -> (i floordiv 0, 1 mod (2 - 4), i ceildiv -2)>} : () -> ()
//> 52: warning at «0»: 'floordiv 0' has no value; expected a divisor other than zero [affine-division-by-zero]
//> 61: warning at «(2 - 4)»: 'mod -2' has no value; expected a positive modulus [affine-division-by-zero]

//= #map = affine_map<(d0) -> (d0 floordiv 0, 1 mod -2, d0 ceildiv -2)>
//= module {
//=   "demo.op"() {value = #map} : () -> ()
//= }
