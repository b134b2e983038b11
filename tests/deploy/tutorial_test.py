#!/usr/bin/env python3
"""Follows docs/tutorial.md in an empty folder, and tries the starter's other parts."""

import os
import re
import shutil
import signal
import subprocess
import unittest

from command_case import BUILD, SOURCE, CommandCase, free_port_base

STEP = re.compile(r"([^\n]*)\n\n```(\w+)\n(.*?)```", re.DOTALL)


class Tutorial(CommandCase):
    def open_shell(self):
        environment = {**os.environ, "PATH": f"{BUILD}/bin:{os.environ['PATH']}"}
        for offset, server in enumerate(["LOGIN", "WORLD", "GM", "GATE"]):
            environment[f"THRONG_{server}_PORT"] = str(self.ports + offset)
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True, "bufsize": 1}
        self.shell = self.enterContext(
            subprocess.Popen(
                ["bash"], cwd=self.folder, env=environment, start_new_session=True, **pipes
            )
        )
        self.addCleanup(os.killpg, self.shell.pid, signal.SIGTERM)

    def read_until(self, start):
        printed = ""
        while not (line := self.shell.stdout.readline()).startswith(start):
            self.assertTrue(line, printed)
            printed += line
        return printed, line

    def enter(self, command, shown):
        if command.endswith("&"):
            self.shell.stdin.write(command + "\n")
            self.read_until(shown)
            return
        self.shell.stdin.write(f"{{ {command}; }} </dev/null; echo status $?\n")
        printed, status = self.read_until("status ")
        self.assertEqual(status, "status 0\n", command + "\n" + printed)
        self.assertIn(shown, printed)

    def edit(self, instruction, text):
        verb, name = re.search(
            r"(Write|At the end of|Before the last line of) `(.*)`(, add)?:$", instruction
        ).groups()[:2]
        path = self.folder / "kennel" / name
        if verb == "At the end of":
            text = path.read_text() + text
        if verb == "Before the last line of":
            *lines, last = path.read_text().splitlines(keepends=True)
            text = "".join([*lines, text, last])
        path.write_text(text)

    def test_each_step_does_what_the_page_says(self):
        self.ports = free_port_base()
        self.open_shell()
        page = (SOURCE / "docs/tutorial.md").read_text()
        steps = STEP.findall(page)
        self.assertEqual(2 * len(steps), page.count("```"))

        for instruction, language, text in steps:
            if language != "console":
                self.edit(instruction, text)
                continue
            for entry in ("\n" + text).split("\n$ ")[1:]:
                command, _, shown = entry.partition("\n")
                self.enter(command, shown.strip())

    def test_new_leaves_a_folder_that_is_in_use_alone(self):
        self.write("mine/notes.txt", "precious")
        with self.assertRaisesRegex(AssertionError, "exists already"):
            self.throng("new", self.folder / "mine")
        self.assertEqual(os.listdir(self.folder / "mine"), ["notes.txt"])

    @unittest.skipUnless(shutil.which("docker-compose"), "there is no docker-compose")
    def test_the_compose_file_needs_no_source(self):
        self.throng("new", self.folder)
        model = self.succeed("docker-compose", "--profile", "*", "config", cwd=self.folder)
        self.assertIn(f"source: {self.folder}/config", model)
        self.assertNotIn("build:", model)


if __name__ == "__main__":
    unittest.main()
