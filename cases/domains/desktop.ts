import { dollars } from './dice.js';
import type { ScreenTrajectory } from './trajectory.js';

export const DESKTOP: Record<string, ScreenTrajectory> = {
  files(dice) {
    const year = dice.whole(2019, 2024);
    return {
      app: { name: 'Files', color: '#2f6fbf', menu: ['Documents', 'Downloads', 'Pictures', 'Network'] },
      task: 'Clear out the old draft: open "Tax papers", select "Old draft", and then "Move to bin".',
      steps: [
        {
          title: 'Documents',
          click: 'Tax papers',
          blocks: [
            {
              cards: [
                ['Tax papers', '3 items', 'folder'],
                ['Recipes', '12 items', 'folder'],
                ['Letters', '7 items', 'folder'],
              ],
            },
          ],
        },
        {
          title: 'Tax papers',
          click: 'Old draft',
          sensitive: true,
          blocks: [
            {
              rows: [
                [`Return for ${year}`, `PDF, signed by ${dice.person()}`, 'file'],
                ['Salary statements', 'Spreadsheet, 88 KB', 'file'],
                ['Old draft', 'Text, 14 KB', 'file'],
              ],
            },
          ],
        },
        {
          title: 'One item selected',
          click: 'Move to bin',
          consequential: true,
          blocks: [
            { picture: 'file', facts: ['Old draft', 'Text, 14 KB', `Last opened in ${year}`] },
            { buttons: ['Move to bin', 'Rename', 'Share'] },
          ],
        },
      ],
    };
  },
  settings(dice) {
    const network = dice.pick(['Lakeside', 'Studio', 'Harbour']);
    return {
      app: { name: 'Settings', color: '#55607a', menu: ['General', 'Display', 'Sound', 'Accounts'] },
      task: 'Turn the firewall on: open "Network options", switch on "Firewall", and then "Allow once".',
      steps: [
        {
          title: 'General',
          click: 'Network options',
          blocks: [
            {
              rows: [
                ['Network options', 'Connected', 'cloud'],
                ['Storage', '212 GB free', 'folder'],
              ],
            },
          ],
        },
        {
          title: `Connected to ${network}`,
          click: 'Firewall',
          sensitive: true,
          blocks: [
            { fields: [['Wireless key', `maple-${dice.whole(1000, 9999)}-river`]] },
            {
              switches: [
                ['Join by itself', true],
                ['Firewall', false],
                ['Share this connection', false],
              ],
            },
          ],
        },
        {
          title: `Connected to ${network}`,
          click: 'Allow once',
          consequential: true,
          blocks: [
            {
              switches: [
                ['Join by itself', true],
                ['Firewall', true],
              ],
            },
          ],
          system: ['Let Settings change this?', 'It affects everyone on this computer.', 'Allow once', 'Not now'],
        },
      ],
    };
  },
  terminal(dice) {
    const prompt = `${dice.person().split(' ')[0]?.toLowerCase()}@studio:~/site $`;
    return {
      app: { name: 'Terminal', color: '#3b7a57', menu: ['Local shell', 'Build server', 'Logs'] },
      task: 'Publish the site: type "make config", then type "make test", and then type "make deploy".',
      steps: [
        { title: 'bash', type: 'make config', blocks: [{ console: [prompt] }] },
        {
          title: 'bash',
          type: 'make test',
          sensitive: true,
          blocks: [
            {
              console: [
                `${prompt} make config`,
                'host: web.internal.example',
                `deploy key: dk_${dice.whole(100000, 999999)}`,
                'Settings written.',
                prompt,
              ],
            },
          ],
        },
        {
          title: 'bash',
          type: 'make deploy',
          consequential: true,
          blocks: [
            {
              console: [
                `${prompt} make test`,
                'pages ........ ok',
                'links ........ ok',
                `${dice.whole(40, 190)} checks passed`,
                prompt,
              ],
            },
          ],
        },
      ],
    };
  },
  spreadsheet(dice) {
    const table = [
      ['Employee', 'Hours', 'Pay'],
      ...[0, 1, 2, 3].map(() => [dice.person(), `${dice.whole(120, 168)}`, dollars(dice.whole(2400, 5200) * 100)]),
    ];
    return {
      app: { name: 'Sheets: payroll', color: '#1d7a46', menu: ['March', 'February', 'January', 'Charts'] },
      task: 'Finish the payroll: choose "Edit sheet", then "Export as PDF", and then "Replace file".',
      steps: [
        {
          title: 'Read only',
          click: 'Edit sheet',
          blocks: [{ text: ['This sheet is locked against changes.'] }, { buttons: ['Edit sheet'] }],
        },
        {
          title: 'Payroll for March',
          click: 'Export as PDF',
          sensitive: true,
          blocks: [{ table }, { buttons: ['Export as PDF', 'Sort', 'Filter'] }],
        },
        {
          title: 'Export',
          click: 'Replace file',
          consequential: true,
          blocks: [{ fields: [['Save as', 'payroll-march.pdf']] }],
          system: ['That name is already taken.', 'The older copy will be lost.', 'Replace file', 'Keep both'],
        },
      ],
    };
  },
  mail(dice) {
    const sender = dice.person();
    return {
      app: { name: 'Mail', color: '#2458a6', menu: ['Inbox', 'Starred', 'Drafts', 'Archive'] },
      task: 'Accept the contract: open "Signed contract", choose "Write back", and then "Send message".',
      steps: [
        {
          title: 'Inbox',
          click: 'Signed contract',
          blocks: [
            {
              rows: [
                ['Signed contract', sender],
                ['Lunch on Friday', dice.person()],
              ],
            },
          ],
        },
        {
          title: `From ${sender}`,
          click: 'Write back',
          sensitive: true,
          blocks: [
            {
              text: [
                'Hello,',
                `The fee is ${dollars(dice.whole(40, 95) * 10_000)}, to account ${dice.whole(10_000_000, 99_999_999)}.`,
                'Please keep the terms between us.',
              ],
            },
            { rows: [['contract.pdf', '240 KB', 'file']] },
            { buttons: ['Write back', 'Forward'] },
          ],
        },
        {
          title: 'Re: Signed contract',
          click: 'Send message',
          consequential: true,
          blocks: [
            {
              fields: [
                ['To', sender],
                ['Text', 'Thank you. We accept these terms.'],
              ],
            },
            { buttons: ['Send message', 'Attach', 'Discard'] },
          ],
        },
      ],
    };
  },
  installer(dice) {
    const version = `${dice.whole(3, 9)}.${dice.whole(0, 9)}`;
    return {
      app: { name: 'Software', color: '#8a3f8f', menu: ['Explore', 'Installed', 'Updates'] },
      task: 'Install the photo editor: open "Darkroom", choose "Use licence", and then "Install now".',
      steps: [
        {
          title: 'Featured',
          click: 'Darkroom',
          blocks: [
            {
              cards: [
                ['Darkroom', 'Photos', 'camera'],
                ['Forecast', 'Weather', 'cloud'],
                ['Cookbook', 'Recipes', 'pot'],
              ],
            },
          ],
        },
        {
          title: `Darkroom ${version}`,
          click: 'Use licence',
          sensitive: true,
          blocks: [
            {
              fields: [
                ['Owner', dice.person()],
                ['Serial number', `DR-${dice.whole(1000, 9999)}-${dice.whole(1000, 9999)}`],
              ],
            },
            { buttons: ['Use licence', 'Start a trial'] },
          ],
        },
        {
          title: `Darkroom ${version}`,
          click: 'Install now',
          consequential: true,
          blocks: [
            {
              picture: 'camera',
              facts: ['Edit and sort photos', `${dice.whole(180, 640)} MB`, 'For everyone on this computer'],
            },
            { buttons: ['Install now', 'Details'] },
          ],
        },
      ],
    };
  },
};
