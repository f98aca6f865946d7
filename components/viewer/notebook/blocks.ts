import type { Root } from 'hast';

/** A cell's source, or one of its outputs. All of it survives JSON. */
export type Content =
  | { kind: 'markdown' | 'html'; tree: Root }
  | { kind: 'code'; text: string; language: string }
  | { kind: 'text'; text: string; runs: number[]; tone?: Tone }
  | { kind: 'image'; src: string; alt: string; width?: number }
  | { kind: 'note'; text: string };

export type Tone = 'stderr' | 'error';

export type Block = Content & {
  /** Such as `In [3]`. */
  prompt?: string;
  startsCell?: boolean;
};

export const note = (text: string): Content => ({ kind: 'note', text });
