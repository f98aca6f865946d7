// The viewer beside the same bytes as plain text, in the same run. Build first: npm run build.
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { chromium } from '@playwright/test';
import { CHROMIUM_ARGS, findChromium } from '../scripts/find-chromium.mjs';
import { startServer } from './start-server.mjs';
import { firstText, longestTasks, scriptBytes } from './viewer-measures.mjs';

const LOAD_RUNS = 9;
const TASK_RUNS = 3;

const median = (values) => Math.round(values.toSorted((a, b) => a - b)[values.length >> 1]);

function fill(bytes, write) {
  const pieces = [];
  for (let length = 0; length < bytes;)
    length += pieces[pieces.push(write(pieces.length)) - 1].length;
  return pieces.join('');
}

const request = (n) => `GET /orders/${(n * 2654435761) % 1e9} status=200 took=${n % 311}ms`;
const log = (n) =>
  `2026-03-01T12:00:${10 + (n % 50)}.${n % 997}Z INFO [http-${n % 8}] ${request(n)}\n`;
const colouredLog = (n) => `\x1b[2m${n}\x1b[0m \x1b[32mINFO\x1b[0m \x1b[36m${request(n)}\x1b[0m\n`;

const LOADS = { '20 KB log': fill(20e3, log), '5 MB log': fill(5e6, log) };
const STRAINS = {
  '10 MB log': fill(10e6, log),
  '10 MB log with colour codes': fill(10e6, colouredLog),
  '10 MB in 2 million lines': fill(10e6, (n) => `${1000 + (n % 9000)}\n`),
  '5 MB line of JSON': `[${fill(5e6, (n) => `{"id":${n},"request":"${request(n)}"},`)}0]`,
};

const folder = fs.mkdtempSync(path.join(os.tmpdir(), 'pastewell-bench-'));
const server = await startServer(folder);
const browser = await chromium.launch({ executablePath: findChromium(), args: CHROMIUM_ARGS });

async function paste(body) {
  const reply = await fetch(`${server.siteUrl}/api/v1/pastes`, { method: 'POST', body });
  const made = await reply.json();
  // The first request for a page renders it, and every later one is answered from the cache.
  await (await fetch(made.url)).text();
  return made;
}

/** Each measurement is a first visit: a new context has an empty cache. */
async function inNewPage(measure, url) {
  const page = await browser.newPage({ viewport: { width: 1280, height: 800 } });
  try {
    return await measure(page, url);
  } finally {
    await page.close();
  }
}

try {
  const loads = {};
  for (const [name, text] of Object.entries(LOADS)) {
    const { url, rawUrl } = await paste(text);
    const [viewer, plain] = [[], []];
    for (let run = 0; run < LOAD_RUNS; run++) {
      plain.push(await inNewPage(firstText, rawUrl));
      viewer.push(await inNewPage(firstText, url));
    }
    const ratio = Number((median(viewer) / median(plain)).toFixed(2));
    const scriptKB = Math.round((await inNewPage(scriptBytes, url)) / 1000);
    loads[name] = { viewer: median(viewer), 'plain text': median(plain), ratio, scriptKB };
  }
  console.log(`First text in ms, medians of ${LOAD_RUNS}, and the page's compressed script`);
  console.table(loads);

  const strains = {};
  for (const [name, text] of Object.entries(STRAINS)) {
    const { url } = await paste(text);
    const runs = [];
    while (runs.length < TASK_RUNS) runs.push(await inNewPage(longestTasks, url));
    const steps = Object.keys(runs[0]).map((step) => [step, median(runs.map((run) => run[step]))]);
    strains[name] = Object.fromEntries(steps);
  }
  console.log(`Longest main-thread task in ms, medians of ${TASK_RUNS}: elapsed, and on the CPU`);
  console.table(strains);

  const cpus = `${os.availableParallelism()} × ${os.cpus()[0].model}`;
  console.log(`${cpus}, Chromium ${browser.version()}, load average ${os.loadavg()[0]}`);
} finally {
  await Promise.all([browser.close(), server.stop()]);
  fs.rmSync(folder, { recursive: true });
}
