// What the site has acknowledged, and a check of every reply against it.
import { randomBytes } from 'node:crypto';
import { expect } from 'vitest';
import { clientOf } from '../support/client';
import { streamsIn } from './ledger-streams';
import { versionsIn } from './ledger-versions';

const GIVE_UP_MS = 30_000;
/** How long the promises let an ended paste be served: by another instance, and by the CDN. */
const ALLOWED_MS = { origin: 1000, edge: 60_000, page: 60_000 };
/** A reply that never comes has status 0. A frozen instance thaws to find its requests timed out. */
const FAULTS = [0, 408, 502, 503, 504];

/** Its first line is a word of its own. The spaces keep it from looking like a credential. */
const newText = (size) =>
  `${randomBytes(8).toString('hex')}\n${randomBytes(size).toString('base64').replace(/.{8}/g, '$& ')}`;

export function newLedger(site) {
  const [pastes, violations, calls] = [[], [], []];

  async function call(kind, method, address, { headers, body, server = site } = {}) {
    const startedAt = Date.now();
    const { request, reply } = clientOf(server).open(method, address, headers);
    const timer = setTimeout(() => request.destroy(new Error('No reply.')), GIVE_UP_MS);
    request.end(body && Buffer.from(body));
    const answer = await reply.catch(() => ({ status: 0, headers: {} }));
    clearTimeout(timer);
    request.destroy();
    const made = { kind, startedAt, endedAt: Date.now(), failed: FAULTS.includes(answer.status) };
    calls.push(made);
    if (answer.status === 503 && !answer.headers['retry-after'])
      violations.push(`A 503 to a ${kind} had no Retry-After.`);
    return { ...answer, ...made };
  }

  /** An ending whose call failed may or may not have happened, and a view may yet be taken back. */
  async function ending({ fate }, pending, hasEnded) {
    fate.endingsUnderWay++;
    const reply = await pending;
    fate.endingsUnderWay--;
    if (hasEnded(reply)) fate.endedAt ??= Date.now();
    if (reply.failed) fate.inDoubt = true;
    return reply;
  }

  const hasExpired = (paste, time) => time >= Date.parse(paste.expiresAt);
  const mayBeGone = ({ fate, ...paste }) =>
    fate.endedAt || fate.inDoubt || fate.endingsUnderWay > 0 || hasExpired(paste, Date.now());

  /** The versions of a paste share one `fate`. */
  function record(made, text, fate = { endingsUnderWay: 0 }) {
    const paste = { ...made, text, word: text.split('\n')[0], readers: 0, fate };
    pastes.push(paste);
    return paste;
  }

  async function create(options = {}) {
    const text = newText(pastes.length % 4 ? 100 : 12_000);
    const reply = await call('create', 'POST', `/api/v1/pastes?${new URLSearchParams(options)}`, {
      body: text,
    });
    if (reply.status !== 201)
      return void (reply.failed || violations.push(`A create got ${reply.status}.`));
    return record({ ...reply.json, burn: 'maxViews' in options, ...options }, text);
  }

  const viewsOf = ({ maxViews }) => maxViews ?? 1;

  function fetchFrom(from, paste, server) {
    if (from === 'edge') return call('edge read', 'GET', paste.rawUrl);
    if (from === 'page') return call('page', 'GET', paste.url);
    const revealing = call(
      paste.burn ? 'burn' : 'read',
      'POST',
      `/api/v1/pastes/${paste.id}/reveal`,
      { server },
    );
    const wasLastView = ({ status }) => status === 200 && ++paste.readers >= viewsOf(paste);
    return paste.burn ? ending(paste, revealing, wasLastView) : revealing;
  }

  async function read(paste, from, server) {
    const { status, text, failed, startedAt } = await fetchFrom(from, paste, server);
    const wrong = (what) =>
      violations.push(`${what}: ${status} from the ${from}, for ${paste.id}.`);
    // Another instance may not know yet that it is sealed.
    const maySeemLive = startedAt <= paste.sealedAt + ALLOWED_MS.origin;
    if (maySeemLive && status === (from === 'page' ? 200 : 409)) return status;
    if (status === 200) {
      if (from === 'page' ? !text.includes(paste.word) : text !== paste.text) wrong('Other bytes');
      if (startedAt > paste.fate.endedAt + ALLOWED_MS[from]) wrong('An ended paste came back');
      if (hasExpired(paste, startedAt)) wrong('An expired paste was served');
      if (paste.readers > viewsOf(paste)) wrong('A reader too many');
    } else if (status === 410 && mayBeGone(paste)) {
      if (!paste.burn) paste.fate.endedAt ??= Date.now();
    } else if (!failed) {
      wrong('An active paste was refused');
    }
    return status;
  }

  async function remove(paste) {
    const headers = { 'X-Delete-Token': paste.deleteToken };
    const { status, failed } = await ending(
      paste,
      call('delete', 'DELETE', `/api/v1/pastes/${paste.id}`, { headers }),
      (reply) => reply.status === 204,
    );
    if (status !== 204 && !failed && !(status === 410 && mayBeGone(paste)))
      violations.push(`A delete got ${status}.`);
  }

  const core = { site, violations, call, create, record, mayBeGone, newText };
  const [edits, live] = [versionsIn(core), streamsIn(core)];

  /**
   * Once the jobs have caught up, every paste is whole or gone, and the same at the edge. `witness`
   * is an instance that has cached nothing, and so answers from what is really stored.
   */
  async function audit(witness, chosen = pastes) {
    await live.audit(witness);
    await edits.audit(witness);
    for (const paste of chosen) {
      // Use up whatever views are left, so that the read below is one too many.
      for (let left = viewsOf(paste) - paste.readers; paste.burn && left > 0; left--)
        await read(paste, 'origin', witness);
      const status = await read(paste, 'origin', witness);
      if (status !== 200 && status !== 410)
        violations.push(`In the end, ${paste.id} got ${status}.`);
      if (paste.burn || paste.expires || (await read(paste, 'edge')) === status) continue;
      violations.push(`In the end, the edge differs on ${paste.id}.`);
    }
    expect(violations).toEqual([]);
    expect(new Set(chosen.map(({ fate }) => Boolean(fate.endedAt))).size).toBe(2);
    expect(Object.values(counts(chosen))).not.toContain(0);
  }

  const counts = (chosen = pastes) => ({
    'later versions': chosen.filter(({ isEdit }) => isEdit).length,
    'sealed live pastes': chosen.filter(({ sealedAt }) => sealedAt).length,
    'used-up view limits': chosen.filter((it) => it.maxViews > 1 && it.readers === it.maxViews)
      .length,
  });

  return { pastes, violations, calls, create, read, remove, audit, counts, edits, live };
}
