#include <irpad/irpad.h>

#include <iostream>

int main() {
  using irpad::api::Document;
  for (const auto& diagnostic : Document::open(R"("my.op"() {a = 999 : i8} : () -> ())").diagnostics()) {
    std::cout << diagnostic.line << ':' << diagnostic.column << ' ' << diagnostic.code << '\n';
  }
  const Document unused = Document::open("func.func private @f()\nfunc.func @g() { return }");
  const Document cleaned = unused.run("symbol-dce");
  std::cout << unused.operations().size() << " ops, then " << cleaned.operations().size() << '\n' << cleaned.print();

  const Document square = Document::open(R"(func.func @main(%x: i64) -> i64 {
    %y = arith.muli %x, %x {note = "square"} : i64
    return %y : i64
  })");
  const auto product = square.operation(2).value();
  std::cout << product.results[0].name << " = " << product.kind << " in " << square.operation(*product.parent)->kind
            << ", " << product.attributes.at("note") << ", of " << square.typeOf(*product.operands[0]).value() << '\n';
  const auto uses = square.users(*product.operands[0]).value();
  for (const auto& [op, operand] : uses) std::cout << "used by " << op << '.' << operand << '\n';
  std::cout << *square.evaluate({"main", {"12"}}).results.at(0).values.at(0) << ' '
            << square.evaluate({"main", {"1000000001"}}).results.at(0).largeIntegers.at(0) << ' '
            << square.evaluate({"other"}).diagnostics.at(0).code << '\n';
}
