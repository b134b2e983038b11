#!/usr/bin/env python3
"""Runs the pods that deploy/kubernetes describes, as kustomize renders them, without Kubernetes."""

import re
import shutil
import unittest

import yaml

from engine import PUBLIC_ADDRESS, ROOT, Container, eventually, isolate, run, skip_without
from realm_case import RealmCase


def of_kind(*kinds):
    rendered = yaml.safe_load_all(run("kubectl", "kustomize", ROOT / "deploy/kubernetes"))
    return [each for each in rendered if each["kind"] in kinds]


def pods():
    """Each as its name, its labels and its spec."""
    for workload in of_kind("Deployment", "StatefulSet"):
        template = workload["spec"]["template"]
        for number in range(workload["spec"]["replicas"]):
            name = f"{workload['metadata']['name']}-{number}"
            labels = template["metadata"]["labels"] | {"statefulset.kubernetes.io/pod-name": name}
            yield name, labels, template["spec"]


def environment_of(name, container, secret):
    maps = {each["metadata"]["name"]: each["data"] for each in of_kind("ConfigMap")}
    variables = dict(maps[container["envFrom"][0]["configMapRef"]["name"]])
    for variable in container["env"]:
        source = variable.get("valueFrom", {})
        if "secretKeyRef" in source:
            value = secret[source["secretKeyRef"]["key"]]
        elif "fieldRef" in source:
            value = {"metadata.name": name}[source["fieldRef"]["fieldPath"]]
        else:
            value = re.sub(r"\$\((\w+)\)", lambda found: variables[found[1]], variable["value"])
        variables[variable["name"]] = value
    return variables


class Files(unittest.TestCase):
    def test_every_service_and_budget_selects_a_pod(self):
        for each in of_kind("Service", "PodDisruptionBudget"):
            selector = each["spec"]["selector"]
            wanted = selector.get("matchLabels", selector).items()
            self.assertTrue(
                any(wanted <= labels.items() for _, labels, _ in pods()), each["metadata"]
            )

    def test_a_game_has_time_to_drain_and_save(self):
        spec = next(spec for name, _, spec in pods() if name == "game-0")
        variables = {each["name"]: each.get("value") for each in spec["containers"][0]["env"]}
        needed = [int(variables[f"THRONG_GAME_{part}_SECONDS"]) for part in ("DRAIN", "STOP")]
        self.assertGreater(spec["terminationGracePeriodSeconds"], sum(needed))


class Running(RealmCase):
    def make_secrets(self):
        run(self.engine.programs / "throng", "secrets", "--data", self.engine.folder)
        self.secret = {
            file.name: file.read_text() for file in (self.engine.folder / "secrets").iterdir()
        }
        self.secret["mysql-url"] = "mysql://realm:hunter2@database:3306/realm"
        self.secret["redis-url"] = "redis://:hunter2@cache:6379"

        self.tls = self.engine.folder / "tls"
        self.certificate = self.engine.make_certificate(self.tls, "*.play.example.com")
        shutil.copy(self.certificate, self.tls / "tls.crt")
        (self.tls / "tls.key").write_text((self.tls / "privkey.pem").read_text())

    def start_pod(self, name, labels, spec):
        (server,) = spec["containers"]
        user = "{runAsUser}:{runAsGroup}".format(**spec["securityContext"])
        mounts = [(self.tls, mount["mountPath"], True) for mount in server.get("volumeMounts", [])]
        mounts.append((ROOT / "config", "/srv/throng/config", True))
        pod = Container(
            name, server["command"], environment_of(name, server, self.secret), user, mounts
        )

        # Each Service leads to the first pod that it selects. A load balancer has its own address.
        mine = [each for each in self.unbound if each["spec"]["selector"].items() <= labels.items()]
        self.unbound = [each for each in self.unbound if each not in mine]
        for service in mine:
            if service["spec"].get("type") == "LoadBalancer":
                address = f"{PUBLIC_ADDRESS}{len(self.unbound)}"
                run("ip", "address", "replace", address, "dev", "lo")
                self.engine.add_name(f"{service['metadata']['name']}.play.example.com", address)
                pod.ports = [
                    (address, each["port"], each["port"]) for each in service["spec"]["ports"]
                ]
        self.engine.start(pod)
        for service in mine:
            self.engine.add_name(service["metadata"]["name"], self.engine.addresses[name])
        return pod

    def passes(self, name, spec, probe):
        (server,) = spec["containers"]
        request = server[probe]["httpGet"]
        port = next(
            each["containerPort"] for each in server["ports"] if each["name"] == request["port"]
        )
        return self.engine.succeeds(
            self.world, "curl", "--fail", f"http://{name}:{port}{request['path']}"
        )

    def test_players_stay_through_the_loss_of_a_game_and_a_gate(self):
        self.make_secrets()
        self.unbound = of_kind("Service")
        running = {pod[0]: self.start_pod(*pod) for pod in pods()}
        self.world = running["world-0"]

        for name, _, spec in pods():
            eventually(f"{name} is live", lambda: self.passes(name, spec, "livenessProbe"))
            if name.startswith("game"):
                self.assertFalse(self.passes(name, spec, "readinessProbe"))
        self.engine.start(Container("cache", ["redis-server", "--requirepass", "hunter2"]))
        self.engine.start(
            Container("database", self.engine.mysql_command("realm", "realm", "hunter2", []))
        )
        for name, _, spec in pods():
            eventually(f"{name} is ready", lambda: self.passes(name, spec, "readinessProbe"))

        login = "login.play.example.com:7000"
        players = self.start_players(login, self.secret["token"], "--authorities", self.certificate)
        eventually(
            "both gates are used", lambda: all(gate["load"] > 0 for gate in self.servers("gate"))
        )
        busy = self.guests()[0]["game"]
        self.assertEqual(self.engine.stop(running[busy], 95), 0)
        self.assertEqual(self.engine.stop(running["gate-1"], 30), 0)
        eventually(
            "all are on the other gate",
            lambda: [gate["load"] for gate in self.servers("gate")] == [10],
        )
        eventually("all are on the other game", lambda: len(self.guests()) == 10)
        self.see_all_walk()
        counts = self.end_players(players)
        self.assertGreater(counts["resumes"], 0)
        self.assertEqual(counts["resumes"], counts["disconnects"])


if __name__ == "__main__":
    skip_without("kubectl")
    isolate()
    unittest.main(buffer=True)
