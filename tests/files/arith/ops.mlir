%yes = arith.constant 1 : i1
%no = arith.constant false
%size = arith.constant 16 : index
%minus = arith.constant -3 : i8
%half = arith.constant {my.note} 0.5 : f32
%ones = arith.constant dense<1> : vector<[4]xi32>

//= module {
//=   %true = arith.constant true
//=   %false = arith.constant false
//=   %c16 = arith.constant 16 : index
//=   %c-3_i8 = arith.constant -3 : i8
//=   %cst = arith.constant {my.note} 5.000000e-01 : f32
//=   %cst_0 = arith.constant dense<1> : vector<[4]xi32>
//= }

// -----

func.func @flags(%n: i32, %x: tensor<?xf32>) {
  %0 = arith.addi %n, %n overflow<nuw, nsw> : i32
  %1 = arith.muli %n, %n overflow<none> : i32
  %2 = arith.shli %n, %n {overflowFlags = #arith.overflow<nuw>} : i32
  %3 = arith.divsi %n, %n exact {my.note} : i32
  %4 = arith.addf %x, %x fastmath<ninf, nnan> : tensor<?xf32>
  %5 = arith.negf %x fastmath<reassoc, nnan, ninf, nsz, arcp, contract, afn> : tensor<?xf32>
  %6 = arith.mulf %x, %x fastmath #arith.fastmath<contract> {my.note} : tensor<?xf32>
  return
}

//= module {
//=   func.func @flags(%arg0: i32, %arg1: tensor<?xf32>) {
//=     %0 = arith.addi %arg0, %arg0 overflow<nsw, nuw> : i32
//=     %1 = arith.muli %arg0, %arg0 : i32
//=     %2 = arith.shli %arg0, %arg0 overflow<nuw> : i32
//=     %3 = arith.divsi %arg0, %arg0 exact {my.note} : i32
//=     %4 = arith.addf %arg1, %arg1 fastmath<nnan,ninf> : tensor<?xf32>
//=     %5 = arith.negf %arg1 fastmath<fast> : tensor<?xf32>
//=     %6 = arith.mulf %arg1, %arg1 fastmath<contract> {my.note} : tensor<?xf32>
//=     return
//=   }
//= }

// -----

func.func @choose(%n: vector<2xi64>, %x: f16, %c: i1) {
  %less = arith.cmpi "slt", %n, %n : vector<2xi64>
  %nan = arith.cmpf uno, %x, %x fastmath<ninf> : f16
  %0 = arith.select %less, %n, %n : vector<2xi1>, vector<2xi64>
  %1 = arith.select %nan, %n, %n : i1, vector<2xi64>
  %2:2 = arith.addui_extended %n, %n : vector<2xi64>, vector<2xi1>
  %3:2 = arith.mulsi_extended %c, %c : i1
  return
}

//= module {
//=   func.func @choose(%arg0: vector<2xi64>, %arg1: f16, %arg2: i1) {
//=     %0 = arith.cmpi slt, %arg0, %arg0 : vector<2xi64>
//=     %1 = arith.cmpf uno, %arg1, %arg1 fastmath<ninf> : f16
//=     %2 = arith.select %0, %arg0, %arg0 : vector<2xi1>, vector<2xi64>
//=     %3 = arith.select %1, %arg0, %arg0 : vector<2xi64>
//=     %sum, %overflow = arith.addui_extended %arg0, %arg0 : vector<2xi64>, vector<2xi1>
//=     %low, %high = arith.mulsi_extended %arg2, %arg2 : i1
//=     return
//=   }
//= }

// -----

func.func @casts(%n: i32, %x: f32, %scale: f8E8M0FNU, %m: memref<4xi32>) {
  %0 = arith.extui %n : i32 to i33
  %1 = arith.trunci %n overflow<nsw> : i32 to i1
  %2 = arith.extf %x fastmath<none> : f32 to f64
  %3 = arith.truncf %x toward_zero fastmath<afn> : f32 to bf16
  %4 = arith.truncf %x fastmath<afn> : f32 to bf16
  %5 = arith.scaling_truncf %x, %scale upward : f32, f8E8M0FNU to f4E2M1FN
  %6 = arith.scaling_extf %5, %scale : f4E2M1FN, f8E8M0FNU to f32
  %7 = arith.sitofp %n : i32 to f16
  %8 = arith.fptoui %x : f32 to i8
  %9 = arith.index_cast %m : memref<4xi32> to memref<?xindex>
  %10 = arith.bitcast %x : f32 to i32
  return
}

//= module {
//=   func.func @casts(%arg0: i32, %arg1: f32, %arg2: f8E8M0FNU, %arg3: memref<4xi32>) {
//=     %0 = arith.extui %arg0 : i32 to i33
//=     %1 = arith.trunci %arg0 overflow<nsw> : i32 to i1
//=     %2 = arith.extf %arg1 fastmath<none> : f32 to f64
//=     %3 = arith.truncf %arg1 toward_zero fastmath<afn> : f32 to bf16
//=     %4 = arith.truncf %arg1 fastmath<afn> : f32 to bf16
//=     %5 = arith.scaling_truncf %arg1, %arg2 upward : f32, f8E8M0FNU to f4E2M1FN
//=     %6 = arith.scaling_extf %5, %arg2 : f4E2M1FN, f8E8M0FNU to f32
//=     %7 = arith.sitofp %arg0 : i32 to f16
//=     %8 = arith.fptoui %arg1 : f32 to i8
//=     %9 = arith.index_cast %arg3 : memref<4xi32> to memref<?xindex>
//=     %10 = arith.bitcast %arg1 : f32 to i32
//=     return
//=   }
//= }

// -----

// print: generic
func.func @defaults(%n: i32, %x: f32) {
  %0 = arith.subi %n, %n : i32
  %1 = arith.cmpf olt, %x, %x : f32
  %2 = arith.truncf %x downward : f32 to f16
  return
}

//= "builtin.module"() ({
//=   "func.func"() <{function_type = (i32, f32) -> (), sym_name = "defaults"}> ({
//=   ^bb0(%arg0: i32, %arg1: f32):
//=     %0 = "arith.subi"(%arg0, %arg0) <{overflowFlags = #arith.overflow<none>}> : (i32, i32) -> i32
//=     %1 = "arith.cmpf"(%arg1, %arg1) <{fastmath = #arith.fastmath<none>, predicate = 4 : i64}> : (f32, f32) -> i1
//=     %2 = "arith.truncf"(%arg1) <{roundingmode = 1 : i32}> : (f32) -> f16
//=     "func.return"() : () -> ()
//=   }) : () -> ()
//= }) : () -> ()
