import { beforeEach, expect, test, vi } from 'vitest';
import { createLogger } from '@/lib/infra/log/log';
import { FAILURES_PER_WINDOW, requestLog, WINDOW_MS } from './request-log';

let lines, log;
const send = (count, method, status) => {
  for (let sent = 0; sent < count; sent++) log({ method, route: 'raw', status, ms: 1 });
};
const logged = (status) => lines.filter((line) => line.msg === 'Request' && line.status === status);

beforeEach(() => {
  lines = [];
  log = requestLog(createLogger('info', { write: (line) => lines.push(JSON.parse(line)) }));
  vi.useFakeTimers();
  return () => vi.useRealTimers();
});

test('successful reads are never logged, and successful writes always', () => {
  for (const method of ['GET', 'HEAD', 'OPTIONS']) send(1, method, 304);
  send(1000, 'POST', 201);
  expect([lines.length, logged(201).length]).toEqual([1000, 1000]);
});

test('a flood of one refusal is cut short and summed up, and hides no other', () => {
  send(5000, 'GET', 429);
  send(1, 'GET', 503);
  expect([logged(429).length, logged(503).length]).toEqual([FAILURES_PER_WINDOW, 1]);

  lines.length = 0;
  vi.advanceTimersByTime(WINDOW_MS);
  send(1, 'GET', 429);
  expect(lines).toMatchObject([
    { level: 'warn', status: 429, requests: 5000 - FAILURES_PER_WINDOW },
    { msg: 'Request', status: 429 },
  ]);
});
