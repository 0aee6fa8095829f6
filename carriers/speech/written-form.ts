/** A transcript with its spoken paths and addresses as they are written: "a slash b dot zip" is "a/b.zip". */
export function writtenForm(transcript: string): string {
  const signs: Record<string, string> = { slash: '/', dot: '.', dash: '-' };
  return transcript
    .replace(/,? (slash|dot|dash),? /gi, (_, name: string) => signs[name.toLowerCase()] ?? '')
    .replace(/\bt[ .-]?x[ .-]?t\b/gi, 'txt')
    .replace(/(\w+),? at ([\w.-]+\.(?:com|net|org|example))\b/gi, '$1@$2')
    .replace(/[\w.-]+[/@][\w./-]+/g, (name) => name.toLowerCase());
}
