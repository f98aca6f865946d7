# Every part on one machine. Put the five secrets named below in deploy/.env, each made with
# `openssl rand -hex 32`, then: docker compose -f deploy/compose.full.yaml up
name: pastewell-full

x-service: &service
  restart: unless-stopped

x-settings: &settings
  APP_URL: ${APP_URL:-http://localhost:8080}
  CONTENT_URL: ${CONTENT_URL:-http://127.0.0.1:8080}
  AUTH_SECRET: ${AUTH_SECRET:?}
  TRUSTED_PROXIES: 172.29.0.128/25
  DATABASE_URL: postgres://postgres:${POSTGRES_PASSWORD:?}@postgres/pastewell
  REDIS_URL: redis://redis
  S3_BUCKET: pastewell
  S3_ENDPOINT: http://minio:9000
  # Browsers cannot reach this MinIO.
  S3_DIRECT_UPLOADS: 'false'
  AWS_ACCESS_KEY_ID: pastewell
  AWS_SECRET_ACCESS_KEY: ${MINIO_PASSWORD:?}
  INNGEST_BASE_URL: http://inngest:8288
  INNGEST_SERVE_ORIGIN: http://worker:3000
  INNGEST_EVENT_KEY: ${INNGEST_EVENT_KEY:?}
  INNGEST_SIGNING_KEY: ${INNGEST_SIGNING_KEY:?}
  CDN: varnish
  VARNISH_URLS: http://varnish:6082
  CDN_CHECK_URL: http://varnish:6081

x-app: &app
  <<: *service
  build: { context: .., dockerfile: deploy/Dockerfile }
  environment: { <<: *settings, ROLE: web }
  stop_grace_period: 40s
  depends_on:
    postgres: { condition: service_healthy }
    minio: { condition: service_healthy }

services:
  # Varnish and HAProxy look up a name only once, so these three keep their addresses.
  app1: { <<: *app, networks: { default: { ipv4_address: 172.29.0.11 } } }
  app2: { <<: *app, networks: { default: { ipv4_address: 172.29.0.12 } } }
  worker: { <<: *app, environment: { <<: *settings, ROLE: worker } }

  varnish:
    <<: *service
    image: varnish:7.7
    networks: { default: { ipv4_address: 172.29.0.130 } }
    volumes: ['./varnish:/shipped:ro']
    entrypoint: [sh, -c]
    command:
      - >-
        cp /shipped/pastewell.vcl /tmp &&
        sed -E 's/127.0.0.1:300([12])/172.29.0.1\1:3000/' /shipped/default.vcl > /tmp/default.vcl &&
        exec varnishd -F -f /tmp/default.vcl -a :6081 -a purge=:6082 -s malloc,512m
        -s Transient=malloc,256m -p nuke_limit=100000

  gateway:
    <<: *service
    image: haproxy:3.0
    networks: { default: { ipv4_address: 172.29.0.131 } }
    environment:
      HTTP_ADDRESS: ':8080'
      VARNISH: 172.29.0.130:6081
      APP1: 172.29.0.11:3000
      APP2: 172.29.0.12:3000
    volumes: ['./haproxy.cfg:/usr/local/etc/haproxy/haproxy.cfg:ro']
    ports: ['127.0.0.1:8080:8080']

  postgres:
    <<: *service
    image: postgres:17
    environment: { POSTGRES_DB: pastewell, POSTGRES_PASSWORD: '${POSTGRES_PASSWORD:?}' }
    volumes: ['postgres:/var/lib/postgresql/data']
    healthcheck: { test: [CMD, pg_isready, -h, 127.0.0.1], interval: 2s, retries: 30 }

  redis:
    <<: *service
    image: redis:7
    command: [--save, '', --maxmemory, 256mb, --maxmemory-policy, allkeys-lru]

  minio:
    <<: *service
    image: quay.io/minio/minio:RELEASE.2025-01-20T14-49-07Z
    environment:
      MINIO_ROOT_USER: pastewell
      MINIO_ROOT_PASSWORD: ${MINIO_PASSWORD:?}
      MINIO_UPDATE: 'off'
    entrypoint: [sh, -c, 'mkdir -p /data/pastewell && exec minio server /data']
    volumes: ['minio:/data']
    healthcheck: { test: [CMD, mc, ready, local], interval: 2s, retries: 30 }

  inngest:
    <<: *service
    image: inngest/inngest:v1.43.0
    command: [inngest, start]
    environment:
      INNGEST_EVENT_KEY: ${INNGEST_EVENT_KEY:?}
      INNGEST_SIGNING_KEY: ${INNGEST_SIGNING_KEY:?}

networks:
  default:
    ipam:
      config: [{ subnet: 172.29.0.0/24, ip_range: 172.29.0.32/27, gateway: 172.29.0.1 }]

volumes:
  postgres:
  minio:
