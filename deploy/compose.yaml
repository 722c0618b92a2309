# Antsite on PostgreSQL and Redis, for a proxy on this machine. See docs/hosting/production.md.
name: antsite

x-antsite: &antsite
  build: { context: .., dockerfile: deploy/Dockerfile }
  restart: unless-stopped
  init: true
  env_file: .env
  environment:
    ANTSITE_PUBLIC_URL: ${ANTSITE_PUBLIC_URL:?set it in deploy/.env}
    DATABASE_URL: postgres://antsite:${POSTGRES_PASSWORD:?set it in deploy/.env}@postgres:5432/antsite
    REDIS_URL: redis://redis:6379/0
    # A proxy on this machine reaches a published port from the network's gateway.
    FORWARDED_ALLOW_IPS: 172.29.84.1
  volumes: ["data:/data"] # the generated secret key, which every process must share
  ulimits: { nofile: 65536 }
  logging: { driver: local }
  depends_on:
    postgres: { condition: service_healthy }
    redis: { condition: service_healthy }

services:
  web:
    <<: *antsite
    command: serve --only web --host 0.0.0.0 --workers ${WEB_PROCESSES:-2} --metrics 0.0.0.0:9100
    ports: ["127.0.0.1:8000:8000"]
    healthcheck:
      test: [CMD, python, -c, "import urllib.request as r; r.urlopen('http://127.0.0.1:8000/readyz')"]
      interval: 10s
      start_period: 60s

  worker:
    <<: *antsite
    command: worker --metrics 0.0.0.0:9100

  postgres:
    image: postgres:17
    restart: unless-stopped
    command: postgres -c max_connections=300
    shm_size: 256mb
    environment:
      POSTGRES_USER: antsite
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD}
    volumes: ["postgres:/var/lib/postgresql/data"]
    healthcheck:
      test: [CMD, pg_isready, -h, 127.0.0.1, -U, antsite]
      interval: 2s
      retries: 30

  redis:
    image: redis:7
    restart: unless-stopped
    command: [redis-server, --save, ""] # it holds nothing that needs keeping
    healthcheck:
      test: [CMD, redis-cli, ping]
      interval: 2s
      retries: 30

networks:
  default:
    ipam:
      config: [{ subnet: 172.29.84.0/24, gateway: 172.29.84.1 }]

volumes:
  data:
  postgres:
