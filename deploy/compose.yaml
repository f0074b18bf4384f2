# Put FRAYLOG_DOMAIN and FRAYLOG_HOST_KEY in a file named .env here, then: docker compose up -d
name: fraylog

services:
  fraylog:
    build:
      context: ..
      dockerfile: deploy/Dockerfile
    environment:
      FRAYLOG_REDIS_URL: redis://redis:6379
      FRAYLOG_PUBLIC_URL: https://${FRAYLOG_DOMAIN:?Name the domain that points at this machine}/
      FRAYLOG_HOST_KEY: ${FRAYLOG_HOST_KEY:?Make one with openssl rand -hex 24}
      # Only Caddy can reach the port, so its word on who is asking can be trusted.
      FORWARDED_ALLOW_IPS: "*"
      FRAYLOG_WORKERS: ${FRAYLOG_WORKERS:-1}
    depends_on:
      redis:
        condition: service_healthy
    networks: [front, store]
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]
    stop_grace_period: 30s
    restart: unless-stopped

  redis:
    image: redis:8-alpine
    command: [redis-server, --appendonly, "yes", --appendfsync, always, --maxmemory-policy, noeviction, --save, ""]
    healthcheck:
      test: [CMD-SHELL, "redis-cli ping | grep -q PONG"]
      interval: 2s
      retries: 150
    volumes: ["redis:/data"]
    networks: [store]
    restart: unless-stopped

  caddy:
    image: caddy:2-alpine
    environment:
      FRAYLOG_DOMAIN: ${FRAYLOG_DOMAIN}
      FRAYLOG_UPSTREAM: fraylog:8420
    ports: ["80:80", "443:443"]
    volumes: ["./Caddyfile:/etc/caddy/Caddyfile:ro", "caddy:/data"]
    networks: [front]
    restart: unless-stopped

networks:
  front:
  store:
    internal: true

volumes:
  redis:
  caddy:
