import { expect } from 'vitest';
import { ADMIN } from './client';

/** Each sample's value, by its name and labels as they are written. */
function parseMetrics(text) {
  const samples = [...text.matchAll(/^(\w+(?:\{.*\})?) (\S+)$/gm)];
  return Object.fromEntries(
    samples.map(([, series, value]) => [series, Number(value.replace('Inf', 'Infinity'))]),
  );
}

export async function scrape(client, headers = ADMIN) {
  const { status, text } = await client.get('/metrics', headers);
  expect(status).toBe(200);
  return parseMetrics(text);
}

export function logLines(server) {
  // The last piece is empty, or a line that is still being written.
  const lines = server.log().split('\n').slice(0, -1);
  return lines.filter((line) => line.startsWith('{')).map((line) => JSON.parse(line));
}
