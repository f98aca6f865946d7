// Mermaid runs in a worker, so that it can be stopped. A sandboxed frame starts that worker, which
// so has no origin, and the frame's own CSP: it can reach neither this site nor the network.
import type { InitializeConfig, Mermaid } from 'mermaid';
import { SANDBOX_PATH } from '@/lib/shared/pages/sandbox-path';
import { NOT_LOADED } from '../../../browser/not-loaded';
import { type Reply, WorkerClient } from '../../../browser/worker-client';

const START_LIMIT_MS = 20_000;
const TIME_LIMIT_MS = 10_000;

const CONFIG: InitializeConfig = {
  securityLevel: 'stricter',
  limits: { maxSourceLength: 50_000, maxEdges: 1000, maxNodes: 1000, maxOutputLength: 2_000_000 },
  output: { cssVariables: false },
};

export interface Picture {
  svg: string;
  width: number;
  height: number;
}

/** In the light theme and in the dark one. */
export type Drawing = [Picture, Picture];

/** The worker's side. Its source is sent there, so it can use nothing from outside itself. */
function serve(config: InitializeConfig): void {
  const { mermaid } = self as unknown as { mermaid: Mermaid };
  async function draw(source: string, theme: 'default' | 'dark'): Promise<Picture> {
    mermaid.initialize(Object.assign({ theme }, config));
    const { svg, width, height } = await mermaid.render('diagram', source);
    return { svg, width, height };
  }
  self.onmessage = ({ ports: [port] }) => {
    if (!port) return;
    port.onmessage = async ({ data }: MessageEvent<string | null>) => {
      try {
        const answer = data === null ? [] : [await draw(data, 'default'), await draw(data, 'dark')];
        port.postMessage({ answer });
      } catch (error) {
        const { code, message } = error as Error & { code?: string };
        const isUnknown = code === 'UNSUPPORTED_DIAGRAM';
        const failure = isUnknown ? 'It does not start with a known type of diagram.' : message;
        port.postMessage({ failure: failure.split('\n', 1)[0]?.slice(0, 300) });
      }
    };
  };
}

/** The sandbox can fetch nothing, so the page fetches its script for it. */
async function fetchScript(): Promise<Blob> {
  const response = await fetch(new URL('mermaid/dist/mermaid.min.js', import.meta.url));
  if (!response.ok) throw new Error(NOT_LOADED);
  const start = `\n;(${serve})(${JSON.stringify(CONFIG)})`;
  return new Blob([await response.blob(), start], { type: 'text/javascript' });
}

let script: Blob | undefined;

const client = new WorkerClient<string | null, Drawing>(() => {
  const { port1, port2 } = new MessageChannel();
  const frame = document.createElement('iframe');
  Object.assign(frame, { sandbox: 'allow-scripts', hidden: true, src: SANDBOX_PATH });
  frame.onload = () => frame.contentWindow?.postMessage(script, '*', [port2]);
  document.body.append(frame);
  // The port has all else that the client uses of a worker.
  return Object.assign(port1, { terminate: () => frame.remove() }) as unknown as Worker;
});

/** So that a slow start is not counted against a diagram. */
async function isStarted(): Promise<boolean> {
  if (client.isWarm) return true;
  script ??= await fetchScript().catch(() => undefined);
  const reply = script && (await client.ask(null, START_LIMIT_MS));
  return Boolean(reply && 'answer' in reply);
}

/** One at a time. */
export async function drawInSandbox(source: string): Promise<Reply<Drawing>> {
  const reply = (await isStarted()) ? await client.ask(source, TIME_LIMIT_MS) : null;
  return reply ?? { failure: NOT_LOADED };
}
