import type { CallToolResult, Tool as Listed } from '@modelcontextprotocol/sdk/types.js';
import type { z } from 'zod';
import type { Caller } from '@/lib/callers/caller';
import type { Call } from '../../route';

export type ToolCall = Call<never, Caller>;

export interface Tool extends Pick<Listed, 'name' | 'title' | 'description' | 'annotations'> {
  does: 'create' | 'read' | 'delete';
  /** For the list of tools. `run` checks its own input, so that errors read as the API's do. */
  input: z.ZodObject;
  run(call: ToolCall, input: Record<string, unknown>): Promise<CallToolResult>;
}

export const textResult = (...texts: string[]): CallToolResult => ({
  content: texts.map((text) => ({ type: 'text', text })),
});

export const dataResult = (data: Record<string, unknown>): CallToolResult => ({
  ...textResult(JSON.stringify(data)),
  structuredContent: data,
});
