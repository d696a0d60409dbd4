# Two web processes on the host's ports 8001 and 8002, for the nginx configuration beside this file.
name: kingpost

x-role: &role
  build: ../..
  restart: unless-stopped
  init: true
  env_file: kingpost.env
  environment:
    DATABASE_URL: postgres://kingpost:${POSTGRES_PASSWORD:?set it in kingpost.env}@postgres/kingpost
    REDIS_URL: redis://redis:6379/0
    # Requests from the host's nginx arrive from the network's gateway.
    KINGPOST_TRUSTED_PROXIES: 172.30.80.1
  # Shared, so that every role reads the one generated secret key.
  volumes: [data:/data]
  depends_on:
    postgres: {condition: service_healthy}
    redis: {condition: service_started}

x-web: &web
  <<: *role
  command: [web, --host, 0.0.0.0]
  healthcheck:
    test: [CMD, python, -c, "import urllib.request as r; r.urlopen('http://127.0.0.1:8000/healthz', timeout=5)"]
    start_period: 60s

services:
  web-1:
    <<: *web
    ports: ["127.0.0.1:8001:8000"]
  web-2:
    <<: *web
    ports: ["127.0.0.1:8002:8000"]
  worker:
    <<: *role
    command: [worker]
  beat:
    <<: *role
    command: [beat]

  postgres:
    image: postgres:17
    restart: unless-stopped
    environment:
      POSTGRES_USER: kingpost
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?set it in kingpost.env}
    volumes: [postgres:/var/lib/postgresql/data]
    healthcheck:
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, kingpost]
      interval: 5s
      start_period: 60s
  redis:
    image: redis:7
    restart: unless-stopped
    # Nothing in Redis needs to be kept: the sweep finds the work again.
    command: [redis-server, --save, ""]

networks:
  default:
    ipam:
      config: [{subnet: 172.30.80.0/24, gateway: 172.30.80.1}]

volumes:
  data:
  postgres:
