func @pick(%c: i1, %r: tensor<!tf.resource<tensor<!tf.string>>>) -> i32 attributes {tf.f = #tf.func<@pick, {s = #tf.shape<2>}>} {
//> 1: note at «func»: 'func' is an old spelling of 'func.func', which today's tools refuse; the text has 12 more [old-spelling]
  %one = constant 1 : i32
  %self = constant @pick : (i1, tensor<!tf.resource<tensor<!tf.string>>>) -> i32
  %two = std.addi %one, %one : i32
  cond_br %c, ^again, ^exit(%two : i32)
^again:
  %0 = call @pick(%c, %r) : (i1, tensor<!tf.resource<tensor<!tf.string>>>) -> i32
  br ^exit(%0 : i32)
^exit(%result: i32):
  return %result : i32
}

//= module {
//=   func.func @pick(%arg0: i1, %arg1: tensor<!tf_type.resource<tensor<!tf_type.string>>>) -> i32 attributes {tf.f = #tf_type.func<@pick, {s = #tf_type.shape<2>}>} {
//=     %c1_i32 = arith.constant 1 : i32
//=     %f = constant @pick : (i1, tensor<!tf_type.resource<tensor<!tf_type.string>>>) -> i32
//=     %0 = arith.addi %c1_i32, %c1_i32 : i32
//=     cf.cond_br %arg0, ^bb1, ^bb2(%0 : i32)
//=   ^bb1:  // pred: ^bb0
//=     %1 = call @pick(%arg0, %arg1) : (i1, tensor<!tf_type.resource<tensor<!tf_type.string>>>) -> i32
//=     cf.br ^bb2(%1 : i32)
//=   ^bb2(%2: i32):  // 2 preds: ^bb0, ^bb1
//=     return %2 : i32
//=   }
//= }

// -----

"demo.op"() {a = splat<tensor<2x2xf32>, 1.5>, b = dense<tensor<2xi32>, [1, 2]>, c = splat<7> : vector<4xi8>} : () -> ()
//> 18: note at «splat<tensor<2x2xf32>, 1.5>»: 'splat<tensor<2x2xf32>, 1.5>' is an old spelling of 'dense<1.5> : tensor<2x2xf32>', which today's tools refuse; the text has 5 more [old-spelling]
"demo.op"() {a = sparse<tensor<2x2xi32>, [[0, 1]], [5]>} : () -> ()
"demo.op"() {a = opaque<"tf", "0x0A"> : tensor<!tf.string>, b = opaque<"tf", tensor<!tf.string>, "0x0B">} : () -> ()

//= module {
//=   "demo.op"() {a = dense<1.500000e+00> : tensor<2x2xf32>, b = dense<[1, 2]> : tensor<2xi32>, c = dense<7> : vector<4xi8>} : () -> ()
//=   "demo.op"() {a = sparse<[[0, 1]], 5> : tensor<2x2xi32>} : () -> ()
//=   "demo.op"() {a = #tf_type<tensor_proto : "0x0A"> : tensor<!tf_type.string>, b = #tf_type<tensor_proto : "0x0B"> : tensor<!tf_type.string>} : () -> ()
//= }
