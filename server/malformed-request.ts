import { maxHeaderSize, STATUS_CODES } from 'node:http';
import type { Socket } from 'node:net';
import type { Duplex } from 'node:stream';
import { type HeaderMap, PLAIN_TEXT } from '@/lib/http/responses';
import { errorCode } from '@/lib/infra/system-error';
import { formatSize } from '@/lib/shared/units/size';

const EXPLANATIONS: Record<string, [number, string]> = {
  HPE_INVALID_URL: [
    400,
    'The URL has spaces or other characters that must be percent-encoded. With curl, use --url-query.',
  ],
  HPE_HEADER_OVERFLOW: [431, `The URL and headers are over ${formatSize(maxHeaderSize)}.`],
  ERR_HTTP_REQUEST_TIMEOUT: [408, 'The request was too slow. Send it again.'],
};

/** Answers on a connection that has no request to answer, and closes it. */
export function hangUpWith(socket: Socket, status: number, sentence: string, more: HeaderMap = {}) {
  const body = `${sentence}\n`;
  const headers = { ...PLAIN_TEXT, Connection: 'close', 'Content-Length': body.length, ...more };
  const lines = Object.entries(headers).map(([name, value]) => `${name}: ${value}\r\n`);
  // Once anything has been sent, more could land in the middle of another reply.
  if (socket.writable && socket.bytesWritten === 0)
    socket.write(`HTTP/1.1 ${status} ${STATUS_CODES[status]}\r\n${lines.join('')}\r\n${body}`);
  socket.destroy();
}

/** Node refuses these before any handler sees them, and by itself would not say why. */
export function explainMalformedRequest(error: Error, connection: Duplex): void {
  const [status, sentence] = EXPLANATIONS[errorCode(error) ?? ''] ?? [
    400,
    'The request is not valid HTTP.',
  ];
  hangUpWith(connection as Socket, status, sentence);
}
