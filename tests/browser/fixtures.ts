import fs from 'node:fs';
import { createRequire } from 'node:module';
import { test as base, expect } from '@playwright/test';
import { startServer } from '../support/server';

export { expect };

const axeSource = fs.readFileSync(
  createRequire(import.meta.url).resolve('axe-core/axe.min.js'),
  'utf8',
);

/** Notes what no page may ever do: break its CSP, throw, or call a host that is not ours. */
async function watch(context, offences) {
  await context.exposeFunction('reportOffence', (offence) => offences.push(offence));
  await context.addInitScript(() => {
    document.addEventListener('securitypolicyviolation', (event) => {
      window.reportOffence(`CSP: ${event.effectiveDirective} blocked ${event.blockedURI}`);
    });
  });
  context.on('weberror', (error) => offences.push(`Uncaught: ${error.error().message}`));
  context.on('request', (request) => {
    const { protocol, hostname } = new URL(request.url());
    const ours = /^(localhost|127\.0\.0\.1|.*\.test)$/.test(hostname);
    if (protocol.startsWith('http') && !ours) offences.push(`Third party: ${request.url()}`);
  });
}

/** From `{ name: text or bytes }` to the `files` of a JSON create. */
export const filesOf = (named) =>
  Object.entries(named).map(([name, contents]) => {
    return { name, contentBase64: Buffer.from(contents).toString('base64') };
  });

export const test = base.extend({
  /** One server for each worker, taking pastes of up to 12 MiB from anyone. */
  server: [
    async ({}, provide) => {
      const server = await startServer({ env: { MAX_ANONYMOUS_BYTES: '12MiB' } });
      await provide(server);
      await server.stop();
    },
    { scope: 'worker' },
  ],

  baseURL: ({ server }, provide) => provide(server.siteUrl),

  offences: async ({}, provide) => {
    const offences = [];
    await provide(offences);
    expect(offences).toEqual([]);
  },

  context: async ({ context, offences }, provide) => {
    await watch(context, offences);
    await provide(context);
  },

  /** Opens a page as someone else would: in a context with its own storage. */
  newVisitor: async ({ browser, baseURL, offences }, provide) => {
    const contexts = [];
    await provide(async (options = {}) => {
      const context = await browser.newContext({ baseURL, ...options });
      contexts.push(context);
      await watch(context, offences);
      return context.newPage();
    });
    await Promise.all(contexts.map((context) => context.close()));
  },

  /** Makes a paste through the API. */
  createPaste: ({ server }, provide) =>
    provide(async (body, options = {}, headers = {}) => {
      const url = `http://127.0.0.1:${server.port}/api/v1/pastes?${new URLSearchParams(options)}`;
      const reply = await fetch(url, { method: 'POST', body, headers });
      expect(reply.status).toBe(201);
      return reply.json();
    }),

  createFiles: ({ server }, provide) =>
    provide(async (named, options = {}) => {
      const url = `http://127.0.0.1:${server.port}/api/v1/pastes/json`;
      const body = JSON.stringify({ files: filesOf(named), ...options });
      const reply = await fetch(url, { method: 'POST', body });
      expect(reply.status).toBe(201);
      return reply.json();
    }),
});

export async function expectAccessible(page) {
  if (await page.evaluate(() => !window.axe)) await page.evaluate(axeSource);
  const violations = await page.evaluate(async () => {
    // Preloading would fetch style sheets, which the page's own CSP has no reason to allow.
    // Every rule runs, but describing each element that passed would take longer than the rules do.
    const results = await window.axe.run({ preload: false, resultTypes: ['violations'] });
    return results.violations;
  });
  const found = violations.map(
    ({ id, nodes }) => `${id}: ${nodes.map(({ html }) => html).join(' ')}`,
  );
  expect(found).toEqual([]);
}
