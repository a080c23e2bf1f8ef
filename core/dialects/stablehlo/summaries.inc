// What each op does, in a sentence for hover. A name that ends in `*` stands for all that start so.
R"table(stablehlo.abs|The magnitude of each element.
stablehlo.add|Adds two tensors of one shape, element by element.
stablehlo.after_all|A token that is ready once all of its operands are.
stablehlo.all_gather|Gives each device of a group the tensors of all of them, joined along one dimension.
stablehlo.all_reduce|Combines the tensors of a group's devices as its body says, and gives each device the outcome.
stablehlo.all_to_all|Each device of a group sends a part of its tensor to each other, and joins the parts that it gets.
stablehlo.and|The bits that are set in both elements.
stablehlo.atan2|The angle of each point, whose y is on the left and whose x is on the right.
stablehlo.batch_norm_grad|The gradients of a batch_norm_training by its operand, its scale and its offset.
stablehlo.batch_norm_inference|Normalises each feature by a given mean and variance, and then scales and shifts it.
stablehlo.batch_norm_training|Normalises each feature by its mean and variance over the batch, and gives those too.
stablehlo.bitcast_convert|Reads the same bits as elements of another type.
stablehlo.broadcast|Repeats a tensor along new first dimensions.
stablehlo.broadcast_in_dim|Repeats a tensor to fill a larger shape. 'dims' says where each of its dimensions goes.
stablehlo.case|Runs the region with that index, or the last if there is none.
stablehlo.cbrt|The cube root of each element.
stablehlo.ceil|Rounds each element up to a whole number.
stablehlo.cholesky|The triangular factor of each positive definite matrix.
stablehlo.clamp|Holds each element of the middle operand between the other two.
stablehlo.collective_broadcast|Sends the tensor of each group's first device to all of the group.
stablehlo.collective_permute|Sends each source's tensor to its target. A device that is no target gets zeros.
stablehlo.compare|Compares two tensors of one shape, element by element.
stablehlo.complex|Makes complex numbers of real and imaginary parts.
stablehlo.composite|A named op of some library, which does what the function in 'decomposition' does.
stablehlo.concatenate|Joins tensors end to end along one dimension.
stablehlo.constant|A tensor whose elements are written in the program.
stablehlo.convert|Turns each element into one of the result's type.
stablehlo.convolution|Slides a kernel over the input, and at each place sums their products.
stablehlo.cosine|The cosine of each element.
stablehlo.count_leading_zeros|How many zero bits each element starts with.
stablehlo.create_token|A token that waits for nothing, to start a chain of side effects.
stablehlo.cross-replica-sum|An all_reduce that adds.
stablehlo.custom_call|Calls code that the compiler or a library knows by name, such as a kernel, or marks a tensor for the compiler.
stablehlo.divide|Divides two tensors of one shape, element by element.
stablehlo.dot|The product of two matrices or vectors.
stablehlo.dot_general|Multiplies two tensors and sums over the contracting dimensions, once for each index of the batching ones.
stablehlo.dynamic_broadcast_in_dim|A broadcast_in_dim to a shape that is known only at run time.
stablehlo.dynamic_conv|A convolution whose padding is known only at run time.
stablehlo.dynamic_gather|A gather whose slices' sizes are known only at run time.
stablehlo.dynamic_iota|An iota whose shape is known only at run time.
stablehlo.dynamic_pad|A pad whose amounts are known only at run time.
stablehlo.dynamic_reshape|A reshape to a shape that is known only at run time.
stablehlo.dynamic_slice|Takes a slice of fixed sizes, from a start that is known only at run time.
stablehlo.dynamic_update_slice|A copy of a tensor with a part of it replaced, from a start that is known only at run time.
stablehlo.einsum|The product of two tensors, as an einsum string says.
stablehlo.exponential|e to the power of each element.
stablehlo.exponential_minus_one|exp(x) - 1 of each element, exact also near 0.
stablehlo.fft|A Fourier transform, or its inverse, over the last dimensions.
stablehlo.floor|Rounds each element down to a whole number.
stablehlo.gather|Cuts a slice out of a tensor at each of many indices, and lays the slices side by side.
stablehlo.get_dimension_size|The size that one dimension has at run time.
stablehlo.get_tuple_element|Takes one value out of a tuple.
stablehlo.if|Runs its first region if the operand is true, and else its second.
stablehlo.imag|The imaginary part of each element.
stablehlo.infeed|Takes tensors from the queue that the host fills.
stablehlo.iota|A tensor whose elements count 0, 1, 2… along one dimension.
stablehlo.is_finite|Whether each element is neither infinite nor NaN.
stablehlo.log|The natural logarithm of each element.
stablehlo.log_plus_one|log(1 + x) of each element, exact also near 0.
stablehlo.logistic|The sigmoid 1 / (1 + exp(-x)) of each element.
stablehlo.map|Runs its body on the elements in each place of its operands.
stablehlo.maximum|The larger of each two elements.
stablehlo.minimum|The smaller of each two elements.
stablehlo.multiply|Multiplies two tensors of one shape, element by element.
stablehlo.negate|Flips the sign of each element.
stablehlo.not|Flips the bits of each element.
stablehlo.optimization_barrier|Gives its operands back, but keeps the compiler from moving work across it.
stablehlo.or|The bits that are set in either element.
stablehlo.outfeed|Puts tensors in the queue that the host reads.
stablehlo.pad|Adds a value before, after and between the elements. A negative amount cuts elements off.
stablehlo.partition_id|Which partition of the program this device runs.
stablehlo.popcnt|How many bits of each element are set.
stablehlo.power|Raises each element on the left to the one on the right.
stablehlo.real|The real part of each element.
stablehlo.real_dynamic_slice|A slice whose starts, limits and strides are known only at run time.
stablehlo.recv|Receives tensors over a channel, from another device or from the host.
stablehlo.reduce|Combines all elements along some dimensions into one, two at a time.
stablehlo.reduce_precision|Rounds each element as if to a float with fewer bits.
stablehlo.reduce_scatter|Combines the tensors of a group's devices, and gives each device one part of the outcome.
stablehlo.reduce_window|Slides a window over a tensor, and at each place combines its elements into one, as in pooling.
stablehlo.remainder|What each division leaves over, with the sign of the left operand.
stablehlo.replica_id|Which replica of the program this device runs.
stablehlo.reshape|The same elements in the same order, in another shape.
stablehlo.return|Ends a region, and hands its operands to the op around it.
stablehlo.reverse|Turns the order of the elements around along some dimensions.
stablehlo.rng|Random numbers between two bounds, or around a mean with a deviation.
stablehlo.rng_bit_generator|Random bits that follow from a state, and the next state.
stablehlo.round_nearest_afz|Rounds each element to a whole number, a half away from zero.
stablehlo.round_nearest_even|Rounds each element to a whole number, a half to the even one.
stablehlo.rsqrt|1 over the square root of each element.
stablehlo.scatter|Combines slices of updates into a tensor at many indices, as its body says.
stablehlo.select|Takes each element from the second operand where the first is true, and else from the third.
stablehlo.select_and_scatter|Picks one element in each window, and adds the source's value there: the gradient of max pooling.
stablehlo.send|Sends tensors over a channel, to another device or to the host.
stablehlo.set_dimension_size|Says how much of one dimension is in use at run time. The rest counts as padding.
stablehlo.shift_left|Shifts each element's bits to the left.
stablehlo.shift_right_arithmetic|Shifts each element's bits to the right, and keeps its sign.
stablehlo.shift_right_logical|Shifts each element's bits to the right, and fills in zeros.
stablehlo.sign|-1, 0 or 1, by the sign of each element.
stablehlo.sine|The sine of each element.
stablehlo.slice|Takes start:limit:stride along each dimension.
stablehlo.sort|Sorts tensors together along one dimension. Its body says whether one element goes before another.
stablehlo.sqrt|The square root of each element.
stablehlo.subtract|Subtracts two tensors of one shape, element by element.
stablehlo.tan|The tangent of each element.
stablehlo.tanh|The hyperbolic tangent of each element.
stablehlo.torch_index_select|Picks entries along one dimension by their indices.
stablehlo.transpose|Puts the dimensions in another order. 'dims' says where each of the result's comes from.
stablehlo.triangular_solve|Solves a x = b, or x a = b, for each triangular matrix a.
stablehlo.tuple|Packs its operands into one value.
stablehlo.unary_einsum|Sums and transposes one tensor, as an einsum string says.
stablehlo.uniform_dequantize|Gives the float that each quantized element stands for.
stablehlo.uniform_quantize|Stores each element as an integer, by the scale and zero point of the result's type.
stablehlo.while|Runs its body on the carried values for as long as its condition holds for them.
stablehlo.xor|The bits in which the two elements differ.
chlo._asin_acos_kernel|A step that the complex asin and acos have in common.
chlo.acos|The angle whose cosine each element is.
chlo.acosh|The inverse hyperbolic cosine of each element.
chlo.asin|The angle whose sine each element is.
chlo.asinh|The inverse hyperbolic sine of each element.
chlo.atan|The angle whose tangent each element is.
chlo.atanh|The inverse hyperbolic tangent of each element.
chlo.bessel_i1e|The modified Bessel function I1 of each element, times exp(-|x|).
chlo.broadcast_*|Like the op that its name ends in, but first stretches its operands to one shape, as NumPy does.
chlo.conj|Flips the sign of each element's imaginary part.
chlo.constant|A tensor whose elements are written in the program.
chlo.constant_like|One value, repeated to the shape of its operand.
chlo.cosh|The hyperbolic cosine of each element.
chlo.digamma|The derivative of lgamma at each element.
chlo.erf|The error function of each element.
chlo.erf_inv|The inverse error function of each element.
chlo.erfc|1 minus the error function of each element.
chlo.is_inf|Whether each element is infinite.
chlo.is_neg_inf|Whether each element is minus infinity.
chlo.is_pos_inf|Whether each element is plus infinity.
chlo.lgamma|The logarithm of the gamma function's magnitude at each element.
chlo.next_after|The float next to each element on the left, towards the one on the right.
chlo.polygamma|The nth derivative of digamma, with n on the left.
chlo.ragged_dot|A dot_general in which one dimension is cut into groups of different sizes, as in a mixture of experts.
chlo.sinh|The hyperbolic sine of each element.
chlo.square|Each element times itself.
chlo.tan|The tangent of each element.
chlo.top_k|The k largest elements along the last dimension, and their indices.
chlo.zeta|The Hurwitz zeta function of each two elements.
)table"
