# From the top of the checkout: docker build -f deploy/Dockerfile -t pastewell .
FROM node:24-bookworm-slim AS build
WORKDIR /app
COPY package.json package-lock.json .npmrc ./
RUN npm ci
COPY . .
# Without its build script, the command takes this for an installed package and never builds again.
RUN npm run build && npm prune --omit=dev && rm -rf .next/cache scripts/build.mjs

FROM node:24-bookworm-slim
WORKDIR /app
COPY --from=build /app .
RUN install -d -o node -g node -m 700 /data && ln -s /app/scripts/pastewell.mjs /usr/local/bin/pastewell
USER node
ENV NODE_ENV=production HOST=0.0.0.0 DATA_DIR=/data MALLOC_ARENA_MAX=2
VOLUME /data
EXPOSE 3000
HEALTHCHECK --start-period=60s CMD ["node", "-e", "fetch(`http://127.0.0.1:${process.env.PORT ?? 3000}/readyz`).then((reply) => process.exit(reply.ok ? 0 : 1))"]
CMD ["node", "dist/server.js"]
