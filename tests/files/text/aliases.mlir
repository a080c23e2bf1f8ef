#shift = affine_map<(i) -> (i + 1)>
!strided = memref<4xf32, #shift>
%0 = "demo.op"() {id = distinct[7]<#shift>, set = affine_set<(i) : (i >= 0)>} : () -> !strided

// -----

// print: locations
func.func @f(%x: i32 loc(#argument)) {
  "demo.op"() : () -> () loc(callsite("inner" at "outer"("a.py":3:4)))
  return loc(#argument)
} loc(fused<"why">["a.py":1:2 to 3:4, "f"])
#argument = loc("x")

// -----

"demo.op"() {w = dense_resource<weights> : tensor<1xi32>} : () -> ()
{-#
  external_resources: {tool: {verbose: true}},
  dialect_resources: {builtin: {unused: "0x01000000FF", weights: "0x040000002A000000"}}
#-}
