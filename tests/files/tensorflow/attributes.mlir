module attributes {
  a.shapes = [#tf_type.shape<>, #tf_type.shape<*>, #tf_type<shape<0 x 4 x ? x -1>>],
  a.func = #tf_type.func<"", {b = 1, a = #tf_type.placeholder<"T">}>,
  a.version = #tf_type.version<producer = 0x10, min_consumer = -1, bad_consumers = [3, 3]>,
  a.gpu = #tf_type.gpu_device_metadata<cc_minor = 0, cc_major = 9>,
  a.full = #tf_type.full_type<product<array<tensor<int32>>, named<var "T"> "x", any<>>>,
  a.proto = #tf_type<tensor_proto : "0x0aff"> : tensor<2x!tf_type.qint8>,
  a.types = [!tf_type.resource<tensor<2xf32>, tensor<*x!tf_type.variant>>, !tf_type.halfref, !tf_type.tensor]
} {}

//= module attributes {a.full = #tf_type.full_type<product<array<tensor<int32>>, named<var "T"> "x", any>>, a.func = #tf_type.func<"", {a = #tf_type.placeholder<"T">, b = 1 : i64}>, a.gpu = #tf_type.gpu_device_metadata<cc_major = 9, cc_minor = 0>, a.proto = #tf_type<tensor_proto : "0x0AFF"> : tensor<2x!tf_type.qint8>, a.shapes = [#tf_type.shape<>, #tf_type.shape<*>, #tf_type.shape<0x4x?x-1>], a.types = [!tf_type.resource<tensor<2xf32>, tensor<*x!tf_type.variant>>, !tf_type.halfref, !tf_type.tensor], a.version = #tf_type.version<producer = 16, min_consumer = -1, bad_consumers = [3, 3]>} {
//= }

// -----

module attributes {a.shape = #tf_type.shape<4x-3>} {}
//> 47: warning at «-3»: a dimension cannot have the size -3; one that is not known is written '?' [tf-negative-size]

//= module attributes {a.shape = #tf_type.shape<4x-3>} {
//= }
