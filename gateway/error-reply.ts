import { type HttpReply, jsonReply } from '../wire/http.js';

/** For the gateway's own routes. On a model API's route, the codec writes errors. */
export function errorReply(status: number, type: string, message: string): HttpReply {
  return jsonReply(status, { error: { type, message } });
}
