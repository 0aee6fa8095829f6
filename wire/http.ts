export type Headers = Record<string, string | string[] | undefined>;

/** From a provider. */
export interface HttpResponse {
  status: number;
  headers: Headers;
  text: string;
  /** `undefined` where the text isn't JSON. */
  body: unknown;
}

/** To an agent. */
export interface HttpReply {
  status: number;
  contentType: string;
  body: string;
}

export function jsonReply(status: number, body: unknown): HttpReply {
  return { status, contentType: 'application/json', body: JSON.stringify(body) };
}
