import { once } from 'node:events';
import net from 'node:net';
import { text } from 'node:stream/consumers';
import { describe, expect, test } from 'vitest';
import { times } from '../support/client';
import { has } from '../support/programs';
import { ANONYMOUS_LIMIT, AWKWARD, run } from './site';

export async function connect({ netcatPort }, localAddress = '127.0.0.1') {
  const socket = net.connect({ host: '127.0.0.1', port: netcatPort, localAddress, noDelay: true });
  await once(socket, 'connect');
  return socket;
}

export async function sendByTcp(server, bytes) {
  return text((await connect(server)).end(bytes));
}

export function netcat({ server, bytesAt, pastesMade }) {
  const nc = (flags, input) =>
    run('nc', [...flags, '127.0.0.1', `${server.netcatPort}`], { input });

  describe.skipIf(!has('nc'))('nc', () => {
    test.each(Object.entries(AWKWARD))('-N pastes %s', async (_name, bytes) => {
      const { out } = await nc(['-N'], bytes);
      expect(out).toMatch(new RegExp(`^${server.siteUrl}/\\w{16}\n$`));
      expect(await bytesAt(out)).toEqual(bytes);
    });

    test('silence ends the paste, a pause does not, and a client that goes on is told', async () => {
      const pausing = (seconds) =>
        run('sh', [
          '-c',
          `(echo one; sleep ${seconds}; echo two) | nc -N 127.0.0.1 ${server.netcatPort}`,
        ]);
      const [neverClosed, paused, cut] = await Promise.all([
        nc([], 'one\ntwo\n'),
        pausing(4),
        pausing(8),
      ]);
      for (const { out } of [neverClosed, paused]) {
        expect(out).toMatch(/^http\S+\n$/);
        expect(String(await bytesAt(out))).toBe('one\ntwo\n');
      }
      const [link, warning] = cut.out.split('\n');
      expect(String(await bytesAt(link))).toBe('one\n');
      expect(warning).toMatch(/^Warning: The paste was cut/);
    });

    test('past the limit it hears why, and nothing is stored', async () => {
      const fits = await nc(['-N'], 'x'.repeat(ANONYMOUS_LIMIT));
      expect(await bytesAt(fits.out)).toHaveLength(ANONYMOUS_LIMIT);

      const before = await pastesMade();
      for (const size of [ANONYMOUS_LIMIT + 1, 200 * ANONYMOUS_LIMIT]) {
        expect((await nc(['-N'], 'x'.repeat(size))).out).toMatch(/^Error: .*limit of 64 KiB.*\n$/);
      }
      expect(await pastesMade()).toBe(before);
    });
  });

  describe('the netcat port', () => {
    test('says when nothing was sent, or not text', async () => {
      expect(await sendByTcp(server, '')).toMatch(/^Error: Nothing was sent/);
      expect(await sendByTcp(server, Buffer.alloc(999, 1))).toMatch(/^Error: .*binary/);
    });

    test('holds 16 connections from one address, and still serves another', async () => {
      const held = await times(16, () => connect(server, '127.0.0.2'));
      expect(await text(await connect(server, '127.0.0.2'))).toMatch(/too many connections/);
      expect(await sendByTcp(server, 'text')).toMatch(/^http/);
      for (const socket of held) expect(await text(socket.end('text'))).toMatch(/^http/);
    });
  });
}
