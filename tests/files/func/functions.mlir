func.func private @declared(i32 {my.note}, f32) -> (i32 {my.note = 1}, f32) attributes {no_inline}
func.func nested @"returns a function"() -> (() -> ())
func.func public @named(%x: i32 {my.note}) -> (i32) {
  return {my.note} %x : i32
}
func.func @labelled(i1) -> () {
^entry(%flag: i1):
  func.return
}

//= module {
//=   func.func private @declared(i32 {my.note}, f32) -> (i32 {my.note = 1 : i64}, f32) attributes {no_inline}
//=   func.func nested @"returns a function"() -> (() -> ())
//=   func.func public @named(%arg0: i32 {my.note}) -> i32 {
//=     return {my.note} %arg0 : i32
//=   }
//=   func.func @labelled(%arg0: i1) {
//=     return
//=   }
//= }

// -----

func.func @twice(%x: f32) -> (f32, f32) {
  %pair:2 = call @twice(%x) {no_inline} : (f32) -> (f32, f32)
  %self = constant @twice : (f32) -> (f32, f32)
  %again:2 = call_indirect %self(%pair#1) : (f32) -> (f32, f32)
  return %pair#0, %again#1 : f32, f32
}

//= module {
//=   func.func @twice(%arg0: f32) -> (f32, f32) {
//=     %0:2 = call @twice(%arg0) {no_inline} : (f32) -> (f32, f32)
//=     %f = constant @twice : (f32) -> (f32, f32)
//=     %1:2 = call_indirect %f(%0#1) : (f32) -> (f32, f32)
//=     return %0#0, %1#1 : f32, f32
//=   }
//= }
