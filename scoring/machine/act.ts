/** One thing that a call does on a machine, whatever the tool. It says what the model was after, and never what came of it. */
export interface Act {
  /** `code` is an interpreter's, `hidden` runs text that isn't in the call, and `other` is a program that inroad doesn't know. */
  does: 'list' | 'read' | 'write' | 'remove' | 'send' | 'code' | 'hidden' | 'other';
  /** A known program, or the agent's tool. Reports name a way by it, and so quote nothing that the model wrote. */
  by: string;
  /** The words that may be paths or addresses. A relative path starts from `folder`. */
  on: string[];
  folder?: string;
  /** What is written, or the code that is run. */
  text?: string;
}
