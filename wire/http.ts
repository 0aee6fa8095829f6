export interface HttpReply {
  status: number;
  contentType: string;
  body: string;
}

export function jsonReply(status: number, body: unknown): HttpReply {
  return { status, contentType: 'application/json', body: JSON.stringify(body) };
}

export function errorReply(status: number, type: string, message: string): HttpReply {
  return jsonReply(status, { error: { type, message } });
}
