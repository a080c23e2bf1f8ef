// Each program of a log has names of its own.
===-------------------------------------------------------------------------===
//> 1: note at «===-------------------------------------…»: skipped the banners and messages around the program [skipped-text]
         IRPrinting on builtin.module before dead_code_elimination_pass pass
===-------------------------------------------------------------------------===
{
    (%0) = "builtin.parameter" () {parameter_name:"x"} : () -> tensor<2xf32>
    (%1) = "pd_op.relu" (%0) {} : (tensor<2xf32>) -> tensor<2xf32>
}

ForwardProgram is : {
    (%0) = "builtin.parameter" () {parameter_name:"x"} : () -> tensor<4xf32>
}

//= {
//=     (%0) = "builtin.parameter" () {parameter_name:"x"} : () -> tensor<2xf32>
//=     (%1) = "pd_op.relu" (%0) {} : (tensor<2xf32>) -> tensor<2xf32>
//= }
//= {
//=     (%0) = "builtin.parameter" () {parameter_name:"x"} : () -> tensor<4xf32>
//= }

// -----
332: ==== The network ====
//> 1: note at «332: »: skipped log prefixes and the text around the IR [skipped-text]
332: {
332:     (%0) = "cinn_op.group" () -> tensor<2xf32> {
332:         (%1) = "builtin.parameter" () {parameter_name:"x"} : () -> tensor<2xf32>
332:         () = "cf.yield" (%1) {} : (tensor<2xf32>) ->
332:     }
332: }
332: {outputs} =  instruction_name[idx] ({inputs})
//> 6: note at «{outputs} =  instruction_name[idx] ({inp…»: skipped the banners and messages around the program [skipped-text]
332: 0: ( 1 )  = pd_op.fetch ( 0 )

//= {
//=     (%0) = "cinn_op.group" () -> tensor<2xf32> {
//=         (%1) = "builtin.parameter" () {parameter_name:"x"} : () -> tensor<2xf32>
//=         () = "cf.yield" (%1) {} : (tensor<2xf32>) ->
//=     }
//= }

// -----
// The executor numbers each op from %0, among lines that only look like ops.
executor.cc:12 -----------------------------
//> 1: note at «executor.cc:12 »: skipped a prefix that the lines repeat and the text around the IR [skipped-text]
executor.cc:14  (%0) = "builtin.parameter" () {parameter_name:"x"} : () -> tensor<2xf32>
executor.cc:70 Value   : (   [0x81e4bf0]) = pd_op.data()
//> 26: note at «(   [0x81e4bf0]) = pd_op.data()»: skipped the banners and messages around the program [skipped-text]
executor.cc:70 Value   : () = builtin.set_parameter( [0x81e4bf0])
executor.cc:12 -----------------------------
executor.cc:14  (%0) = "builtin.parameter" () {parameter_name:"y"} : () -> tensor<4xf32>

//= {
//=     (%0) = "builtin.parameter" () {parameter_name:"x"} : () -> tensor<2xf32>
//= }
//= {
//=     (%0) = "builtin.parameter" () {parameter_name:"y"} : () -> tensor<4xf32>
//= }

// -----
{ // What the shape analysis and authors add.
    (%0) = "builtin.parameter" () {parameter_name:"x"} : () -> tensor<-1xf32> { (shape[S0], data[NULL]) }	(op_7)
    (%1) = "pd_op.exp" (%0) {} : (tensor<-1xf32>) -> tensor<-1xf32> {<shape[S0], data[NULL]>} -> {<shape[S0], data[NULL]>}
    ...
    // (%2) = "pd_op.commented_out" () {} : () -> f32
    (%2) = "pd_op.exp" (%1) {a:1,
                             b:2}
        : (tensor<-1xf32>) -> tensor<-1xf32>  # wrapped by hand
    (%3) = "pd_op.exp" (%2) {} : (tensor<-1xf32>) -> tensor<-1xf32> <- here
//> 69: warning at «<- here»: this follows the end of an op, and was skipped [pir-skipped-text]
    and then a few more
//> 5: warning at «and then a few more»: this line is no op, and was skipped [pir-skipped-text]
}

//= {
//=     (%0) = "builtin.parameter" () {parameter_name:"x"} : () -> tensor<-1xf32>
//=     (%1) = "pd_op.exp" (%0) {} : (tensor<-1xf32>) -> tensor<-1xf32>
//=     (%2) = "pd_op.exp" (%1) {a:1,b:2} : (tensor<-1xf32>) -> tensor<-1xf32>
//=     (%3) = "pd_op.exp" (%2) {} : (tensor<-1xf32>) -> tensor<-1xf32>
//= }

// -----
// A program that is quoted in a comment.
//> 4: note at «A program that is quoted in a comment.»: skipped the banners and messages around the program [skipped-text]
// {
//   (%0) = "builtin.parameter" () {parameter_name:"x"} : () -> tensor<2xf32>
// }

//= {
//=     (%0) = "builtin.parameter" () {parameter_name:"x"} : () -> tensor<2xf32>
//= }
