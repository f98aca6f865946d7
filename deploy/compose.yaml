# One container, with its database and bodies in a volume: docker compose -f deploy/compose.yaml up
name: pastewell
services:
  app:
    build: { context: .., dockerfile: deploy/Dockerfile }
    environment:
      APP_URL: ${APP_URL:-http://localhost:3000}
    ports: ['127.0.0.1:3000:3000']
    volumes: ['data:/data']
    restart: unless-stopped
    stop_grace_period: 40s

volumes:
  data:
