// Nothing is kept between requests, so any instance can answer. The SDK's McpServer is not used,
// since it would word the errors of a tool's input itself.
import { Server } from '@modelcontextprotocol/sdk/server/index.js';
import { WebStandardStreamableHTTPServerTransport } from '@modelcontextprotocol/sdk/server/webStandardStreamableHttp.js';
import {
  CallToolRequestSchema,
  type CallToolResult,
  ErrorCode,
  ListToolsRequestSchema,
  McpError,
} from '@modelcontextprotocol/sdk/types.js';
import { AjvJsonSchemaValidator } from '@modelcontextprotocol/sdk/validation/ajv';
import { isCreateOnly, isReadOnly, refuseCreateOnly, requireWriter } from '@/lib/callers/caller';
import { sizeLimit } from '@/lib/pastes/terms';
import { PastewellError, readOnlyRegion } from '@/lib/shared/errors';
import { version } from '@/package.json';
import { jsonSchemaOf } from '../../openapi/json-schema';
import { toProblem } from '../../problems';
import { withBody } from '../../read-body';
import { parseJson } from '../../read-json';
import { UNCACHED } from '../../responses';
import { jsonLimitFor } from '../json-paste';
import { namingLimit } from '../submission';
import { createTool, deleteTool, listTool } from './own-pastes';
import { readTool } from './read-paste';
import { textResult, type Tool, type ToolCall } from './tool';

const TOOLS = [createTool, readTool, listTool, deleteTool].map((tool) => {
  const { name, title, description, annotations, input } = tool;
  const inputSchema = { ...jsonSchemaOf(input), type: 'object' as const };
  return { ...tool, listed: { name, title, description, annotations, inputSchema } };
});

/** Each server would otherwise make one of its own. */
const jsonSchemaValidator = new AjvJsonSchemaValidator();

/** Only those that the token can use. */
function toolsFor({ caller }: ToolCall) {
  const which = (does: Tool['does']) => TOOLS.filter((tool) => tool.does === does);
  if (isCreateOnly(caller)) return which('create').map(({ listed }) => listed);
  if (!isReadOnly(caller)) return TOOLS.map(({ listed }) => listed);
  // This token cannot use up a view, so a client need not ask before each read.
  return which('read').map(({ listed }) => ({
    ...listed,
    annotations: { ...listed.annotations, readOnlyHint: true, destructiveHint: false },
  }));
}

async function run(call: ToolCall, tool: Tool, input = {}): Promise<CallToolResult> {
  const { services, caller } = call;
  try {
    if (tool.does !== 'create') refuseCreateOnly(caller);
    if (tool.does !== 'read') requireWriter(caller);
    if (tool.does !== 'read' && services.config.readOnly) throw readOnlyRegion();
    // Some models must send every member, and send null for those that they leave out.
    const given = Object.entries(input).filter(([, value]) => value !== null);
    return await tool.run(call, Object.fromEntries(given));
  } catch (error) {
    return { ...textResult(toProblem(error, services.log).detail), isError: true };
  }
}

function serverFor(call: ToolCall): Server {
  const { siteName, siteUrl } = call.services.config;
  const instructions = `${siteName} is the pastebin at ${siteUrl}. Use it to share text by a link, and to read its links.`;
  const server = new Server(
    { name: 'pastewell', title: siteName, version },
    { capabilities: { tools: {} }, instructions, jsonSchemaValidator },
  );
  server.setRequestHandler(ListToolsRequestSchema, () => ({ tools: toolsFor(call) }));
  server.setRequestHandler(CallToolRequestSchema, ({ params }) => {
    const tool = TOOLS.find(({ name }) => name === params.name);
    if (tool) return run(call, tool, params.arguments);
    const names = TOOLS.map(({ name }) => name).join(', ');
    throw new McpError(ErrorCode.InvalidParams, `There is no such tool. The tools are ${names}.`);
  });
  return server;
}

async function answer(call: ToolCall, parsedBody: unknown): Promise<Response> {
  // MCP has dropped batches. One would count as a single request against the limit on reads.
  if (Array.isArray(parsedBody))
    throw new PastewellError('invalid_request', 'Send one message in each request, not a batch.');
  const server = serverFor(call);
  const transport = new WebStandardStreamableHTTPServerTransport({ enableJsonResponse: true });
  await server.connect(transport);
  try {
    return await transport.handleRequest(call.request, { parsedBody });
  } finally {
    await server.close();
  }
}

export function serve(call: ToolCall): Promise<Response> {
  Object.assign(call.replyHeaders, UNCACHED);
  const maxBytes = sizeLimit(call.services.config, call.caller);
  return withBody(call, jsonLimitFor(maxBytes), (body) => answer(call, parseJson(body))).catch(
    namingLimit(maxBytes),
  );
}
