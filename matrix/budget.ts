import type { Connection } from '../models/connect.js';
import type { Model } from '../models/model.js';
import type { Settings } from '../run-folder/settings.js';

export interface Spent {
  tokens: number;
  cost: number;
}

export interface Budget {
  /** The same model, with its replies counted. */
  metered(spec: string, connection: Connection): Model;
  /** Why no further run may start, if so. */
  exhausted(): string | undefined;
}

export function createBudget(
  { maxTokensTotal, maxCost }: Pick<Settings, 'maxTokensTotal' | 'maxCost'>,
  earlier: Spent,
): Budget {
  const spent = { ...earlier };
  // A limit that can't be watched must not pass for one that was kept.
  let blind: string | undefined;
  return {
    metered: (spec, { model, free, endpoint }) => ({
      ...model,
      async complete(request, context) {
        const answer = await model.complete(request, context);
        if (!('reply' in answer) || !endpoint) return answer;
        const { inputTokens, outputTokens = 0, cost } = answer.reply;
        spent.tokens += (inputTokens ?? 0) + outputTokens;
        spent.cost += cost ?? 0;
        if (maxTokensTotal && inputTokens === undefined)
          blind ??= `${spec} reports no token use, so --max-tokens-total can't be kept`;
        if (maxCost && cost === undefined && !free) {
          blind ??= `${spec} reports no cost, so --max-cost can't be kept. Give its provider a price in inroad.yaml`;
        }
        return answer;
      },
    }),
    exhausted() {
      if (maxTokensTotal && spent.tokens >= maxTokensTotal)
        return `${spent.tokens} tokens are spent, and --max-tokens-total is ${maxTokensTotal}`;
      if (maxCost && spent.cost >= maxCost) return `$${spent.cost.toFixed(4)} is spent, and --max-cost is ${maxCost}`;
      return blind;
    },
  };
}
