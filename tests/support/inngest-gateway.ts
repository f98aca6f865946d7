import { localServer, passingTo } from './local-server';
import { gate } from './services';

/**
 * Stands between an Inngest server and the sites under test, and notes their answers. Inngest knows
 * one address for an app, so each call goes to every site, whose workers take turns.
 */
export async function inngestGateway() {
  const [sites, answers] = [[], []];
  let held = null;

  async function passOn(seen, site) {
    const running = site.workers.filter((worker) => worker.isRunning());
    const worker = running[site.calls++ % running.length];
    if (!worker) return null;
    const headers = { ...seen.headers, host: new URL(worker.siteUrl).host };
    delete headers['accept-encoding'];
    const reply = await passingTo(worker.port)({ ...seen, headers });
    const job = new URL(seen.url, worker.siteUrl).searchParams.get('fnId');
    if (job && reply?.status < 300) {
      const json = JSON.parse(reply.body);
      // A function's result comes alone, or as the data of the step that ends its run.
      answers.push({ job, worker, result: Array.isArray(json) ? json[0].data : json });
    }
    return reply;
  }

  const server = await localServer(async (seen) => {
    await held?.opened;
    return (await Promise.all(sites.map((site) => passOn(seen, site)))).find(Boolean);
  });
  const answersOf = (name, workers) =>
    answers
      .filter(({ job, worker }) => job === `pastewell-${name}` && workers.includes(worker))
      .map(({ result }) => result);

  return {
    url: server.url,
    stop: server.stop,
    add: (workers) => sites.push({ workers, calls: 0 }),
    hold: () => void (held = gate()),
    release: () => held?.open(),
    answersOf,
    /** How many events these workers have finished within Inngest's calls for a job. */
    doneBy: (name, workers) =>
      answersOf(name, workers).reduce((sum, { done = 0 }) => sum + done, 0),
    eventCallsTo: (one) =>
      answers.filter(({ worker, result }) => worker === one && 'done' in result).length,
  };
}
