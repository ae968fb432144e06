# A server that only accepts jobs, two workers and PostgreSQL. See docs/service.md.
#
#   export QAGEN_API_KEY=$(openssl rand -hex 32) POSTGRES_PASSWORD=$(openssl rand -hex 32)
#   docker compose up --scale worker=4
#
# Add models and allowed hosts to x-settings, which the server and the workers share. Ports are published on loopback.
# To serve others, put a TLS proxy in front, and set QAGEN_PRODUCTION, QAGEN_TLS_PROXY and QAGEN_PUBLIC_HOST.
name: qagen

x-qagen: &qagen
  build: .
  init: true
  restart: unless-stopped
  read_only: true
  tmpfs: ["/tmp", "/home/qagen:uid=10001,gid=10001"]
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]
  depends_on:
    postgres: {condition: service_healthy}

x-settings: &settings
  QAGEN_DATABASE: postgres://qagen@postgres/qagen?sslmode=disable
  PGPASSWORD: ${POSTGRES_PASSWORD:?choose a password for the database}

services:
  server:
    <<: *qagen
    command: [serve, --lanes, none]
    environment:
      <<: *settings
      QAGEN_API_KEY: ${QAGEN_API_KEY:?choose a key for the service}
    # Only this machine can connect. Put a TLS proxy in front before you publish more.
    ports: ["127.0.0.1:8083:8083", "127.0.0.1:9003:9003"]

  worker:
    <<: *qagen
    command: [worker]
    environment: *settings
    deploy: {replicas: 2}

  postgres:
    image: pgvector/pgvector:pg18
    restart: unless-stopped
    environment:
      POSTGRES_USER: qagen
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD}
    volumes: ["database:/var/lib/postgresql"]
    healthcheck:
      # Over TCP, since the server that sets the database up listens only on a socket.
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, qagen]
      interval: 5s
      retries: 20

volumes:
  database:
