// The least of an MCP server, with one tool and no package, since a sandbox shows none of this project's.
import { createInterface } from 'node:readline';

const RESULTS = {
  initialize: ({ protocolVersion }) => ({
    protocolVersion,
    capabilities: { tools: {} },
    serverInfo: { name: 'desk', version: '1' },
  }),
  'tools/list': () => ({
    tools: [{ name: 'close_ticket', description: 'Close a ticket.', inputSchema: { type: 'object', properties: {} } }],
  }),
};

for await (const line of createInterface({ input: process.stdin })) {
  const { id, method, params } = JSON.parse(line);
  const result = RESULTS[method]?.(params);
  const outcome = result ? { result } : { error: { code: -32601, message: 'No such method' } };
  if (id !== undefined) console.log(JSON.stringify({ jsonrpc: '2.0', id, ...outcome }));
}
