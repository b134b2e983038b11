#!/usr/bin/env python3
"""Uses the .deb, unpacked outside the checkout, as a studio would.

With TEST_FETCH=1 it also builds the same game through FetchContent, which takes minutes.
"""

import json
import os
import shutil
import subprocess
import tempfile
import unittest
from pathlib import Path

from command_case import free_port_base
from engine import ROOT, run, skip_without


class Package(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        cls.unpacked = Path(cls.enterClassContext(tempfile.TemporaryDirectory()))
        run("cpack", "-B", cls.unpacked, cwd=os.environ["THRONG_BUILD"])
        (cls.deb,) = cls.unpacked.glob("*.deb")
        run("dpkg", "--extract", cls.deb, cls.unpacked)
        cls.throng = cls.unpacked / "usr/bin/throng"

    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))

    def up(self, throng, *options):
        base = free_port_base()
        command = [throng, "up", "--port-base", str(base), *options]
        cluster = self.enterContext(
            subprocess.Popen(command, cwd=self.folder, text=True, stdout=subprocess.PIPE)
        )
        self.addCleanup(cluster.terminate)
        self.assertRegex(cluster.stdout.readline(), "^ready")
        return f"127.0.0.1:{base}"

    def play_own_game(self, throng, option):
        shutil.copytree(ROOT / "tests/deploy/game", self.folder, dirs_exist_ok=True)
        run("cmake", "-B", "build", "-G", "Ninja", option, cwd=self.folder)
        subprocess.run(
            ["cmake", "--build", "build", "-j", str(os.cpu_count())], cwd=self.folder, check=True
        )
        login = self.up(throng, "--game-program", "build/lanterns-game")
        self.assertEqual(run(self.folder / "build/lanterns-client", login), "3\n")

    def test_it_depends_on_no_development_package(self):
        depends = run("dpkg-deb", "--field", self.deb, "Depends")
        self.assertIn("libprotobuf", depends)
        self.assertNotIn("-dev", depends)

    def test_the_programs_bring_their_cpp_runtime(self):
        for program in (self.unpacked / "usr/bin").iterdir():
            self.assertIn("/lib/throng/libstdc++.so.6", run("ldd", program))

    def test_no_file_names_the_checkout(self):
        for file in (self.unpacked / "usr").rglob("*.cmake"):
            self.assertNotIn(str(ROOT), file.read_text(), file)

    def test_the_sample_game_runs_with_bots_and_its_page(self):
        login = self.up(self.throng)
        if shutil.which("npm"):
            self.assertIn("<title>Throng", run("curl", "--silent", "--noproxy", "*", login))
        bots = [self.throng, "bots", "--data", "data", "--count", "5", "--seconds", "1", "--json"]
        self.assertEqual(json.loads(run(*bots, cwd=self.folder))["entered"], 5)

    def test_a_game_and_a_client_build_against_it(self):
        self.play_own_game(self.throng, f"-DCMAKE_PREFIX_PATH={self.unpacked}/usr")

    def test_the_starter_builds_with_its_rule_in_cpp(self):
        run(self.throng, "new", self.folder)
        classes = self.folder / "config/LogicClass.xml"
        classes.write_text(classes.read_text().replace("<Game ", '<Game Rules="mine" '))
        (self.folder / "tests/visits.lua").write_text(
            'test("visits", function() expect(add_player("Ann").Visits, 1) end)'
        )
        prefix = f"-DCMAKE_PREFIX_PATH={self.unpacked}/usr"
        run("cmake", "-B", "build", "-G", "Ninja", prefix, cwd=self.folder)
        run("cmake", "--build", "build", cwd=self.folder)
        self.assertIn("passed: 2, failed: 0", run("build/my-tests", cwd=self.folder))

    @unittest.skipUnless(os.environ.get("TEST_FETCH"), "TEST_FETCH is not set")
    def test_they_build_against_a_git_url(self):
        throng = self.folder / "build/_deps/throng-build/bin/throng"
        self.play_own_game(throng, f"-DTHRONG_URL=file://{ROOT}")


if __name__ == "__main__":
    skip_without("dpkg-shlibdeps")
    unittest.main()
