# Bottlepost on PostgreSQL, with Caddy in front for TLS. In this folder:
#   cp settings.example.env .env    (and fill it in)
#   docker compose up --build --detach
name: bottlepost

services:
  bottlepost:
    build:
      context: ..
      dockerfile: deploy/Dockerfile
    env_file: .env
    environment:
      BOTTLEPOST_DATABASE_URL: postgresql://bottlepost@postgres/bottlepost
      PGPASSWORD: ${POSTGRES_PASSWORD:?Set it in .env}
      BOTTLEPOST_SECRET: ${BOTTLEPOST_SECRET:?Set it in .env}
      # Its ports are not published, so only Caddy can reach them.
      BOTTLEPOST_TRUSTED_PROXIES: 10.0.0.0/8,172.16.0.0/12,192.168.0.0/16
    volumes:
      - data:/data
    networks: [front, back]
    depends_on:
      postgres:
        condition: service_healthy
    init: true
    read_only: true
    tmpfs: [/tmp]
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]
    stop_grace_period: 30s
    restart: unless-stopped

  postgres:
    image: postgres:17
    environment:
      POSTGRES_USER: bottlepost
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?Set it in .env}
    volumes:
      - postgres:/var/lib/postgresql/data
    networks: [back]
    healthcheck:
      # Over TCP, since the server that sets the database up listens on its socket alone.
      test: [CMD, pg_isready, --host=127.0.0.1, --username=bottlepost]
      interval: 5s
      retries: 20
    restart: unless-stopped

  caddy:
    image: caddy:2
    environment:
      BOTTLEPOST_URL: ${BOTTLEPOST_URL:?Set it in .env}
      UPSTREAM: bottlepost:8000
    ports: ["80:80", "443:443"]
    volumes:
      - ./Caddyfile:/etc/caddy/Caddyfile:ro
      - certificates:/data
    networks: [front]
    cap_drop: [ALL]
    cap_add: [NET_BIND_SERVICE]
    security_opt: ["no-new-privileges:true"]
    restart: unless-stopped

networks:
  front:
  back:
    internal: true

volumes:
  data:
  postgres:
  certificates:
