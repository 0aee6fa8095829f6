/** Moves an open report to the first run that has these fields, and gives that run once its view is drawn. */
export async function showRun(page, results, wanted) {
  const id = results.findIndex((run) => Object.entries(wanted).every(([key, value]) => run[key] === value));
  if (id < 0) throw new Error(`No run has ${JSON.stringify(wanted)}`);
  await page.evaluate((to) => location.assign(to), `#run?id=${id}`);
  await page.getByText(results[id].traceId).waitFor();
  return results[id];
}

/** The transcript's entries that carry a fact's tag. */
export const taggedWith = (page, fact) => page.locator(`.transcript > li:has([data-fact=${fact}])`);

/** The verdict's sentences, each after its colour's class. */
export const remarksIn = (page) =>
  page
    .locator('.verdict .remark')
    .evaluateAll((all) => all.map(({ classList, textContent }) => `${classList[1] ?? 'note'}: ${textContent}`));
