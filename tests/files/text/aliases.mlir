#shift = affine_map<(i) -> (i + 1)>
!strided = memref<4xf32, #shift>
%0 = "demo.op"() {id = distinct[7]<#shift>, set = affine_set<(i) : (i >= 0)>} : () -> !strided

//= #map = affine_map<(d0) -> (d0 + 1)>
//= #set = affine_set<(d0) : (d0 >= 0)>
//= #distinct = distinct[0]<#map>
//= module {
//=   %0 = "demo.op"() {id = #distinct, set = #set} : () -> memref<4xf32, #map>
//= }

// -----

// print: locations
func.func @f(%x: i32 loc(#argument)) {
  "demo.op"() : () -> () loc(callsite("inner" at "outer"("a.py":3:4)))
  return loc(#argument)
} loc(fused<"why">["a.py":1:2 to 3:4, "f"])
#argument = loc("x")

//= #loc3 = loc("x")
//= module {
//=   func.func @f(%arg0: i32 loc("x")) {
//=     "demo.op"() : () -> () loc(#loc8)
//=     return loc(#loc3)
//=   } loc(#loc6)
//= } loc(#loc)
//= #loc = loc("<stdin>":0:0)
//= #loc1 = loc("a.py":1:2 to 3:4)
//= #loc2 = loc("f")
//= #loc4 = loc("inner")
//= #loc5 = loc("a.py":3:4)
//= #loc6 = loc(fused<"why">[#loc1, #loc2])
//= #loc7 = loc("outer"(#loc5))
//= #loc8 = loc(callsite(#loc4 at #loc7))

// -----

"demo.op"() {w = dense_resource<weights> : tensor<1xi32>} : () -> ()
{-#
  external_resources: {tool: {verbose: true}},
  dialect_resources: {builtin: {unused: "0x01000000FF", weights: "0x040000002A000000"}}
#-}

//= module {
//=   "demo.op"() {w = dense_resource<weights> : tensor<1xi32>} : () -> ()
//= }
//=
//= {-#
//=   dialect_resources: {
//=     builtin: {
//=       weights: "0x040000002A000000"
//=     }
//=   },
//=   external_resources: {
//=     tool: {
//=       verbose: true
//=     }
//=   }
//= #-}
