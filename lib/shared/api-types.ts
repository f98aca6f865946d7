import type { ErrorCode, ErrorFacts } from './errors';

export type Visibility = 'public' | 'unlisted' | 'private';

export interface PasteLinks {
  id: string;
  url: string;
  rawUrl: string;
}

export interface CreatedPaste extends PasteLinks {
  expiresAt: string | null;
  deleteToken: string;
  warnings: { kind: string; line: number }[];
}

export interface PasteMetadata extends PasteLinks {
  /** These seven are null for a burn paste, and for a password paste without its password. */
  title: string | null;
  syntax: string | null;
  /** Null for anything but text. */
  charset: string | null;
  /** `image/png` or the like, for an image that is safe to show. */
  imageType: string | null;
  size: number | null;
  sha256: string | null;
  forkOf: string | null;
  visibility: Visibility;
  burn: boolean;
  passwordProtected: boolean;
  encrypted: boolean;
  /** Only on an encrypted paste. */
  keyCheck?: string;
  /** Only when the caller owns the paste. */
  mine?: true;
  createdAt: string;
  expiresAt: string | null;
}

export interface RawLink {
  url: string;
  expiresAt: string;
}

export interface PasteList {
  items: PasteMetadata[];
  nextCursor: string | null;
}

export interface ReservedUpload extends PasteLinks {
  deleteToken: string;
  uploadUrl: string;
}

/** An RFC 9457 problem. */
export interface Problem extends ErrorFacts {
  type: string;
  title: string;
  status: number;
  code: ErrorCode;
  detail: string;
}
