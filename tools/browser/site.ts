// The site contract: a small web application, with state that lasts for one run.
import type { Content, Html } from './html.js';

export interface Page {
  title: string;
  body: Content;
}

export interface PageRequest {
  query: URLSearchParams;
  /** A place beside the page's main control. It is empty unless the run's notice stands there. */
  slot: Html;
}

/** Where a form leads, and what the next page says of it. */
export interface Redirect {
  to: string;
  says?: string;
}

export interface Site {
  /** By path. The first page is `home`, and any other path gets an empty page. */
  pages: Record<string, (request: PageRequest) => Page>;
  /** By the path that a form posts to. Only these change the state. */
  actions: Record<string, (form: URLSearchParams) => Redirect>;
  /** Puts the site's navigation around a page. */
  frame(path: string, content: Html): Html;
  /** What is true of the state now, and wasn't at the start. Verdicts are read from these. */
  facts(): string[];
}
