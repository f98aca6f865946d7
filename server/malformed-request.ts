import { maxHeaderSize, STATUS_CODES } from 'node:http';
import type { Socket } from 'node:net';
import type { Duplex } from 'node:stream';
import { errorCode } from '@/lib/infra/system-error';
import { formatSize } from '@/lib/shared/units/size';

const EXPLANATIONS: Record<string, [number, string]> = {
  HPE_INVALID_URL: [
    400,
    'The address has spaces or other characters that must be percent-encoded. With curl, use --url-query.',
  ],
  HPE_HEADER_OVERFLOW: [431, `The address and headers are over ${formatSize(maxHeaderSize)}.`],
  ERR_HTTP_REQUEST_TIMEOUT: [408, 'The request was too slow. Send it again.'],
};

/** Node refuses these before any handler sees them, and by itself would not say why. */
export function explainMalformedRequest(error: Error, connection: Duplex): void {
  const socket = connection as Socket;
  const [status, sentence] = EXPLANATIONS[errorCode(error) ?? ''] ?? [
    400,
    'This is not well-formed HTTP.',
  ];
  // Once anything has been sent, more could land in the middle of another reply.
  if (socket.writable && socket.bytesWritten === 0) {
    socket.write(
      `HTTP/1.1 ${status} ${STATUS_CODES[status]}\r\nConnection: close\r\nCache-Control: no-store\r\n` +
        `Content-Type: text/plain; charset=utf-8\r\nContent-Length: ${sentence.length + 1}\r\n\r\n${sentence}\n`,
    );
  }
  socket.destroy();
}
