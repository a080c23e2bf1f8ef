tfg.graph #tf_type.version<producer = 1, min_consumer = 0> {
  %c0 = NoOp name("a") device("/cpu:0")
//> 24: error at «device»: 'device' is out of place; a node has 'device', 'assigned_device' and 'name' in that order, once each [syntax]
  %c1 = NoOp name(1)
//> 19: error at «1»: 'tfg.NoOp' needs 'name' to be a string, but it is '1 : i64' [attribute-constraint]
  %x, %c2 = Placeholder {dtype = f32} : () -> (tensor<f32>)
  %y, %c3 = Neg(%x) {T = f32} : () -> (tensor<f32>)
//> 33: error at «() -> (tensor<f32>)»: the op has 1 operand, but this gives 0 types for it [operand-type-count]
  %c4 = "tfg.NoOp"(%c2, %x) : (!tf_type.control, tensor<f32>) -> !tf_type.control
//> 25: error at «%x»: 'tfg.NoOp' has the data operand #1 after a control operand, but control values come last [tf-control-order]
}

// -----

tfg.func @f(%c: tensor<i1>, %x: tensor<f32>) -> (tensor<i32>) {
//> 12: error at «(%c: tensor<i1>, %x: tensor<f32>) -> (te…»: 'tfg.func' has type 'tensor<i32>' for result #0, but operand #0 of its return has type 'tensor<f32>' [return-mismatch]
  %y, %ctl = If(%c, %x) {Tin = [i32], Tout = [], then_branch = #tf_type.func<@f, {}>, else_branch = #tf_type.func<@g, {}>} : (tensor<i1>, tensor<f32>) -> (tensor<i32>)
//> 14: error at «If»: 'tfg.If' has 1 argument, but @f has 2 inputs [tf-control-flow-types]
//> 32: error at «[i32]»: 'tfg.If' has 'i32' in 'Tin', but argument #0 is 'tensor<f32>' [type-mismatch]
//> 46: error at «[]»: 'tfg.If' has 1 result, but 'Tout' has 0 types [tf-list-length]
  return(%x) : tensor<f32>
}
tfg.func @g(%x: tensor<f64>) -> (tensor<i32>) {
//> 1: error at «tfg.func»: 'tfg.func' needs its region 'body' to end with 'tfg.return', but it ends with 'tfg.NoOp' [wrong-terminator]
  %ctl = NoOp
}

// -----

tfg.func @f(%n: tensor<i32>) {
  %a, %c0 = CaseRegion %n {
//> 3: error at «%a»: 'tfg.CaseRegion' has 1 result, but the yield has 0 operands [tf-control-flow-types]
    yield
  } {branch_attrs = []} : (tensor<i32>) -> tensor<i32>
//> 21: error at «[]»: 'tfg.CaseRegion' has 1 region, but 'branch_attrs' has attributes for 0 [tf-list-length]
  %c1 = WhileRegion {
//> 9: error at «WhileRegion»: 'tfg.WhileRegion' needs this region to end with 'tfg.condition', but it ends with 'tfg.yield' [wrong-terminator]
    yield
  } do {
    yield
  } {parallel_iterations = 1}
  return
}
