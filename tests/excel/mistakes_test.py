"""A mistake in a workbook is named with its cell, and changes no file."""

import datetime
import random
import shutil
import unittest

import openpyxl
import xlsxwriter
from books import BAG, ITEMS, BookCase, changed
from command_case import SOURCE

SHEET = "xl/worksheets/sheet1.xml"
AT = "Item.xlsx:Property!"


class Mistakes(BookCase):
    def files(self):
        return {path: path.read_bytes() for path in self.out.rglob("*") if path.is_file()}

    def test_all_are_reported_in_one_run_and_nothing_is_written(self):
        self.book("Item", Property=ITEMS)
        self.imported()
        before = self.files()

        rows = changed(
            ITEMS, A3="Pubilc", D2="flaot", C7=-1, E7="many", F7="Ckae", C8=2.5, B4="yes"
        )
        rows += [
            ["Bread"],
            [None, "Nameless"],
            ["Pie", "=A1", "#DIV/0!", None, datetime.date(2030, 1, 2)],
        ]
        self.book("Item", Property=rows)
        self.book("Shop", Property=[["Id", "Nmae"], ["A", 1], ["B", 2]], Class=[["Parent", "Item"]])
        self.assert_errors(
            AT + "A3: ...did you mean Public?",
            AT + "D2: ...did you mean float?",
            AT + "B4: ...use 1 or 0",
            AT + "C7: ...-1 is not 0 or more",
            AT + "E7: ...is not a whole number",
            AT + "F7: ...did you mean Cake?",
            AT + "C8: ...is not a whole number",
            AT + f"A9: ...already declared at {AT}A7",
            AT + "A10: ...no Id",
            AT + "B11: ...the formula has no result",
            AT + "C11: ...#DIV/0!",
            AT + "E11: ...has become a date",
            "Shop.xlsx:Property!B1: ...did you mean Name?",
        )
        self.assertEqual(self.files(), before)

    def test_a_file_that_cannot_be_written_leaves_the_others_as_they_were(self):
        self.book("Item", Property=ITEMS)
        self.imported()
        before = self.files()
        self.book("Item", Property=changed(ITEMS, C7=3, B6="New"))
        self.book("Shop", Property=[["Id"], ["Stall"]])
        (self.out / "elements/Shop.xml").mkdir()
        self.assert_errors(f"{self.out}/elements/Shop.xml cannot be written")
        self.assertEqual(self.files(), before)

    def test_a_label_is_never_taken_for_an_element(self):
        for rows, error in [
            (ITEMS[:5] + [["Uplaod", 0]] + ITEMS[6:], "A6: ...the label Upload"),
            (ITEMS[:6] + [["Default", "x"]] + ITEMS[6:], "A7: ...the label Default"),
            (ITEMS[:6] + [["Renamed From", "x"]] + ITEMS[6:], "A7: ...the label RenamedFrom"),
            (ITEMS[:5] + [["Maximum", None, 9]] + ITEMS[6:], "A6: ...the label Max"),
            (ITEMS + [["Save", 1, 1]], "A9: ...the label Save"),
            (ITEMS + [["Id", "Next", "Name"]], "A9: ...one row of names"),
            ([["Axe", "An axe", 5]] + ITEMS, "A1: ...above the row of names"),
            (ITEMS[:3] + ITEMS[2:], "A4: ...already a row for Public"),
            (changed(ITEMS, G2="int"), "G2: ...has no name"),
            (changed(ITEMS, G1="Price", G2="int", G7=2, G8=5), "C8: ...Price is given twice"),
            (changed(ITEMS, C2=None), "C1: ...has no Type"),
        ]:
            with self.subTest(error):
                self.book("Item", Property=rows)
                self.assert_errors(AT + error)

    def test_what_may_not_be_data_is_pointed_out(self):
        self.book("Item", Property=changed(ITEMS, H7="later") + [["Total", None, 1202]], Old=ITEMS)
        places = [warning.split(": ")[0] for warning in self.report()["warnings"]]
        self.assertEqual(places[:3], [AT + "H7", AT + "A9", "Item.xlsx:Old"])

    def test_a_later_sheet_that_drops_a_flag_is_pointed_out(self):
        self.book("Item", Property=ITEMS, Property2=[["Id", "Price"], ["Type", "int"]])
        self.assertIn("Price has other flags or attributes", self.report()["warnings"][0])

    def test_no_entry_of_a_list_is_passed_over(self):
        self.book("A", Record=BAG)
        self.book("Item", Include=[["A", "B"], ["A, C"]], Class=[["Parent: A"]])
        self.assert_errors(
            "Item.xlsx:Include!B1: list workbooks one below another",
            "Item.xlsx:Include!A2: there is no workbook",
            "Item.xlsx:Class!A1: ...is not a label",
        )

    def test_files_written_by_hand_and_spawns_are_not_lost(self):
        self.throng("workbooks", SOURCE / "config", self.sheets)
        shutil.copytree(SOURCE / "config", self.out)
        items = self.out / "elements/Item.xml"
        by_hand = items.read_text().replace("</XML>", '<Object Id="Pebble"/></XML>')
        items.write_text(by_hand)
        herbs = self.out / "elements/Herb.xml"
        commented = herbs.read_text().replace("</XML>", "<!-- Ask before changing. --></XML>")
        herbs.write_text(commented)
        self.imported()
        backups = {path.read_text() for path in self.out.glob("*/*.orig")}
        self.assertEqual(backups, {commented, by_hand})

        items.write_bytes(b"<XML>caf\xe9</XML>")
        self.assertIn("Item.xml: it would be replaced", self.report()["errors"][0])
        self.assertEqual(items.read_bytes(), b"<XML>caf\xe9</XML>")
        items.unlink()

        scenes = openpyxl.load_workbook(self.sheets / "Scene.xlsx")
        scenes["Spawn"].title = "Monsters"
        scenes.save(self.sheets / "Scene.xlsx")
        self.assertIn("no Spawn sheet fills scenes/Town.xml", self.report()["errors"][0])

    def test_in_records(self):
        for rows, error in [
            (changed(BAG, A5="Svae"), "A5: ...did you mean Save?"),
            (changed(BAG, B5=None, C5=1), "C5: ...not beside its label"),
            (changed(BAG, A8="Cache", B8=1), "A8: ...goes above"),
            (changed(BAG, B3=3), "B3: ...it has 2 columns"),
            (changed(BAG, A7="strng"), "A7: ...did you mean string?"),
            (BAG + BAG, "B9: ...already declared"),
            (BAG + changed(BAG, A1="Name"), "A9: ...in no record"),
        ]:
            with self.subTest(error):
                self.book("Item", Record=rows)
                self.assert_errors("Item.xlsx:Record!" + error)

    def test_between_workbooks(self):
        self.book("A", Include=[["B"]])
        self.book("B", Include=[["C"]])
        self.book("C", Include=[["B"]])
        self.book("D", Ref=[["Itme"]], Class=[["Parent", "D"]])
        self.book("Item", Proprety=ITEMS, Record=BAG)
        self.book("old/Item", Record=BAG)
        self.book("Scene", Property=[["Id", "FilePath"], ["Type", "string"], ["T", "../../x.xml"]])
        self.book("Plain", Sheet1=[[1]])
        self.write("sheets/Ancient.xls", "")
        self.write("sheets/Text.xlsx", "Id,Name")
        self.assert_errors(
            "Ancient.xls: save it as .xlsx",
            "C.xlsx:Include!A1: ...including itself",
            "D.xlsx:Class!B1: ...circle",
            "D.xlsx:Ref!A1: ...did you mean Item?",
            "Item.xlsx:Proprety: ...did you mean Property?",
            "Plain.xlsx: no sheet has Property",
            "Scene.xlsx:Property!B3: ...cannot be a spawn file",
            "Text.xlsx: it is not an .xlsx workbook",
            "old/Item.xlsx: Item.xlsx has the same name",
        )

    def test_the_zero_that_a_script_writes_for_a_formula_is_no_result(self):
        with xlsxwriter.Workbook(self.sheets / "Item.xlsx") as book:
            sheet = book.add_worksheet("Property")
            for number, row in enumerate(changed(ITEMS, C8="=C7*2")):
                sheet.write_row(number, 0, row)
        self.assert_errors(AT + "C8: the formula has no result")

    def test_text_that_is_not_utf_8(self):
        path = self.book("Item", Property=ITEMS)
        self.edit_part(path, SHEET, lambda xml: xml.replace(b"Fresh", b"Caf\xe9"))
        self.assert_errors(AT + "B7: the text is not UTF-8")


class Limits(BookCase):
    def with_sheet(self, body):
        path = self.sheets / "Item.xlsx"
        with xlsxwriter.Workbook(path) as book:
            book.add_worksheet("Property").write(0, 0, "x" * 30_000)
        self.edit_part(path, SHEET, lambda _: b"<worksheet>" + body + b"</worksheet>")
        return path

    def test_a_zip_bomb(self):
        self.with_sheet(b" " * 20_000_000)
        self.assert_errors("Item.xlsx: ...zip bomb")

    def test_a_long_text_used_over_and_over(self):
        row = b"<row>" + b'<c t="s"><v>0</v></c>' * 100 + b"</row>"
        self.with_sheet(b"<sheetData>" + row * 100 + b"</sheetData>")
        self.assert_errors("Item.xlsx: ...MiB of text")

    def test_deep_nesting(self):
        self.with_sheet(b"<sheetData>" + b"<row>" * 80_000)
        self.assert_errors("Item.xlsx: ...is damaged")

    def test_damage_anywhere_is_reported_or_harmless(self):
        path = self.book("Item", Property=ITEMS, Record=BAG)
        clean, whole = self.imported(), path.read_bytes()
        draw = random.Random(1)
        refused = 0
        for _ in range(40):
            at = draw.randrange(len(whole))
            path.write_bytes(whole[:at] + bytes([whole[at] ^ 0x55]) + whole[at + 1 :])
            refused += bool(self.report()["errors"])
            self.assertEqual(self.export(self.out), clean)
        self.assertGreater(refused, 5)


if __name__ == "__main__":
    unittest.main(verbosity=2)
