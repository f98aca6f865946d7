// The figures on the moderators' overview. Each instance counts in memory, and saves now and then.
import { dayOf } from './queries/statistics';
import { estimateAddresses } from './fetch-tally';
import { DAY, HOUR } from '@/lib/shared/units/duration';
import type { BusyPaste, Overview } from '@/lib/shared/api/moderation-types';
import { KIB } from '@/lib/shared/units/size';
import { describeForModerators } from './review';
import type { AbuseServices } from './services';

const DAYS_SHOWN = 14;
const BUSIEST_KEPT = 50;
const BUSIEST_SHOWN = 20;
/** A reader fetches a paste once or twice. A botnet keeps coming back for a few lines of orders. */
const POLLED = { maxBytes: 4 * KIB, minAddresses: 20, minFetchesEach: 3 };

const hourOf = (time: number) => time - (time % HOUR);

export async function saveStatistics(services: AbuseServices): Promise<void> {
  const { db, abuse, pastes } = services;
  const { fetches } = abuse;
  const now = services.now();
  const busiest = fetches.busiest(BUSIEST_KEPT);
  const hour = new Date(fetches.hour ?? hourOf(now));
  if (fetches.hour !== hourOf(now)) fetches.startHour(hourOf(now));
  const count = pastes.made - abuse.createsCounted;
  abuse.createsCounted = pastes.made;

  if (count > 0) await db.addToDay({ day: dayOf(now), name: 'creates', count });
  if (busiest.length > 0) await db.replaceFetchCounts(hour, fetches.instance, busiest);
}

export async function noteBacklog({ db, now }: AbuseServices): Promise<void> {
  await db.setForDay({ day: dayOf(now()), name: 'backlog', count: await db.countQueue() });
}

async function busiestPastes(services: AbuseServices): Promise<BusyPaste[]> {
  const { db } = services;
  const totals = new Map<string, { fetches: number; sketches: Uint8Array[] }>();
  for (const { pasteId, fetches, sketch } of await db.fetchCountsFrom(
    new Date(hourOf(services.now()) - HOUR),
  )) {
    const sum = totals.get(pasteId);
    totals.set(pasteId, {
      fetches: (sum?.fetches ?? 0) + fetches,
      sketches: [...(sum?.sketches ?? []), sketch],
    });
  }
  const top = [...totals].sort(([, a], [, b]) => b.fetches - a.fetches).slice(0, BUSIEST_SHOWN);
  const pastes = await describeForModerators(services, await db.findPastes(top.map(([id]) => id)));

  return top.flatMap(([id, { fetches, sketches }]) => {
    const paste = pastes.get(id);
    if (!paste) return [];
    const addresses = estimateAddresses(sketches);
    const { maxBytes, minAddresses, minFetchesEach } = POLLED;
    const polled =
      paste.size <= maxBytes && addresses >= minAddresses && fetches >= minFetchesEach * addresses;
    return { paste, fetches, addresses, polled };
  });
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
