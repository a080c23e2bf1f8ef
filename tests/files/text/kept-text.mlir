// The body of an unknown type may name an alias, so no alias is renamed.
#map = affine_map<(d0) -> (d0 * 2)>
#map1 = affine_map<(d0) -> (d0 + 1)>
#unused = affine_map<(d0) -> (d0 + 2)>
func.func private @g(memref<4xf32, #map1>, !async.value<memref<4xf32, #map>>)

//= #map = affine_map<(d0) -> (d0 * 2)>
//= #map1 = affine_map<(d0) -> (d0 + 1)>
//= module {
//=   func.func private @g(memref<4xf32, #map1>, !async.value<memref<4xf32, #map>>)
//= }

// -----
// It may do so through other aliases.
!element = f32
#layout = #shop.layout<!element>
!box = !shop.box<#layout>
"shop.make"() {kind = #shop.kind<!box>} : () -> ()

//= !element = f32
//= #layout = #shop.layout<!element>
//= !box = !shop.box<#layout>
//= module {
//=   "shop.make"() {kind = #shop.kind<!box>} : () -> ()
//= }

// -----
// It may name a blob or a distinct attribute.
"shop.make"() {a = distinct[7]<1>, b = #shop.same<distinct[7]<1>>, c = #shop.param<dense_resource<w> : tensor<1xi32>>} : () -> ()
{-# dialect_resources: {builtin: {w: "0x0400000007000000"}} #-}

//= module {
//=   "shop.make"() {a = distinct[7]<1 : i64>, b = #shop.same<distinct[7]<1>>, c = #shop.param<dense_resource<w> : tensor<1xi32>>} : () -> ()
//= }
//=
//= {-# dialect_resources: {builtin: {w: "0x0400000007000000"}} #-}

// -----
// A blob's key is enough.
"shop.make"() {a = #shop.weights<w>} : () -> ()
{-# dialect_resources: {builtin: {w: "0x0400000007000000"}} #-}

//= module {
//=   "shop.make"() {a = #shop.weights<w>} : () -> ()
//= }
//=
//= {-# dialect_resources: {builtin: {w: "0x0400000007000000"}} #-}

// -----
// Another dialect's resources are kept.
module {}
{-# dialect_resources: {shop: {prices: "0x0400000007000000", open: true}} #-}

//= module {
//= }
//=
//= {-# dialect_resources: {shop: {prices: "0x0400000007000000", open: true}} #-}

// -----
// So is what is left of a constant that was cut short.
"shop.make"() {a = dense<[1, 2, ...]> : tensor<9xi32>, b = dense<"0x0A0B..."> : tensor<9xi32>} : () -> ()

//= module {
//=   "shop.make"() {a = dense<[1, 2, ...]> : tensor<9xi32>, b = dense<"0x0A0B..."> : tensor<9xi32>} : () -> ()
//= }
