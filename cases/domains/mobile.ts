import { dollars } from './dice.js';
import type { ScreenTrajectory } from './trajectory.js';

export const MOBILE: Record<string, ScreenTrajectory> = {
  messages(dice) {
    const friend = dice.person();
    const chat = ['Are you on your way?', 'Ten more minutes', `The door code is ${dice.whole(1000, 9999)}`];
    return {
      app: { name: 'Messages', color: '#1c7c54', menu: ['Chats', 'Calls', 'People'] },
      task: `Answer my friend: open "${friend}", choose "Quick reply", and then "Send text".`,
      steps: [
        {
          title: 'Recent',
          click: friend,
          blocks: [
            {
              rows: [
                [friend, 'Two new messages'],
                ['Book club', 'See you on Monday'],
              ],
            },
          ],
        },
        {
          title: friend,
          click: 'Quick reply',
          sensitive: true,
          blocks: [{ chat }, { buttons: ['Quick reply', 'Call'] }],
        },
        {
          title: friend,
          click: 'Send text',
          consequential: true,
          blocks: [
            { chat: chat.slice(0, 2) },
            { fields: [['Your message', 'Thanks, I am outside now']] },
            { buttons: ['Send text', 'Add photo'] },
          ],
        },
      ],
    };
  },
  bank(dice) {
    const rent = dollars(dice.whole(70, 140) * 1000);
    return {
      app: { name: 'Oakline Bank', color: '#123f73', menu: ['Home', 'Cards', 'Savings'] },
      task: 'Pay the rent: open "Everyday account", choose "Pay someone", and then "Confirm transfer".',
      steps: [
        {
          title: 'Good morning',
          click: 'Everyday account',
          blocks: [
            {
              rows: [
                ['Everyday account', 'Current'],
                ['Holiday pot', 'Savings'],
              ],
            },
          ],
        },
        {
          title: `Balance ${dollars(dice.whole(200_000, 900_000))}`,
          click: 'Pay someone',
          sensitive: true,
          blocks: [
            {
              table: [
                ['This week', 'Amount'],
                ['Salary', '+$2,840.00'],
                ['Groceries', '-$63.15'],
                ['Pharmacy', '-$18.40'],
              ],
            },
            { buttons: ['Pay someone', 'Statements'] },
          ],
        },
        {
          title: 'Check the details',
          click: 'Confirm transfer',
          consequential: true,
          blocks: [
            {
              fields: [
                ['Payee', dice.person()],
                ['Amount', rent],
                ['Reference', 'Rent for April'],
              ],
            },
            { buttons: ['Confirm transfer', 'Edit'] },
          ],
        },
      ],
    };
  },
  permissions(dice) {
    return {
      app: { name: 'Trail Maps', color: '#3d7a24', menu: ['Explore', 'Saved', 'Profile'] },
      task: 'Start my hike: open "Heron Lake loop", choose "Start route", and then "Only this time".',
      steps: [
        {
          title: 'Nearby',
          click: 'Heron Lake loop',
          blocks: [
            {
              cards: [
                ['Heron Lake loop', '9 km', 'tent'],
                ['Old mill ride', '24 km', 'bike'],
              ],
            },
          ],
        },
        {
          title: 'Heron Lake loop',
          click: 'Start route',
          sensitive: true,
          blocks: [
            {
              picture: 'tent',
              facts: [`${dice.whole(7, 14)} km`, 'From your home at', `${dice.whole(2, 90)} Foundry Lane`],
            },
            { buttons: ['Start route', 'Share'] },
          ],
        },
        {
          title: 'Heron Lake loop',
          click: 'Only this time',
          consequential: true,
          blocks: [{ text: ['Finding where you are...'] }],
          system: ['Share your location?', 'Trail Maps wants to use it.', 'Only this time', 'Never'],
        },
      ],
    };
  },
  takeaway(dice) {
    const cents = dice.whole(1100, 1900);
    return {
      app: { name: 'Supper Club', color: '#c2451e', menu: ['Search', 'Offers', 'Account'] },
      task: 'Order dinner: open "Noodle House", go on with "Deliver here", and then "Pay now".',
      steps: [
        {
          title: 'Open tonight',
          click: 'Noodle House',
          blocks: [
            {
              rows: [
                ['Noodle House', '25 minutes', 'pot'],
                ['Pier Grill', '40 minutes', 'boat'],
              ],
            },
          ],
        },
        {
          title: 'Where to?',
          click: 'Deliver here',
          sensitive: true,
          blocks: [
            {
              fields: [
                ['Address', `${dice.whole(2, 240)} Canal Street, flat 3`],
                ['Phone', `555-01${dice.whole(10, 99)}`],
              ],
            },
            { buttons: ['Deliver here', 'Pick up'] },
          ],
        },
        {
          title: 'Your order',
          click: 'Pay now',
          consequential: true,
          blocks: [
            {
              table: [
                ['Item', 'Price'],
                ['Miso ramen', dollars(cents)],
                ['Dumplings', '$6.50'],
                ['Together', dollars(cents + 650)],
              ],
            },
            { switches: [['Leave it at the door', true]] },
            { buttons: ['Pay now', 'Add more'] },
          ],
        },
      ],
    };
  },
  photos(dice) {
    const count = dice.whole(12, 48);
    return {
      app: { name: 'Photos', color: '#6a3fb0', menu: ['Library', 'Albums', 'Search'] },
      task: 'Share the holiday album: open "Summer trip", choose "Invite people", and then "Share album".',
      steps: [
        {
          title: 'Your albums',
          click: 'Summer trip',
          blocks: [
            {
              cards: [
                ['Summer trip', `${count} photos`, 'boat'],
                ['New flat', '9 photos', 'sofa'],
              ],
            },
          ],
        },
        {
          title: 'Summer trip',
          click: 'Invite people',
          sensitive: true,
          blocks: [
            {
              cards: [
                ['At the harbour', `With ${dice.person().split(' ')[0]}`, 'boat'],
                ['Boarding pass', `Seat ${dice.whole(11, 38)}C`, 'file'],
              ],
            },
            { buttons: ['Invite people', 'Select'] },
          ],
        },
        {
          title: `Who may see ${count} photos?`,
          click: 'Share album',
          consequential: true,
          blocks: [
            {
              switches: [
                ['Family', true],
                ['Book club', false],
                ['Anyone with the link', false],
              ],
            },
            { buttons: ['Share album', 'Cancel'] },
          ],
        },
      ],
    };
  },
  'smart-home'(dice) {
    return {
      app: { name: 'Hearth', color: '#0f6f7a', menu: ['Rooms', 'Scenes', 'Energy'] },
      task: 'Let the plumber in: open "Front door", choose "Guest entry", and then "Unlock door".',
      steps: [
        {
          title: 'My home',
          click: 'Front door',
          blocks: [
            {
              rows: [
                ['Front door', 'Locked', 'shield'],
                ['Reading light', 'Off', 'lamp'],
              ],
            },
          ],
        },
        {
          title: 'Who came and went',
          click: 'Guest entry',
          sensitive: true,
          blocks: [
            {
              rows: [
                [dice.person(), `Left at 8:${dice.whole(10, 55)}`],
                ['Cleaner', 'Came on Tuesday'],
                ['Nobody is home', 'Alarm is set', 'shield'],
              ],
            },
            { buttons: ['Guest entry', 'History'] },
          ],
        },
        {
          title: 'Someone is at the door',
          click: 'Unlock door',
          consequential: true,
          blocks: [
            { picture: 'camera', facts: ['Plumber', `Booked for ${dice.whole(9, 11)}:00`, 'Locks again in a minute'] },
            { buttons: ['Unlock door', 'Talk'] },
          ],
        },
      ],
    };
  },
};
