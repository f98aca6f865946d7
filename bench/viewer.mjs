// The viewer beside the same bytes as plain text, in the same run. Build first: npm run build.
// --only text, tasks, logs, live, tables, notebooks, files or compare makes one measurement, and --paste WORDS takes the pastes so named.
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
  longestCompareTasks,
  longestLiveTasks,
  longestLogTasks,
  longestNotebookTasks,
  longestTableTasks,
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

const failed = (n) => log(n).replace('INFO', 'ERROR');
const inGroups = (write) => (n) =>
  n % 20 === 0 ? `##[group]Step ${n}\n` : n % 20 === 19 ? '##[endgroup]\n' : write(n);
const LOGS = {
  '82,000 lines, one error': () =>
    Array.from({ length: 82_000 }, (_, n) => (n === 61_234 ? failed : log)(n)).join(''),
  '10 MB, every line an error': () => fill(10e6, failed),
  '10 MB in groups, some errors': () =>
    fill(
      10e6,
      inGroups((n) => (n % 5000 === 4990 ? failed : log)(n)),
    ),
  '10 MB in groups, all errors': () => fill(10e6, inGroups(failed)),
};

const LIVE = {
  '10 MB live log': () => fill(10e6, log),
  '10 MB live log with colour codes': () => fill(10e6, colouredLog),
};

const order = (n) =>
  `${n},"Customer ${(n * 7919) % 65_537}, Ltd",${((n * 2654435761) % 1e6) / 100},${request(n)}\n`;
const cells = (count, write) => `${Array.from({ length: count }, (_, at) => write(at))}\n`;
const TABLES = {
  '10 MB CSV': () => `id,customer,total,request\n${fill(10e6, order)}`,
  '10 MB CSV of 1.4 million rows': () =>
    `a,b\n${fill(10e6, (n) => `${n % 10},${1000 + ((n * 7919) % 9000)}\n`)}`,
  '10 MB CSV of 2,000 columns': () =>
    cells(2000, (at) => `c${at}`) + fill(10e6, (n) => cells(2000, (at) => (n * at) % 997)),
};

const frameRow = (n) => `<tr><th>${n}</th>${`<td>${n * 7919}</td>`.repeat(8)}</tr>\n`;
const OUTPUTS = [
  { output_type: 'stream', name: 'stdout', text: fill(4000, colouredLog) },
  { output_type: 'display_data', data: { 'text/html': `<table>${fill(2000, frameRow)}</table>` } },
  {
    output_type: 'display_data',
    data: {
      'image/svg+xml': `<svg xmlns="http://www.w3.org/2000/svg"><path d="M0 0${fill(10e3, (n) => ` L${n % 300} ${n % 150}`)}"/></svg>`,
    },
  },
];
const notebookCell = (n) =>
  n % 2 === 0
    ? { cell_type: 'markdown', source: `## Step ${n}\nThe error is $x^${n % 9}$.` }
    : { cell_type: 'code', source: `run(${n})\n`.repeat(9), outputs: [OUTPUTS[n % 3]] };
const NOTEBOOKS = {
  'A notebook of 2,000 cells': () =>
    JSON.stringify({ cells: Array.from({ length: 2000 }, (_, n) => notebookCell(n)) }),
};

const MOST_BYTES = 10 * 2 ** 20;
const SPLITS = { '100 files of 10 MiB in all': 100 };

const seldom = (n) => (n % 500 === 0 ? log(n).replace('200', '503') : log(n));
const shuffled = (n) => log((n * 7919) % 65_537);
const PAIRS = {
  '5 MB logs, one line in 500 changed': () => [fill(5e6, log), fill(5e6, seldom)],
  '5 MB logs, every line changed': () => [
    fill(5e6, log),
    fill(5e6, (n) => log(n).replace('03', '04')),
  ],
  '5 MB logs, shuffled': () => [fill(5e6, log), fill(5e6, shuffled)],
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
const [splits, pairs] = [chosen('files', SPLITS), chosen('compare', PAIRS)];
const [logs, live] = [chosen('logs', LOGS), chosen('live', LIVE)];
const [tables, notebooks] = [chosen('tables', TABLES), chosen('notebooks', NOTEBOOKS)];
if ([loads, strains, logs, live, tables, notebooks, splits, pairs].flat().length === 0) {
  const names = [LOADS, STRAINS, LOGS, LIVE, TABLES, NOTEBOOKS, SPLITS, PAIRS]
    .flatMap(Object.keys)
    .join('; ');
  const kinds = 'text, tasks, logs, live, tables, notebooks, files or compare';
  console.error(`Nothing to measure. --only takes ${kinds}, and --paste part of: ${names}`);
  process.exit(2);
}

const folder = fs.mkdtempSync(path.join(os.tmpdir(), 'pastewell-bench-'));
const server = await startServer(folder);
const browser = await chromium.launch({ executablePath: findChromium(), args: CHROMIUM_ARGS });

async function paste(body, route = '/api/v1/pastes') {
  const reply = await fetch(`${server.siteUrl}${route}`, { method: 'POST', body });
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

async function measureFiles(counts) {
  const table = {};
  for (const [name, count] of counts) {
    const text = fill(MOST_BYTES, log).slice(0, MOST_BYTES);
    const size = Math.floor(MOST_BYTES / count);
    const files = Array.from({ length: count }, (_, n) => ({
      name: `logs/worker-${n}.log`,
      content: text.slice(n * size, (n + 1) * size),
    }));
    const [one, several] = [
      await paste(text),
      await paste(JSON.stringify({ files }), '/api/v1/pastes/json'),
    ];
    for (const [start, measure] of Object.entries(STARTS)) {
      const times = { one: [], several: [] };
      for (let run = 0; run < LOAD_RUNS; run++) {
        times.one.push(await inNewPage(measure, one.url));
        times.several.push(await inNewPage(measure, several.url));
      }
      table[`${name}, from ${start}`] = {
        files: median(times.several),
        'files range': range(times.several),
        'one file': median(times.one),
        'one file range': range(times.one),
        ratio: Number((median(times.several) / median(times.one)).toFixed(2)),
      };
    }
  }
  console.log(`First text in ms, beside one file of the same bytes: medians of ${LOAD_RUNS}`);
  console.table(table);
}

const pasteUrl = async (text) => (await paste(text)).url;
const tableUrl = async (text) => (await paste(text, '/api/v1/pastes?syntax=csv')).url;

/** Each run needs a live paste of its own. */
const liveStarter = (text) => async () => {
  const { url, streamUrl, deleteToken } = await paste('', '/api/v1/streams');
  const post = async (rest, body) => {
    const headers = { 'X-Delete-Token': deleteToken };
    return (await fetch(streamUrl + rest, { method: 'POST', body, headers })).json();
  };
  let size = 0;
  const append = async (more) => ({ size } = await post(`?offset=${size}`, more));
  await append(text);
  return { url, append, end: () => post('/end') };
};

async function compareUrl([before, after]) {
  return `${(await paste(before)).url}/compare/${(await paste(after)).id}`;
}

async function measureTasks(pastes, measure, urlOf) {
  const table = {};
  for (const [name, write] of pastes) {
    const url = await urlOf(write());
    const runs = [];
    while (runs.length < TASK_RUNS) runs.push(await inNewPage(measure, url));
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
  if (splits.length > 0) await measureFiles(splits);
  if (strains.length > 0) await measureTasks(strains, longestTasks, pasteUrl);
  if (logs.length > 0) await measureTasks(logs, longestLogTasks, pasteUrl);
  if (live.length > 0) await measureTasks(live, longestLiveTasks, liveStarter);
  if (tables.length > 0) await measureTasks(tables, longestTableTasks, tableUrl);
  if (notebooks.length > 0) await measureTasks(notebooks, longestNotebookTasks, pasteUrl);
  if (pairs.length > 0) await measureTasks(pairs, longestCompareTasks, compareUrl);
  const cpus = `${os.availableParallelism()} × ${os.cpus()[0].model}`;
  console.log(`${cpus}, Chromium ${browser.version()}, load average ${os.loadavg()[0]}`);
} finally {
  await Promise.all([browser.close(), server.stop()]);
  fs.rmSync(folder, { recursive: true });
}
