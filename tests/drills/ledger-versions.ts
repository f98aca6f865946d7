// The ledger's record of edits. Each version is also an ordinary paste in it, whose bytes never change.
import { times } from '../support/client';

const RIVALS = 2;
const LONGEST_SERIES = 5;

export function versionsIn({ violations, call, create, record, mayBeGone, newText }) {
  /** Each is the versions that are known, oldest first. */
  const allSeries = [];

  /** An edit whose reply was lost may have been saved, and a later conflict then names it. */
  async function adopt(series, id) {
    const base = series.at(-1);
    const { status, text, failed } = await call('read', 'POST', `/api/v1/pastes/${id}/reveal`);
    if (failed || (status === 410 && mayBeGone(base))) return;
    if (!base.lostEdits?.includes(text))
      return void violations.push(`Edits of ${base.id} lost to one that nobody made.`);
    const [url, rawUrl] = [base.url, base.rawUrl].map((link) => link.replace(base.id, id));
    series.push(
      record({ ...base, id, url, rawUrl, isEdit: true, lostEdits: undefined }, text, base.fate),
    );
  }

  async function race(series) {
    const base = series.at(-1);
    const headers = { 'X-Delete-Token': series[0].deleteToken };
    const wasDeleted = Boolean(base.fate.endedAt);
    const replies = await times(RIVALS, async () => {
      const body = newText(100);
      const reply = await call('edit', 'POST', `/api/v1/pastes?revises=${base.id}`, {
        headers,
        body,
      });
      if (reply.failed) (base.lostEdits ??= []).push(body);
      else if (![201, 409].includes(reply.status) && !(reply.status === 410 && mayBeGone(base)))
        violations.push(`An edit of ${base.id} got ${reply.status}.`);
      return { ...reply, body };
    });

    const [winner, second] = replies.filter(({ status }) => status === 201);
    const latestId = replies.find(({ status, json }) => status === 409 && json.latestId)?.json
      .latestId;
    if (second) violations.push(`Two edits of ${base.id} won.`);
    if (winner && wasDeleted) violations.push(`${base.id} was edited after it was deleted.`);
    if (winner && latestId && latestId !== winner.json.id)
      violations.push(`The loser of an edit of ${base.id} was sent to another version.`);
    if (winner) series.push(record({ ...winner.json, isEdit: true }, winner.body, base.fate));
    else if (latestId) await adopt(series, latestId);
  }

  /** Gives a step that races rival edits of one series, and starts another when that is done with. */
  function editor() {
    let series;
    return async () => {
      if (!series || series[0].fate.endedAt || series.length >= LONGEST_SERIES) {
        const first = await create();
        if (!first) return;
        allSeries.push((series = [first]));
      }
      await race(series);
      return series;
    };
  }

  async function audit(server) {
    for (const series of allSeries) {
      const [first, last] = [series[0], series.at(-1)];
      const get = (rest) => call('read', 'GET', `/api/v1/pastes/${first.id}${rest}`, { server });
      const { status, json } = await get('/versions');
      if (status === 410 && mayBeGone(first)) {
        if ((await get('')).json.latestId) violations.push(`A version outlived ${first.id}.`);
        continue;
      }
      const listed = json?.items?.map(({ id, revision }) => `${revision} ${id}`) ?? [];
      const known = series.map(({ id }, at) => `${at + 1} ${id}`);
      const unknown = listed.splice(known.length);
      if (`${listed}` !== `${known}` || unknown.length > (last.lostEdits ? 1 : 0))
        violations.push(`In the end, ${first.id} has other versions (${status}).`);
    }
  }

  return { editor, audit };
}
