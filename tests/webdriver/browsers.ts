// Starts an installed browser through its own driver. Selenium's Builder is not used, since it may
// run Selenium Manager, which downloads browsers and reports usage.
import { Capabilities, WebDriver } from 'selenium-webdriver';
import { Executor, HttpClient } from 'selenium-webdriver/http/index.js';
import { accepts, Daemon, freePort } from '../../scripts/stack/daemon.mjs';
import { remove, scratchFolder } from '../support/data-dir';
import { listenOnLoopback } from '../support/loopback';
import { available, findProgram } from '../support/programs';

const firefox = () => findProgram('firefox-esr', 'firefox');

const FIREFOX_PREFERENCES = {
  'datareporting.healthreport.uploadEnabled': false,
  'datareporting.usage.uploadEnabled': false,
  'app.shield.optoutstudies.enabled': false,
  'nimbus.rollouts.enabled': false,
  'toolkit.telemetry.enabled': false,
  'network.dns.disablePrefetch': true,
  'network.proxy.failover_direct': false,
  'network.proxy.allow_bypass': false,
};

/** Firefox fails the requests of a page that is being left, and lets its scripts see that. */
const LEFT_WHILE_LOADING = /NetworkError|AbortError|ChunkLoadError/;

const BROWSERS = {
  firefox: {
    name: 'Firefox',
    missing: () => [!firefox() && 'firefox-esr', !findProgram('geckodriver') && 'geckodriver'],
    command: (port) => ['geckodriver', '--host=127.0.0.1', `--port=${port}`, '--websocket-port=0'],
    capabilities: () => ({
      'moz:firefoxOptions': { binary: firefox(), args: ['-headless'], prefs: FIREFOX_PREFERENCES },
    }),
  },
  webkit: {
    name: 'WebKitGTK',
    missing: () => ['WebKitWebDriver', 'xvfb-run'].filter((program) => !findProgram(program)),
    // It has no headless mode.
    command: (port) => [
      ...['xvfb-run', '--auto-servernum', '--server-args=-screen 0 1280x900x24'],
      ...['WebKitWebDriver', '--host=127.0.0.1', `--port=${port}`],
    ],
    capabilities: () => ({}),
  },
};

const asked = process.env.TEST_BROWSER;
const chosen = BROWSERS[asked ?? 'firefox'];
if (!chosen) throw new Error(`TEST_BROWSER must be one of ${Object.keys(BROWSERS).join(', ')}.`);
const missing = chosen.missing().filter(Boolean);
if (asked && missing.length > 0) throw new Error(`Install ${missing.join(' and ')} first.`);

export const browserName = chosen.name;
export const hasBrowser = available(missing.join(' and '), missing.length === 0);

/** Whatever the browser would send to its maker comes here instead, and is refused. */
async function startDeadEnd() {
  const proxy = await listenOnLoopback();
  proxy.handle((_request, response) => response.writeHead(403).end());
  const { host } = new URL(proxy.url);
  const noProxy = ['localhost', '127.0.0.1'];
  return { ...proxy, setting: { proxyType: 'manual', httpProxy: host, sslProxy: host, noProxy } };
}

export async function startBrowser() {
  const [port, home, deadEnd] = [await freePort(), scratchFolder(), await startDeadEnd()];
  const [program, ...args] = chosen.command(port);
  const daemon = await new Daemon({
    program,
    args,
    options: { env: { HOME: home, TMPDIR: home, LANG: 'C.UTF-8' } },
    isReady: () => accepts(port),
  }).start();

  async function stop() {
    await Promise.all([daemon.stop('SIGTERM'), deadEnd.stop()]);
    remove(home);
  }

  const driver = WebDriver.createSession(
    new Executor(new HttpClient(`http://127.0.0.1:${port}`)),
    new Capabilities({
      timeouts: { script: 120_000 },
      proxy: deadEnd.setting,
      ...chosen.capabilities(),
    }),
  );
  await driver.getSession().catch(async (cause) => {
    await stop();
    throw new Error(`${chosen.name} did not start:\n${daemon.output}`, { cause });
  });

  /** Only Firefox prints what its pages throw. */
  function takeUncaughtErrors() {
    const errors = daemon.output.match(/^JavaScript error: http.*/gm) ?? [];
    daemon.output = '';
    return errors.filter((error) => !LEFT_WHILE_LOADING.test(error));
  }

  return { driver, stop, takeUncaughtErrors };
}
