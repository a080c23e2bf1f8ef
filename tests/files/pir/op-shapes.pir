// print: none
// Each op stands with the right result, and then with a fault.
(%0) = "builtin.parameter" () {parameter_name:"p0"} : () -> tensor<-1x4x3xf32>
(%1) = "builtin.parameter" () {parameter_name:"p1"} : () -> tensor<3xf32>
(%2) = "builtin.parameter" () {parameter_name:"p2"} : () -> tensor<3x5xf32>
(%3) = "pd_op.relu" (%0) {} : (tensor<-1x4x3xf32>) -> tensor<-1x4x3xf32>
(%4) = "pd_op.relu" (%0) {} : (tensor<-1x4x3xf32>) -> tensor<-1x4x2xf32>
//> 67: warning at «2»: 'pd_op.relu' gives '%4' the shape ?x4x3, but its type says ?x4x2: the 2 must be the 3 of '%0' [shape-result]
(%5) = "pd_op.add" (%0, %1) {} : (tensor<-1x4x3xf32>, tensor<3xf32>) -> tensor<-1x4x3xf32>
(%6) = "pd_op.add" (%0, %1) {} : (tensor<-1x4x3xf32>, tensor<3xf32>) -> tensor<4x3xf32>
//> 73: warning at «tensor<4x3xf32>»: 'pd_op.add' gives '%6' the shape ?x4x3, but its type says 4x3 [shape-result]
(%7) = "pd_op.multiply" (%0, %2) {} : (tensor<-1x4x3xf32>, tensor<3x5xf32>) -> tensor<-1x4x3xf32>
//> 67: warning at «3»: 'pd_op.multiply' lines up dimension 1 of '%0' and dimension 0 of '%2', but their sizes are 4 and 3 [shape-clash]
(%8) = "pd_op.matmul" (%0, %2) {transpose_x:false,transpose_y:false} : (tensor<-1x4x3xf32>, tensor<3x5xf32>) -> tensor<-1x4x5xf32>
(%9) = "pd_op.matmul" (%0, %2) {transpose_x:false,transpose_y:false} : (tensor<-1x4x3xf32>, tensor<3x5xf32>) -> tensor<-1x4x3xf32>
//> 125: warning at «3»: 'pd_op.matmul' gives '%9' the shape ?x4x5, but its type says ?x4x3: the 3 must be the 5 of '%2' [shape-result]
(%10) = "pd_op.matmul" (%0, %2) {transpose_x:false,transpose_y:true} : (tensor<-1x4x3xf32>, tensor<3x5xf32>) -> tensor<-1x4x5xf32>
//> 102: warning at «5»: 'pd_op.matmul' sums over dimension 2 of '%0' and dimension 1 of '%2', but their sizes are 3 and 5 [shape-clash]
(%11) = "pd_op.matmul" (%0, %1) {transpose_x:false,transpose_y:false} : (tensor<-1x4x3xf32>, tensor<3xf32>) -> tensor<-1x4xf32>
(%12) = "pd_op.matmul" (%0, %1) {transpose_x:false,transpose_y:false} : (tensor<-1x4x3xf32>, tensor<3xf32>) -> tensor<-1x4x1xf32>
//> 112: warning at «tensor<-1x4x1xf32>»: 'pd_op.matmul' gives '%12' the shape ?x4, but its type says ?x4x1 [shape-result]
(%13) = "builtin.parameter" () {parameter_name:"p13"} : () -> tensor<5x3xf32>
(%14) = "pd_op.mv" (%13, %1) {} : (tensor<5x3xf32>, tensor<3xf32>) -> tensor<5xf32>
(%15) = "pd_op.mv" (%13, %1) {} : (tensor<5x3xf32>, tensor<3xf32>) -> tensor<3xf32>
//> 78: warning at «3»: 'pd_op.mv' gives '%15' the shape 5, but its type says 3: the 3 must be the 5 of '%13' [shape-result]
(%16) = "builtin.parameter" () {parameter_name:"p16"} : () -> tensor<5xf32>
(%17) = "builtin.parameter" () {parameter_name:"p17"} : () -> tensor<2x3xf32>
(%18) = "pd_op.addmm" (%16, %17, %2) {alpha:1,beta:1} : (tensor<5xf32>, tensor<2x3xf32>, tensor<3x5xf32>) -> tensor<2x5xf32>
(%19) = "pd_op.addmm" (%16, %17, %2) {alpha:1,beta:1} : (tensor<5xf32>, tensor<2x3xf32>, tensor<3x5xf32>) -> tensor<2x3xf32>
//> 119: warning at «3»: 'pd_op.addmm' gives '%19' the shape 2x5, but its type says 2x3: the 3 must be the 5 of '%2' [shape-result]
(%20) = "pd_op.softmax" (%0) {axis:3} : (tensor<-1x4x3xf32>) -> tensor<-1x4x3xf32>
//> 36: warning at «3»: 'pd_op.softmax' has the axis 3 in 'axis', but with 3 dimensions that must be from -3 to 2 [shape-argument]
(%21) = "pd_op.full_int_array" () {dtype:int64,place:Place(cpu),value:[-1]} : () -> tensor<1xi64>
(%22) = "pd_op.sum" (%0, %21) {dtype:Undefined,keepdim:true} : (tensor<-1x4x3xf32>, tensor<1xi64>) -> tensor<-1x4x1xf32>
(%23) = "pd_op.sum" (%0, %21) {dtype:Undefined,keepdim:true} : (tensor<-1x4x3xf32>, tensor<1xi64>) -> tensor<-1x4xf32>
//> 103: warning at «tensor<-1x4xf32>»: 'pd_op.sum' gives '%23' the shape ?x4x1, but its type says ?x4 [shape-result]
(%24) = "pd_op.mean" (%0) {axis:[],keepdim:false} : (tensor<-1x4x3xf32>) -> tensor<f32>
(%25) = "pd_op.mean" (%0) {axis:[],keepdim:false} : (tensor<-1x4x3xf32>) -> tensor<1xf32>
//> 77: warning at «tensor<1xf32>»: 'pd_op.mean' gives '%25' the shape scalar, but its type says 1 [shape-result]
(%26) = "pd_op.full" () {dtype:int32,place:Place(cpu),shape:[1],value:1} : () -> tensor<1xi32>
(%27) = "pd_op.argmax" (%0, %26) {dtype:int64,flatten:false,keepdims:false} : (tensor<-1x4x3xf32>, tensor<1xi32>) -> tensor<-1x3xi64>
(%28) = "pd_op.argmax" (%0, %26) {dtype:int64,flatten:false,keepdims:false} : (tensor<-1x4x3xf32>, tensor<1xi32>) -> tensor<-1x4xi64>
//> 128: warning at «4»: 'pd_op.argmax' gives '%28' the shape ?x3, but its type says ?x4: the 4 must be the 3 of '%0' [shape-result]
(%29) = "pd_op.full" () {dtype:float32,place:Place(cpu),shape:[2,3],value:0} : () -> tensor<2x3xf32>
(%30) = "pd_op.full" () {dtype:float32,place:Place(cpu),shape:[2,3],value:0} : () -> tensor<3x2xf32>
//> 93: warning at «3»: 'pd_op.full' gives '%30' the shape 2x3, but its type says 3x2 [shape-result]
(%31) = "pd_op.shape" (%0) {} : (tensor<-1x4x3xf32>) -> tensor<3xi32>
(%32) = "pd_op.shape" (%0) {} : (tensor<-1x4x3xf32>) -> tensor<2xi32>
//> 64: warning at «2»: 'pd_op.shape' gives '%32' the shape 3, but its type says 2 [shape-result]

// -----
// Layers.
(%0) = "builtin.parameter" () {parameter_name:"p0"} : () -> tensor<1x4x9x9xf32>
(%1) = "builtin.parameter" () {parameter_name:"p1"} : () -> tensor<6x2x3x3xf32>
(%2) = "pd_op.conv2d" (%0, %1) {data_format:"NCHW",dilations:[1,1],groups:2,padding_algorithm:"EXPLICIT",paddings:[1,1],strides:[2,2]} : (tensor<1x4x9x9xf32>, tensor<6x2x3x3xf32>) -> tensor<1x6x5x5xf32>
(%3) = "pd_op.conv2d" (%0, %1) {data_format:"NCHW",dilations:[1,1],groups:2,padding_algorithm:"EXPLICIT",paddings:[1,1],strides:[2,2]} : (tensor<1x4x9x9xf32>, tensor<6x2x3x3xf32>) -> tensor<1x6x4x5xf32>
//> 195: warning at «4»: 'pd_op.conv2d' gives '%3' the shape 1x6x5x5, but its type says 1x6x4x5 [shape-result]
(%4) = "pd_op.conv2d" (%0, %1) {data_format:"NCHW",dilations:[1,1],groups:1,padding_algorithm:"EXPLICIT",paddings:[1,1],strides:[2,2]} : (tensor<1x4x9x9xf32>, tensor<6x2x3x3xf32>) -> tensor<1x6x5x5xf32>
//> 169: warning at «2»: 'pd_op.conv2d' sums over dimension 1 of '%0' and dimension 1 of '%1', but their sizes are 4 and 2 [shape-clash]
(%5) = "builtin.parameter" () {parameter_name:"p5"} : () -> tensor<1x9x9x4xf32>
(%6) = "pd_op.conv2d" (%5, %1) {data_format:"NHWC",dilations:[1,1],groups:2,padding_algorithm:"VALID",paddings:[1,1],strides:[2,2]} : (tensor<1x9x9x4xf32>, tensor<6x2x3x3xf32>) -> tensor<1x4x4x6xf32>
(%7) = "pd_op.conv2d" (%5, %1) {data_format:"NHWC",dilations:[1,1],groups:2,padding_algorithm:"VALID",paddings:[1,1],strides:[2,2]} : (tensor<1x9x9x4xf32>, tensor<6x2x3x3xf32>) -> tensor<1x5x4x6xf32>
//> 190: warning at «5»: 'pd_op.conv2d' gives '%7' the shape 1x4x4x6, but its type says 1x5x4x6 [shape-result]
(%8) = "builtin.parameter" () {parameter_name:"p8"} : () -> tensor<4x3x3x3xf32>
(%9) = "pd_op.full_int_array" () {dtype:int64,place:Place(cpu),value:[]} : () -> tensor<0xi64>
(%10) = "pd_op.conv2d_transpose" (%0, %8, %9) {data_format:"NCHW",dilations:[1,1],groups:2,output_padding:[1,0],padding_algorithm:"EXPLICIT",paddings:[1,1],strides:[2,2]} : (tensor<1x4x9x9xf32>, tensor<4x3x3x3xf32>, tensor<0xi64>) -> tensor<1x6x18x17xf32>
(%11) = "pd_op.conv2d_transpose" (%0, %8, %9) {data_format:"NCHW",dilations:[1,1],groups:2,output_padding:[1,0],padding_algorithm:"EXPLICIT",paddings:[1,1],strides:[2,2]} : (tensor<1x4x9x9xf32>, tensor<4x3x3x3xf32>, tensor<0xi64>) -> tensor<1x6x17x17xf32>
//> 246: warning at «17»: 'pd_op.conv2d_transpose' gives '%11' the shape 1x6x18x17, but its type says 1x6x17x17 [shape-result]
(%12) = "pd_op.full_int_array" () {dtype:int64,place:Place(cpu),value:[2,2]} : () -> tensor<2xi64>
(%13) = "pd_op.pool2d" (%0, %12) {adaptive:false,ceil_mode:true,data_format:"NCHW",exclusive:true,global_pooling:false,padding_algorithm:"EXPLICIT",paddings:[0,0],pooling_type:"max",strides:[2,2]} : (tensor<1x4x9x9xf32>, tensor<2xi64>) -> tensor<1x4x5x5xf32>
(%14) = "pd_op.pool2d" (%0, %12) {adaptive:false,ceil_mode:true,data_format:"NCHW",exclusive:true,global_pooling:false,padding_algorithm:"EXPLICIT",paddings:[0,0],pooling_type:"max",strides:[2,2]} : (tensor<1x4x9x9xf32>, tensor<2xi64>) -> tensor<1x4x4x4xf32>
//> 251: warning at «4»: 'pd_op.pool2d' gives '%14' the shape 1x4x5x5, but its type says 1x4x4x4 [shape-result]
(%15) = "pd_op.pool2d" (%0, %12) {adaptive:true,ceil_mode:true,data_format:"NCHW",exclusive:true,global_pooling:false,padding_algorithm:"EXPLICIT",paddings:[0,0],pooling_type:"max",strides:[2,2]} : (tensor<1x4x9x9xf32>, tensor<2xi64>) -> tensor<1x4x2x2xf32>
(%16) = "pd_op.pool2d" (%0, %12) {adaptive:true,ceil_mode:true,data_format:"NCHW",exclusive:true,global_pooling:false,padding_algorithm:"EXPLICIT",paddings:[0,0],pooling_type:"max",strides:[2,2]} : (tensor<1x4x9x9xf32>, tensor<2xi64>) -> tensor<1x4x5x5xf32>
//> 250: warning at «5»: 'pd_op.pool2d' gives '%16' the shape 1x4x2x2, but its type says 1x4x5x5 [shape-result]
(%17) = "pd_op.nearest_interp" (%0, <<NULL VALUE>>, <<NULL VALUE>>, <<NULL VALUE>>) {align_corners:false,align_mode:0,data_format:"NCHW",interp_method:"nearest",out_d:-1,out_h:3,out_w:6,scale:[]} : (tensor<1x4x9x9xf32>, <<NULL TYPE>>, <<NULL TYPE>>, <<NULL TYPE>>) -> tensor<1x4x3x6xf32>
(%18) = "pd_op.nearest_interp" (%0, <<NULL VALUE>>, <<NULL VALUE>>, <<NULL VALUE>>) {align_corners:false,align_mode:0,data_format:"NCHW",interp_method:"nearest",out_d:-1,out_h:3,out_w:6,scale:[]} : (tensor<1x4x9x9xf32>, <<NULL TYPE>>, <<NULL TYPE>>, <<NULL TYPE>>) -> tensor<1x4x6x3xf32>
//> 280: warning at «6»: 'pd_op.nearest_interp' gives '%18' the shape 1x4x3x6, but its type says 1x4x6x3 [shape-result]
(%19) = "builtin.parameter" () {parameter_name:"p19"} : () -> tensor<4xf32>
(%20) = "builtin.parameter" () {parameter_name:"p20"} : () -> tensor<81xf32>
(%21, %22, %23) = "pd_op.group_norm" (%0, %19, <<NULL VALUE>>) {data_format:"NCHW",epsilon:1e-05,groups:2} : (tensor<1x4x9x9xf32>, tensor<4xf32>, <<NULL TYPE>>) -> tensor<1x4x9x9xf32>, tensor<1x2xf32>, tensor<1x2xf32>
(%24, %25, %26) = "pd_op.group_norm" (%0, %20, <<NULL VALUE>>) {data_format:"NCHW",epsilon:1e-05,groups:2} : (tensor<1x4x9x9xf32>, tensor<81xf32>, <<NULL TYPE>>) -> tensor<1x4x9x9xf32>, tensor<1x2xf32>, tensor<1x2xf32>
//> 139: warning at «81»: 'pd_op.group_norm' lines up dimension 1 of '%0' and dimension 0 of '%20', but their sizes are 4 and 81 [shape-clash]
(%27, %28, %29) = "pd_op.layer_norm" (%0, %20, <<NULL VALUE>>) {begin_norm_axis:2,epsilon:1e-05} : (tensor<1x4x9x9xf32>, tensor<81xf32>, <<NULL TYPE>>) -> tensor<1x4x9x9xf32>, tensor<1x4xf32>, tensor<1x4xf32>
(%30, %31, %32) = "pd_op.layer_norm" (%0, %19, <<NULL VALUE>>) {begin_norm_axis:2,epsilon:1e-05} : (tensor<1x4x9x9xf32>, tensor<4xf32>, <<NULL TYPE>>) -> tensor<1x4x9x9xf32>, tensor<1x4xf32>, tensor<1x4xf32>
//> 129: warning at «4»: 'pd_op.layer_norm' normalizes 81 elements of '%0' at a time, but '%19' has 4 [shape-clash]
(%33) = "builtin.parameter" () {parameter_name:"p33"} : () -> tensor<2x7xi64>
(%34) = "builtin.parameter" () {parameter_name:"p34"} : () -> tensor<100x8xf32>
(%35) = "pd_op.embedding" (%33, %34) {padding_idx:-1,sparse:false} : (tensor<2x7xi64>, tensor<100x8xf32>) -> tensor<2x7x8xf32>
(%36) = "pd_op.embedding" (%33, %34) {padding_idx:-1,sparse:false} : (tensor<2x7xi64>, tensor<100x8xf32>) -> tensor<2x7x100xf32>
//> 121: warning at «100»: 'pd_op.embedding' gives '%36' the shape 2x7x8, but its type says 2x7x100: the 100 must be the 8 of '%34' [shape-result]

// -----
// Arrangements and parts.
(%0) = "builtin.parameter" () {parameter_name:"p0"} : () -> tensor<2x1x6xf32>
(%1) = "pd_op.full_int_array" () {dtype:int64,place:Place(cpu),value:[0,-1,2]} : () -> tensor<3xi64>
(%2) = "pd_op.reshape" (%0, %1) {} : (tensor<2x1x6xf32>, tensor<3xi64>) -> tensor<2x3x2xf32>
(%3) = "pd_op.reshape" (%0, %1) {} : (tensor<2x1x6xf32>, tensor<3xi64>) -> tensor<1x6x2xf32>
//> 83: warning at «1»: 'pd_op.reshape' gives '%3' the shape 2x3x2, but its type says 1x6x2 [shape-result]
(%4) = "pd_op.full" () {dtype:int32,place:Place(cpu),shape:[1],value:5} : () -> tensor<1xi32>
(%5) = "pd_op.full" () {dtype:int32,place:Place(cpu),shape:[1],value:-1} : () -> tensor<1xi32>
(%6) = "builtin.combine" (%4, %5) {} : (tensor<1xi32>, tensor<1xi32>) -> vec[tensor<1xi32>,tensor<1xi32>]
(%7) = "pd_op.reshape" (%0, %6) {} : (tensor<2x1x6xf32>, vec[tensor<1xi32>,tensor<1xi32>]) -> tensor<5x-1xf32>
//> 25: warning at «%0»: 'pd_op.reshape' has 12 elements in '%0', but the shape 5x? holds a multiple of 5 [shape-clash]
(%8) = "pd_op.transpose" (%0) {perm:[2,0,1]} : (tensor<2x1x6xf32>) -> tensor<6x2x1xf32>
(%9) = "pd_op.transpose" (%0) {perm:[2,0,1]} : (tensor<2x1x6xf32>) -> tensor<1x6x2xf32>
//> 78: warning at «1»: 'pd_op.transpose' gives '%9' the shape 6x2x1, but its type says 1x6x2: the 1 must be the 6 of '%0' [shape-result]
(%10) = "pd_op.flatten" (%0) {start_axis:1,stop_axis:-1} : (tensor<2x1x6xf32>) -> tensor<2x6xf32>
(%11) = "pd_op.flatten" (%0) {start_axis:1,stop_axis:-1} : (tensor<2x1x6xf32>) -> tensor<12xf32>
//> 83: warning at «tensor<12xf32>»: 'pd_op.flatten' gives '%11' the shape 2x6, but its type says 12 [shape-result]
(%12) = "pd_op.full_int_array" () {dtype:int64,place:Place(cpu),value:[0,1]} : () -> tensor<2xi64>
(%13) = "pd_op.squeeze" (%0, %12) {} : (tensor<2x1x6xf32>, tensor<2xi64>) -> tensor<2x6xf32>
(%14) = "pd_op.squeeze" (%0, %12) {} : (tensor<2x1x6xf32>, tensor<2xi64>) -> tensor<6xf32>
//> 78: warning at «tensor<6xf32>»: 'pd_op.squeeze' gives '%14' the shape 2x6, but its type says 6 [shape-result]
(%15) = "pd_op.full_int_array" () {dtype:int64,place:Place(cpu),value:[1,0]} : () -> tensor<2xi64>
(%16) = "pd_op.unsqueeze" (%0, %15) {} : (tensor<2x1x6xf32>, tensor<2xi64>) -> tensor<1x2x1x1x6xf32>
(%17) = "pd_op.unsqueeze" (%0, %15) {} : (tensor<2x1x6xf32>, tensor<2xi64>) -> tensor<1x1x2x1x6xf32>
//> 89: warning at «1»: 'pd_op.unsqueeze' gives '%17' the shape 1x2x1x1x6, but its type says 1x1x2x1x6: the 1 must be the 2 of '%0' [shape-result]
(%18) = "pd_op.full_int_array" () {dtype:int64,place:Place(cpu),value:[3,-1,4,-1]} : () -> tensor<4xi64>
(%19) = "pd_op.expand" (%0, %18) {} : (tensor<2x1x6xf32>, tensor<4xi64>) -> tensor<3x2x4x6xf32>
(%20) = "pd_op.expand" (%0, %18) {} : (tensor<2x1x6xf32>, tensor<4xi64>) -> tensor<3x2x4x1xf32>
//> 90: warning at «1»: 'pd_op.expand' gives '%20' the shape 3x2x4x6, but its type says 3x2x4x1 [shape-result]
(%21) = "pd_op.full_int_array" () {dtype:int64,place:Place(cpu),value:[2]} : () -> tensor<1xi64>
(%22) = "pd_op.tile" (%0, %21) {} : (tensor<2x1x6xf32>, tensor<1xi64>) -> tensor<2x1x12xf32>
(%23) = "pd_op.tile" (%0, %21) {} : (tensor<2x1x6xf32>, tensor<1xi64>) -> tensor<4x1x6xf32>
//> 82: warning at «4»: 'pd_op.tile' gives '%23' the shape 2x1x12, but its type says 4x1x6: the 4 must be the 2 of '%0' [shape-result]
(%24) = "pd_op.full_int_array" () {dtype:int64,place:Place(cpu),value:[3,1,1,2]} : () -> tensor<4xi64>
(%25) = "pd_op.tile" (%0, %24) {} : (tensor<2x1x6xf32>, tensor<4xi64>) -> tensor<3x2x1x12xf32>
(%26) = "pd_op.tile" (%0, %24) {} : (tensor<2x1x6xf32>, tensor<4xi64>) -> tensor<2x1x12xf32>
//> 75: warning at «tensor<2x1x12xf32>»: 'pd_op.tile' gives '%26' the shape 3x2x1x12, but its type says 2x1x12 [shape-result]
(%27) = "builtin.combine" (%0, %0) {} : (tensor<2x1x6xf32>, tensor<2x1x6xf32>) -> vec[tensor<2x1x6xf32>,tensor<2x1x6xf32>]
(%28) = "pd_op.full" () {dtype:int32,place:Place(cpu),shape:[1],value:2} : () -> tensor<1xi32>
(%29) = "pd_op.concat" (%27, %28) {} : (vec[tensor<2x1x6xf32>,tensor<2x1x6xf32>], tensor<1xi32>) -> tensor<2x1x12xf32>
(%30) = "pd_op.concat" (%27, %28) {} : (vec[tensor<2x1x6xf32>,tensor<2x1x6xf32>], tensor<1xi32>) -> tensor<4x1x6xf32>
//> 108: warning at «4»: 'pd_op.concat' gives '%30' the shape 2x1x12, but its type says 4x1x6: the 4 must be the 2 of item 0 of '%27' [shape-result]
(%31) = "builtin.parameter" () {parameter_name:"p31"} : () -> tensor<3x1x6xf32>
(%32) = "builtin.combine" (%0, %31) {} : (tensor<2x1x6xf32>, tensor<3x1x6xf32>) -> vec[tensor<2x1x6xf32>,tensor<3x1x6xf32>]
(%33) = "pd_op.concat" (%32, %28) {} : (vec[tensor<2x1x6xf32>,tensor<3x1x6xf32>], tensor<1xi32>) -> tensor<2x1x12xf32>
//> 70: warning at «3»: 'pd_op.concat' lines up dimension 0 of item 0 of '%32' and dimension 0 of item 1 of '%32', but their sizes are 2 and 3 [shape-clash]
(%34) = "pd_op.stack" (%27) {axis:-1} : (vec[tensor<2x1x6xf32>,tensor<2x1x6xf32>]) -> tensor<2x1x6x2xf32>
(%35) = "pd_op.stack" (%27) {axis:-1} : (vec[tensor<2x1x6xf32>,tensor<2x1x6xf32>]) -> tensor<2x2x1x6xf32>
//> 96: warning at «2»: 'pd_op.stack' gives '%35' the shape 2x1x6x2, but its type says 2x2x1x6: the 2 must be the 1 of item 0 of '%27' [shape-result]
(%36) = "pd_op.full_int_array" () {dtype:int64,place:Place(cpu),value:[2,-1]} : () -> tensor<2xi64>
(%37) = "pd_op.split" (%0, %36, %28) {} : (tensor<2x1x6xf32>, tensor<2xi64>, tensor<1xi32>) -> vec[tensor<2x1x2xf32>,tensor<2x1x4xf32>]
(%38) = "pd_op.split" (%0, %36, %28) {} : (tensor<2x1x6xf32>, tensor<2xi64>, tensor<1xi32>) -> vec[tensor<2x1x2xf32>,tensor<2x1x3xf32>]
//> 129: warning at «3»: 'pd_op.split' gives item 1 of '%38' the shape 2x1x4, but its type says 2x1x3 [shape-result]
(%39) = "pd_op.split_with_num" (%0, %28) {num:2} : (tensor<2x1x6xf32>, tensor<1xi32>) -> vec[tensor<2x1x3xf32>,tensor<2x1x3xf32>]
(%40) = "pd_op.split_with_num" (%0, %28) {num:3} : (tensor<2x1x6xf32>, tensor<1xi32>) -> vec[tensor<2x1x3xf32>,tensor<2x1x3xf32>]
//> 47: warning at «3»: 'pd_op.split_with_num' cuts into 3 parts, but gives a vec of 2 [shape-argument]
(%41) = "pd_op.full_int_array" () {dtype:int64,place:Place(cpu),value:[0,-4]} : () -> tensor<2xi64>
(%42) = "pd_op.full_int_array" () {dtype:int64,place:Place(cpu),value:[1,2147483647]} : () -> tensor<2xi64>
(%43) = "pd_op.slice" (%0, %41, %42) {axes:[0,2],decrease_axis:[0],infer_flags:[1,1]} : (tensor<2x1x6xf32>, tensor<2xi64>, tensor<2xi64>) -> tensor<1x4xf32>
(%44) = "pd_op.slice" (%0, %41, %42) {axes:[0,2],decrease_axis:[0],infer_flags:[1,1]} : (tensor<2x1x6xf32>, tensor<2xi64>, tensor<2xi64>) -> tensor<1x1x4xf32>
//> 142: warning at «tensor<1x1x4xf32>»: 'pd_op.slice' gives '%44' the shape 1x4, but its type says 1x1x4 [shape-result]
(%45) = "pd_op.full_int_array" () {dtype:int64,place:Place(cpu),value:[1]} : () -> tensor<1xi64>
(%46) = "pd_op.full_int_array" () {dtype:int64,place:Place(cpu),value:[6]} : () -> tensor<1xi64>
(%47) = "pd_op.full_int_array" () {dtype:int64,place:Place(cpu),value:[2]} : () -> tensor<1xi64>
(%48) = "pd_op.strided_slice" (%0, %45, %46, %47) {axes:[2]} : (tensor<2x1x6xf32>, tensor<1xi64>, tensor<1xi64>, tensor<1xi64>) -> tensor<2x1x3xf32>
(%49) = "pd_op.strided_slice" (%0, %45, %46, %47) {axes:[2]} : (tensor<2x1x6xf32>, tensor<1xi64>, tensor<1xi64>, tensor<1xi64>) -> tensor<2x1x2xf32>
//> 143: warning at «2»: 'pd_op.strided_slice' gives '%49' the shape 2x1x3, but its type says 2x1x2 [shape-result]
(%50) = "pd_op.pad" (%0, %28) {paddings:[0,0,1,2,0,0]} : (tensor<2x1x6xf32>, tensor<1xi32>) -> tensor<2x4x6xf32>
(%51) = "pd_op.pad" (%0, %28) {paddings:[0,0,1,2,0,0]} : (tensor<2x1x6xf32>, tensor<1xi32>) -> tensor<2x3x6xf32>
//> 105: warning at «3»: 'pd_op.pad' gives '%51' the shape 2x4x6, but its type says 2x3x6 [shape-result]
(%52) = "builtin.parameter" () {parameter_name:"p52"} : () -> tensor<5xi64>
(%53) = "pd_op.gather" (%0, %52, %28) {} : (tensor<2x1x6xf32>, tensor<5xi64>, tensor<1xi32>) -> tensor<2x1x5xf32>
(%54) = "pd_op.gather" (%0, %52, %28) {} : (tensor<2x1x6xf32>, tensor<5xi64>, tensor<1xi32>) -> tensor<5x1x6xf32>
//> 104: warning at «5»: 'pd_op.gather' gives '%54' the shape 2x1x5, but its type says 5x1x6: the 5 must be the 2 of '%0' [shape-result]
(%55) = "builtin.parameter" () {parameter_name:"p55"} : () -> tensor<7x2xi64>
(%56) = "pd_op.gather_nd" (%0, %55) {} : (tensor<2x1x6xf32>, tensor<7x2xi64>) -> tensor<7x6xf32>
(%57) = "pd_op.gather_nd" (%0, %55) {} : (tensor<2x1x6xf32>, tensor<7x2xi64>) -> tensor<7x1x6xf32>
//> 82: warning at «tensor<7x1x6xf32>»: 'pd_op.gather_nd' gives '%57' the shape 7x6, but its type says 7x1x6 [shape-result]
(%58, %59) = "pd_op.topk" (%0, %28) {axis:-1,largest:true,sorted:true} : (tensor<2x1x6xf32>, tensor<1xi32>) -> tensor<2x1x2xf32>, tensor<2x1x2xi64>
(%60, %61) = "pd_op.topk" (%0, %28) {axis:-1,largest:true,sorted:true} : (tensor<2x1x6xf32>, tensor<1xi32>) -> tensor<2x1x6xf32>, tensor<2x1x2xi64>
//> 123: warning at «6»: 'pd_op.topk' gives '%60' the shape 2x1x2, but its type says 2x1x6 [shape-result]

// -----
// A constant that an in-place op changes says nothing of the axis.
(%0) = "builtin.parameter" () {parameter_name:"p0"} : () -> tensor<2x3xf32>
(%1) = "pd_op.full" () {dtype:int32,place:Place(cpu),shape:[1],value:0} : () -> tensor<1xi32>
(%2) = "pd_op.increment_" (%1) {value:1} : (tensor<1xi32>) -> tensor<1xi32>
(%3) = "builtin.combine" (%0, %0) {} : (tensor<2x3xf32>, tensor<2x3xf32>) -> vec[tensor<2x3xf32>,tensor<2x3xf32>]
(%4) = "pd_op.concat" (%3, %1) {} : (vec[tensor<2x3xf32>,tensor<2x3xf32>], tensor<1xi32>) -> tensor<2x6xf32>

// -----
// Two ops that differ only in what was combined for them are each checked.
(%0) = "builtin.parameter" () {parameter_name:"p0"} : () -> tensor<12xf32>
(%1) = "pd_op.full" () {dtype:int32,place:Place(cpu),shape:[1],value:3} : () -> tensor<1xi32>
(%2) = "pd_op.full" () {dtype:int32,place:Place(cpu),shape:[1],value:4} : () -> tensor<1xi32>
(%3) = "builtin.combine" (%1, %2) {} : (tensor<1xi32>, tensor<1xi32>) -> vec[tensor<1xi32>,tensor<1xi32>]
(%4) = "builtin.combine" (%2, %1) {} : (tensor<1xi32>, tensor<1xi32>) -> vec[tensor<1xi32>,tensor<1xi32>]
(%5) = "pd_op.reshape" (%0, %3) {} : (tensor<12xf32>, vec[tensor<1xi32>,tensor<1xi32>]) -> tensor<3x4xf32>
(%6) = "pd_op.reshape" (%0, %4) {} : (tensor<12xf32>, vec[tensor<1xi32>,tensor<1xi32>]) -> tensor<3x4xf32>
//> 99: warning at «3»: 'pd_op.reshape' gives '%6' the shape 4x3, but its type says 3x4 [shape-result]
