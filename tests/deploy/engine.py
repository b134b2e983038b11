"""A stand-in for a container engine, made of namespaces, for machines that have no engine.

Each container gets a network namespace on one bridge, a host name, its mounts and its user. The
test's own namespace is the outside: it has no route to them, and gets in only by published ports.
"""

import ctypes
import itertools
import os
import re
import shlex
import shutil
import struct
import subprocess
import sys
import tempfile
import time
from dataclasses import dataclass, field
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
PUBLIC_ADDRESS = "203.0.113.7"


def skip_without(*programs):
    for program in programs:
        if not shutil.which(program):
            print(f"SKIPPED: {program} is not installed")
            sys.exit(0)


def isolate():
    """Runs this script again in namespaces of its own, which end with it."""
    if os.getpid() == 1:
        return
    unshare = ["unshare", "--net", "--mount", "--pid", "--fork", "--kill-child", "--mount-proc"]
    if os.geteuid() != 0 or subprocess.run([*unshare, "true"]).returncode != 0:
        print("SKIPPED: only root can make namespaces")
        sys.exit(0)
    os.execvp("unshare", [*unshare, sys.executable, *sys.argv])


def run(*command, **options):
    done = subprocess.run(command, text=True, capture_output=True, timeout=200, **options)
    assert done.returncode == 0, f"{command}: {done.stdout}{done.stderr}"
    return done.stdout


def eventually(what, condition):
    deadline = time.monotonic() + 90
    while not (value := condition()):
        assert time.monotonic() < deadline, f"it never happened: {what}"
        time.sleep(0.2)
    return value


def forbid_io_uring():
    """As the engines' default seccomp profiles do."""
    io_uring_setup, fail_with_eperm, allow = 425, 0x50001, 0x7FFF0000
    steps = [
        (0x20, 0, 0, 0),
        (0x15, 0, 1, io_uring_setup),
        (6, 0, 0, fail_with_eperm),
        (6, 0, 0, allow),
    ]
    code = ctypes.create_string_buffer(b"".join(struct.pack("HBBI", *step) for step in steps))
    program = struct.pack("HP", len(steps), ctypes.addressof(code))
    set_seccomp, by_filter = 22, 2
    assert ctypes.CDLL(None).prctl(set_seccomp, by_filter, program) == 0


def image_setting(instruction):
    return re.findall(rf"^{instruction} (.*)", (ROOT / "deploy/Dockerfile").read_text(), re.M)[-1]


@dataclass
class Container:
    name: str
    command: list
    environment: dict = field(default_factory=dict)
    user: str = "0:0"
    mounts: list = field(default_factory=list)  # Of (source, target, is read-only).
    ports: list = field(default_factory=list)  # Of (outside address, outside port, port).
    is_outside: bool = False
    process: subprocess.Popen = None


class Engine:
    def __init__(self, build_folder):
        self.folder = Path(tempfile.mkdtemp(prefix="throng-"))
        self.folder.chmod(0o755)
        self.addresses = {}
        self.processes = []
        self.numbers = itertools.count(2)

        prefix = self.folder / "usr"
        run("cmake", "--install", build_folder, "--component", "runtime", "--prefix", prefix)
        self.programs = prefix / "bin"
        self.hosts = self.folder / "hosts"
        self.hosts.write_text("127.0.0.1 localhost\n")
        run("mount", "--bind", self.hosts, "/etc/hosts")
        run("mount", "-t", "tmpfs", "run", "/run")
        run("ip", "link", "set", "lo", "up")
        run("ip", "address", "replace", PUBLIC_ADDRESS, "dev", "lo")
        run("ip", "netns", "add", "switch")
        self.ip("switch", "link add bridge0 type bridge", "link set bridge0 up")
        self.ip("switch", "address add 172.30.0.1/24 dev bridge0")
        forbid_io_uring()

    def close(self):
        for process in self.processes:
            process.kill()
            process.wait()
        run("umount", "--lazy", "/etc/hosts", "/run")
        shutil.rmtree(self.folder)

    def ip(self, namespace, *commands):
        run("ip", "-n", namespace, "-batch", "-", input="\n".join(commands))

    def add_name(self, name, address):
        with self.hosts.open("a") as hosts:
            hosts.write(f"{address} {name}\n")

    def connect(self, container):
        number = next(self.numbers)
        address = self.addresses[container.name] = f"172.30.0.{number}"
        run("ip", "netns", "add", container.name)
        self.ip(
            "switch",
            f"link add port{number} type veth peer name eth0 netns {container.name}",
            f"link set port{number} master bridge0 up",
        )
        self.ip(
            container.name,
            f"address add {address}/24 dev eth0",
            "link set eth0 up",
            "link set lo up",
        )
        self.add_name(container.name, address)

        for host, published, port in container.ports:
            joint = self.folder / f"{container.name}-{port}"
            inward = [
                "socat",
                f"UNIX-LISTEN:{joint},fork,backlog=99",
                f"TCP:{address}:{port},nodelay",
            ]
            outside = f"TCP-LISTEN:{published},bind={host},fork,reuseaddr,nodelay,backlog=99"
            self.spawn("ports", ["ip", "netns", "exec", "switch", *inward])
            self.spawn("ports", ["socat", outside, f"UNIX-CONNECT:{joint}"])

    def spawn(self, log_name, command):
        with (self.folder / f"{log_name}.log").open("a") as log:
            self.processes.append(subprocess.Popen(command, stdout=log, stderr=log))
        return self.processes[-1]

    def inside(self, container, command):
        workdir = image_setting("WORKDIR")
        steps = [["hostname", container.name]]
        steps += [
            ["mount", "-t", "tmpfs", "-o", "mode=755", "image", top] for top in ("/srv", "/mnt")
        ]
        steps += [["mkdir", "-p", workdir], ["cd", workdir]]
        for source, target, is_read_only in container.mounts:
            access = "ro" if is_read_only else "rw"
            steps += [
                ["mkdir", "-p", target],
                ["mount", "--bind", "-o", access, str(source), target],
            ]

        user, group = container.user.split(":")
        environment = {"PATH": f"{self.programs}:/usr/bin:/usr/sbin", "HOME": "/tmp"}
        settings = [
            f"{name}={value}" for name, value in (environment | container.environment).items()
        ]
        steps += [
            [
                "exec",
                "setpriv",
                f"--reuid={user}",
                f"--regid={group}",
                "--clear-groups",
                "env",
                "-i",
                *settings,
                *command,
            ]
        ]
        network = [] if container.is_outside else ["ip", "netns", "exec", container.name]
        return [
            *network,
            "unshare",
            "--mount",
            "--uts",
            "sh",
            "-ec",
            "\n".join(map(shlex.join, steps)),
        ]

    def start(self, container):
        if not container.is_outside and container.name not in self.addresses:
            self.connect(container)
        container.process = self.spawn(container.name, self.inside(container, container.command))
        return container

    def stop(self, container, grace):
        container.process.terminate()
        return container.process.wait(grace)

    def execute(self, container, *command):
        return run(*self.inside(container, command))

    def succeeds(self, container, *command):
        return subprocess.run(self.inside(container, command), capture_output=True).returncode == 0

    def logs(self):
        return "".join(
            f"== {log.stem}\n{log.read_text()}" for log in sorted(self.folder.glob("*.log"))
        )

    def make_certificate(self, folder, *hosts):
        """Self-signed, as fullchain.pem and privkey.pem."""
        folder.mkdir(exist_ok=True)
        names = ",".join(f"DNS:{host}" for host in hosts)
        run(
            *"openssl req -x509 -newkey rsa:2048 -nodes -days 2 -subj /CN=realm".split(),
            *["-addext", f"subjectAltName={names}"],
            *["-out", folder / "fullchain.pem", "-keyout", folder / "privkey.pem"],
        )
        return folder / "fullchain.pem"

    def mysql_command(self, database, user, password, options):
        """What MySQL's image does with its variables, with TEST_MYSQLD or else with MariaDB."""
        folder = self.folder / "mysql-server"
        mysqld = os.environ.get("TEST_MYSQLD")
        where = ["--no-defaults", "--user=root", f"--datadir={folder}/data"]
        if not folder.exists():
            self.make_certificate(folder, "mysql")
            install = (
                [mysqld, *where, "--initialize-insecure"]
                if mysqld
                else ["mariadb-install-db", *where, "--skip-test-db"]
            )
            run(*install)
            (folder / "init.sql").write_text(
                f"CREATE DATABASE IF NOT EXISTS {database};\n"
                f"CREATE USER IF NOT EXISTS {user} IDENTIFIED BY '{password}';\n"
                f"GRANT ALL ON {database}.* TO {user};\n"
            )
        tls = [f"--ssl-cert={folder}/fullchain.pem", f"--ssl-key={folder}/privkey.pem"]
        files = [f"--init-file={folder}/init.sql", f"--socket={folder}/socket"]
        own = ["--mysqlx=OFF"] if mysqld else tls
        return [mysqld or "mariadbd", *where, "--skip-name-resolve", *files, *own, *options]
