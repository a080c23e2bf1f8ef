R"table(#table hlo
parameter|*||||One of its computation's inputs, by number.
constant|*||constant||A value that is written out. A dump shortens a long one to {...}.
iota|A|iota_dimension|iota||Counts up from 0 along one dimension.
tuple|items:*... *||tuple|tuple|Bundles its operands.
get-tuple-element|tuple:* *|index||tupleElement|One item of a tuple.
negate sign|operand:T T||elementwise||Works on the sign of each element.
abs real imag|operand:A A||elementwise||A real part or measure of each element.
ceil floor round-nearest-afz round-nearest-even|operand:F F||elementwise||Rounds each element to a whole number.
acos acosh asin asinh atanh cbrt cosh cosine erf exponential exponential-minus-one log log-plus-one logistic rsqrt sine sinh sqrt tan tanh|operand:F F|result_accuracy?|elementwise||That function of each element.
not popcnt count-leading-zeros|operand:B B||elementwise||Works on the bits of each element.
is-finite|operand:F P||elementwise||Whether each element is neither infinite nor NaN.
add subtract multiply divide remainder power maximum minimum atan2|lhs:T rhs:T T||elementwise||Combines two arrays of one shape, element by element.
and or xor shift-left shift-right-arithmetic shift-right-logical|lhs:B rhs:B B||elementwise||Combines the bits of two arrays, element by element.
complex|real:F imag:F A||elementwise||Makes complex numbers of their parts.
compare|lhs:T rhs:T P|direction type?|elementwise||Compares two arrays, element by element.
select|pred:P on_true:T on_false:T T||select||Takes each element from one array or the other.
clamp|min:T operand:T max:T T||clamp||Keeps each element between two bounds.
convert|operand:A A||elementwise||The same numbers in another element type.
stochastic-convert|operand:A random:A A||elementwise||Converts, and rounds at random.
reduce-precision|operand:F F|exponent_bits mantissa_bits|elementwise||Rounds as a narrower float would.
bitcast-convert|operand:A A||reinterpret||The same bits in another element type.
map|operands:A... A|to_apply dimensions?|elementwise|map|Runs a computation on each element.
bitcast|operand:A A||||The same memory under another shape or layout. It moves nothing.
copy|operand:* *||passAlong|sameShape|Copies its operand, often into another layout.
broadcast|operand:T T|dimensions?|broadcast||Repeats an array. 'dimensions' says where each of its own goes.
reshape|operand:T T|inferred_dimension?|reshape||The same elements in the same order, in another shape.
dynamic-reshape|operand:T sizes:I... T||||Reshapes to sizes that are known only at run time.
transpose|operand:T T|dimensions|transpose||Puts the dimensions in another order.
reverse|operand:T T|dimensions|reverse||Reverses the elements along some dimensions.
slice|operand:T T|slice|slice||The part [start:limit:stride] of each dimension.
dynamic-slice|operand:T starts:I... T|dynamic_slice_sizes|dynamicSlice|sliceStarts|A part whose start is known only at run time.
dynamic-update-slice|operand:T update:T starts:I... T||dynamicUpdate|updateStarts|Overwrites a part whose start is known only at run time.
pad|operand:T filler:T T|padding|pad||Adds elements before, behind and between those of each dimension.
concatenate|operands:T... T|dimensions|concatenate||Joins arrays along one dimension.
gather|operand:T indices:I T|offset_dims collapsed_slice_dims start_index_map index_vector_dim slice_sizes operand_batching_dims? start_indices_batching_dims? indices_are_sorted?|gather||Looks up a slice for each index.
scatter|operands:A... *|update_window_dims inserted_window_dims scatter_dims_to_operand_dims index_vector_dim to_apply input_batching_dims? scatter_indices_batching_dims? indices_are_sorted? unique_indices?|scatter|scatter|Combines a slice of updates into an array for each index.
get-dimension-size|operand:A I|dimensions|dimensionSize||The size that a dimension has at run time.
set-dimension-size|operand:T size:I T|dimensions|||Says how much of a bounded dimension is in use.
dot|lhs:A rhs:A A|lhs_contracting_dims? rhs_contracting_dims? lhs_batch_dims? rhs_batch_dims? operand_precision? algorithm?|dot||Multiplies, and sums over the contracting dimensions.
scaled-dot|operands:A... A|lhs_contracting_dims? rhs_contracting_dims? lhs_batch_dims? rhs_batch_dims? operand_precision? algorithm?|||A dot whose operands have a scale for each block.
ragged-dot|lhs:A rhs:A group_sizes:I A|lhs_contracting_dims? rhs_contracting_dims? lhs_batch_dims? rhs_batch_dims? lhs_ragged_dims? rhs_group_dims? operand_precision?|raggedDot||A dot in groups whose sizes are known only at run time.
convolution|input:A kernel:A A|dim_labels window? feature_group_count? batch_group_count? operand_precision?|convolution||Slides a kernel over the input, and sums the products at each place.
reduce|operands:A... *|dimensions to_apply|reduce|reduce|Combines the elements along some dimensions, from an initial value.
reduce-window|operands:A... *|to_apply window?|reduceWindow|reduce|Combines the elements in each place of a sliding window.
select-and-scatter|operand:A source:A initial:A A|select scatter window?|selectAndScatter||Sends each element of the source to the one that is selected in its window.
scan|operands:*... *|dimensions to_apply is_reverse? is_associative?|||Carries a state along one dimension.
sort|operands:A... *|dimensions to_apply is_stable?|sort|sort|Sorts arrays together along one dimension.
topk|operand:A *|k largest?|topK||The k best elements of the last dimension, and their indices.
fft|operand:A A|fft_type fft_length|fft||A Fourier transform over the last dimensions.
cholesky|matrices:F F|lower?|cholesky||The triangular factor of each matrix.
triangular-solve|a:F b:F F|left_side? lower? unit_diagonal? transpose_a?|solve||Solves triangular systems of equations.
batch-norm-training|operand:A scale:A offset:A *|epsilon feature_index|||Normalises each feature over the batch.
batch-norm-inference|operand:A scale:A offset:A mean:A variance:A A|epsilon feature_index|||Normalises each feature as given.
batch-norm-grad|operand:A scale:A mean:A variance:A gradient:A *|epsilon feature_index|||The gradients of batch-norm-training.
fusion|operands:*... *|kind calls output_to_operand_aliasing?||call|Runs a computation as one kernel, with no trips to memory between its steps.
call|operands:*... *|to_apply is_composite?||call|Runs a computation.
while|state:* *|condition body||loop|Runs 'body' on its state for as long as 'condition' holds.
conditional|branch:A operands:*... *|true_computation? false_computation? branch_computations?||conditional|Runs one of several computations, each on an operand of its own.
custom-call|operands:*... *|custom_call_target api_version? custom_call_has_side_effect? operand_layout_constraints? output_to_operand_aliasing? called_computations? to_apply? schedule? literal? window? dim_labels? feature_group_count? batch_group_count? padding_type? operand_precision?|customCall||Calls a library, or marks something for the compiler.
all-gather all-gather-start|operands:A... *|dimensions replica_groups? channel_id? use_global_device_ids? constrain_layout?|allGather|collective|Gives each device of a group the arrays of all of them, joined.
all-reduce all-reduce-start|operands:*... *|to_apply replica_groups? channel_id? use_global_device_ids? constrain_layout? mode?|passAlong|collective|Combines the arrays of a group's devices, and gives each the outcome.
reduce-scatter|operands:A... *|dimensions to_apply replica_groups? channel_id? use_global_device_ids? constrain_layout? mode?|reduceScatter|collective|Combines the arrays of a group's devices, and gives each a part of the outcome.
all-to-all|operands:A... *|dimensions? replica_groups? channel_id? constrain_layout?|allToAll|collective|Each device of a group sends a part to each other.
ragged-all-to-all|operands:A... A|dimensions? replica_groups? channel_id?||collective|An all-to-all whose parts differ in size.
collective-permute collective-permute-start|operands:*... *|source_target_pairs channel_id? slice_sizes?|permute|collective|Sends each source's array to its target.
collective-broadcast|operands:A... *|replica_groups channel_id?|passAlong|collective|Sends the array of each group's first device to the others.
partition-id replica-id|I||||Which part, or which copy, of the program this device runs.
async-start|operands:*... *|calls async_execution_thread? output_to_operand_aliasing?|||Starts a computation, and goes on without waiting.
copy-start|operand:* *|cross_program_prefetch_index?|||Starts a copy, and goes on without waiting.
async-update|started:* *|calls? async_execution_thread? output_to_operand_aliasing?||awaited|Hands on what was started.
async-done|started:* *|calls? async_execution_thread? output_to_operand_aliasing?||awaited|Waits for what was started, and gives its result.
all-gather-done all-reduce-done collective-permute-done copy-done|started:* *|||awaited|Waits for what was started, and gives its result.
send|operand:* token:K *|channel_id? is_host_transfer?|||Starts to send to another device or to the host.
recv|token:K *|channel_id? is_host_transfer?|||Starts to receive from another device or from the host.
send-done recv-done|started:* *|channel_id? is_host_transfer?|||Waits for the transfer to end.
infeed|token:K *|infeed_config?|||Takes a value from the host's queue.
outfeed|operand:* token:K K|outfeed_shape? outfeed_config?|||Puts a value in the host's queue.
after-all|tokens:K... K||||A token that comes after all of these.
add-dependency|operand:* token:* *|||sameShape|Its operand, once the token is there.
opt-barrier|operand:* *||passAlong|sameShape|Its operand. No optimisation looks through it.
domain|operand:* *|domain|passAlong|sameShape|Its operand, on the border between two shardings.
rng|bounds:T... T|distribution|||Random numbers.
rng-bit-generator|state:A *|algorithm|||Random bits, and the generator's next state.
rng-get-and-update-state|A|delta|||The generator's state, which it then moves on.
(instruction)||sharding? metadata? frontend_attributes? backend_config? control-predecessors? statistics? origin? parameter_replication?|||
(module)||entry_computation_layout? is_scheduled? num_partitions? replica_count? input_output_alias? buffer_donor? frontend_attributes? alias_passthrough_params? origin_recovery_table? allow_spmd_sharding_propagation_to_parameters? allow_spmd_sharding_propagation_to_output?|||A program for XLA: computations, of which the ENTRY is the one that runs.
(computation)||execution_thread?|||A function. Its parameters are among its instructions, and its ROOT is its result.
= metadata frontend_attributes|Fields
= dimensions lhs_batch_dims rhs_batch_dims lhs_contracting_dims rhs_contracting_dims lhs_ragged_dims rhs_group_dims dynamic_slice_sizes fft_length offset_dims collapsed_slice_dims start_index_map slice_sizes operand_batching_dims start_indices_batching_dims update_window_dims inserted_window_dims scatter_dims_to_operand_dims input_batching_dims scatter_indices_batching_dims|Integers
= index channel_id iota_dimension index_vector_dim feature_index feature_group_count batch_group_count k delta exponent_bits mantissa_bits inferred_dimension cross_program_prefetch_index num_partitions replica_count|Integer
= use_global_device_ids constrain_layout is_stable largest lower left_side unit_diagonal indices_are_sorted unique_indices is_host_transfer custom_call_has_side_effect is_composite is_reverse is_associative is_scheduled|Flag
= calls to_apply body condition select scatter true_computation false_computation|Computation
= branch_computations called_computations|Computations
= control-predecessors|Instructions
= custom_call_target infeed_config outfeed_config async_execution_thread execution_thread|String
= kind|Word|kLoop kInput kOutput kCustom
= direction|Word|EQ NE LT LE GT GE
= type|Word|FLOAT TOTALORDER SIGNED UNSIGNED
= fft_type|Word|FFT IFFT RFFT IRFFT
= transpose_a|Word|NO_TRANSPOSE TRANSPOSE ADJOINT
= distribution|Word|rng_uniform rng_normal RNG_UNIFORM RNG_NORMAL
= operand_precision|Words|default high highest packed_nibble DEFAULT HIGH HIGHEST PACKED_NIBBLE
= slice|Slices
= padding|Padding
= window|Window
= dim_labels|Labels
= replica_groups|Groups
= source_target_pairs|Rows
= sharding|Sharding
= entry_computation_layout|Signature
)table"
