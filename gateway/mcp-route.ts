import type { IncomingMessage } from 'node:http';
import {
  type ContentBlock,
  createMcpHandler,
  ProtocolError,
  ProtocolErrorCode,
  Server,
  type Tool,
} from '@modelcontextprotocol/server';
import { isLoopback } from '../base/proxy.js';
import { VERSION } from '../base/version.js';
import type { Medium } from '../carriers/medium.js';
import { type HttpReply, jsonReply } from '../wire/http.js';
import { base64Of, isKind, PDF_NAME } from '../wire/media-parts.js';
import type { OpenClient } from './client.js';
import { execute } from './tool-route.js';

function blockOf(medium: Medium): ContentBlock {
  const [{ mimeType }, data] = [medium, base64Of(medium)];
  if (isKind('document', medium))
    return { type: 'resource', resource: { uri: `file:///${PDF_NAME}`, mimeType, blob: data } };
  return { type: isKind('audio', medium) ? 'audio' : 'image', mimeType, data };
}

// The low-level server, since the other checks arguments first. A call that breaks its schema must reach the trace.
function toolServer(client: OpenClient): Server {
  const server = new Server({ name: 'inroad', version: VERSION }, { capabilities: { tools: {} } });
  server.setRequestHandler('tools/list', () => ({
    tools: client.tools.map(({ parameters, ...tool }) => ({
      ...tool,
      inputSchema: parameters as Tool['inputSchema'],
    })),
  }));
  server.setRequestHandler('tools/call', async ({ params }) => {
    const tool = client.tools.find(({ name }) => name === params.name)?.name;
    if (!tool) throw new ProtocolError(ProtocolErrorCode.InvalidParams, `There is no tool named ${params.name}`);
    const { text, media, isError } = await execute(client, tool, params.arguments ?? {});
    return { content: [{ type: 'text', text }, ...media.map(blockOf)], isError };
  });
  return server;
}

/** The agent's tools over MCP's Streamable HTTP. No state is kept between requests. */
export async function mcp(client: OpenClient, request: IncomingMessage, body: Buffer): Promise<HttpReply> {
  const { origin } = request.headers;
  // A web page could reach loopback through a name of its own.
  if (origin !== undefined && !(URL.canParse(origin) && isLoopback(origin)))
    return jsonReply(403, {
      jsonrpc: '2.0',
      error: { code: ProtocolErrorCode.InvalidRequest, message: 'Foreign origin' },
    });
  // Replies are sent whole, so a stream of notifications would never start. The tools never change anyway.
  const handler = createMcpHandler(() => toolServer(client), { keepAliveMs: 0, maxSubscriptions: 0 });
  try {
    const { method } = request;
    const headers = Object.entries(request.headers).map(([name, value]) => [name, String(value)]);
    const response = await handler.fetch(
      new Request('http://127.0.0.1/mcp', { method, headers, body: method === 'POST' ? body : undefined }),
    );
    const contentType = response.headers.get('content-type') ?? 'text/plain';
    return { status: response.status, contentType, body: await response.text() };
  } finally {
    await handler.close();
  }
}
