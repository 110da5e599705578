# Two nodes on one PostgreSQL, at 127.0.0.1:18790 and 127.0.0.1:18792. In the unpacked archive:
#   WORKBOARD_TOKEN=… POSTGRES_PASSWORD=… docker compose -f deploy/compose.yaml up
# The password becomes part of a URL, so use only letters and digits.
name: workboard

x-node: &node
  build:
    context: ..
    dockerfile: deploy/Dockerfile
  init: true
  restart: unless-stopped
  stop_grace_period: 45s
  depends_on:
    postgres:
      condition: service_healthy

x-settings: &settings
  WORKBOARD_TOKEN: ${WORKBOARD_TOKEN:?choose an owner token}
  WORKBOARD_DATABASE_URL: jdbc:postgresql://postgres/workboard?user=workboard&password=${POSTGRES_PASSWORD:?choose a password}
  WORKBOARD_JAVA_OPTIONS: -Xmx512m
  WORKBOARD_LOG_FORMAT: json

services:
  postgres:
    image: postgres:17
    restart: unless-stopped
    environment:
      POSTGRES_USER: workboard
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?choose a password}
    volumes:
      - postgres:/var/lib/postgresql/data
    healthcheck:
      test: [CMD, pg_isready, -h, 127.0.0.1, -U, workboard]
      interval: 2s
      retries: 30

  one:
    <<: *node
    environment: *settings
    ports: ["127.0.0.1:18790:18790", "127.0.0.1:18791:18791"]
    volumes:
      - one:/data

  two:
    <<: *node
    environment:
      <<: *settings
      WORKBOARD_SANDBOX_PORT: 18793
    ports: ["127.0.0.1:18792:18790", "127.0.0.1:18793:18793"]
    volumes:
      - two:/data

volumes:
  postgres:
  one:
  two:
