// The ledger's record of live pastes. Once sealed, each is an ordinary paste in it.
import { vi } from 'vitest';
import { sha256Hex } from '@/lib/infra/crypto/digest';
import { streamsOf } from '../support/streams';

export function streamsIn({ site, violations, call, record, newText }) {
  /** In each, `text` is acknowledged, and `unsure` was sent after it with no reply. */
  const unsealed = new Set();
  const readers = new Set();

  /** A fault may cut a reader off, but what it has by then must be right, and an ending must be true. */
  async function follow(stream) {
    const reader = await streamsOf(site)
      .follow(stream)
      .catch(() => null);
    if (reader?.response.statusCode !== 200) return;
    readers.add(reader);
    const isWhole = (await reader.ended) === 'whole';
    readers.delete(reader);
    const sent = stream.text + stream.unsure;
    if (isWhole ? reader.text() !== sent || !stream.isEnding : !sent.startsWith(reader.text()))
      violations.push(`A reader of ${stream.id} got other bytes, or a false ending.`);
  }

  async function start() {
    const { status, json, failed } = await call('create', 'POST', '/api/v1/streams');
    if (status !== 201) return void (failed || violations.push(`A new stream got ${status}.`));
    const stream = { ...json, text: '', unsure: '', appends: 0 };
    unsealed.add(stream);
    void follow(stream);
    return stream;
  }

  const post = (stream, rest, body) =>
    call('append', 'POST', `/api/v1/streams/${stream.id}${rest}`, {
      headers: { 'X-Delete-Token': stream.deleteToken },
      body,
    });

  /** As a client does, it sends the same bytes until they are acknowledged. A lost append makes a gap. */
  async function append(stream) {
    stream.unsure ||= `${newText(stream.appends % 8 === 7 ? 12_000 : 60)}\n`;
    const { text, unsure } = stream;
    const { status, json, failed } = await post(stream, `?offset=${text.length}`, unsure);
    if (failed || json?.code === 'pending') return;
    if (status !== 200 || json.size !== text.length + unsure.length)
      return void violations.push(
        `An append to ${stream.id} got ${status}, at size ${json?.size}.`,
      );
    Object.assign(stream, { text: text + unsure, unsure: '', appends: stream.appends + 1 });
  }

  async function seal(stream) {
    stream.isEnding = true;
    const { status, json, failed } = await post(stream, '/end');
    if (failed) return null;
    if (status !== 200 || json.sha256 !== sha256Hex(stream.text))
      violations.push(`${stream.id} was sealed with other bytes (${status}).`);
    unsealed.delete(stream);
    return record({ ...stream, sealedAt: Date.now() }, stream.text);
  }

  /** Gives a step that writes live pastes of that many appends. It returns each when it is sealed. */
  function writer(appends) {
    let stream;
    return async () => {
      if (!unsealed.has(stream)) stream = await start();
      return stream && (stream.appends < appends ? append(stream) : seal(stream));
    };
  }

  async function audit(witness) {
    for (const stream of unsealed) {
      const reader = await streamsOf(witness).follow(stream);
      const hasAll = () => reader.response.destroyed || reader.text().length >= stream.text.length;
      await vi.waitUntil(hasAll, { timeout: 60_000 }).finally(() => reader.response.destroy());
      const got = reader.text();
      if (!got.startsWith(stream.text) || !(stream.text + stream.unsure).startsWith(got))
        violations.push(`In the end, the live paste ${stream.id} has other bytes.`);
    }
  }

  return { writer, audit, hangUp: () => readers.forEach(({ response }) => response.destroy()) };
}
