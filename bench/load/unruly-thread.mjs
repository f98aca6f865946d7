// The unruly clients of a benchmark. They go on until their thread is ended.
import { workerData } from 'node:worker_threads';
import {
  connect,
  misbehave,
  plans,
  requestOf,
  requestsFor,
} from '../../tests/support/unruly-clients.mjs';

/** One address stays within its limits for as long as it can, and the other floods. */
const [STALLER, FLOODER] = ['127.0.2.1', '127.0.2.2'];
const STALLED_AT_ONCE = 200;
const LONGEST_STAY_MS = 90_000;
const FLOOD_CONNECTIONS = 900;
const FLOODED = ['/', '/_next/x', '/signin'];

const { port, siteUrl, account, targets } = workerData;
const requests = requestsFor(siteUrl, account, targets);

async function stall(seed) {
  for (;;) {
    for (const plan of plans(seed, 50, LONGEST_STAY_MS))
      await misbehave({ port, from: STALLER, requests }, plan);
  }
}

/** Asks again as soon as anything comes back, and connects again if it is hung up on. */
function flood(request) {
  const socket = connect(port, FLOODER);
  socket.on('data', () => socket.write(request)).once('close', () => flood(request));
  socket.resume().write(request);
}

for (let seed = 1; seed <= STALLED_AT_ONCE; seed++) void stall(seed);
for (let at = 0; at < FLOOD_CONNECTIONS; at++)
  flood(requestOf('GET', new URL(FLOODED[at % FLOODED.length], siteUrl)));
