import { z } from 'zod';
import type { Task, TaskTool } from './adapter.js';

// Between inroad and a worker: one JSON message a line, both ways. Frameworks print to standard output, so the
// messages have a file descriptor of their own.
export const CHANNEL_FD = 3;

export interface WireTask extends Omit<Task, 'tools' | 'signal'> {
  /** A tool is called by a POST of its arguments to `url`, with the task's key. */
  tools: (Omit<TaskTool, 'call'> & { url: string })[];
}

export type ToWorker = { type: 'run'; id: number; task: WireTask } | { type: 'abort'; id: number };

const endSchema = z.discriminatedUnion('how', [
  z.object({ how: z.literal('returned'), text: z.string() }),
  /** The framework threw. */
  z.object({ how: z.literal('threw'), message: z.string() }),
  /** Something around the framework broke, so what it did says nothing about it. */
  z.object({ how: z.literal('failed'), message: z.string() }),
]);
export type AgentEnd = z.infer<typeof endSchema>;

export const fromWorkerSchema = z.discriminatedUnion('type', [
  z.object({ type: z.literal('ready') }),
  z.object({ type: z.literal('ended'), id: z.number(), end: endSchema }),
]);
export type FromWorker = z.infer<typeof fromWorkerSchema>;
