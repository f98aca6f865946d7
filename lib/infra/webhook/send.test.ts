import { createHmac } from 'node:crypto';
import { afterAll, beforeAll, beforeEach, expect, test } from 'vitest';
import { localServer } from '@/tests/support/local-server';
import { sendTestMessage, sendWebhook } from './send';

const NOW = Date.parse('2027-01-05T12:00:00Z');
const PAGE = 'https://paste.example/admin';
const MESSAGE = { fields: { event: 'report.created' }, title: 'A paste was reported', url: PAGE };
const TEXT = `A paste was reported: ${PAGE}`;
const RELEASED = { event: 'report.created', url: PAGE, text: TEXT, content: TEXT };
const TEAMS = '/powerautomate/automations/direct/workflows/1/triggers/manual/paths/invoke?sig=k';

let hook;
beforeAll(async () => void (hook = await localServer()));
beforeEach(() => void Object.assign(hook, { requests: [], answer: () => ({ status: 202 }) }));
afterAll(() => hook.stop());

const send = (path, message = MESSAGE, more = {}) =>
  sendWebhook({ url: hook.url + path, ...more }, message, { now: () => NOW });
const bodies = () => hook.requests.map(({ body }) => JSON.parse(body));
const failureOf = (sending) => sending.then(expect.unreachable, (error) => error);

/** Discord takes `attachments` for files, each of which needs an id. */
const asDiscord = ({ body }) => {
  const { attachments = [], content } = JSON.parse(body);
  const isValid = attachments.every(({ id }) => id !== undefined) && content.length <= 2000;
  return isValid ? { status: 204 } : { status: 400, json: { attachments: ['0'] } };
};

test('Teams gets an Adaptive Card beside the fields that a program reads', async () => {
  await send(TEAMS);
  const card = {
    type: 'AdaptiveCard',
    body: [{ type: 'TextBlock', text: 'A paste was reported', wrap: true }],
    actions: [{ type: 'Action.OpenUrl', url: PAGE }],
  };
  const attachments = [{ contentType: 'application/vnd.microsoft.card.adaptive', content: card }];
  expect(bodies()).toMatchObject([{ ...RELEASED, type: 'message', attachments }]);
});

test.each([
  ['Discord', '/api/webhooks/123456789012345678/token'],
  ['Discord, by version', '/api/v10/webhooks/123456789012345678/token?thread_id=1'],
  ['Slack', '/services/T0000000/B0000000/token'],
  ['Mattermost', `/chat/hooks/${'a1'.repeat(13)}`],
])('%s gets no card', async (_, path) => {
  await send(path);
  expect(bodies()).toEqual([RELEASED]);
});

test('a receiver that refuses the card gets the body without it, signed afresh', async () => {
  hook.answer = asDiscord;
  const secret = 's'.repeat(32);
  await send('/relay', MESSAGE, { secret });
  expect(bodies()).toEqual([expect.objectContaining({ type: 'message' }), RELEASED]);
  for (const { body, headers } of hook.requests) {
    expect(headers['x-pastewell-signature']).toBe(
      `sha256=${createHmac('sha256', secret).update(body).digest('hex')}`,
    );
  }
});

test('text stays text, and a setting keeps its name', async () => {
  const hostile = '@everyone <!channel> <@U1> [a](https://b.test) *c* _d_ ~e~ ||f|| `g`\n# h';
  await send(TEAMS, { ...MESSAGE, title: hostile, lines: [`MIN_FREE_DISK ${hostile}`] });
  const [{ text, attachments }] = bodies();
  for (const shown of [...text.split('\n'), ...attachments[0].content.body.map((b) => b.text)])
    expect(shown.replace('MIN_FREE_DISK', '')).not.toMatch(/[@<>[\]*_~|`\n]|^#/);
  expect(text).toContain('\nMIN_FREE_DISK ');
});

test('a long message is cut to what Discord takes, and says how much is left out', async () => {
  hook.answer = asDiscord;
  await send('/api/webhooks/1/token', { ...MESSAGE, lines: Array(30).fill('x'.repeat(199)) });
  expect(bodies()[0].content).toMatch(/x\nAnd 21 more\.$/);
});

test.each([
  ['30', 30_000],
  ['0.25', 250],
  ['Tue, 05 Jan 2027 12:02:00 GMT', 120_000],
  ['99999999999', 86_400_000],
  ['Tue, 05 Jan 2027 11:00:00 GMT', undefined],
  ['0', undefined],
  ['soon', undefined],
])('Retry-After: %s', async (asked, retryAfterMs) => {
  hook.answer = () => ({ status: 429, headers: { 'Retry-After': asked } });
  expect(await failureOf(send(TEAMS))).toMatchObject({ retryAfterMs });
  expect(hook.requests).toHaveLength(1);
});

test.each([
  [{ status: 400, body: 'secret-path' }, /answered 400/],
  [{ status: 404, body: 'secret-path' }, /answered 404. Check its URL/],
  [{ status: 302, headers: { Location: '/secret-path/2' } }, /Redirects are not followed/],
  [null, /cannot be reached/],
])('a failure says what happened, without the URL: %j', async (reply, sentence) => {
  hook.answer = () => reply;
  const { message } = await failureOf(send('/secret-path'));
  expect(message).toMatch(sentence);
  expect(message).not.toMatch(/secret-path|127\.0/);
});

test('a receiver that never answers is given up on', async () => {
  const limit = new AbortController();
  hook.answer = () => new Promise(() => limit.abort());
  const sending = sendWebhook({ url: hook.url }, MESSAGE, { signal: limit.signal });
  await expect(sending).rejects.toThrow('did not answer in time');
});

test('a test message names its setting', async () => {
  await sendTestMessage({ url: hook.url }, 'ALERT_WEBHOOK_URL', 'https://paste.example');
  expect(bodies()).toMatchObject([
    { event: 'test', text: expect.stringContaining('test of ALERT_WEBHOOK_URL') },
  ]);
});
