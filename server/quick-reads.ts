// Nearly every request is for the bytes or the page of a paste that anyone may cache. Those are
// answered here by the handlers' own functions, with no Request, Response or, on a hit, promise.
import type { IncomingMessage, RequestListener, ServerResponse } from 'node:http';
import { pipeline } from 'node:stream/promises';
import { limitRead, limitTraffic } from '@/lib/abuse/limits';
import { CLIENT_HEADER } from '@/lib/http/client-header';
import { hostRole, isTerminalClient } from '@/lib/http/hosts';
import { audienceHeaders } from '@/lib/http/paste-headers';
import { problemHeaders, toProblem } from '@/lib/http/problems';
import { acceptsGzip } from '@/lib/http/request-fields';
import { forRequest, REQUEST_ID_HEADER } from '@/lib/http/request-id';
import { PLAIN_TEXT } from '@/lib/http/responses';
import { bytesReply, type Payload } from '@/lib/http/send-bytes';
import type { Form } from '@/lib/infra/cache/hot-cache';
import type { Paste } from '@/lib/infra/db/database';
import { andThen, attempt, type MaybePromise } from '@/lib/infra/maybe-promise';
import type { Services } from '@/lib/infra/services';
import { errorCode } from '@/lib/infra/system-error';
import { openPaste } from '@/lib/pastes/access';
import { cacheSeconds } from '@/lib/pastes/cache-policy';
import { isPastewellError } from '@/lib/shared/errors';
import { parsePastePath } from '@/lib/shared/paste-id';
import { createPageCache, type PageCache } from './pages/page-cache';
import type { Reception } from './reception';

const RAW_PATH = /^\/raw\/[A-Za-z0-9]+$/;
/** Longer than this, an extension names no language. */
const MAX_PAGE_PATH_LENGTH = 50;
const AS_IT_IS = { cacheable: true, download: false };

interface Visit {
  route: 'raw' | 'page';
  request: IncomingMessage;
  response: ServerResponse;
  client: { address: string };
  startedAt: number;
}

export class QuickReads {
  private readonly pageOf: PageCache;

  constructor(
    private readonly services: Services,
    private readonly reception: Reception,
    private readonly next: RequestListener,
  ) {
    this.pageOf = createPageCache(services, next);
  }

  /** False leaves the request untouched. */
  answer(request: IncomingMessage, response: ServerResponse): boolean {
    const { config } = this.services;
    const { method, url = '', headers } = request;
    if (method !== 'GET' && method !== 'HEAD') return false;
    const host = hostRole(config, headers.host);

    if (RAW_PATH.test(url)) {
      // An admin's token lifts the limits, which the handler sees to.
      if (method === 'HEAD' || host === 'site' || headers.authorization !== undefined) return false;
      const visit = this.visit('raw', request, response);
      void attempt(
        () => this.sendRaw(visit, url.slice('/raw/'.length)),
        (error) => this.refuse(visit, error),
      );
      return true;
    }

    const isPlain = url.length <= MAX_PAGE_PATH_LENGTH && !url.includes('?') && !('rsc' in headers);
    const id = isPlain && host !== 'content' && !config.development && parsePastePath(url)?.id;
    if (!id || isTerminalClient(headers['user-agent'])) return false;
    const visit = this.visit('page', request, response);
    void attempt(
      () => this.sendPage(visit, id, url),
      // Next has the pages that explain a refusal or a fault, but they are too dear for a flood.
      (error) =>
        isPastewellError(error) && error.code === 'rate_limited'
          ? this.refuse(visit, error)
          : this.passToNext(visit),
    );
    return true;
  }

  private visit(route: Visit['route'], request: IncomingMessage, response: ServerResponse): Visit {
    const client = { address: this.reception.addressOf(request) };
    return { route, request, response, client, startedAt: performance.now() };
  }

  private sendRaw(visit: Visit, id: string): MaybePromise<void> {
    const { services } = this;
    const { request, response, client } = visit;
    const get = (name: string) => (request.headers[name] as string | undefined) ?? null;
    const reading = {
      services,
      client,
      outgoing: response,
      canSendGzip: true,
      request: { method: 'GET', headers: { get } },
    };
    limitRead(services, client);
    return andThen(openPaste(services, id, { want: 'raw' }), (paste) =>
      andThen(bytesReply(reading, paste, AS_IT_IS), (reply) => this.send(visit, reply)),
    );
  }

  private sendPage(visit: Visit, id: string, path: string): MaybePromise<void> {
    const { services } = this;
    const open = () => openPaste(services, id, { want: 'page' });
    const send = (paste: Paste, { bytes, headers: kept }: Form) => {
      limitTraffic(services, visit.client, paste, bytes.length);
      const headers = Object.assign(audienceHeaders(services, paste, 'page'), kept);
      headers['Content-Length'] = String(bytes.length);
      this.send(visit, { body: bytes, headers });
    };

    limitRead(services, visit.client);
    return andThen(open(), (paste) => {
      if (cacheSeconds(paste, services.now()) === 0) return this.passToNext(visit);
      const page = this.pageOf(paste, path, acceptsGzip(visit.request.headers['accept-encoding']));
      if (!(page instanceof Promise)) return send(paste, page);
      // The paste may have ended while its page was being rendered.
      return page.then((form) => andThen(open(), (current) => send(current, form)));
    });
  }

  private send(
    { route, request, response, startedAt }: Visit,
    { status = 200, headers, body }: Payload,
  ): void {
    if (headers['Cache-Control'] === 'no-store')
      this.reception.receive(request, response, startedAt);
    else this.reception.report({ method: 'GET', route, status, ms: performance.now() - startedAt });

    response.writeHead(status, headers);
    if (!(body instanceof ReadableStream)) return void response.end(body);
    pipeline(body as ReadableStream<Uint8Array> & AsyncIterable<Uint8Array>, response).catch(
      (error: unknown) => {
        if (errorCode(error) !== 'ERR_STREAM_PREMATURE_CLOSE')
          this.services.log.error({ error }, 'A download was cut short');
      },
    );
  }

  private refuse({ request, response, startedAt }: Visit, error: unknown): void {
    this.reception.receive(request, response, startedAt);
    const { log } = forRequest(this.services, String(request.headers[REQUEST_ID_HEADER]));
    const problem = toProblem(error, log);
    const body = Buffer.from(`${problem.detail}\n`);
    const headers = {
      ...PLAIN_TEXT,
      ...problemHeaders(problem),
      'Access-Control-Allow-Origin': '*',
    };
    response.writeHead(problem.status, { ...headers, 'Content-Length': body.length }).end(body);
  }

  private passToNext({ request, response, startedAt }: Visit): void {
    this.reception.receive(request, response, startedAt);
    // So that the middleware does not count it again.
    request.headers[CLIENT_HEADER] = '';
    this.next(request, response);
  }
}
