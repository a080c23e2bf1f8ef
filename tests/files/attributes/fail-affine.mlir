// Each gives one error.
"demo.op"() {value = affine_map<(row, column) -> (row + colum)>} : () -> ()
//> 57: error at «colum»: 'colum' is not declared as a dimension or a symbol; did you mean 'column'? [affine-undeclared-name]
"demo.op"() {value = affine_map<(i)[i] -> (i)>} : () -> ()
//> 37: error at «i»: 'i' is declared twice [affine-duplicate-name]
"demo.op"() {value = affine_map<(i, j) -> (1 + (i + 1) * j)>} : () -> ()
//> 48: error at «(i + 1) * j»: both sides of '*' hold a dimension; expected only constants and symbols on one of them [affine-not-affine]
"demo.op"() {value = affine_map<(i)[n] -> (n floordiv i)>} : () -> ()
//> 55: error at «i»: the right side of 'floordiv' holds a dimension; expected only constants and symbols [affine-not-affine]
"demo.op"() {value = affine_map<(i) -> (i / 2)>} : () -> ()
//> 43: error at «/»: affine expressions have no '/'; did you mean 'floordiv'? [syntax]
"demo.op"() {value = affine_map<(i) -> (i +)>} : () -> ()
//> 44: error at «)»: expected a dimension, a symbol, an integer or '(', but found ')' [syntax]
"demo.op"() {value = affine_map<(i) : (i >= 0)>} : () -> ()
//> 37: error at «:»: expected '->' before the results of a map, but found ':' [syntax]
"demo.op"() {value = affine_set<(i) : (i > 0)>} : () -> ()
//> 42: error at «>»: a constraint compares with '>=', '<=' or '==', found '>' [affine-constraint]
"demo.op"() {value = affine_set<(i) : (i = 0)>} : () -> ()
//> 42: error at «=»: a constraint compares with '>=', '<=' or '==', found '=' [affine-constraint]
"demo.op"() {value = affine_set<(i) : (i)>} : () -> ()
//> 41: error at «)»: expected '>=', '<=' or '==', but found ')' [syntax]
