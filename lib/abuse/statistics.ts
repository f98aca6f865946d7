// The figures on the moderators' overview. Each instance counts in memory, and saves now and then.
import { dayOf } from './queries/statistics';
import { countsPages, estimateAddresses } from './fetch-tally';
import type { FetchCount } from '@/lib/infra/db/generated/client';
import { DAY, HOUR } from '@/lib/shared/units/duration';
import type { BusyPaste, Overview } from '@/lib/shared/api/moderation-types';
import { KIB } from '@/lib/shared/units/size';
import { describeForModerators } from './review';
import type { AbuseServices } from './services';
import { idsToWithhold } from './withheld-ids';

const DAYS_SHOWN = 14;
const BUSIEST_KEPT = 50;
const BUSIEST_SHOWN = 20;
/** A reader fetches a paste once or twice. A botnet keeps coming back for a few lines of orders. */
const POLLED = { maxBytes: 4 * KIB, minAddresses: 20, minFetchesEach: 3 };

const hourOf = (time: number) => time - (time % HOUR);

export async function saveStatistics(services: AbuseServices): Promise<void> {
  const { db, abuse, pastes } = services;
  const now = services.now();
  const tallies = Object.values(abuse.fetches).map((tally) => {
    const busiest = tally.busiest(BUSIEST_KEPT);
    const hour = new Date(tally.hour ?? hourOf(now));
    if (tally.hour !== hourOf(now)) tally.startHour(hourOf(now));
    return { name: tally.name, hour, busiest };
  });
  const count = pastes.made - abuse.createsCounted;
  abuse.createsCounted = pastes.made;

  if (count > 0) await db.addToDay({ day: dayOf(now), name: 'creates', count });
  for (const { name, hour, busiest } of tallies)
    if (busiest.length > 0) await db.replaceFetchCounts(hour, name, busiest);
}

export async function noteBacklog({ db, now }: AbuseServices): Promise<void> {
  await db.setForDay({ day: dayOf(now()), name: 'backlog', count: await db.countQueue() });
}

const fetchesIn = (counts: FetchCount[]) => counts.reduce((sum, { fetches }) => sum + fetches, 0);
const addressesIn = (counts: FetchCount[]) => estimateAddresses(counts.map(({ sketch }) => sketch));

function describeFetches(paste: BusyPaste['paste'], counts: FetchCount[]): BusyPaste {
  // Page views are left out of the mark, so that readers can neither cause it nor hide it.
  const raw = counts.filter(({ instance }) => !countsPages(instance));
  const pollers = addressesIn(raw);
  const { maxBytes, minAddresses, minFetchesEach } = POLLED;
  return {
    paste,
    fetches: fetchesIn(counts),
    pageViews: fetchesIn(counts) - fetchesIn(raw),
    addresses: addressesIn(counts),
    polled:
      paste.size <= maxBytes &&
      pollers >= minAddresses &&
      fetchesIn(raw) >= minFetchesEach * pollers,
  };
}

async function busiestPastes(services: AbuseServices): Promise<BusyPaste[]> {
  const { db } = services;
  const counts = new Map<string, FetchCount[]>();
  for (const count of await db.fetchCountsFrom(new Date(hourOf(services.now()) - HOUR)))
    counts.set(count.pasteId, [...(counts.get(count.pasteId) ?? []), count]);

  const rows = await db.findPastes([...counts.keys()]);
  const withheld = await idsToWithhold(services, rows);
  const pastes = await describeForModerators(
    services,
    rows.filter(({ id }) => !withheld.has(id)),
  );
  return [...pastes.values()]
    .map((paste) => describeFetches(paste, counts.get(paste.id) ?? []))
    .sort((a, b) => b.fetches - a.fetches)
    .filter(({ polled }, rank) => rank < BUSIEST_SHOWN || polled);
}

export async function overview(services: AbuseServices): Promise<Overview> {
  await saveStatistics(services);
  await noteBacklog(services);
  const dates = Array.from({ length: DAYS_SHOWN }, (_, back) =>
    dayOf(services.now() - back * DAY),
  ).reverse();
  const counts = await services.db.dailyCountsFrom(dates[0] ?? '');
  const days = dates.map((day) => {
    const of = (name: string) =>
      counts.find((row) => row.day === day && row.name === name)?.count ?? 0;
    return { day, creates: of('creates'), takedowns: of('takedowns'), backlog: of('backlog') };
  });
  return {
    days,
    scansBehind: services.screening.scansBehind,
    busiest: await busiestPastes(services),
  };
}
