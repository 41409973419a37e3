# Two nodes, PostgreSQL and a proxy. docs/deploy.md says how to start them.
name: parlour

x-node: &node
  build: .
  init: true
  restart: unless-stopped
  environment:
    PARLOUR_DATABASE: postgresql://parlour@database/parlour
    PGPASSWORD: ${POSTGRES_PASSWORD:?choose a password for the database}
    PARLOUR_ADMIN_TOKEN: ${PARLOUR_ADMIN_TOKEN:?choose the admin token}
    PARLOUR_PUBLIC_URL: ${PARLOUR_PUBLIC_URL:-http://localhost:8000}
    PARLOUR_TRUSTED_PROXIES: 172.29.80.0/24
  depends_on:
    database:
      condition: service_healthy

services:
  node-1: *node
  node-2: *node

  database:
    image: postgres:17
    restart: unless-stopped
    environment:
      POSTGRES_USER: parlour
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?choose a password for the database}
    volumes:
      - database:/var/lib/postgresql/data
    healthcheck:
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, parlour]
      interval: 2s
      retries: 30

  proxy:
    image: caddy:2
    restart: unless-stopped
    ports:
      - ${PARLOUR_LISTEN:-127.0.0.1:8000}:8000
    configs:
      - source: caddy
        target: /etc/caddy/Caddyfile
    depends_on: [node-1, node-2]

configs:
  caddy:
    content: |
      {
        admin off
        # Its errors would name the path, which can hold a secret.
        log {
          exclude http.log.error http.handlers.reverse_proxy
        }
      }
      :8000 {
        reverse_proxy node-1:8000 node-2:8000 {
          lb_policy least_conn
          # Caddy tries another node only for a GET, or when it could not connect. So it never repeats a change.
          lb_try_duration 3s
          health_uri /readyz
          health_interval 1s
        }
        # 503 while no node is ready, and 502 when a node broke off and may have acted on the request.
        handle_errors {
          header Retry-After 1
          respond "no node answered: try again" {err.status_code}
        }
      }

networks:
  default:
    ipam:
      config:
        - subnet: 172.29.80.0/24

volumes:
  database:
