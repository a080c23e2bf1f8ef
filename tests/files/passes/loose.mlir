// passes: fold-constants,cse,dce,symbol-dce
// Loose ops stay, take the new operands, and keep alive the symbols that they name.
func.func @main(%buffer: memref<4xi32>, %c: i1) {
  %one = arith.constant 1 : index
  %two = arith.addi %one, %one : index
  %again = arith.constant 2 : index
  %pair:2 = arith.mului_extended %two, %again : index
  %first = demo.load %buffer[%two] : memref<4xi32> -> i32
  %second = demo.load %buffer[%again] : memref<4xi32> -> i32
  affine.for %i = 0 to %pair#0 {
    %twice = arith.addi %first, %first : i32
    %unused = arith.muli %twice, %twice : i32
    %same = arith.addi %first, %first : i32
    demo.launch async [%pair#1] kernel = @kernel(%same)
  }
  llvm.cond_br %c, ^exit, ^exit
^never:
  llvm.br ^exit
^exit:
  return
}
func.func private @kernel(i32)
func.func private @unnamed()

//= module {
//=   func.func @main(%buffer: memref<4xi32>, %c: i1) {
//=     %two = arith.constant 2 : index
//=     %pair = arith.constant 4 : index
//=     %pair_0 = arith.constant 0 : index
//=     %first = demo.load %buffer[%two] : memref<4xi32> -> i32
//=     %second = demo.load %buffer[%two] : memref<4xi32> -> i32
//=     affine.for %i = 0 to %pair {
//=       %twice = arith.addi %first, %first : i32
//=       demo.launch async [%pair_0] kernel = @kernel(%twice)
//=     }
//=     llvm.cond_br %c, ^bb1, ^bb1
//=   ^bb1:  // 2 preds: ^bb0, ^bb0
//=     return
//=   }
//=   func.func private @kernel(i32)
//= }
