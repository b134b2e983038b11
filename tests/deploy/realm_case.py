"""What the tests of a deployed realm share."""

import json
import os
import subprocess
import unittest

from engine import Engine, eventually


class RealmCase(unittest.TestCase):
    """A subclass sets `self.world` to world's container."""

    def setUp(self):
        self.engine = Engine(os.environ["THRONG_BUILD"])
        self.addCleanup(self.engine.close)
        self.addCleanup(lambda: print(self.engine.logs()))

    def gm(self, line):
        return json.loads(self.engine.execute(self.world, "throng", "gm", "--json", "-c", line))

    def servers(self, role):
        return [server for server in self.gm("servers") if server["role"] == role.upper()]

    def start_players(self, login, token_secret, *options):
        """Ten bots, outside every container. Returns once all are playing."""
        command = [self.engine.programs / "throng", "bots", "--login", login, "--json", *options]
        bots = subprocess.Popen(
            [*command, "--count", "10", "--seconds", "0", "--prefix", "Guest"],
            env={"THRONG_LOGIN_TOKEN_SECRET": token_secret},
            stdout=subprocess.PIPE,
        )
        self.enterContext(bots)
        self.addCleanup(bots.kill)
        eventually("the guests enter", lambda: len(self.guests()) == 10)
        self.see_all_walk()
        return bots

    def see_all_walk(self):
        """A guest's second step comes after the others were sent its first."""
        places = {guest["name"]: set() for guest in self.guests()}

        def have_walked():
            for name, seen in places.items():
                seen.add(str(self.gm(f"get {name} Position")))
            return all(len(seen) > 2 for seen in places.values())

        eventually("the guests walk", have_walked)

    def guests(self):
        return [player for player in self.gm("players") if player["name"].startswith("Guest")]

    def end_players(self, bots):
        bots.terminate()
        counts = json.loads(bots.communicate()[0])
        self.assertEqual(counts["entered"], 10)
        self.assertGreater(counts["updates"], 0)
        return counts
