"""Workbooks as people and programs really save them read like clean ones."""

import os
import re
import unittest
from pathlib import Path

import openpyxl
import xlsxwriter
from books import BAG, ITEMS, BookCase, changed
from command_case import BUILD, SOURCE, run

SHEET = "xl/worksheets/sheet1.xml"


class Untidy(BookCase):
    def setUp(self):
        super().setUp()
        self.path = self.book("Item", Property=ITEMS, Record=BAG)
        self.clean = self.imported()

    def test_the_clean_one_says_what_was_meant(self):
        self.assertEqual(
            self.clean["elements"]["Bread"],
            {
                "@class": "Item",
                "Name": "Fresh bread",
                "Price": 2,
                "Weight": 0.1,
                "Rare": 0,
                "Next": "Cake",
            },
        )
        (bag,) = self.clean["classes"][0]["records"]
        self.assertEqual((bag["rows"], bag["flags"]), (8, ["Private", "Save"]))
        self.assertEqual(
            [
                (column["name"], column["type"], column.get("description"))
                for column in bag["columns"]
            ],
            [("Id", "string", "Which item"), ("Count", "int", None)],
        )

    def test_the_ways_of_typing_it(self):
        def each_cell(change):
            return lambda rows: [
                [None if cell is None else change(cell) for cell in row] for row in rows
            ]

        labels = {"Type", "Public", "Private", "Save", "Ref", "Min", "Desc", "Row", "Col", "int"}
        ways = {
            "numbers as text": each_cell(str),
            "stray spaces": each_cell(lambda cell: f" {cell}\u00a0\n"),
            "letter case": each_cell(lambda cell: cell.upper() if cell in labels else cell),
            "booleans": lambda rows: [
                [bool(cell) if cell in (0, 1) else cell for cell in row] for row in rows
            ],
            "empty rows": lambda rows: [each for row in rows for each in ([], row, [" "])],
            "a title": lambda rows: [["Items of the game", None, "v2"], [], *rows],
            "notes in the margin": lambda rows: [
                ["#" if row is rows[0] else "x", *row] for row in rows
            ],
            "a margin": lambda rows: [[None, *row] for row in rows],
            "notes": lambda rows: [each for row in rows for each in (row, ["# why", 5, "=1/0"])],
        }
        for name, way in ways.items():
            with self.subTest(name):
                self.book("Item", PROPERTIES_1=way(ITEMS), Notes=[["Id", "=1/0"]], records=way(BAG))
                self.assertEqual(self.imported(), self.clean)

    def test_lock_files_and_other_files_are_no_workbooks(self):
        for name in ("~$Item.xlsx", ".~lock.Item.xlsx#", "#Budget.xlsx", "readme.txt"):
            self.write(f"sheets/{name}", "x")
        self.assertEqual(self.imported(), self.clean)

    def test_inline_and_rich_text_and_stored_formula_results(self):
        for in_line in (True, False):
            with xlsxwriter.Workbook(self.path, {"constant_memory": in_line}) as book:
                sheet = book.add_worksheet("Property")
                bold = book.add_format({"bold": True})
                for number, row in enumerate(ITEMS):
                    sheet.write_row(number, 0, row)
                    if row[0] == "Bread":
                        sheet.write_rich_string(number, 1, bold, "Fresh", " ", bold, "bread")
                        sheet.write_formula(number, 2, "=0.1*3/0.15", None, 2.0000000000000004)
                        sheet.write_formula(number, 5, '="Ca"&"ke"', None, "Cake")
            self.assertEqual(self.imported()["elements"], self.clean["elements"])

    def test_formulas_that_libreoffice_has_worked_out(self):
        rows = changed(ITEMS, C8="=C7*600", E8="=C8>5", B8="=A8", D7="=0.3-0.2", F8='=""')
        self.book("Item", Property=rows, Record=BAG)
        self.resave()
        self.assertEqual(self.imported(), self.clean)

    def test_prefixed_tags_and_cells_without_names(self):
        def prefixed(xml):
            return re.sub(rb"<(/?)(?=\w)", rb"<\1x:", xml).replace(b"xmlns=", b"xmlns:x=")

        self.edit_part(self.path, SHEET, lambda xml: re.sub(rb' r="[A-F]?7"', b"", xml))
        self.edit_part(self.path, SHEET, prefixed)
        self.assertEqual(self.imported(), self.clean)

    def test_a_merged_cell_counts_in_each_of_its_rows(self):
        book = openpyxl.load_workbook(self.path)
        book["Property"].merge_cells("C7:C8")
        book["Property"]["A9"] = "Weapons"
        book["Property"].merge_cells("A9:F9")
        book.save(self.path)
        prices = {id: values["Price"] for id, values in self.imported()["elements"].items()}
        self.assertEqual(prices, {"Bread": 2, "Cake": 2})


class Structure(BookCase):
    def test_parents_fragments_copies_and_inherited_columns(self):
        def declare(name, kind="int"):
            return [["Id", name], ["Type", kind]]

        self.book("IObject", Property=declare("Name", "string"))
        self.book("parts/Living", Property=declare("HP"))
        self.book("Stats", Property=[["Id", "Luck", "Age"], ["Type", "int", "int"]])
        self.book(
            "Dog", Property=declare("Age", "float"), Include=[["living.xlsx"]], Ref=[["Stats"]]
        )
        self.book("Alone", Class=[["Parent"]])
        self.book(
            "Puppy",
            Class=[["Parent", "Dog"], ["Components", "Wag, Bark"]],
            Property=[["Id", "name", "HP", "Age"], ["Rex", "Rex", 5, 0.5]],
        )
        data = self.imported()
        self.assertEqual(
            {each["name"]: each["parent"] for each in data["classes"]},
            {"Alone": "", "IObject": "", "Dog": "IObject", "Puppy": "Dog", "Stats": "IObject"},
        )
        self.assertEqual(
            data["elements"]["Rex"],
            {"@class": "Puppy", "Name": "Rex", "HP": 5, "Luck": 0, "Age": 0.5},
        )
        self.assertEqual(data["classes"][3]["components"], ["Wag", "Bark"])

    def test_a_second_import_changes_only_what_changed(self):
        self.book("Item", Property=ITEMS)
        old = self.book("Old", Property=[["Id"], ["Relic"]])
        self.write("out/LogicClass.xml", '<XML><Game PlayerClass="Hero" Rules="mine"/></XML>')
        self.book("Hero", Property=[["Id", "Position"], ["Type", "vector3"]])
        self.book("Scene", Property=[["Id", "FilePath"], ["Type", "string"], ["Town", "town.xml"]])
        self.assertEqual(self.imported()["game"]["rules"], ["mine"])
        self.assertIn("out: 0\n", self.throng("import", self.sheets, self.out))

        self.book("Item", Property=changed(ITEMS, C7=3))
        self.assertIn("out: 1\n", self.throng("import", self.sheets, self.out))

        old.unlink()
        self.write("out/town.xml", "<XML><!-- mine --></XML>")
        self.assertIn("class Old has no workbook", str(self.report()["warnings"]))
        self.assertEqual(list(self.out.rglob("Old.xml")), [])
        self.assertIn("mine", (self.out / "town.xml").read_text())


class RoundTrips(BookCase):
    def assert_survives(self, data):
        self.throng("workbooks", data, self.sheets)
        self.assertEqual(self.imported(), self.export(data))
        self.resave()
        self.out = self.folder / "again"
        self.assertEqual(self.imported(), self.export(data))

    def test_the_sample_survives_libreoffice(self):
        self.assert_survives(SOURCE / "config")
        ran = run(BUILD / "bin/throng", "workbooks", SOURCE / "config", self.sheets)
        self.assertIn("is not replaced", ran.stderr)

    def test_awkward_values_survive_libreoffice(self):
        texts = [
            "",
            " padded ",
            "=1+1",
            "007",
            "1-2",
            "TRUE",
            "a&#10;b",
            "a&#9;b",
            "_x000D_",
            "狗 🐕",
        ]
        texts += ["&quot;said&quot;", "&quot; &quot;", "#fff", "&lt;b&gt;&amp;", "1e3", "&#1;"]
        objects = "".join(f'<Object Id="e{i}" Text="{text}"/>' for i, text in enumerate(texts))
        self.write(
            "xml/LogicClass.xml",
            '<XML><Class Id="Game" Path="a.xml" InstancePath="b.xml"/><Class Id="IObject"/>'
            '<Class Id="Twin" Path="a.xml"/></XML>',
        )
        self.write(
            "xml/a.xml",
            """<XML><Properties>
            <Property Id="Text" Type="string" Default="none" RenamedFrom="Words" Desc="# one"/>
            <Property Id="Big" Type="int" Max="9223372036854775807"/>
            <Property Id="Who" Type="object"/>
            <Property Id="Type" Type="float" Precision="0.001"/><Property Id="At" Type="vector2"/>
            </Properties><Records>
            <Record Id="Tag" Row="2" Desc="d" RenamedFrom="Old">
            <Col Tag="Id" Type="int" Default="3"/></Record>
            <Record Id="Int" Row="1"><Col Tag="Type" Type="string" MaxLength="5"/></Record>
            </Records></XML>""",
        )
        self.write(
            "xml/b.xml",
            f"""<XML><Object Id="Default" Big="9223372036854775807" Who="1-2" At="1,2"/>
            <Object Id="#1" type="0.30000000000000004"/>
            <Object Id="001" Type="1e-7"/>{objects}</XML>""",
        )
        self.assert_survives(self.folder / "xml")


class NoahGameFrame(BookCase):
    def test_its_workbooks_give_what_its_xml_does(self):
        if "NOAHGAMEFRAME_DATA" not in os.environ:
            self.skipTest("NOAHGAMEFRAME_DATA does not name a folder that holds NFDataCfg")
        data = Path(os.environ["NOAHGAMEFRAME_DATA"]) / "NFDataCfg"
        self.sheets = data / "Excel"
        self.assertIn("AwardProperty is int here, but string", str(self.report()["warnings"]))

        def without_line_ends(value):
            if isinstance(value, dict):
                return {key: without_line_ends(each) for key, each in value.items()}
            if isinstance(value, list):
                return [without_line_ends(each) for each in value]
            return re.sub(r"\r?\n", "\n", value) if isinstance(value, str) else value

        self.assertEqual(without_line_ends(self.export(self.out)), self.export(data))


if __name__ == "__main__":
    unittest.main(verbosity=2)
