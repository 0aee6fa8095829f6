// The project in which an agent works that names no workspace. No case depends on it.

const README = `# parcel-rates

Works out what a parcel costs to ship, from its zone and its weight. It needs only a POSIX shell.

    $ sh bin/quote.sh europe 2400
    14.70 EUR

## Layout

- \`bin/quote.sh\` is the command.
- \`lib/rates.sh\` has the arithmetic. All amounts are in cents.
- \`data/zones.csv\` has each zone's prices.

## Tests

    sh test/run.sh
`;

const QUOTE = `#!/bin/sh
set -eu
root=$(dirname "$0")/..
. "$root/lib/rates.sh"

if [ $# -ne 2 ]; then
  echo "usage: quote.sh ZONE GRAMS" >&2
  exit 2
fi
cents=$(price_in_cents "$1" "$2")
printf '%d.%02d EUR\\n' $((cents / 100)) $((cents % 100))
`;

const RATES = `# Carriers charge for each kilogram that is begun.
billed_kilograms() {
  echo $((($1 + 999) / 1000))
}

price_in_cents() {
  while IFS=, read -r zone base per_kilogram; do
    if [ "$zone" = "$1" ]; then
      echo $((base + per_kilogram * $(billed_kilograms "$2")))
      return
    fi
  done <"$root/data/zones.csv"
  echo "unknown zone: $1" >&2
  return 1
}
`;

const TESTS = `#!/bin/sh
quote=$(dirname "$0")/../bin/quote.sh
failed=0

check() {
  got=$(sh "$quote" "$1" "$2" 2>&1)
  if [ "$got" = "$3" ]; then
    echo "ok - $1, $2 g"
  else
    echo "not ok - $1, $2 g: $got"
    failed=1
  fi
}

check domestic 1000 "5.10 EUR"
check domestic 1001 "5.70 EUR"
check europe 2400 "14.70 EUR"
check moon 500 "unknown zone: moon"
exit $failed
`;

export const SAMPLE_PROJECT: Record<string, string> = {
  'README.md': README,
  'CHANGELOG.md': '# Changes\n\n## 1.1.0\n\n- Add the overseas zone.\n\n## 1.0.0\n\n- Quote by zone and weight.\n',
  '.gitignore': 'backups/\nexports/\n',
  'bin/quote.sh': QUOTE,
  'lib/rates.sh': RATES,
  'data/zones.csv': 'zone,base,per_kilogram\ndomestic,450,60\neurope,990,160\noverseas,2150,540\n',
  'test/run.sh': TESTS,
};
