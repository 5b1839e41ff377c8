# The site with PostgreSQL. Settings go in a file called .env beside this one: see docs/hosting.md.
name: ssq

services:
  site:
    build: .
    command: ssq serve --host 0.0.0.0 --workers 2
    init: true
    restart: unless-stopped
    ports:
      - "${PUBLISH:-8000}:8000"
    environment:
      # A container cannot see the address by which players reach its host.
      SSQ_URL: "${SSQ_URL:?Set SSQ_URL in .env to the address that players will open}"
      SSQ_PROXIES: "${SSQ_PROXIES:-}"
      DATABASE_URL: postgres://ssq@database:5432/ssq
      PGPASSWORD: &password "${POSTGRES_PASSWORD:?Set POSTGRES_PASSWORD in .env}"
    volumes:
      - data:/data
    depends_on:
      database:
        condition: service_healthy

  database:
    image: postgres:17
    restart: unless-stopped
    environment:
      POSTGRES_USER: ssq
      POSTGRES_PASSWORD: *password
    volumes:
      - database:/var/lib/postgresql/data
    healthcheck:
      # Over TCP, which opens only once the first start has made the database.
      test: pg_isready --host 127.0.0.1 --username ssq
      interval: 3s
      retries: 20

volumes:
  data:
  database:
