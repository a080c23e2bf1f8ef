#include "views/attributes/attribute_tables.h"

#include <gmock/gmock.h>

namespace irpad {
namespace {

using testing::_;
using testing::ElementsAre;
using testing::FieldsAre;
using testing::IsEmpty;

TEST(UniquingTable, TwoSpellingsShareOneStorage) {
  Document document(R"("my.op"() {a = 16 : i32, b = 0x10 : i32, c = [16 : i32], d = 16} : () -> ())");
  const UniquingTable table = uniquingTable(document, {}, {.filter = "INTEGER 16", .count = 10});
  ASSERT_EQ(table.rowCount, 2);
  const UniquedRow& shared = table.rows[0];
  EXPECT_THAT(shared, FieldsAre(FieldsAre(_, "builtin.integer", "16 : i32"), 3, _, 2 * shared.bytes,
                                ElementsAre("16 : i32", "0x10 : i32")));
  EXPECT_THAT(table.rows[1], FieldsAre(FieldsAre(_, _, "16 : i64"), 1, _, 0, IsEmpty()));
  EXPECT_THAT(attributeUses(document, shared.handle.id),
              ElementsAre(FieldsAre(15, 23), FieldsAre(29, 39), FieldsAre(46, 54)));
}

TEST(UniquingTable, ListsWhatIsOnlyImpliedAndNotWhatIsBroken) {
  Document document(R"("my.op"() {a = 1.0, b = 999 : i8} : () -> ())");
  EXPECT_THAT(uniquingTable(document, {}, {.filter = "float_type", .count = 10}).rows,
              ElementsAre(FieldsAre(FieldsAre(_, _, "f64"), 0, _, 0, _)));
  EXPECT_EQ(uniquingTable(document, {}, {.filter = "999"}).rowCount, 0);
}

TEST(UniquingTable, CountsATypeOnceWhereItStandsAsAnAttribute) {
  Document document("");
  EXPECT_THAT(uniquingTable(document, "[f32, f32]", {.sortBy = "uses", .descending = true, .count = 10}).rows,
              ElementsAre(FieldsAre(FieldsAre(_, _, "f32"), 2, _, _, _), FieldsAre(_, 1, _, _, _)));
}

constexpr const char* kOps = R"("my.a"() {size = 10, mode = "same"} : () -> ()
"my.b"() {note = "same"} : () -> ()
"my.c"() {size = 9, mode = "valid"} : () -> ())";

std::vector<std::string> kinds(const TableRequest& request) {
  Document document(kOps);
  std::vector<std::string> found;
  for (const OpRow& row : opTable(document, request).rows) found.push_back(row.kind);
  return found;
}

TEST(OpTable, SortsNumbersByValueAndOpsWithoutTheAttributeLast) {
  EXPECT_THAT(kinds({.sortBy = "=size", .count = 9}), ElementsAre("my.c", "my.a", "my.b"));
  EXPECT_THAT(kinds({.sortBy = "=size", .descending = true, .count = 9}), ElementsAre("my.a", "my.c", "my.b"));
}

TEST(OpTable, FiltersByWordsAndByKeyAndValue) {
  EXPECT_THAT(kinds({.filter = "same", .count = 9}), ElementsAre("my.a", "my.b"));
  EXPECT_THAT(kinds({.filter = "mode=SAME", .count = 9}), ElementsAre("my.a"));
  EXPECT_THAT(kinds({.filter = " my.c  size ", .count = 9}), ElementsAre("my.c"));
}

TEST(OpTable, GivesOnlyTheRowsAskedFor) {
  EXPECT_THAT(kinds({.first = 1, .count = 1}), ElementsAre("my.b"));
  EXPECT_THAT(kinds({.first = 99, .count = 1}), IsEmpty());
}

TEST(OpTable, FindsTheRowOfTheOpAtTheCursor) {
  Document document(kOps);
  EXPECT_EQ(opTable(document, {.sortBy = "=size"}, 3).selectedRow, 1);
  EXPECT_EQ(opTable(document, {.filter = "note"}, 3).selectedRow, std::nullopt);
}

TEST(OpTable, ColumnsAreThoseTheFilterNamesAndThenTheCommonest) {
  Document document(kOps);
  EXPECT_THAT(opTable(document, {}).columns,
              ElementsAre(FieldsAre("mode", 2), FieldsAre("size", 2), FieldsAre("note", 1)));
  EXPECT_THAT(opTable(document, {.filter = "size="}).columns, ElementsAre(FieldsAre("size", 2), FieldsAre("mode", 2)));
}

}  // namespace
}  // namespace irpad
