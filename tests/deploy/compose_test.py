#!/usr/bin/env python3
"""Runs what docker-compose.yml says, as Compose itself reads it, without a container engine."""

import graphlib
import json
import os
import random
import re
import shutil
import socket
import subprocess
import unittest

from engine import (
    PUBLIC_ADDRESS,
    ROOT,
    Container,
    eventually,
    image_setting,
    isolate,
    run,
    skip_without,
)
from realm_case import RealmCase

REMAPPED = {
    "LOGIN_PORT": "17000",
    "CONSOLE_PORT": "17002",
    "GATE_PORT": "17003",
    "GATE_2_PORT": "17004",
}
COMPOSE = ["docker-compose", "--env-file", "/dev/null", "--profile", "*", "config"]


def read_services(**variables):
    text = run(
        *COMPOSE, "--format", "json", cwd=ROOT, env={"PATH": os.environ["PATH"], **variables}
    )
    return json.loads(text.replace("$$", "$"))["services"]


def published(services):
    return {
        (name, port["host_ip"])
        for name, service in services.items()
        for port in service.get("ports", [])
    }


def seconds(duration):
    return sum(
        int(count) * {"m": 60, "s": 1}[unit] for count, unit in re.findall(r"(\d+)(\w)", duration)
    )


class File(unittest.TestCase):
    def test_ports_are_on_loopback_until_a_public_host_is_set(self):
        doors = ["login", "gate", "gate-2"]
        private = {("world", "127.0.0.1"), ("grafana", "127.0.0.1")}
        self.assertEqual(
            published(read_services()), private | {(door, "127.0.0.1") for door in doors}
        )

        public = read_services(PUBLIC_HOST="play.example.com", TLS_FOLDER="/tls")
        self.assertEqual(published(public), private | {(door, "0.0.0.0") for door in doors})

    def test_a_public_host_without_a_certificate_is_refused(self):
        environment = {"PATH": os.environ["PATH"], "PUBLIC_HOST": "play.example.com"}
        done = subprocess.run(COMPOSE, cwd=ROOT, env=environment, text=True, capture_output=True)
        self.assertNotEqual(done.returncode, 0)
        self.assertIn("fullchain.pem", done.stderr)

    def test_every_path_exists(self):
        services = read_services()
        build = services["secrets"]["build"]
        paths = [os.path.join(build["context"], build["dockerfile"])]
        for service in services.values():
            paths += [mount["source"] for mount in service["volumes"] if mount["type"] == "bind"]
        self.assertEqual([path for path in paths if not os.path.exists(path)], [])

    def test_a_game_has_time_to_drain_and_save(self):
        game = read_services()["game"]
        needed = [
            int(game["environment"][f"THRONG_GAME_{part}_SECONDS"]) for part in ("DRAIN", "STOP")
        ]
        self.assertGreater(seconds(game["stop_grace_period"]), sum(needed))


class Running(RealmCase):
    def load(self, **variables):
        self.services = read_services(**variables)
        self.containers = {}
        self.secrets = self.engine.folder / "secrets-volume"
        self.secrets.mkdir()
        shutil.chown(self.secrets, *map(int, image_setting("USER").split(":")))

        entrypoint = self.engine.programs / "docker-entrypoint.sh"
        entrypoint.write_text('#!/bin/sh\nexec "$@"\n')
        entrypoint.chmod(0o755)

    def secret(self, name):
        return (self.secrets / "secrets" / name).read_text().strip()

    def start(self, name, replica=""):
        service = self.services[name]
        mounts = [
            (
                self.secrets if mount["type"] == "volume" else mount["source"],
                mount["target"],
                mount.get("read_only"),
            )
            for mount in service["volumes"]
            if mount["type"] == "bind" or mount["source"] == "secrets"
        ]
        container = Container(
            name + replica,
            service["command"],
            service.get("environment", {}),
            service.get("user", "0:0"),
            mounts,
            [
                (port["host_ip"], port["published"], port["target"])
                for port in service.get("ports", [])
            ],
            is_outside=service.get("network_mode") == "host",
        )
        if name == "mysql":
            variables = container.environment
            password = self.secret(os.path.basename(variables["MYSQL_PASSWORD_FILE"]))
            container.command = self.engine.mysql_command(
                variables["MYSQL_DATABASE"], variables["MYSQL_USER"], password, service["command"]
            )
        self.containers.setdefault(name, []).append(self.engine.start(container))
        return container

    def is_healthy(self, name):
        kind, *words = self.services[name]["healthcheck"]["test"]
        command = words if kind == "CMD" else ["sh", "-c", *words]
        return all(self.engine.succeeds(each, *command) for each in self.containers[name])

    def up(self, seed, games):
        self.assertEqual(self.start("secrets").process.wait(30), 0)
        servers = [("world", ""), ("login", ""), ("gate", ""), ("gate-2", "")]
        servers += [("game", f"-{number}") for number in range(games)]
        random.Random(seed).shuffle(servers)
        for server in servers:
            self.start(*server)
        self.world = self.containers["world"][0]

        eventually("world is up", lambda: self.is_healthy("world"))
        self.assertFalse(self.is_healthy("game"))
        self.start("redis")
        self.start("mysql")
        for name in ["redis", "mysql", "game", "gate", "gate-2", "login"]:
            eventually(f"{name} is healthy", lambda: self.is_healthy(name))

    def stop(self, name):
        grace = seconds(self.services[name].get("stop_grace_period", "10s"))
        running = [each for each in self.containers.pop(name, []) if each.process.poll() is None]
        for container in running:
            container.process.terminate()
        for container in running:
            self.assertEqual(container.process.wait(grace), 0, container.name)

    def down(self):
        graph = {name: service.get("depends_on", {}) for name, service in self.services.items()}
        order = list(graphlib.TopologicalSorter(graph).static_order())[::-1]
        for later in ["gate", "gate-2", "world", "mysql", "redis"]:
            self.assertLess(order.index("game"), order.index(later))
        for name in order:
            self.stop(name)

    def check_dashboard(self):
        """Every series that it draws is one that Prometheus is told to scrape."""
        scraping = (ROOT / "deploy/monitoring/prometheus.yml").read_text()
        port = re.search(r"port: (\d+)", scraping)[1]
        scraped = ""
        for name in re.search(r"names: \[(.*)\]", scraping)[1].split(", "):
            url = f"http://{self.containers[name][0].name}:{port}/metrics"
            scraped += self.engine.execute(self.world, "curl", "--silent", "--fail", url)

        dashboard = (ROOT / "deploy/monitoring/dashboard.json").read_text()
        queries = [
            target["expr"]
            for panel in json.loads(dashboard)["panels"]
            for target in panel["targets"]
        ]
        for series in re.findall(r"throng_\w+", " ".join(queries)):
            self.assertRegex(scraped, rf"(?m)^{series}\b")

    def test_a_client_outside_plays_through_remapped_ports(self):
        self.load(**REMAPPED)
        self.up(seed=1, games=3)
        self.assertEqual(
            sorted(game["name"] for game in self.servers("game")),
            ["game-game-0", "game-game-1", "game-game-2"],
        )
        self.start("bots")
        players = self.start_players("127.0.0.1:17000", self.secret("token"))
        eventually(
            "both gates are used", lambda: all(gate["load"] > 0 for gate in self.servers("gate"))
        )

        name = self.guests()[0]["name"]
        console = [self.engine.programs / "throng", "gm", "--url", "http://127.0.0.1:17002"]
        run(*console, "-c", f"set {name} Gold 4242", env={"THRONG_GM_KEY": self.secret("gm")})
        with socket.create_connection(("127.0.0.1", 17000)) as stranger:
            stranger.sendall(b"\x01\xff")
            self.assertTrue(stranger.recv(100))
        self.check_dashboard()

        # An upgrade: a new game starts, and the old ones stop.
        old_games = self.containers.pop("game")
        new_game = self.start("game", "-new")
        eventually("the new game is healthy", lambda: self.is_healthy("game"))
        for game in old_games:
            self.assertEqual(self.engine.stop(game, 95), 0)
        eventually(
            "all are on the new game",
            lambda: [guest["game"] for guest in self.guests()] == [f"game-{new_game.name}"] * 10,
        )
        counts = self.end_players(players)
        self.assertEqual((counts["disconnects"], counts["resumes"]), (0, 0))

        self.down()
        self.up(seed=2, games=1)
        self.assertEqual(self.gm(f"get {name} Gold")["value"], 4242)
        for secret in (self.secrets / "secrets").iterdir():
            self.assertEqual(secret.stat().st_mode & 0o777, 0o600)
            self.assertNotIn(self.secret(secret.name), self.engine.logs())

    def test_a_public_realm_serves_clients_over_tls_and_keeps_its_console_private(self):
        folder = self.engine.folder / "tls"
        certificate = self.engine.make_certificate(folder, "play.example.com")
        shutil.chown(folder / "privkey.pem", 10001)
        self.engine.add_name("play.example.com", PUBLIC_ADDRESS)
        self.load(**REMAPPED, PUBLIC_HOST="play.example.com", TLS_FOLDER=str(folder))
        self.up(seed=3, games=1)

        login = "play.example.com:17000"
        players = self.start_players(login, self.secret("token"), "--authorities", certificate)
        self.gm("announce Welcome")
        self.assertEqual(self.end_players(players)["disconnects"], 0)
        with self.assertRaises(ConnectionRefusedError):
            socket.create_connection((PUBLIC_ADDRESS, 17002))


if __name__ == "__main__":
    skip_without("docker-compose")
    isolate()
    unittest.main(buffer=True)
