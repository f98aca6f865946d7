import { preview, previewImage } from '@/lib/abuse/preview';
import { listQueue, listReports, lookUp } from '@/lib/abuse/review';
import { dismiss, eraseNow, restore, takeDown } from '@/lib/abuse/rulings';
import { overview } from '@/lib/abuse/statistics';
import { toWebStream } from '@/lib/infra/byte-streams';
import type { Services } from '@/lib/services';
import { pagingSchema } from '@/lib/shared/account-schemas';
import { dismissSchema, previewSchema, takedownSchema } from '@/lib/shared/moderation-schemas';
import { authenticateModerator } from '../authenticate';
import { readJson, readQuery } from '../read-json';
import { json, noContent, UNCACHED } from '../responses';
import { type Context, route, segmentAfter } from '../route';

const idOf = ({ url }: Context) => segmentAfter(url, 'pastes');

function reading(read: (context: Context) => Promise<unknown>) {
  return route('api', {
    async GET(context) {
      await authenticateModerator(context);
      return json(await read(context));
    },
  });
}

function ruling(
  rule: (services: Services, actor: string, id: string, context: Context) => Promise<void>,
) {
  return route('api', {
    async POST(context) {
      await rule(context.services, await authenticateModerator(context), idOf(context), context);
      return noContent();
    },
  });
}

/** `/api/v1/admin/reports`, `…/queue` and `…/overview` */
export const openReportsRoute = reading((context) =>
  listReports(context.services, readQuery(context, pagingSchema)),
);
export const queueRoute = reading((context) =>
  listQueue(context.services, readQuery(context, pagingSchema)),
);
export const overviewRoute = reading(({ services }) => overview(services));

/** `/api/v1/admin/pastes/ID`, and what is under it */
export const lookUpRoute = reading((context) => lookUp(context.services, idOf(context)));
export const restoreRoute = ruling(restore);
export const eraseRoute = ruling(eraseNow);
export const dismissRoute = ruling(async (services, actor, id, context) =>
  dismiss(services, actor, id, await readJson(context, dismissSchema)),
);
export const takedownRoute = ruling(async (services, actor, id, context) =>
  takeDown(services, actor, id, await readJson(context, takedownSchema)),
);

/** A POST, since a look is recorded, and no link may make a moderator take one. */
export const previewRoute = route('api', {
  async POST(context) {
    const actor = await authenticateModerator(context);
    const { part } = await readJson(context, previewSchema);
    return json(await preview(context.services, actor, idOf(context), part));
  },
});

/** A stranger's bytes on the site's own origin, so they are labelled as nothing that a browser shows. */
export const imageRoute = route('api', {
  async POST(context) {
    const actor = await authenticateModerator(context);
    const { size, chunks } = await previewImage(context.services, actor, idOf(context));
    const headers = {
      ...UNCACHED,
      'Content-Type': 'application/octet-stream',
      'Content-Length': String(size),
      'Content-Disposition': 'attachment',
      'Content-Security-Policy': "default-src 'none'; sandbox",
    };
    return new Response(toWebStream(chunks), { headers });
  },
});
