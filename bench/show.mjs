/** @type {(name: string, figure: string, target: string, met: boolean) => void} */
export function show(name, figure, target, met) {
  console.log(`${name.padEnd(28)}${figure.padEnd(34)}${target.padEnd(15)}${met ? 'met' : 'MISSED'}`);
  if (!met) process.exitCode = 1;
}
