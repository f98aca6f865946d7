import { EventEmitter } from 'node:events';
import { expect, test, vi } from 'vitest';
import { respond } from '@/lib/http/respond';
import { findRoute } from '@/lib/http/table';
import { FileStore } from '@/lib/infra/blobs/file-store';
import { shareServices } from '@/lib/services';
import { OutboxRelay } from '@/lib/jobs/outbox-relay';
import { deletePaste } from '@/lib/pastes/delete-paste';
import { replicate } from '@/lib/pastes/replicate';
import { sweep } from '@/lib/pastes/sweep';
import { times } from '../support/client';
import { bodyFiles, remove, scratchFolder } from '../support/data-dir';
import { inProcessApp, refusalOf } from '../support/services';

const app = inProcessApp({
  MAX_ANONYMOUS_BYTES: '1MiB',
  MAX_PASTE_BYTES: '1MiB',
  DOWNLOAD_MEMORY: '2MiB',
});

function lagging(...lagsMs) {
  for (const lagMs of lagsMs) app.services.load.note(lagMs);
}
const steadily = (lagMs) => lagging(...Array(11).fill(lagMs));

test('as the load rises, sweeps wait, then scans, then creates are refused, and views go on', async () => {
  const paste = await app.create('text');
  const relay = new OutboxRelay(app.services);
  async function stillWorking(lagMs) {
    steadily(0);
    for (const doomed of await times(2, () => app.create('text')))
      await deletePaste(app.services, doomed.id, doomed.deleteToken);
    steadily(lagMs);
    await relay.startDue();
    await relay.idle();
    const working = {
      sweeps: (await sweep(app.services, { batchSize: 1 })).erased > 1,
      scans: (await app.prisma.outboxEvent.count({ where: { topic: 'paste.created' } })) === 0,
      creates: (await refusalOf(() => app.create('text'))) === 'none',
      views: (await app.read(paste)) === 'text',
    };
    return Object.keys(working).filter((work) => working[work]);
  }

  expect(await stillWorking(99)).toEqual(['sweeps', 'scans', 'creates', 'views']);
  expect(await stillWorking(100)).toEqual(['scans', 'creates', 'views']);
  expect(await stillWorking(200)).toEqual(['creates', 'views']);
  expect(await stillWorking(400)).toEqual(['views']);
  expect(await stillWorking(0)).toEqual(['sweeps', 'scans', 'creates', 'views']);
});

test('a few long stalls are not an overload', () => {
  lagging(5000, 0, 5000, 0, 5000);
  expect(app.services.load.level).toBe(0);
});

test('slow readers of large pastes are held to a budget, which a small paste does not need', async () => {
  shareServices(app.services);
  const [one, two, three] = await times(3, () => app.create('x'.repeat(800_000)));
  const readers = [];
  async function statusOf({ id }) {
    const outgoing = Object.assign(new EventEmitter(), { setTimeout() {} });
    readers.push(outgoing);
    const request = new Request(`http://127.0.0.1:3000/raw/${id}`, {
      headers: { Host: '127.0.0.1:3000', 'Accept-Encoding': 'gzip' },
    });
    const reply = await respond(findRoute({ method: 'GET', path: `/raw/${id}` }), request, {
      client: { address: '' },
      canSendGzip: true,
      outgoing,
    });
    await reply.body.cancel();
    return `${reply.status} ${reply.headers.get('retry-after') ?? ''}`.trim();
  }
  const statuses = [];
  for (const paste of [one, two, two, three, await app.create('small')])
    statuses.push(await statusOf(paste));
  expect(statuses).toEqual(['200', '200', '200', '503 5', '200']);
  readers[0].emit('close');
  expect(await statusOf(three)).toBe('200');
});

test('a copy that reaches the second region after its paste’s sweep is taken out again', async () => {
  const folder = scratchFolder();
  const replicaBlobs = new FileStore(`${folder}/bodies`, 0, app.services.log);
  await replicaBlobs.writeInstallationId('ours');
  app.restart({ replicaBlobs });
  const paste = await app.create('text');
  const put = replicaBlobs.put.bind(replicaBlobs);
  vi.spyOn(replicaBlobs, 'put').mockImplementation(async (...args) => {
    await deletePaste(app.services, paste.id, paste.deleteToken);
    await sweep(app.services);
    await put(...args);
  });

  await replicate(app.services, { subjectId: paste.id });
  expect([replicaBlobs.put.mock.calls.length, bodyFiles(folder)]).toEqual([1, []]);
  remove(folder);
});
