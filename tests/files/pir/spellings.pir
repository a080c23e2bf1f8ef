// Paddle 2.6.
{
 (%0) = "pd_op.feed" () {col:(Int32)0,is_persisable:[false],name:"x"} : () -> pd_op.tensor<-1x4xf32>
 (%1) = "pd_op.full" () {dtype:(pd_op.DataType)bool,place:(pd_op.Place)Place(cpu),shape:(pd_op.IntArray)[],value:(Float)1} : () -> pd_op.tensor<b>
 (%2) = pd_op.if (%1) -> pd_op.tensor<-1x4xf32>{
  () = "cf.yield" (%0) {} : (pd_op.tensor<-1x4xf32>) ->
 } else {
  () = "cf.yield" (%0) {} : (pd_op.tensor<-1x4xf32>) ->
 }
 (%3) = "pd_op.while"(cond=%1, inputs=%2) {
 ^%arg0
  () = "cf.yield" (%1, %arg0) {} : (pd_op.tensor<b>, pd_op.tensor<-1x4xf32>) ->
 }
}

//= {
//=  (%0) = "pd_op.feed" () {col:(Int32)0,is_persisable:[false],name:"x"} : () -> pd_op.tensor<-1x4xf32>
//=  (%1) = "pd_op.full" () {dtype:(pd_op.DataType)bool,place:(pd_op.Place)Place(cpu),shape:(pd_op.IntArray)[],value:(Float)1} : () -> pd_op.tensor<b>
//=  (%2) = pd_op.if (%1) -> pd_op.tensor<-1x4xf32>{
//=   () = "cf.yield" (%0) {} : (pd_op.tensor<-1x4xf32>) ->
//=  } else {
//=   () = "cf.yield" (%0) {} : (pd_op.tensor<-1x4xf32>) ->
//=  }
//=  (%3) = "pd_op.while"(cond=%1, inputs=%2) {
//=  ^%arg0
//=   () = "cf.yield" (%1, %arg0) {} : (pd_op.tensor<b>, pd_op.tensor<-1x4xf32>) ->
//=  }
//= }

// -----
// The three spellings of a tensor are one type, and each stays as it is. So do ids and names.
(%7) = "builtin.parameter" [id:41] () {parameter_name:"x"} : () -> pd_op.tensor<2xbf16>
(%3) = "pd_op.relu" [id:42] (%7) {} : (builtin.tensor<2xbf16>) -> tensor<2xbf16>
(%9) = cinn_op.fusion [id:43] () -> builtin.tensor<2xbf16> {
  () = "cf.yield" (%3) {} : (tensor<2xbf16>) ->
}

//= {
//=     (%7) = "builtin.parameter" [id:41] () {parameter_name:"x"} : () -> pd_op.tensor<2xbf16>
//=     (%3) = "pd_op.relu" [id:42] (%7) {} : (builtin.tensor<2xbf16>) -> tensor<2xbf16>
//=     (%9) = cinn_op.fusion [id:43] () -> builtin.tensor<2xbf16> {
//=         () = "cf.yield" (%3) {} : (tensor<2xbf16>) ->
//=     }
//= }

// -----
// Every kind of attribute. Keys are sorted.
() = "demo.numbers" () {tagged:[(Int32)-1,(Int64)4294967296,(Index)0,(Float)1e-06,(Double)-inf,(Pointer)0x7f00,(Complex64)real:1 imag:-2],plain:[1,-0.5,1e+30,inf,-nan,0x7f00,real:1 imag:2]} : () ->
() = "demo.strings" () {empty:"",quote:"say \"a\", then",backslash:"C:\dir\",lines:"one
two"} : () ->
() = "demo.enums" () {a:float8_e4m3fn,b:Undefined,c:Undefined(AnyLayout),d:(pd_op.DataLayout)NHWC,e:[Place(gpu_pinned),Place(npu:3),Place(:0)]} : () ->
() = "demo.others" () {a:[[],[true,"x"]],b:vec[f32,tensor<2xi8>],c:<#AttrNull>,d:(cinn_op.GroupInfo)[fn_add]<#AttrNotImplemented>,e:,f:(0x7f5e24fb27c0)} : () ->

//= {
//=     () = "demo.numbers" () {plain:[1,-0.5,1e+30,inf,-nan,0x7f00,real:1 imag:2],tagged:[(Int32)-1,(Int64)4294967296,(Index)0,(Float)1e-06,(Double)-inf,(Pointer)0x7f00,(Complex64)real:1 imag:-2]} : () ->
//=     () = "demo.strings" () {backslash:"C:\dir\",empty:"",lines:"one
//= two",quote:"say \"a\", then"} : () ->
//=     () = "demo.enums" () {a:float8_e4m3fn,b:Undefined,c:Undefined(AnyLayout),d:(pd_op.DataLayout)NHWC,e:[Place(gpu_pinned),Place(npu:3),Place(:0)]} : () ->
//=     () = "demo.others" () {a:[[],[true,"x"]],b:vec[f32,tensor<2xi8>],c:<#AttrNull>,d:(cinn_op.GroupInfo)[fn_add]<#AttrNotImplemented>,e:,f:(0x7f5e24fb27c0)} : () ->
//= }

// -----
// Every kind of type.
(%0, %1, %2, %3) = "demo.dense" () {} : () -> tensor<f32>, tensor<1xb>, tensor<0x4xc128>, tensor<-1x-1xindex>
(%4, %5, %6, %7) = "demo.kin" () {} : () -> pd_op.selectedrows<2xf32>, pd_op.tensor_array<f32>, pd_op.sparsecootensor<2xu8>, pd_op.
(%8, %9, %10) = "demo.allocated" () {} : () -> gpu_pinned_tensor<2xf16>, cpu_tensor_array<f32>, xpu_sparse_csr_tensor_type<f32>
(%11, %12, %13) = "demo.odd" () {} : () -> vec[vec[],<<NULL TYPE>>], <<NULL TYPE>>, plugin.handle<a, b>
() = "demo.optional" (<<NULL VALUE>>, %12) {} : (<<NULL TYPE>>, <<NULL TYPE>>) ->

//= {
//=     (%0, %1, %2, %3) = "demo.dense" () {} : () -> tensor<f32>, tensor<1xb>, tensor<0x4xc128>, tensor<-1x-1xindex>
//=     (%4, %5, %6, %7) = "demo.kin" () {} : () -> pd_op.selectedrows<2xf32>, pd_op.tensor_array<f32>, pd_op.sparsecootensor<2xu8>, pd_op.
//=     (%8, %9, %10) = "demo.allocated" () {} : () -> gpu_pinned_tensor<2xf16>, cpu_tensor_array<f32>, xpu_sparse_csr_tensor_type<f32>
//=     (%11, %12, %13) = "demo.odd" () {} : () -> vec[vec[],<<NULL TYPE>>], <<NULL TYPE>>, plugin.handle<a, b>
//=     () = "demo.optional" (<<NULL VALUE>>, %12) {} : (<<NULL TYPE>>, <<NULL TYPE>>) ->
//= }

// -----
// Keyword arguments take their types from their uses.
{
    ^kw:
        %kwarg_w_0@GRAD {stop_gradient:false}
        %kwarg_unused {}
    (%0) = "pd_op.relu" (%kwarg_w_0@GRAD) {} : (tensor<2xf32>) -> tensor<2xf32>
}

//= {
//=     ^kw:
//=         %kwarg_w_0@GRAD {stop_gradient:false}
//=         %kwarg_unused {}
//=     (%0) = "pd_op.relu" (%kwarg_w_0@GRAD) {} : (tensor<2xf32>) -> tensor<2xf32>
//= }

// -----
{
    ^kw:%kwarg_a, %kwarg_b
    (%0) = "pd_op.add" (%kwarg_a, %kwarg_b) {} : (builtin.tensor<2xf32>, builtin.tensor<2xf32>) -> builtin.tensor<2xf32>
}

//= {
//=     ^kw:%kwarg_a, %kwarg_b
//=     (%0) = "pd_op.add" (%kwarg_a, %kwarg_b) {} : (builtin.tensor<2xf32>, builtin.tensor<2xf32>) -> builtin.tensor<2xf32>
//= }

// -----
// A loop and its backward loop, a layer of the user's, and an op with regions that has no form of its own.
{
    (%0, %1) = "demo.inputs" () {} : () -> tensor<1xb>, tensor<2xf32>
    (%stack_0, %inlet_0, %outlet_0) = "cf.stack_create" () {} : () -> cf.stack, cf.inlet, cf.outlet
    (%2) = "pd_op.while" (cond=%0, inputs=%1) {
    ^%arg_0 {stop_gradient:false}
        () = "cf.tuple_push" (%inlet_0, %arg_0) {} : (cf.inlet, tensor<-1xf32>) ->
        () = "cf.yield" (%0, %arg_0) {} : (tensor<1xb>, tensor<-1xf32>) ->
    }
    (%3) = "cf.has_elements" (%stack_0) {} : (cf.stack) -> tensor<1xb>
    () = "pd_op.while" (cond=%3, inputs=) {
    ^
        (%4) = "cf.tuple_pop" (%outlet_0) {} : (cf.outlet) -> tensor<-1xf32>
        () = "cf.yield" (%3) {} : (tensor<1xb>) ->
    }
    (%5) = "pd_op.pylayer" (%1) {backward_function_id:-1} -> tensor<2xf32> {
        () = "cf.yield" (%1) {} : (tensor<2xf32>) ->
    }
    () = "pd_op.if" (%0) {} -> {
    } else {
    }
    () = "demo.regions" () {} : () ->
    {
        () = "demo.first" () {} : () ->
    }
    {
    }
}

//= {
//=     (%0, %1) = "demo.inputs" () {} : () -> tensor<1xb>, tensor<2xf32>
//=     (%stack_0, %inlet_0, %outlet_0) = "cf.stack_create" () {} : () -> cf.stack, cf.inlet, cf.outlet
//=     (%2) = "pd_op.while" (cond=%0, inputs=%1) {
//=     ^%arg_0 {stop_gradient:false}
//=         () = "cf.tuple_push" (%inlet_0, %arg_0) {} : (cf.inlet, tensor<-1xf32>) ->
//=         () = "cf.yield" (%0, %arg_0) {} : (tensor<1xb>, tensor<-1xf32>) ->
//=     }
//=     (%3) = "cf.has_elements" (%stack_0) {} : (cf.stack) -> tensor<1xb>
//=     () = "pd_op.while" (cond=%3, inputs=) {
//=     ^
//=         (%4) = "cf.tuple_pop" (%outlet_0) {} : (cf.outlet) -> tensor<-1xf32>
//=         () = "cf.yield" (%3) {} : (tensor<1xb>) ->
//=     }
//=     (%5) = "pd_op.pylayer" (%1) {backward_function_id:-1} -> tensor<2xf32> {
//=         () = "cf.yield" (%1) {} : (tensor<2xf32>) ->
//=     }
//=     () = "pd_op.if" (%0) {} ->  {
//=     } else {
//=     }
//=     () = "demo.regions" () {} : () ->
//=     {
//=         () = "demo.first" () {} : () ->
//=     }
//=     {
//=     }
//= }

// -----
// Kernels.
(%0) = "(phi_kernel)" () {kernel_key:<backend:CPU|layout:Undefined(AnyLayout)|dtype:float32>,kernel_name:"",op_name:"pd_op.feed"} : () -> cpu_tensor<2xf32>
(%1) = "relu_(legacy_kernel)" (%0) {is_inplace:true,kernel_key:<backend:ONEDNN|layout:ONEDNN|dtype:float32>,kernel_name:"relu",op_name:"pd_op.relu_"} : (cpu_tensor<2xf32>) -> cpu_tensor<2xf32>

//= {
//=     (%0) = "(phi_kernel)" () {kernel_key:<backend:CPU|layout:Undefined(AnyLayout)|dtype:float32>,kernel_name:"",op_name:"pd_op.feed"} : () -> cpu_tensor<2xf32>
//=     (%1) = "relu_(legacy_kernel)" (%0) {is_inplace:true,kernel_key:<backend:ONEDNN|layout:ONEDNN|dtype:float32>,kernel_name:"relu",op_name:"pd_op.relu_"} : (cpu_tensor<2xf32>) -> cpu_tensor<2xf32>
//= }

// -----
// Distributions: that of spring 2024, then a partial value, a vec and a null entry.
(%0) = "builtin.parameter" () {parameter_name:"x",op_dist_attr:{mesh:{shape:[2],process_ids:[0,1]},result(0):{dims_maping:[0]}}} : () -> pd_dist.tensor<4xf32, mesh_shape:[2],dims_mappings:[0]>
(%1) = "builtin.parameter" () {parameter_name:"x"} : () -> pd_dist.tensor<f32, mesh_shape:[1,2],process_ids:[4,5],dims_mappings:[-1], partial(0,SUM),partial(1,MAX), placements:[Partial(reduce_type=SUM), Partial(reduce_type=MAX)]>
(%2, %3) = "demo.many" () {op_dist_attr:{mesh:{shape:[1],process_ids:[0]},result(0):{[mesh_shape:[1],process_ids:[0],dims_mappings:[0],mesh_shape:[1],process_ids:[0],dims_mappings:[-1]]},result(1):{<#AttrNull>},chunk_id:-1}} : () -> vec[tensor<2xf32>,tensor<2xf32>], <<NULL TYPE>>

//= {
//=     (%0) = "builtin.parameter" () {op_dist_attr:{mesh:{shape:[2],process_ids:[0,1]},result(0):{dims_maping:[0]}},parameter_name:"x"} : () -> pd_dist.tensor<4xf32, mesh_shape:[2],dims_mappings:[0]>
//=     (%1) = "builtin.parameter" () {parameter_name:"x"} : () -> pd_dist.tensor<f32, mesh_shape:[1,2],process_ids:[4,5],dims_mappings:[-1], partial(0,SUM),partial(1,MAX), placements:[Partial(reduce_type=SUM), Partial(reduce_type=MAX)]>
//=     (%2, %3) = "demo.many" () {op_dist_attr:{mesh:{shape:[1],process_ids:[0]},result(0):{[mesh_shape:[1],process_ids:[0],dims_mappings:[0],mesh_shape:[1],process_ids:[0],dims_mappings:[-1]]},result(1):{<#AttrNull>},chunk_id:-1}} : () -> vec[tensor<2xf32>,tensor<2xf32>], <<NULL TYPE>>
//= }
