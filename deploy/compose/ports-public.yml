# The client ports once PUBLIC_HOST is set: on every IPv4 address, and only with a certificate.
x-tls: &tls
  environment:
    THRONG_TLS_CERTIFICATE: /srv/throng/tls/fullchain.pem
    THRONG_TLS_KEY: /srv/throng/tls/privkey.pem
  volumes:
    - type: bind
      source: ${TLS_FOLDER:?PUBLIC_HOST needs the absolute path of a folder with fullchain.pem and privkey.pem}
      target: /srv/throng/tls
      read_only: true

services:
  login:
    <<: *tls
    ports: ["0.0.0.0:${LOGIN_PORT:-7000}:7000"]
  gate:
    <<: *tls
    ports: ["0.0.0.0:${GATE_PORT:-7003}:7003"]
  gate-2:
    <<: *tls
    ports: ["0.0.0.0:${GATE_2_PORT:-7004}:7003"]
