// In an excerpt, each missing name is one error.
(%5) = "pd_op.add" (%3, %kwarg_x {stop_gradient:true}) {} : (tensor<2xf32>, tensor<2xf32>) -> tensor<2xf32>
//> 21: error at «%3»: '%3' is not defined in this program [undefined-value]
//> 25: error at «%kwarg_x»: '%kwarg_x' is not defined in this program [undefined-value]
(%6) = "pd_op.add" (%3, %7) {} : (tensor<2xf32>, tensor<2xf32>) -> tensor<2xf32>
//> 25: error at «%7»: 'pd_op.add' uses '%7' before it is defined [dominance]
(%7) = "pd_op.exp" (%5) {} : (tensor<2xf32>) -> tensor<2xf32>

// -----
// A bad attribute or type does not hide the next, and raises nothing where its value is used.
(%0) = "builtin.parameter" () {parameter_name:"x",a:(Int32)1.5,b:(pd_op.DataType)flaot32,c:Place(gpu:x),c:<backend:GPU|layout:NCWH|dtype:bool>} : () -> tensor<?x2xf32>
//> 60: error at «1.5»: expected an integer that fits 32 bits, found '1.5' [pir-number]
//> 82: error at «flaot32»: 'flaot32' is none of Paddle's data types; did you mean 'float32'? [pir-enumerator]
//> 98: error at «gpu:x»: expected a device such as 'cpu' or 'gpu:0', found 'gpu:x' [pir-place]
//> 105: error at «c»: 'c' is given twice [dictionary-duplicate-key]
//> 127: error at «NCWH»: 'NCWH' is none of Paddle's data layouts; did you mean 'NCHW'? [pir-enumerator]
//> 160: error at «?»: expected a size, which is -1 if it is unknown, found '?' [syntax]
(%1, %2) = "builtin.split" (%0) {} : (tensor<2xf32>) -> tensr<2xf32>, tensor<2xi1>
//> 57: error at «tensr»: 'tensr' is none of PIR's types; did you mean 'tensor'? [pir-unknown-type]
//> 80: error at «i1»: 'i1' is none of PIR's types; did you mean 'b'? [pir-unknown-type]

// -----
// Nor does a broken op hide the next, or the ops inside it.
{
    (%0) = "builtin.parameter" () {parameter_name:"x} : () -> tensor<1xb>
//> 51: error at «"»: this string is never closed, or has a quote in it with no backslash [unterminated-string]
    (%1) = "pd_op.exp" (%0) {axis = 1} : (tensor<1xb>) -> tensor<1xb>
//> 35: error at «=»: expected ':', found '=' [syntax]
    (%2) = "pd_op.exp" (%1) {axis:1
//> 35: error at «1»: expected ',' or '}', but the line ends here [syntax]
    (%3) = "pd_op.if" (%2 {} -> tensor<1xb> {
//> 30: error at «-»: expected ',' or ')', found '-' [syntax]
        () = "cf.yield" (%9) {} : (tensor<1xb>) ->
//> 26: error at «%9»: '%9' is not defined in this program [undefined-value]
    } else {
    }
    %4 = "pd_op.exp" (%3) {} : (tensor<1xb>) -> tensor<1xb>
//> 5: error at «%4 = "pd_op.exp" (%3) {} : (tensor<1xb>)…»: this looks like an op, but does not start with its results, as in '(%0) = ' or '() = ' [pir-skipped-text]
}

// -----
(%0) = "cinn_op.group" () -> tensor<2xf32> {
    (%1) = "cinn_op.fusion" () -> tensor<2xf32> {
//> 49: error at «{»: this '{' is never closed [unbalanced-brackets]
        (%2) = "builtin.parameter" () {parameter_name:"x"} : () -> tensor<2xf32>
