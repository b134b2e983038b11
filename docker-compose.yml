# A whole realm: `docker compose up`. docs/deploying.md explains the variables and the profiles.
name: throng

x-logging: &logging
  driver: local

x-container: &container
  image: ${THRONG_IMAGE:-throng:local}
  pull_policy: never
  user: "10001:10001"
  init: true
  read_only: true
  tmpfs: [/tmp]
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]
  logging: *logging
  ulimits:
    nofile: 262144

x-server: &server
  <<: *container
  restart: unless-stopped
  volumes:
    - secrets:/srv/throng/data:ro
    - ${THRONG_CONFIG:-./config}:/srv/throng/config:ro
  healthcheck:
    test: [CMD, throng, probe]
    interval: 5s
    start_period: 60s

x-cluster: &cluster
  THRONG_WORLD_HOST: world
  THRONG_METRICS_BIND: 0.0.0.0
  THRONG_METRICS_PORT: 9100

x-stores: &stores
  THRONG_STORE_MYSQL: mysql://throng@mysql:3306/throng
  THRONG_STORE_MYSQL_PASSWORD_FILE: /srv/throng/data/secrets/mysql
  THRONG_STORE_REDIS: redis://redis:6379
  THRONG_STORE_REDIS_PASSWORD_FILE: /srv/throng/data/secrets/redis

# Services may start in any order. `depends_on` is there for stopping, which goes the other way:
# games save while the gates can still tell players, and before the stores go.
services:
  secrets:
    <<: *container
    build:
      context: .
      dockerfile: deploy/Dockerfile
      args:
        BASE_IMAGE: ${BASE_IMAGE:-debian:12-slim}
        MICROMAMBA_IMAGE: ${MICROMAMBA_IMAGE:-mambaorg/micromamba:2}
    command: [throng, secrets, mysql, mysql-root, redis]
    network_mode: none
    volumes:
      - secrets:/srv/throng/data

  mysql:
    image: ${MYSQL_IMAGE:-mysql:8.4}
    command: [--skip-log-bin, --innodb-buffer-pool-size=512M, --max-connections=1000]
    environment:
      MYSQL_DATABASE: throng
      MYSQL_USER: throng
      MYSQL_PASSWORD_FILE: /mnt/throng/secrets/mysql
      MYSQL_ROOT_HOST: localhost
      MYSQL_ROOT_PASSWORD_FILE: /mnt/throng/secrets/mysql-root
    volumes:
      - mysql:/var/lib/mysql
      - secrets:/mnt/throng:ro
    healthcheck:
      # Over TCP, because the server that sets up a new volume listens only on its socket.
      test: [CMD, mysqladmin, ping, --host=127.0.0.1]
      interval: 5s
      start_period: 5m
    restart: unless-stopped
    stop_grace_period: 60s
    logging: *logging
    depends_on:
      secrets: {condition: service_completed_successfully}

  redis:
    image: ${REDIS_IMAGE:-redis:7.2}
    # The password goes in through standard input, because anyone can read a command line.
    command:
      - sh
      - -c
      - |
        exec docker-entrypoint.sh redis-server - <<END
        requirepass $$(cat /mnt/throng/secrets/redis)
        appendonly yes
        END
    volumes:
      - redis:/data
      - secrets:/mnt/throng:ro
    healthcheck:
      test:
        - CMD-SHELL
        - REDISCLI_AUTH=$$(cat /mnt/throng/secrets/redis) redis-cli ping | grep -q PONG
      interval: 5s
      start_period: 60s
    restart: unless-stopped
    stop_grace_period: 30s
    logging: *logging
    depends_on:
      secrets: {condition: service_completed_successfully}

  world:
    <<: *server
    command: [throng-world]
    environment:
      <<: [*cluster, *stores]
      THRONG_WORLD_BIND: 0.0.0.0
      THRONG_GM_BIND: 0.0.0.0
    ports:
      - 127.0.0.1:${CONSOLE_PORT:-7002}:7002
    depends_on:
      mysql: {condition: service_healthy}
      redis: {condition: service_healthy}

  login:
    <<: *server
    extends:
      file: deploy/compose/ports${PUBLIC_HOST:+-public}.yml
      service: login
    command: [throng-login]
    environment:
      <<: [*cluster, *stores]
      THRONG_LOGIN_BIND: 0.0.0.0
    depends_on: [world]

  gate:
    <<: *server
    extends:
      file: deploy/compose/ports${PUBLIC_HOST:+-public}.yml
      service: gate
    command: [throng-gate, --name, gate-1]
    environment:
      <<: *cluster
      THRONG_GATE_BIND: 0.0.0.0
      THRONG_GATE_ADVERTISE: ${PUBLIC_HOST:-127.0.0.1}:${GATE_PORT:-7003}
    depends_on: [world]

  gate-2:
    <<: *server
    profiles: [gate-2]
    extends:
      file: deploy/compose/ports${PUBLIC_HOST:+-public}.yml
      service: gate-2
    command: [throng-gate, --name, gate-2]
    environment:
      <<: *cluster
      THRONG_GATE_BIND: 0.0.0.0
      THRONG_GATE_ADVERTISE: ${PUBLIC_HOST:-127.0.0.1}:${GATE_2_PORT:-7004}
    depends_on: [world]

  game:
    <<: *server
    command: [throng-game, --name, game-%h]
    environment:
      <<: [*cluster, *stores]
      THRONG_GAME_BIND: 0.0.0.0
      THRONG_GAME_DRAIN_SECONDS: 60
      THRONG_GAME_STOP_SECONDS: 25
    scale: ${GAMES:-1}
    stop_grace_period: 95s
    depends_on:
      gate: {condition: service_started}
      gate-2: {condition: service_started, required: false}

  bots:
    <<: *container
    profiles: [bots]
    # They come in through the published ports, as players do.
    network_mode: host
    command:
      - sh
      - -c
      - >-
        THRONG_LOGIN_TOKEN_SECRET=$$(cat data/secrets/token) exec throng bots
        --login ${PUBLIC_HOST:-127.0.0.1}:${LOGIN_PORT:-7000} ${PUBLIC_HOST:+--tls}
        --count ${BOTS:-20} --seconds 0 --prefix Wanderer
    volumes:
      - secrets:/srv/throng/data:ro
    restart: unless-stopped
    depends_on:
      login: {condition: service_healthy}
      game: {condition: service_healthy}

  prometheus:
    image: ${PROMETHEUS_IMAGE:-prom/prometheus:v3.5.0}
    profiles: [monitoring]
    volumes:
      - ./deploy/monitoring/prometheus.yml:/etc/prometheus/prometheus.yml:ro
      - prometheus:/prometheus
    restart: unless-stopped
    logging: *logging

  grafana:
    image: ${GRAFANA_IMAGE:-grafana/grafana:12.1.0}
    profiles: [monitoring]
    # It has no accounts, and so no password: whoever can reach it may look, and only look.
    environment:
      GF_ANALYTICS_REPORTING_ENABLED: "false"
      GF_AUTH_ANONYMOUS_ENABLED: "true"
      GF_AUTH_DISABLE_LOGIN_FORM: "true"
      GF_DASHBOARDS_DEFAULT_HOME_DASHBOARD_PATH: /etc/grafana/throng.json
      GF_SECURITY_DISABLE_INITIAL_ADMIN_CREATION: "true"
    volumes:
      - ./deploy/monitoring/datasource.yml:/etc/grafana/provisioning/datasources/throng.yml:ro
      - ./deploy/monitoring/dashboard.json:/etc/grafana/throng.json:ro
    ports:
      - 127.0.0.1:${GRAFANA_PORT:-3000}:3000
    restart: unless-stopped
    logging: *logging
    depends_on: [prometheus]

volumes:
  secrets:
  mysql:
  redis:
  prometheus:
