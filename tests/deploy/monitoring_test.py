#!/usr/bin/env python3
"""Has promtool read the monitoring profile's files."""

import json
import tempfile
import unittest

from engine import ROOT, run, skip_without


class Monitoring(unittest.TestCase):
    def test_prometheus_accepts_its_configuration(self):
        self.assertIn(
            "SUCCESS", run("promtool", "check", "config", ROOT / "deploy/monitoring/prometheus.yml")
        )

    def test_every_query_of_the_dashboard_parses(self):
        panels = json.loads((ROOT / "deploy/monitoring/dashboard.json").read_text())["panels"]
        queries = [target["expr"] for panel in panels for target in panel["targets"]]
        rules = [
            {"record": f"query{number}", "expr": query.replace("$__rate_interval", "1m")}
            for number, query in enumerate(queries)
        ]
        with tempfile.NamedTemporaryFile("w") as file:
            print(
                json.dumps({"groups": [{"name": "dashboard", "rules": rules}]}),
                file=file,
                flush=True,
            )
            self.assertIn(f"{len(rules)} rules found", run("promtool", "check", "rules", file.name))


if __name__ == "__main__":
    skip_without("promtool")
    unittest.main()
