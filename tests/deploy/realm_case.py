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

        # The second step comes after the others were sent the first.
        places = set()
        where = f"get {self.guests()[0]['name']} Position"
        eventually("they walk", lambda: places.add(str(self.gm(where))) or len(places) > 3)
        return bots

    def guests(self):
        return [player for player in self.gm("players") if player["name"].startswith("Guest")]

    def end_players(self, bots):
        bots.terminate()
        counts = json.loads(bots.communicate()[0])
        self.assertEqual(counts["entered"], 10)
        self.assertGreater(counts["updates"], 0)
        return counts
