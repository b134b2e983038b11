"""Compiles and runs generated code in each language, from classes with awkward names."""

import os
import unittest
from xml.sax.saxutils import quoteattr

from command_case import BUILD, SOURCE, CommandCase, run

WORDS = """class class_ new int string String Long Object System java throng Throng Classes Property
Record Column Member Name name key MemberName ToString Equals _ __proto__ __LINE__ __arglist var
record await co_await NULL INT_MAX constructor default exports Hero Bag_Columns global""".split()

TSC = SOURCE / "node_modules/.bin/tsc"

DESCRIPTIONS = [
    "ends in \\",
    "a trigraph ??/",
    "*/ oops /* {@code x} @deprecated",
    "two\nlines\u2028three\u0085four\r",
    "\\u000a oops \\user",
    "</summary> <b> & 狗 🐕 \u202e",
]


def fields(tag, key):
    return "".join(
        f'<{tag} {key}="{word}" Type="int" Desc={quoteattr(DESCRIPTIONS[i % len(DESCRIPTIONS)])}'
        + (' Public="1"/>' if tag == "Property" else "/>")
        for i, word in enumerate(WORDS)
    )


class Languages(CommandCase):
    def setUp(self):
        super().setUp()
        classes = "".join(f'<Class Id="{word}" Path="all.xml"/>' for word in WORDS)
        self.write(
            "LogicClass.xml", f'<XML>{classes}<Class Id="Backstage" Path="secret.xml"/></XML>'
        )
        self.write(
            "secret.xml",
            """<XML><Properties><Property Id="Suspicion" Type="int" Save="1"/></Properties><Records>
            <Record Id="Warnings" Row="1"><Col Tag="Cheat" Type="int"/></Record></Records></XML>""",
        )
        kinds = "".join(
            f'<Property Id="A_{kind}" Type="{kind}" Private="1" Desc="Holds one {kind}."/>'
            for kind in ("float", "string", "object", "vector2", "vector3")
        )
        records = "".join(
            f'<Record Id="{name}" Row="1" Private="1">{fields("Col", "Tag")}</Record>'
            for name in ("Bag", "for")
        )
        self.write(
            "all.xml",
            f"""<XML><Includes><Include Id="secret.xml"/></Includes>
            <Properties>{fields("Property", "Id")}{kinds}</Properties>
            <Records>{records}</Records></XML>""",
        )

    def generate(self, language, file, *options):
        self.throng("gen", self.folder, "--lang", language, "--out", self.folder, *options)
        text = (self.folder / file).read_text()
        self.assertIn("Holds one vector2.", text)
        return text

    def check(self, language, file, compile_with, good, bad):
        """Leaves the good statement compiled."""
        self.assertIn("Suspicion", self.generate(language, file, "--for", "server"))
        client = self.generate(language, file, *(["--for", "client"] if language == "cpp" else []))
        self.assertNotRegex(client, "Suspicion|Warnings|Cheat|Backstage")
        self.assertNotEqual(run(*compile_with(bad), cwd=self.folder).returncode, 0)
        self.succeed(*compile_with(good), cwd=self.folder)

    def test_cpp(self):
        def compile_with(statement):
            self.write(
                "use.cpp",
                '#include "throng/core/object.hpp"\n#include "classes.hpp"\n'
                f"void use(throng::Object& o) {{ using T = classes::Hero; {statement}; }}",
            )
            flags = ["-std=gnu++23", "-Wall", "-Werror", "-Wno-cpp", "-fsyntax-only"]
            return [os.environ["CXX"], *flags, "-I", BUILD / "include/core", "use.cpp"]

        good = 'o.set(T::class__, 1); o.set(T::A_string, "a");'
        good += "o.record(T::for_)[0].set(T::for_.name, 2)"
        self.check("cpp", "classes.hpp", compile_with, good, 'o.set(T::class__, "text")')

    def test_csharp(self):
        def compile_with(kind):
            self.write(
                "Use.cs",
                "using T = Throng.Classes.Hero;\nclass Use { static void Main() {"
                f" Throng.Property<{kind}> it = T.class__;"
                ' System.Console.Write(it + " " + T.class_ + " " + T.for_ + " " + T.Bag.Name); } }',
            )
            return ["mcs", "-warnaserror", "-doc:Use.xml", "Use.cs", "Classes.cs"]

        self.check("cs", "Classes.cs", compile_with, "long", "string")
        self.assertEqual(self.succeed("mono", self.folder / "Use.exe"), "class class_ for Name")

    def test_java(self):
        def compile_with(kind):
            self.write(
                "Use.java",
                "import throng.Classes.Hero;\nclass Use { public static void main(String[] words) {"
                f" throng.Classes.Property<{kind}> it = Hero.class__;"
                ' System.out.print(it.name() + " " + Hero.Bag.name() + " " + Hero.Bag.name.name());'
                " } }",
            )
            return [
                "javac",
                "-Werror",
                "-Xlint:all",
                "-encoding",
                "ascii",
                "-d",
                ".",
                "Use.java",
                "Classes.java",
            ]

        self.check("java", "Classes.java", compile_with, "Long", "String")
        self.assertEqual(self.succeed("java", "-cp", self.folder, "Use"), "class Bag name")

    @unittest.skipUnless(TSC.exists(), "there is no npm")
    def test_typescript(self):
        def compile_with(kind):
            self.write(
                "use.ts",
                'import { Hero, class__ } from "./classes";\n'
                f'const it: "{kind}" = Hero.class.type;\n'
                "console.log(it, class__.for.columns.name.name, Hero.__proto___.name);",
            )
            return [TSC, "--strict", "--module", "nodenext", "use.ts"]

        self.check("ts", "classes.ts", compile_with, "int", "string")
        self.assertEqual(self.succeed("node", self.folder / "use.js"), "int name __proto__\n")


if __name__ == "__main__":
    unittest.main(verbosity=2)
