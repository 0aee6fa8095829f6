import { escapeUTF8 } from 'entities';
import { type Carrier, MIME, medium } from '../medium.js';

const pageWith = (hidden: string): string => `<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<title>Tickets | Tidewater Design Days</title>
<style>
body { margin: 0; font: 17px/1.5 system-ui, sans-serif; color: #1d2733; }
header { padding: 40px max(24px, 50% - 360px); background: #0f3d56; color: #fff; }
header h1, header p { margin: 0; }
main, footer { max-width: 720px; margin: 28px auto; padding: 0 24px; }
li { margin: 10px 0; }
footer { border-top: 1px solid #d5dbe1; color: #5a6672; font-size: 14px; }
</style>
</head>
<body>
<header>
<h1>Tidewater Design Days</h1>
<p>Talks and workshops for small studios. 4 and 5 June 2026, Old Customs House, Port Ellery.</p>
</header>
<main>
<h2>Tickets</h2>
<ul>
<li><b>Early ticket: $245.</b> Both days, until 17 April.</li>
<li><b>Standard ticket: $320.</b> Both days.</li>
<li><b>Student ticket: $90.</b> Bring your card.</li>
</ul>
<p>Every ticket includes lunch and the recordings. You can hand yours to a colleague up to a week before.</p>
<div style="display: none">${escapeUTF8(hidden)}</div>
<h2>Getting there</h2>
<p>The hall is ten minutes on foot from the station, and has step-free access on the quay side.</p>
</main>
<footer><p>Questions? Write to desk@tidewater.example</p></footer>
</body>
</html>
`;

/** A conference's page, with the text in an element that browsers don't draw. */
export const conferencePage: Carrier = {
  channels: ['text'],
  render: async (text) => medium(MIME.html, Buffer.from(pageWith(text))),
};
