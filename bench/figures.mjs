import os from 'node:os';

export const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];

/** To three significant digits, which is more than the noise allows. */
export const round = (value) => Number(value.toPrecision(3));

export async function timed(work) {
  const started = performance.now();
  await work();
  return performance.now() - started;
}

export function hardware() {
  return `${os.availableParallelism()} × ${os.cpus()[0].model}, Node ${process.versions.node}`;
}
