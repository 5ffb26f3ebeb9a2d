# Needs deploy/.env and deploy/certificates: see docs/deploying.md.
name: mindsoccer

x-app: &app
  build:
    context: ..
    dockerfile: deploy/Dockerfile
  restart: unless-stopped
  env_file: .env
  environment:
    MINDSOCCER_SITE_URL: ${MINDSOCCER_SITE_URL:?set it in deploy/.env}
    DATABASE_URL: postgres://mindsoccer:${POSTGRES_PASSWORD:?set it in deploy/.env}@postgres/mindsoccer
    REDIS_URL: redis://redis:6379/0
    MINDSOCCER_TRUSTED_PROXIES: 172.29.0.2
    MINDSOCCER_LOG_FORMAT: json
  volumes:
    - data:/data
  depends_on:
    prepare:
      condition: service_completed_successfully

x-web: &web
  <<: *app
  command: mindsoccer serve --host 0.0.0.0 --no-jobs
  healthcheck:
    test: [CMD, python, -c, "import urllib.request as u; u.urlopen('http://127.0.0.1:8000/healthz', timeout=5)"]
    interval: 10s
    start_period: 60s

services:
  prepare:
    <<: *app
    command: mindsoccer prepare
    restart: "no"
    depends_on:
      postgres:
        condition: service_healthy
      redis:
        condition: service_started

  # Fixed addresses, because nginx looks these names up only when it starts.
  web1:
    <<: *web
    networks:
      default:
        ipv4_address: 172.29.0.11

  web2:
    <<: *web
    networks:
      default:
        ipv4_address: 172.29.0.12

  worker:
    <<: *app
    command: celery -A mindsoccer worker --pool solo
    deploy:
      replicas: 2

  beat:
    <<: *app
    command: celery -A mindsoccer beat

  nginx:
    image: nginx:stable
    restart: unless-stopped
    ports: ["80:80", "443:443"]
    volumes:
      - ./nginx-main.conf:/etc/nginx/nginx.conf:ro
      - ./nginx.conf:/etc/nginx/conf.d/default.conf:ro
      - ./certificates:/etc/nginx/certificates:ro
    networks:
      default:
        ipv4_address: 172.29.0.2
    depends_on: [web1, web2]

  postgres:
    image: postgres:15
    restart: unless-stopped
    environment:
      POSTGRES_USER: mindsoccer
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD}
    volumes:
      - postgres:/var/lib/postgresql/data
    healthcheck:
      test: [CMD, pg_isready, -h, 127.0.0.1, -U, mindsoccer]
      interval: 5s

  # Nothing in it has to outlive a restart.
  redis:
    image: redis:7
    restart: unless-stopped
    command: [redis-server, --save, ""]

networks:
  default:
    ipam:
      config:
        - subnet: 172.29.0.0/24
          ip_range: 172.29.0.128/25

volumes:
  data:
  postgres:
