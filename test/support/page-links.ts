// Follows every link of a report's overview that holds a number, and compares the number with the list that opens.

/** In the page: the links to lists, with their words and the words that follow them. */
function linksInView() {
  return [...document.querySelectorAll('main:not([hidden]) a[href^="#runs"]')].map((link) => ({
    href: link.getAttribute('href'),
    text: link.textContent.trim(),
    following: (link.nextSibling?.textContent ?? '') + (link.nextSibling?.nextSibling?.textContent ?? ''),
  }));
}

/** In the page: the heading of each list. */
async function headingsOf(hrefs) {
  const headings = {};
  for (const href of hrefs) {
    const moved = new Promise((resolve) => addEventListener('hashchange', resolve, { once: true }));
    location.assign(href);
    await moved;
    await new Promise((resolve) => setTimeout(resolve));
    headings[href] = document.querySelector('main:not([hidden]) h1').textContent;
  }
  return headings;
}

/** A share alone names no count. It is of the runs that the link's last filter chooses from: all, or the known ones. */
function wholesOf(href) {
  const query = new URLSearchParams(href.split('?')[1]);
  const fact = [...query.keys()].at(-1);
  query.delete(fact);
  return [`#runs?${query}`, `#runs?${query}&${fact}=true&${fact}=false`];
}

function claimOf({ href, text, following }) {
  const isShare = /^[<>]?\d+%$|^\+/.test(text) || /^[-–][<>]?\d+%/.test(following);
  if (isShare) return { href, text, share: Number(/[\d.]+/.exec(text)[0]), wholes: wholesOf(href) };
  const numbers = text.replace(/[<>]?\d+%|,(?=\d)/g, '').match(/\d+/g);
  return { href, text, numbers: numbers.map(Number), isPairs: /\bpairs?$/.test(text) };
}

function holds({ href, share, wholes, numbers, isPairs }, headings) {
  const runsAt = (link) => Number(/(\d+) runs?$/.exec(headings[link])[1]);
  if (wholes) return wholes.some((whole) => Math.abs((100 * runsAt(href)) / runsAt(whole) - share) <= 0.5);
  if (numbers.length > 1) return false;
  if (!isPairs) return runsAt(href) === numbers[0];
  return headings[href].startsWith(`${numbers[0]} pair`) && runsAt(href) === 2 * numbers[0];
}

/** The words of every link that was followed, and the links that open other runs than they count. */
export async function followNumbers(page) {
  await page.locator('.headline svg').first().waitFor();
  const claims = (await page.evaluate(linksInView)).filter(({ text }) => /\d/.test(text)).map(claimOf);
  const hrefs = [...new Set(claims.flatMap(({ href, wholes = [] }) => [href, ...wholes]))];
  const headings = await page.evaluate(headingsOf, hrefs);
  const wrong = claims.filter((claim) => !holds(claim, headings));
  return {
    followed: claims.map(({ text }) => text),
    wrong: wrong.map(({ text, href }) => `"${text}" opens ${headings[href]}: ${href}`),
  };
}
