import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { freePort } from './daemon.mjs';
import { startGateway, startVarnish } from './edge.mjs';

/** The gateway, Varnish and two instances. `startApp(port, settings, index)` resolves when one is ready. */
export async function startSite(folder, port, startApp, gatewayEnv) {
  const appPorts = [await freePort(), await freePort()];
  const varnish = await startVarnish(path.join(folder, 'varnish'), appPorts);
  const [siteUrl, contentUrl] = [`http://localhost:${port}`, `http://127.0.0.1:${port}`];
  const settings = {
    APP_URL: siteUrl,
    CONTENT_URL: contentUrl,
    TRUSTED_PROXIES: '127.0.0.1',
    CDN: 'varnish',
    VARNISH_URLS: varnish.purgeUrl,
    CDN_CHECK_URL: `http://127.0.0.1:${varnish.port}`,
  };
  const parts = [varnish];
  const stop = () => Promise.all(parts.map((part) => part.stop()));
  async function keep(starting) {
    const part = await starting;
    parts.push(part);
    return part;
  }

  const startingApps = appPorts.map((appPort, at) => keep(startApp(appPort, settings, at)));
  try {
    const apps = await Promise.all(startingApps);
    // Varnish notices an instance only at its next probes.
    while (!(await fetch(`${settings.CDN_CHECK_URL}/healthz`)).ok) await sleep(100);
    const options = { port, varnishPort: varnish.port, appPorts, env: gatewayEnv };
    const gateway = await keep(startGateway(options));
    return { port, siteUrl, contentUrl, apps, varnish, gateway, stop };
  } catch (error) {
    await Promise.allSettled(startingApps);
    await stop();
    throw error;
  }
}
