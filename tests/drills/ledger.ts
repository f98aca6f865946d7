// What the site has acknowledged, and a check of every reply against it.
import { randomBytes } from 'node:crypto';
import { expect } from 'vitest';
import { clientOf } from '../support/client';

const GIVE_UP_MS = 30_000;
/** How long the promises let an ended paste be served: by another instance, and by the CDN. */
const ALLOWED_MS = { origin: 1000, edge: 60_000, page: 60_000 };
/** A reply that never comes has status 0. A frozen instance thaws to find its requests timed out. */
const FAULTS = [0, 408, 502, 503, 504];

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

  /** An ending whose call failed may or may not have happened, and a burn may yet be taken back. */
  async function ending(paste, acknowledged, pending) {
    paste.endingsUnderWay++;
    const reply = await pending;
    paste.endingsUnderWay--;
    if (reply.status === acknowledged) paste.endedAt ??= Date.now();
    if (reply.failed) paste.inDoubt = true;
    return reply;
  }

  const hasExpired = (paste, time) => time >= Date.parse(paste.expiresAt);
  const mayBeGone = (paste) =>
    paste.endedAt || paste.inDoubt || paste.endingsUnderWay > 0 || hasExpired(paste, Date.now());

  async function create(options = {}) {
    const word = randomBytes(8).toString('hex');
    const size = pastes.length % 4 ? 100 : 12_000;
    const text = `${word}\n${randomBytes(size).toString('base64').replace(/.{8}/g, '$& ')}`;
    const reply = await call('create', 'POST', `/api/v1/pastes?${new URLSearchParams(options)}`, {
      body: text,
    });
    if (reply.status !== 201)
      return void (reply.failed || violations.push(`A create got ${reply.status}.`));
    const paste = { ...reply.json, ...options, text, word, readers: 0, endingsUnderWay: 0 };
    pastes.push(paste);
    return paste;
  }

  function fetchFrom(from, paste, server) {
    if (from === 'edge') return call('edge read', 'GET', paste.rawUrl);
    if (from === 'page') return call('page', 'GET', paste.url);
    const revealing = call(
      paste.burn ? 'burn' : 'read',
      'POST',
      `/api/v1/pastes/${paste.id}/reveal`,
      { server },
    );
    return paste.burn ? ending(paste, 200, revealing) : revealing;
  }

  async function read(paste, from, server) {
    const { status, text, failed, startedAt } = await fetchFrom(from, paste, server);
    const wrong = (what) =>
      violations.push(`${what}: ${status} from the ${from}, for ${paste.id}.`);
    if (status === 200) {
      if (from === 'page' ? !text.includes(paste.word) : text !== paste.text) wrong('Other bytes');
      if (startedAt > paste.endedAt + ALLOWED_MS[from]) wrong('An ended paste came back');
      if (hasExpired(paste, startedAt)) wrong('An expired paste was served');
      if (paste.burn && ++paste.readers > 1) wrong('A second reader');
    } else if (status === 410 && mayBeGone(paste)) {
      if (!paste.burn) paste.endedAt ??= Date.now();
    } else if (!failed) {
      wrong('An active paste was refused');
    }
    return status;
  }

  async function remove(paste) {
    const headers = { 'X-Delete-Token': paste.deleteToken };
    const { status, failed } = await ending(
      paste,
      204,
      call('delete', 'DELETE', `/api/v1/pastes/${paste.id}`, { headers }),
    );
    if (status !== 204 && !failed && !(status === 410 && mayBeGone(paste)))
      violations.push(`A delete got ${status}.`);
  }

  /**
   * Once the jobs have caught up, every paste is whole or gone, and the same at the edge. `witness`
   * is an instance that has cached nothing, and so answers from what is really stored.
   */
  async function audit(witness, chosen = pastes) {
    for (const paste of chosen) {
      const status = await read(paste, 'origin', witness);
      if (status !== 200 && status !== 410)
        violations.push(`In the end, ${paste.id} got ${status}.`);
      if (paste.burn || paste.expires || (await read(paste, 'edge')) === status) continue;
      violations.push(`In the end, the edge differs on ${paste.id}.`);
    }
    expect(violations).toEqual([]);
    expect(new Set(chosen.map(({ endedAt }) => Boolean(endedAt))).size).toBe(2);
  }

  return { pastes, violations, calls, create, read, remove, audit };
}
