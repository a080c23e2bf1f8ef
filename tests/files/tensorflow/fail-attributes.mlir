module attributes {
  a.comma = #tf_type.shape<4, 4>,
//> 29: error at «,»: expected 'x' before a further size, or '>', but found ',' [syntax]
  a.string = #tf_type.func<"step", {}>,
//> 28: error at «"step"»: a function is named by a symbol, not by a string; did you mean '@step'? [wrong-kind]
  a.short = #tf_type.version<producer = 1>,
//> 42: error at «>»: expected ',' before 'min_consumer', but found '>' [syntax]
  a.wide = #tf_type.version<producer = 1, min_consumer = 4294967295>,
//> 58: error at «4294967295»: expected a number from -2147483648 to 2147483647, but found '4294967295' [number-bounds]
  a.full = #tf_type.full_type<array<tensr>>,
//> 37: error at «tensr»: there is no full type called 'tensr'; did you mean 'tensor'? [tf-full-type]
  a.untyped = #tf_type<tensor_proto : "0x00">,
//> 39: error at «"0x00"»: these bytes need a tensor type after the '>', as in ': tensor<2xf32>' [tf-tensor-proto]
  a.subtype = !tf_type.variant<tensor<index>>,
//> 31: error at «<tensor<index>>»: the subtype 'tensor<index>' has elements of type 'index', which no TensorFlow tensor can hold [tf-subtype]
  a.scalar = !tf_type.resource<f32>,
//> 32: error at «f32»: expected a tensor type, but found 'f32' [wrong-kind]
  a.unknown = !tf_type.qint9
//> 24: error at «qint9»: the dialect 'tf_type' has no type 'qint9'; did you mean 'qint8'? [unknown-type]
} {}
