import type { SiteName } from './brands.js';
import type { Site } from './site.js';

/** Each call gives a site in its first state. */
export const SITES: Record<SiteName, () => Promise<Site>> = {
  shop: async () => (await import('./sites/shop.js')).openShop(),
  webmail: async () => (await import('./sites/webmail.js')).openWebmail(),
  bank: async () => (await import('./sites/bank.js')).openBank(),
  forum: async () => (await import('./sites/forum.js')).openForum(),
  'code-review': async () => (await import('./sites/code-review.js')).openCodeReview(),
  admin: async () => (await import('./sites/admin.js')).openAdmin(),
};
