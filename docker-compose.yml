# The server with its Postgres and Redis. Put POSTGRES_PASSWORD, REDIS_PASSWORD and RANSEN_ADMIN_TOKEN in a
# file named .env (`openssl rand -hex 24` makes each; the passwords go into URLs), then `docker compose up`.
services:
  ransen:
    build:
      context: .
      dockerfile: infra/Dockerfile
    environment:
      RANSEN_DATABASE_URL: "postgresql://ransen:${POSTGRES_PASSWORD:?set it in .env}@postgres/ransen"
      RANSEN_REDIS_URL: "redis://:${REDIS_PASSWORD:?set it in .env}@redis"
      RANSEN_ADMIN_TOKEN: "${RANSEN_ADMIN_TOKEN:?set it in .env}"
      RANSEN_PUBLIC_URL: "${RANSEN_PUBLIC_URL:-}"
      RANSEN_WORKERS: "${RANSEN_WORKERS:-1}"
    ports:
      - "${RANSEN_PUBLISH:-127.0.0.1:8000}:8000"
    depends_on:
      postgres:
        condition: service_healthy
      redis:
        condition: service_healthy
    healthcheck:
      test: ["CMD", "python", "-c", "import urllib.request as r; r.urlopen('http://127.0.0.1:8000/readyz')"]
      interval: 10s
      timeout: 5s
      start_period: 20s
    restart: unless-stopped

  postgres:
    image: postgres:18
    environment:
      POSTGRES_USER: ransen
      POSTGRES_PASSWORD: "${POSTGRES_PASSWORD:?set it in .env}"
    volumes:
      - postgres:/var/lib/postgresql
    healthcheck:
      # Over TCP, because the image's first-time set-up runs a server that listens only on a socket.
      test: ["CMD", "pg_isready", "--host=127.0.0.1", "--username=ransen"]
      interval: 2s
      retries: 30
    restart: unless-stopped

  redis:
    image: redis:8
    command: ["redis-server", "--save", "", "--requirepass", "${REDIS_PASSWORD:?set it in .env}"]
    environment:
      REDISCLI_AUTH: "${REDIS_PASSWORD:?set it in .env}"
    healthcheck:
      test: ["CMD-SHELL", "redis-cli ping | grep -q PONG"]
      interval: 2s
      retries: 30
    restart: unless-stopped

volumes:
  postgres:
