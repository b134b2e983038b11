#!/usr/bin/env python3
"""A small Throng client with no SDK: protobuf, the named encoding and docs/protocol.md.

It logs in (making the account if need be), enters, uploads a Motto, and prints what changes.
Example: PLAYER_PASSWORD=... clients/python/play.py 127.0.0.1:7000 Monty --motto "Hello"
"""

import argparse
import getpass
import importlib
import os
import socket
import ssl
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import Any

TYPES = ("int", "float", "string", "object", "vector2", "vector3")
PING_SECONDS = 15


def load_messages() -> Any:
    """Compiles proto/ with protoc. A real client would do this once, in its build."""
    protos = Path(__file__).resolve().parents[2] / "proto"
    with tempfile.TemporaryDirectory() as out:
        command = ["protoc", f"-I{protos}", f"--python_out={out}", "client.proto", "property.proto"]
        subprocess.run(command, check=True)
        sys.path.insert(0, out)
        return importlib.import_module("client_pb2")


wire = load_messages()


class Refused(Exception):
    """The server sent a Problem."""

    def __init__(self, text: str, code: int | None = None) -> None:
        super().__init__(text)
        self.code = code


class Connection:
    """Sends and receives frames: a varint length, then one message."""

    def __init__(self, host: str, port: int, tls: ssl.SSLContext | None) -> None:
        self.socket = socket.create_connection((host, port), timeout=PING_SECONDS)
        if tls:
            self.socket = tls.wrap_socket(self.socket, server_hostname=host)
        self.input = bytearray()
        self.last_ping = time.monotonic()
        self.requests = 0
        self.names: dict[tuple[int, int], str] = {}

    def send(self, message: Any) -> None:
        body = message.SerializeToString()
        size, prefix = len(body), b""
        while size >= 0x80:
            prefix += bytes([size & 0x7F | 0x80])
            size >>= 7
        self.socket.sendall(prefix + bytes([size]) + body)

    def read(self, size: int) -> bytes:
        while len(self.input) < size:
            if time.monotonic() - self.last_ping >= PING_SECONDS:
                self.last_ping = time.monotonic()
                self.send(wire.ClientMessage())
            try:
                piece = self.socket.recv(65536)
            except TimeoutError:
                continue
            if not piece:
                raise Refused("the server hung up")
            self.input += piece

        wanted = bytes(self.input[:size])
        del self.input[:size]
        return wanted

    def receive(self) -> Any:
        size, shift, byte = 0, 0, 0x80
        while byte & 0x80:
            byte = self.read(1)[0]
            size |= (byte & 0x7F) << shift
            shift += 7

        message = wire.ServerMessage.FromString(self.read(size))
        if message.HasField("close"):
            raise Refused(message.close.text)
        self.show(message.named)
        return message

    def ask(self, **body: Any) -> Any:
        self.requests += 1
        self.send(wire.ClientMessage(request=self.requests, **body))
        while (reply := self.receive().reply).request != self.requests:
            pass
        if reply.HasField("problem"):
            raise Refused(reply.problem.text, reply.problem.code)
        return reply

    def show(self, changes: Any) -> None:
        for ident in changes.left:
            print(f"{self.names.pop((ident.svrid, ident.index), '?')!r} left")

        for entry in changes.entered_properties.multi_player_property:
            strings = {each.property_name: each.data for each in entry.property_string_list}
            name = strings.get(b"Name", b"?").decode()
            self.names[entry.player_id.svrid, entry.player_id.index] = name
            print(f"{name!r} entered")

        for kind in TYPES:
            for group in getattr(changes, f"property_{kind}"):
                name = self.names[group.player_id.svrid, group.player_id.index]
                for each in group.property_list:
                    data = each.data
                    value = repr(data.decode()) if kind == "string" else " ".join(str(data).split())
                    print(f"{name!r}: {each.property_name.decode()} = {value}")


def log_in(address: str, tls: ssl.SSLContext | None, name: str, password: str) -> Any:
    host, port = address.rsplit(":", 1)
    login = Connection(host, int(port), tls)
    credentials = {"name": name, "password": password}
    try:
        return login.ask(log_in=credentials).admission
    except Refused as refusal:
        if refusal.code != wire.Problem.DENIED:
            raise
        return login.ask(create_account=credentials).admission


def play(address: str, tls: ssl.SSLContext | None, name: str, motto: str) -> None:
    admission = log_in(address, tls, name, os.environ.get("PLAYER_PASSWORD") or getpass.getpass())
    gate = Connection(admission.host, admission.port, tls)
    gate.ask(hello={"ticket": admission.ticket, "encoding": wire.NAMED})

    characters = gate.ask(list_characters=True).characters.characters
    character = characters[0] if characters else gate.ask(create_character=name).character
    gate.ask(enter=character.id)

    change = {"property_name": b"Motto", "data": motto.encode()}
    gate.ask(upload={"property_string": [{"player_id": character.id, "property_list": [change]}]})
    try:
        while True:
            sys.stdout.flush()
            gate.receive()
    except KeyboardInterrupt:
        gate.send(wire.ClientMessage(leave=True))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("login", help="HOST:PORT")
    parser.add_argument("name", help="of the account and its character")
    parser.add_argument("--motto", default="Hello from Python")
    parser.add_argument("--tls", action="store_true", help="the realm has a certificate")
    options = parser.parse_args()
    try:
        tls = ssl.create_default_context() if options.tls else None
        play(options.login, tls, options.name, options.motto)
    except (Refused, OSError) as problem:
        sys.exit(str(problem))
    except KeyboardInterrupt:
        pass


if __name__ == "__main__":
    main()
