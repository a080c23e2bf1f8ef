func @pick(%c: i1, %r: tensor<!tf.resource<tensor<!tf.string>>>) -> i32 attributes {tf.f = #tf.func<@pick, {s = #tf.shape<2>}>} {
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

// -----

"demo.op"() {a = splat<tensor<2x2xf32>, 1.5>, b = dense<tensor<2xi32>, [1, 2]>, c = splat<7> : vector<4xi8>} : () -> ()
"demo.op"() {a = sparse<tensor<2x2xi32>, [[0, 1]], [5]>} : () -> ()
"demo.op"() {a = opaque<"tf", "0x0A"> : tensor<!tf.string>, b = opaque<"tf", tensor<!tf.string>, "0x0B">} : () -> ()
