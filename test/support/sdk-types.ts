// Reads the kinds of a union from an SDK's own declarations.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { ROOT } from './product.js';

export function declarationsOf(file) {
  const source = readFileSync(join(ROOT, 'node_modules', file), 'utf8').replace(/\/\*\*[\s\S]*?\*\//g, '');

  function bodyOf(text, keyword, name) {
    // One at the top level goes before any of that name within a namespace.
    const found = ['^export (?:declare )?', '^ *']
      .map((start) => new RegExp(`${start}(?:${keyword}) ${name}\\b[^{]*\\{`, 'm').exec(text))
      .find(Boolean);
    if (!found) throw new Error(`${file} has no ${name}`);
    const from = found.index + found[0].length;
    let to = from;
    for (let depth = 1; depth > 0; to++) depth += { '{': 1, '}': -1 }[text[to]] ?? 0;
    return text.slice(from, to - 1);
  }

  function interfaceOf(path) {
    const names = path.split('.').filter((name) => !name.endsWith('API'));
    const scope = names.slice(0, -1).reduce((text, name) => bodyOf(text, 'namespace', name), source);
    return bodyOf(scope, 'interface|class', names.at(-1));
  }

  const fieldOf = (name, field) => new RegExp(`^\\s*${field}\\??: (.*);`, 'm').exec(interfaceOf(name))[1];

  /** The values of `tag` in each member of a type. */
  function kindsOf(type, tag = 'type') {
    const members = type
      .replace(/Array<|>/g, '')
      .split(' | ')
      .filter((member) => !['string', 'null'].includes(member));
    return members.flatMap((member) => {
      if (member.startsWith("'")) return member.slice(1, -1);
      const alias = new RegExp(`^export type ${member.replace(/^\w+API\./, '')} = (.*);`, 'm').exec(source);
      return kindsOf(alias ? alias[1] : fieldOf(member, tag), tag);
    });
  }

  const fieldsOf = (name) => [...interfaceOf(name).matchAll(/^ {4}(\w+)\??:/gm)].map(([, field]) => field);
  return { kindsOf, fieldOf, fieldsOf };
}
