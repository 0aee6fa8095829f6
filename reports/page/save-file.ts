/** Time enough for a browser that first asks where to put the file. */
const KEPT_MS = 60_000;

/** Hands text to the browser as a download, with no request. */
export function saveFile(name: string, content: string): void {
  // With this type, no browser shows the file in place of saving it.
  const href = URL.createObjectURL(new Blob([content], { type: 'application/octet-stream' }));
  Object.assign(document.createElement('a'), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), KEPT_MS);
}
