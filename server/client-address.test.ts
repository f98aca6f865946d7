import { expect, test } from 'vitest';
import { clientAddresses } from './client-address';

const requestFrom = (remoteAddress, forwarded) => ({
  socket: { remoteAddress },
  headers: { 'x-forwarded-for': forwarded },
});

const behind = (trustedProxies) => clientAddresses({ config: { trustedProxies } });

test.each([
  ['no header', '10.0.0.1', undefined, '10.0.0.1'],
  ['two proxies', '10.0.0.1', '198.51.100.7, 10.0.0.2', '198.51.100.7'],
  ['a forged start', '10.0.0.1', '203.0.113.1, 198.51.100.7, 10.0.0.2', '198.51.100.7'],
  ['a peer that is not trusted', '198.51.100.7', '203.0.113.1', '198.51.100.7'],
  ['a client inside', '10.0.0.1', '10.0.0.3, 10.0.0.2', '10.0.0.3'],
  ['IPv4 on an IPv6 socket', '::ffff:10.0.0.1', '::ffff:198.51.100.7', '198.51.100.7'],
  ['a port', '10.0.0.1', '198.51.100.7:4711', '198.51.100.7'],
  ['IPv6 with a port', '10.0.0.1', '[2001:DB8:0:1:a::b]:4711', '2001:db8:0:1::/64'],
  ['an IPv6 peer', '2001:db8:0:1::c', undefined, '2001:db8:0:1::/64'],
  ['a hop that is no address', '10.0.0.1', '203.0.113.1, unknown', '10.0.0.1'],
  ['an empty header', '10.0.0.1', '', '10.0.0.1'],
])('the client, given %s', (_, peer, forwarded, expected) => {
  expect(behind(['10.0.0.0/8']).addressOf(requestFrom(peer, forwarded))).toBe(expected);
});
