import fs from 'node:fs';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { freePort } from '../../scripts/stack/daemon.mjs';
import { startVarnish } from '../../scripts/stack/edge.mjs';
import { median, round, timed } from '../figures.mjs';
import { corpus } from './corpus.mjs';
import { compare } from './drive.mjs';
import { peakMb, residentMb, untilIdle } from './processes.mjs';
import { DEFAULT_SETTINGS, Site } from './site.mjs';
import { besideUnrulyClients } from './unruly.mjs';
import {
  creates,
  flood,
  hotPages,
  hotReads,
  lists,
  lives,
  pages,
  spreadReads,
  sweepBacklog,
  VIRAL_TEXT,
} from './workloads.mjs';

const BACKLOG = 20_000;
const LIVES_AT_ONCE = 16;
const SOAK_WINDOWS = 5;

async function withSite(name, bench, settings, work) {
  const site = await Site.start(name, bench, settings);
  await work(site).finally(() => site.server.stop());
}

function report(title, table) {
  console.log(`\n${title}`);
  console.table(table);
}

/** V8 takes about ten seconds to compile the longer paths, in the database and the scanner too. */
const longWarmUp = (bench) => ({ ...bench, warmUpSeconds: 4 * bench.seconds });

/** The median of three, each of a new backlog. The sites take turns. */
async function sweepRates(sites) {
  const rates = sites.map(() => []);
  for (let turn = 0; turn < 3; turn++) {
    for (const [at, site] of sites.entries()) {
      await site.addBacklog(BACKLOG);
      await untilIdle([site.server, ...site.storage.stores]);
      rates[at].push(await sweepBacklog(site, BACKLOG, { unpaced: true }));
    }
  }
  return rates.map(median);
}

export const SCENARIOS = {
  async life({ site, bareLives, ...bench }) {
    const both = (atOnce) => ({ bare: bareLives(atOnce), life: lives(site, atOnce) });
    await compare(`Lives, ${LIVES_AT_ONCE} at once`, both(LIVES_AT_ONCE), longWarmUp(bench));
    await compare('Lives, one at a time', both(1), bench);
  },

  async create({ folder, site, durable, ...bench }) {
    await compare('Creates', { durable, creates: creates(folder, site) }, longWarmUp(bench));
  },

  async pages({ site, durable, ...bench }) {
    const contenders = { 'durable create': durable, ...(await pages(site)) };
    await compare('Pages, one at a time', contenders, bench);
  },

  /** The second site is never asked for /signin, which shows what Next's hooks cost the first. */
  hot: ({ folder, site, bare, ...bench }) =>
    withSite('pastesonly', { folder, ...bench }, {}, async (pastesOnly) => {
      const contenders = {
        bare,
        raw: await hotReads(folder, site),
        page: await hotPages(folder, site),
        'raw, only pastes shown': await hotReads(folder, pastesOnly),
        'page, only pastes shown': await hotPages(folder, pastesOnly),
      };
      await compare('One hot paste', contenders, bench);
    }),

  /** Two sites that differ in nothing else. The difference is small, so it takes more rounds. */
  limits: ({ folder, rounds, ...bench }) =>
    withSite('unlimited', { folder, ...bench }, { RATE_LIMITS: 'off' }, (unlimited) =>
      withSite('limited', { folder, ...bench }, {}, async (limited) => {
        const contenders = {
          off: await hotReads(folder, unlimited),
          on: await hotReads(folder, limited),
        };
        await compare('Hot reads, by limits', contenders, { rounds: 5 * rounds, seconds: 1 });
      }),
    ),

  async spread({ folder, site, bare, ...bench }) {
    const contenders = { bare, cold: spreadReads(folder, site) };
    await compare(`Raw reads among ${site.notes.readable} pastes`, contenders, longWarmUp(bench));
  },

  async busy({ folder, site, ...bench }) {
    const large = corpus.subarray(0, 10 * 2 ** 20);
    await site.addBacklog(BACKLOG);
    const hot = await hotReads(folder, site);
    const beside = (work) => ({
      ...hot,
      async run(seconds) {
        const [reads, others] = await Promise.all([hot.run(seconds), work(seconds)]);
        await site.untilScanned();
        return { ...reads, figures: { 'others a second': others } };
      },
    });
    async function upload(seconds) {
      const started = performance.now();
      let count = 0;
      for (; performance.now() - started < 1000 * seconds; count++)
        await site.post('pastes', large);
      return count / ((performance.now() - started) / 1000);
    }

    // The first call to a route loads its code, which is not the sweep's doing.
    await site.runJob('sweep?dryRun=true');
    await hot.run(bench.seconds);
    const sweeping = sweepBacklog(site, BACKLOG, { unpaced: false });
    const [{ rate, p99 }, swept] = await Promise.all([hot.run(bench.seconds), sweeping]);
    report('Hot reads as a sweep starts', {
      'a second': round(rate),
      'p99 ms': round(p99),
      'swept a second': round(swept),
    });
    const contenders = {
      alone: hot,
      'create flood': beside(async (seconds) => (await flood(folder, site, seconds)).rate),
      '10 MiB uploads': beside(upload),
    };
    await compare('Hot reads beside other work', contenders, bench);
  },

  async restart({ folder, storage, nodeFlags, site, rounds }) {
    fs.rmSync(path.join(folder, 'first'), { recursive: true, force: true });
    await withSite('first', { folder, storage, nodeFlags }, {}, async ({ server }) => {
      await sleep(5000);
      report('The first start', { 'MB at its peak': peakMb(server) });
    });

    const [seconds, mb] = [[], []];
    for (let turn = 0; turn < rounds; turn++) {
      await site.server.stop();
      seconds.push((await timed(() => site.server.start())) / 1000);
      await sleep(5000);
      mb.push(residentMb(site.server));
    }
    await hotPages(folder, site);
    const used = residentMb(site.server);
    report(`Restart: medians of ${rounds}`, {
      'seconds to ready': round(median(seconds)),
      'MB when idle': median(mb),
      'MB after a create and its scan': used,
    });
  },

  async sweep({ site }) {
    const [rate] = await sweepRates([site]);
    report(`Sweeping ${BACKLOG}, unpaced: median of 3`, { 'a second': round(rate) });
  },

  scale: ({ folder, site, ...bench }) =>
    withSite('large', { folder, ...bench }, {}, async (large) => {
      const { count } = site.notes;
      // A bucket does not slow down as it grows, and MinIO would take long to fill.
      await large.fill(10 * count, bench.storage.stores.length > 0 ? count : 10 * count);
      await large.renderPage();
      const both = (work) => ({ [count]: work(site), [10 * count]: work(large) });
      await compare(
        'Spread reads, by pastes stored',
        both((each) => spreadReads(folder, each)),
        longWarmUp(bench),
      );
      await compare(
        'Creates, by pastes stored',
        both((each) => creates(folder, each)),
        longWarmUp(bench),
      );
      await compare('An owner’s list, by pastes stored', both(lists), bench);
      const [few, many] = await sweepRates([site, large]);
      report('Swept a second, by pastes stored', {
        [count]: round(few),
        [10 * count]: round(many),
        ratio: round(many / few),
      });
    }),

  async viral({ folder, bareViral, ...bench }) {
    const PORT = await freePort();
    const varnish = await startVarnish(path.join(folder, 'varnish'), [PORT, PORT]);
    const settings = {
      PORT,
      APP_URL: `http://localhost:${varnish.port}`,
      CONTENT_URL: `http://127.0.0.1:${varnish.port}`,
      TRUSTED_PROXIES: '127.0.0.1',
      CDN: 'varnish',
      VARNISH_URLS: varnish.purgeUrl,
    };
    await withSite('origin', { folder, ...bench }, settings, async (site) => {
      while (!(await fetch(`${settings.CONTENT_URL}/healthz`)).ok) await sleep(100);
      const reads = await hotReads(folder, site, { text: VIRAL_TEXT, port: varnish.port });
      await compare(
        'A viral paste of 1 MB',
        { bare: bareViral, Varnish: { ...reads, server: varnish, stores: [] } },
        bench,
      );
      console.log(
        `The origin was asked ${await site.metric('requests_total{route="raw"')} time(s).`,
      );
    }).finally(() => varnish.stop());
  },

  unruly: ({ soakMinutes, ...bench }) =>
    withSite('defaults', bench, DEFAULT_SETTINGS, (site) => besideUnrulyClients(site, soakMinutes)),

  /** A few connections of each kind, so that scanning keeps up and every part stays at work. */
  async soak({ folder, site, soakMinutes }) {
    const [hot, spread] = [await hotPages(folder, site), spreadReads(folder, site, 4)];
    const table = {};
    for (let window = 1; window <= SOAK_WINDOWS; window++) {
      const until = performance.now() + (60_000 * soakMinutes) / SOAK_WINDOWS;
      const [mb, totals] = [[], { reads: 0, creates: 0 }];
      while (performance.now() < until) {
        const [some, made] = await Promise.all([spread.run(4), flood(folder, site, 4, 2)]);
        totals.reads += some.count + (await hot.run(1)).count;
        totals.creates += made.count;
        mb.push(residentMb(site.server));
      }
      table[`to minute ${round((window * soakMinutes) / SOAK_WINDOWS)}`] = {
        ...totals,
        'median MB': median(mb),
        'most MB': Math.max(...mb),
      };
    }
    report('Soak', table);
  },
};
