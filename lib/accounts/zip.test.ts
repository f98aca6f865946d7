import { unzipSync } from 'fflate';
import { expect, test } from 'vitest';
import { zipOf } from './zip';

test.each([2, 65_537])('all of %i entries can be unpacked', async (count) => {
  async function* entries() {
    for (let at = 1; at <= count; at++) yield { name: `${at}.txt`, input: `text ${at}` };
  }
  const files = unzipSync(new Uint8Array(await new Response(zipOf(entries())).arrayBuffer()));
  expect(Object.keys(files).length).toBe(count);
  expect(Buffer.from(files[`${count}.txt`]).toString()).toBe(`text ${count}`);
});
