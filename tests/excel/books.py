"""Makes workbooks with libraries that are not Throng's, and imports them."""

import json
import zipfile

import openpyxl
from command_case import BUILD, CommandCase, run

ITEMS = [
    ["Id", "Name", "Price", "Weight", "Rare", "Next"],
    ["Type", "string", "int", "float", "int", "string"],
    ["Public", 1, 0, 0, 0, 0],
    ["Ref", 0, 0, 0, 0, 1],
    ["Min", None, 0],
    ["Desc", "What players see"],
    ["Bread", "Fresh bread", 2, 0.1, 0, "Cake"],
    ["Cake", "Cake", 1200, None, 1],
]

BAG = [
    ["Id", "Bag"],
    ["Row", 8],
    ["Col", 2],
    ["Private", 1],
    ["Save", 1],
    ["Id", "Count"],
    ["string", "int"],
    ["Which item", "Desc"],
]


def changed(rows, **cells):
    """A copy in which C7="x" replaces that cell."""
    rows = [row + [None] * (8 - len(row)) for row in rows]
    for name, value in cells.items():
        rows[int(name[1:]) - 1][ord(name[0]) - ord("A")] = value
    return rows


class BookCase(CommandCase):
    def setUp(self):
        super().setUp()
        self.sheets = self.folder / "sheets"
        self.out = self.folder / "out"
        self.sheets.mkdir()

    def book(self, name, **sheets):
        book = openpyxl.Workbook()
        book.remove(book.active)
        for title, rows in sheets.items():
            sheet = book.create_sheet(title)
            for row in rows:
                sheet.append(row)
        path = self.sheets / f"{name}.xlsx"
        path.parent.mkdir(exist_ok=True)
        book.save(path)
        return path

    def edit_part(self, path, part, edit):
        with zipfile.ZipFile(path) as archive:
            parts = {name: archive.read(name) for name in archive.namelist()}
        before, parts[part] = parts[part], edit(parts[part])
        self.assertNotEqual(before, parts[part])
        with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
            for name, content in parts.items():
                archive.writestr(name, content)

    def imported(self):
        self.throng("import", self.sheets, self.out)
        return self.export(self.out)

    def report(self):
        ran = run(BUILD / "bin/throng", "import", self.sheets, self.out, "--json")
        report = json.loads(ran.stdout)
        self.assertEqual(ran.returncode, 1 if report["errors"] else 0, ran.stderr)
        return report

    def assert_errors(self, *expected):
        """Each error starts as one of `expected` does, and holds what follows its "..."."""
        errors = sorted(self.report()["errors"])
        self.assertEqual(len(errors), len(expected), "\n".join(errors))
        for error, pattern in zip(errors, sorted(expected)):
            start, _, rest = pattern.partition("...")
            self.assertTrue(error.startswith(start) and rest in error, f"{error}\nis not {pattern}")

    def resave(self):
        """Has LibreOffice open and save every workbook."""
        saved = self.folder / "saved"
        profile = f"-env:UserInstallation=file://{self.folder}/profile"
        books = sorted(self.sheets.glob("*.xlsx"))
        self.succeed(
            "soffice", profile, "--headless", "--convert-to", "xlsx", "--outdir", saved, *books
        )
        self.sheets = saved
