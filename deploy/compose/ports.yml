# The client ports while PUBLIC_HOST is not set: on loopback, without TLS.
services:
  login:
    ports: ["127.0.0.1:${LOGIN_PORT:-7000}:7000"]
  gate:
    ports: ["127.0.0.1:${GATE_PORT:-7003}:7003"]
  gate-2:
    ports: ["127.0.0.1:${GATE_2_PORT:-7004}:7003"]
