process.env.NEXT_TELEMETRY_DISABLED = '1';

/** @type {import('next').NextConfig} */
const config = {
  poweredByHeader: false,
  agentRules: false,
  devIndicators: false,
  // A request's path holds a paste's id, which is its secret.
  logging: { incomingRequests: false },
  // Paste clients do not follow a 308.
  skipTrailingSlashRedirect: true,
  // Lets the middleware see the header that marks a request for an RSC payload.
  skipProxyUrlNormalize: true,
  // Everyone gets the title in <head>, and not only the bots that Next knows.
  htmlLimitedBots: /.*/,
  // Next answers a page's path that ends in .rsc with React's data, and hides that ending from the
  // middleware. A username can end so. `npm start` adds the slash itself, with no redirect.
  redirects: async () => [
    {
      source: '/:page(u|share)/:name([^/]+\\.rsc(?!/))',
      destination: '/:page/:name/',
      permanent: false,
    },
  ],
  images: { unoptimized: true },
  // `npm run typecheck` does this; a first start should not wait for it.
  typescript: { ignoreBuildErrors: true },
  turbopack: {
    root: import.meta.dirname,
    // Its build for browsers needs a document, and Markdown is parsed in a worker.
    resolveAlias: {
      'decode-named-character-reference':
        './node_modules/decode-named-character-reference/index.js',
    },
  },
  experimental: {
    // Loading every route at once takes seconds and 100 MB, and the front answers the busy ones.
    preloadEntriesOnStart: false,
    // The viewer shares over 20 KB with the editor's two pages. In a chunk of its own, that gzips worse.
    turbopackChunking: { minChunkSize: 30_000 },
    // Both would ask the npm registry about new versions, or listen for tools.
    agentUpgrade: false,
    mcpServer: false,
    // Next buffers the body of any request that passes the middleware. No upload does.
    proxyClientMaxBodySize: '64kb',
  },
};

export default config;
