// The viewer beside the same bytes as plain text, in the same run. Build first: npm run build.
// --only text or --only tasks makes one measurement, and --paste WORDS takes the pastes so named.
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { parseArgs } from 'node:util';
import { chromium } from '@playwright/test';
import { CHROMIUM_ARGS, findChromium } from '../scripts/find-chromium.mjs';
import { startServer } from './start-server.mjs';
import {
  firstText,
  firstTextFromElsewhere,
  longestTasks,
  scriptBytes,
} from './viewer-measures.mjs';
import { newIdlePage } from './idle-page.mjs';

const LOAD_RUNS = 15;
const TASK_RUNS = 5;

const median = (values) => Math.round(values.toSorted((a, b) => a - b)[values.length >> 1]);
const range = (values) => `${Math.round(Math.min(...values))}-${Math.round(Math.max(...values))}`;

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

const LOADS = { '20 KB log': () => fill(20e3, log), '5 MB log': () => fill(5e6, log) };
const STRAINS = {
  '10 MB log': () => fill(10e6, log),
  '10 MB log with colour codes': () => fill(10e6, colouredLog),
  '10 MB in 2 million lines': () => fill(10e6, (n) => `${1000 + (n % 9000)}\n`),
  '5 MB line of JSON': () => `[${fill(5e6, (n) => `{"id":${n},"request":"${request(n)}"},`)}0]`,
};

const STARTS = { 'blank tab': firstText, 'another site': firstTextFromElsewhere };

const { values: flags } = parseArgs({
  options: { only: { type: 'string' }, paste: { type: 'string', default: '' } },
});
const chosen = (measurement, pastes) =>
  Object.entries(pastes).filter(
    ([name]) => (flags.only ?? measurement) === measurement && name.includes(flags.paste),
  );
const [loads, strains] = [chosen('text', LOADS), chosen('tasks', STRAINS)];
if (loads.length + strains.length === 0) {
  const names = Object.keys({ ...LOADS, ...STRAINS }).join('; ');
  console.error(`Nothing to measure. --only takes text or tasks, and --paste part of: ${names}`);
  process.exit(2);
}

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

async function inNewPage(measure, url) {
  const page = await newIdlePage(browser);
  try {
    return await measure(page, url);
  } finally {
    await page.close();
  }
}

async function measureFirstText(pastes) {
  const table = {};
  for (const [name, write] of pastes) {
    const { url, rawUrl } = await paste(write());
    const scriptKB = Number(((await inNewPage(scriptBytes, url)) / 1000).toFixed(1));
    for (const [start, measure] of Object.entries(STARTS)) {
      const [viewer, plain] = [[], []];
      for (let run = 0; run < LOAD_RUNS; run++) {
        plain.push(await inNewPage(measure, rawUrl));
        viewer.push(await inNewPage(measure, url));
      }
      table[`${name}, from ${start}`] = {
        viewer: median(viewer),
        'viewer range': range(viewer),
        'plain text': median(plain),
        'plain range': range(plain),
        ratio: Number((median(viewer) / median(plain)).toFixed(2)),
        scriptKB,
      };
    }
  }
  console.log(`First text in ms, medians of ${LOAD_RUNS}, and the page's compressed script`);
  console.table(table);
}

async function measureTasks(pastes) {
  const table = {};
  for (const [name, write] of pastes) {
    const { url } = await paste(write());
    const runs = [];
    while (runs.length < TASK_RUNS) runs.push(await inNewPage(longestTasks, url));
    const summary = (step) => {
      const times = runs.map((run) => run[step]);
      return [step, `${median(times)} (${Math.round(Math.max(...times))})`];
    };
    table[name] = Object.fromEntries(Object.keys(runs[0]).map(summary));
  }
  console.log(
    `Longest main-thread task in ms, elapsed and on the CPU: median (worst) of ${TASK_RUNS}`,
  );
  console.table(table);
}

try {
  if (loads.length > 0) await measureFirstText(loads);
  if (strains.length > 0) await measureTasks(strains);
  const cpus = `${os.availableParallelism()} × ${os.cpus()[0].model}`;
  console.log(`${cpus}, Chromium ${browser.version()}, load average ${os.loadavg()[0]}`);
} finally {
  await Promise.all([browser.close(), server.stop()]);
  fs.rmSync(folder, { recursive: true });
}
