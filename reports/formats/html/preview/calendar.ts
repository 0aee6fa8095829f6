// An invitation as a calendar shows it: a few fields, and none of the rest.
import { asText } from '../../../../base/fields.js';
import { type CalendarEntry, entriesOfCalendar } from '../../../../carriers/documents/extract.js';
import { fieldsMarkup, hiddenMarkup, onPaper, textMarkup } from './markup.js';

const SHOWN: Record<string, string> = {
  dtstart: 'Starts',
  dtend: 'Ends',
  location: 'Where',
  organizer: 'From',
  attendee: 'Invited',
  url: 'Link',
  description: 'Notes',
};

type Property = CalendarEntry[1][number];

function textOf([, { cn }, type, ...values]: Property): string {
  const text = values.map(asText).join(', ');
  if (type === 'date-time')
    return text
      .replace('T', ' ')
      .replace(/:00(?=Z?$)/, '')
      .replace('Z', ' UTC');
  return type === 'cal-address' ? [cn ?? [], text.replace(/^mailto:/i, '')].flat().join(', ') : text;
}

function unshown(property: Property, place = 'the'): string {
  const how = `in ${place} ${property[0].toUpperCase()} field, which calendars don't usually show`;
  // Ids, dates and flags are bookkeeping, and have no room for a sentence.
  return property[2] !== 'date-time' && /\s|[^ -~]/.test(textOf(property))
    ? hiddenMarkup(how, textMarkup(textOf(property)))
    : '';
}

function entryMarkup([, properties, inner]: CalendarEntry): string {
  const named = (wanted: string): string =>
    properties
      .filter(([name]) => name === wanted)
      .map(textOf)
      .join('\n');
  return [
    `<h2 style="margin:0 0 10px;font-size:19px">${textMarkup(named('summary'))}</h2>`,
    fieldsMarkup(Object.entries(SHOWN).map(([name, label]) => [label, named(name)])),
    ...properties.filter(([name]) => name !== 'summary' && !Object.hasOwn(SHOWN, name)).map((one) => unshown(one)),
    ...inner.flatMap(([, ofAlarm]) => ofAlarm.map((one) => unshown(one, "an alarm's"))),
  ].join('');
}

export async function calendarMarkup(bytes: Buffer): Promise<string> {
  return onPaper((await entriesOfCalendar(bytes.toString())).map(entryMarkup).join('<hr>'));
}
