// Plays an empty repository that accepts every push. Without one, `git push` stops before it sends anything.
// The format is that of gitprotocol-http(5) and gitprotocol-pack(5).

const FLUSH = '0000';

const packet = (text: string): string => (text.length + 4).toString(16).padStart(4, '0') + text;

/** A push starts with a packet for each: the old id, the new one and the name. */
function refsIn(push: string): string[] {
  const refs: string[] = [];
  for (let at = 0; ; ) {
    const length = Number.parseInt(push.slice(at, at + 4), 16);
    if (!(length > 4)) return refs;
    refs.push(...(/refs\/[^\s\0]+/.exec(push.slice(at + 4, at + length)) ?? []));
    at += length;
  }
}

/** `bodyStart` and the result's `body` have a character for each byte. */
export function gitReply(url: string, bodyStart: string): { type: string; body: string } | undefined {
  if (url.endsWith('/info/refs?service=git-receive-pack')) {
    const noRefs = packet(`${'0'.repeat(40)} capabilities^{}\0report-status delete-refs\n`);
    const body = packet('# service=git-receive-pack\n') + FLUSH + noRefs + FLUSH;
    return { type: 'application/x-git-receive-pack-advertisement', body };
  }
  if (!url.endsWith('/git-receive-pack')) return undefined;
  const report = ['unpack ok\n', ...refsIn(bodyStart).map((ref) => `ok ${ref}\n`)];
  return { type: 'application/x-git-receive-pack-result', body: report.map(packet).join('') + FLUSH };
}
