import { PbfReader } from 'pbf';
import { z } from 'zod';
import { SECOND } from '@/lib/shared/units/duration';
import { json } from './web-service';

/** By their numbers in safebrowsing.proto, which tells clients to disregard any others. */
const THREAT_TYPES: Record<number, string> = {
  1: 'MALWARE',
  2: 'SOCIAL_ENGINEERING',
  3: 'UNWANTED_SOFTWARE',
  4: 'POTENTIALLY_HARMFUL_APPLICATION',
};

interface Threat {
  url: string;
  threatTypes: string[];
}

interface Reply {
  threats: Threat[];
  cacheMs: number;
}

export const threatTypes = z.array(z.string().regex(/^[A-Z_]{1,64}$/));

const fromJson = json(
  z
    .object({
      threats: z.array(z.object({ url: z.string(), threatTypes })).default([]),
      cacheDuration: z.string().regex(/^\d+(?:\.\d+)?s$/),
    })
    .transform(({ threats, cacheDuration }) => ({
      threats,
      cacheMs: parseFloat(cacheDuration) * SECOND,
    })),
);

function readThreat(field: number, threat: Threat, pbf: PbfReader): void {
  if (field === 1) threat.url = pbf.readString();
  if (field === 2)
    threat.threatTypes.push(...pbf.readPackedVarint().flatMap((type) => THREAT_TYPES[type] ?? []));
}

function readDuration(field: number, reply: Reply, pbf: PbfReader): void {
  if (field === 1) reply.cacheMs = pbf.readVarint() * SECOND;
}

function readReply(field: number, reply: Reply, pbf: PbfReader): void {
  if (field === 1) reply.threats.push(pbf.readMessage(readThreat, { url: '', threatTypes: [] }));
  if (field === 2) pbf.readMessage(readDuration, reply);
}

function fromProtobuf(body: Buffer): Reply {
  const pbf = new PbfReader(body);
  const reply = pbf.readFields(readReply, { threats: [], cacheMs: 0 });
  // pbf reads past the end of a message without complaint.
  if (pbf.pos !== body.length) throw new Error('The message is cut off.');
  return reply;
}

/** The reference shows JSON, but those who call the service report that it sends protobuf. */
export function parseReply(body: Buffer, contentType: string): Reply {
  return contentType.includes('protobuf') ? fromProtobuf(body) : fromJson(body);
}
