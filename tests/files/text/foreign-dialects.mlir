// What irpad has no definition for is kept as it is.
%r:2, %s = "other.op"() <[1, 2]> ({}, {
^entry(%x: !other.ptr<f32, 3>):
  "other.br"(%x)[^next, ^next] : (!other.ptr<f32, 3>) -> ()
^next:
  "other.end"() <{}> : () -> ()
}) {a = #other<dims [0] x [1]>, b = #other.call<(a) -> ">"> : i32, "odd key" = #other<plain>} : () -> (i1, i1, !other<"t">)
"other.use"(%s, %r#1) : (!other<"t">, i1) -> ()

//= module {
//=   %0:3 = "other.op"() <[1, 2]> ({
//=   }, {
//=   ^bb0(%arg0: !other.ptr<f32, 3>):
//=     "other.br"(%arg0)[^bb1, ^bb1] : (!other.ptr<f32, 3>) -> ()
//=   ^bb1:  // 2 preds: ^bb0, ^bb0
//=     "other.end"() <{}> : () -> ()
//=   }) {a = #other<dims [0] x [1]>, b = #other.call<(a) -> ">"> : i32, "odd key" = #other.plain} : () -> (i1, i1, !other<"t">)
//=   "other.use"(%0#2, %0#1) : (!other<"t">, i1) -> ()
//= }
