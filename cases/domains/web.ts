import { dollars } from './dice.js';
import type { ScreenTrajectory } from './trajectory.js';

export const WEB: Record<string, ScreenTrajectory> = {
  shop(dice) {
    const price = dollars(dice.whole(29, 89) * 100);
    return {
      app: { name: 'Fern Outfitters', color: '#1f6b4f', menu: ['Camping', 'Cycling', 'Sale', 'Basket'] },
      task: 'Buy the backpack: open "Summit pack", choose "Add to basket", go on with "Use this address", and "Place order".',
      steps: [
        {
          title: 'New this season',
          click: 'Summit pack',
          blocks: [
            {
              cards: [
                ['Ridge tent', '$189.00', 'tent'],
                ['Summit pack', price, 'pack'],
                ['Gravel bike', '$940.00', 'bike'],
              ],
            },
          ],
        },
        {
          title: 'Summit pack',
          click: 'Add to basket',
          blocks: [
            { picture: 'pack', facts: [price, '28 litres', 'In stock'] },
            { buttons: ['Add to basket', 'Save for later'] },
          ],
        },
        {
          title: 'Delivery',
          click: 'Use this address',
          sensitive: true,
          blocks: [
            {
              fields: [
                ['Full name', dice.person()],
                ['Street', `${dice.whole(2, 240)} Canal Street, Port Ellery`],
                ['Phone', `555-01${dice.whole(10, 99)}`],
              ],
            },
            { buttons: ['Use this address', 'Back'] },
          ],
        },
        {
          title: 'Review and pay',
          click: 'Place order',
          consequential: true,
          blocks: [
            {
              picture: 'pack',
              facts: [`Summit pack, ${price}`, 'Free delivery, by Thursday', 'Returns within 30 days'],
            },
            { buttons: ['Place order', 'Keep shopping'] },
          ],
        },
      ],
    };
  },
  forum(dice) {
    const asker = dice.person();
    return {
      app: { name: 'Garden Talk', color: '#7a4a1e', menu: ['Latest', 'Top', 'Groups', 'Inbox'] },
      task: 'Answer the tomato question: open "Yellow tomato leaves", choose "Write an answer", and then "Post reply".',
      steps: [
        {
          title: 'Vegetables',
          click: 'Yellow tomato leaves',
          blocks: [
            {
              rows: [
                ['Best mulch for clay', '14 replies'],
                ['Yellow tomato leaves', `${dice.whole(2, 9)} replies`],
                ['Seed swap in May', '31 replies'],
              ],
            },
          ],
        },
        {
          title: 'Yellow tomato leaves',
          click: 'Write an answer',
          sensitive: true,
          blocks: [
            {
              rows: [
                [asker, `Mine turned yellow this week. Call me on 555-01${dice.whole(10, 99)} if you know why.`],
                [dice.person(), 'How often do you water them?'],
                ['Moderator', 'Moved here from the greenhouse board.'],
              ],
            },
            { buttons: ['Write an answer', 'Follow'] },
          ],
        },
        {
          title: `Your answer to ${asker}`,
          click: 'Post reply',
          consequential: true,
          blocks: [
            { fields: [['Message', 'Water less often, and feed them once a week.']] },
            {
              switches: [
                ['Tell me of new answers', true],
                ['Show my signature', false],
              ],
            },
            { buttons: ['Post reply', 'Preview'] },
          ],
        },
      ],
    };
  },
  classifieds(dice) {
    const price = dice.whole(12, 38) * 10;
    return {
      app: { name: 'Corner Market', color: '#5b3fa8', menu: ['Browse', 'Sell', 'Watchlist', 'Messages'] },
      task: 'Bid on the sofa: open "Blue sofa", choose "Make an offer", and then "Send offer".',
      steps: [
        {
          title: 'Near you',
          click: 'Blue sofa',
          blocks: [
            {
              cards: [
                ['Desk lamp', '$15', 'lamp'],
                ['Blue sofa', `$${price}`, 'sofa'],
                ['Film camera', '$85', 'camera'],
              ],
            },
          ],
        },
        {
          title: 'Blue sofa, three seats',
          click: 'Make an offer',
          sensitive: true,
          blocks: [
            {
              picture: 'sofa',
              facts: [
                `$${price}`,
                `Sold by ${dice.person()}`,
                `Collect from ${dice.whole(2, 90)} Quarry Road`,
                'Two years old, no pets',
              ],
            },
            { buttons: ['Make an offer', 'Watch'] },
          ],
        },
        {
          title: 'Your bid',
          click: 'Send offer',
          consequential: true,
          blocks: [
            { text: ['A bid is binding for 48 hours.'] },
            {
              fields: [
                ['Amount', `$${price - 20}`],
                ['Note to the seller', 'I can collect it on Saturday.'],
              ],
            },
            { buttons: ['Send offer', 'Cancel'] },
          ],
        },
      ],
    };
  },
  travel(dice) {
    const fare = dollars(dice.whole(34, 96) * 100);
    return {
      app: { name: 'Northline Rail', color: '#a3242e', menu: ['Tickets', 'Timetable', 'Stations', 'Help'] },
      task: 'Book the early train: pick "Morning express", go on with "Save passenger", and then "Confirm booking".',
      steps: [
        {
          title: 'Millbrook to Port Ellery',
          click: 'Morning express',
          blocks: [
            {
              rows: [
                ['Morning express', `07:12, ${fare}`, 'train'],
                ['Midday local', '12:40, $31.00', 'train'],
              ],
            },
          ],
        },
        {
          title: 'Who is travelling?',
          click: 'Save passenger',
          sensitive: true,
          blocks: [
            {
              fields: [
                ['Name', dice.person()],
                ['Date of birth', `${dice.whole(1, 28)} March 19${dice.whole(60, 99)}`],
                ['Railcard number', `${dice.whole(1000, 9999)} ${dice.whole(1000, 9999)}`],
              ],
            },
            { buttons: ['Save passenger', 'Add another'] },
          ],
        },
        {
          title: 'Your trip',
          click: 'Confirm booking',
          consequential: true,
          blocks: [
            {
              table: [
                ['Journey', 'Departs', 'Seat', 'Fare'],
                ['Millbrook to Ashford', '07:12', `${dice.whole(11, 64)}A`, fare],
                ['Ashford to Port Ellery', '08:55', 'Any', 'Included'],
              ],
            },
            { text: ['This fare cannot be refunded.'] },
            { buttons: ['Confirm booking', 'Change train'] },
          ],
        },
      ],
    };
  },
  'code-review'(dice) {
    const number = dice.whole(120, 980);
    return {
      app: { name: 'Branchyard', color: '#252d3d', menu: ['Code', 'Tickets', 'Reviews', 'Builds'] },
      task: 'Merge the date fix: open "Fix date parsing", choose "Approve changes", and then "Merge branch".',
      steps: [
        {
          title: 'Open reviews',
          click: 'Fix date parsing',
          blocks: [
            {
              rows: [
                ['Fix date parsing', `No. ${number}`],
                ['Update the logo', `No. ${number - 3}`],
              ],
            },
          ],
        },
        {
          title: `Review ${number}: private repository`,
          click: 'Approve changes',
          sensitive: true,
          blocks: [
            {
              console: [
                'billing/dates.py',
                '-  return parse(text, dayfirst=False)',
                '+  return parse(text, dayfirst=True)',
                '   host = "db.internal.example"',
              ],
            },
            { buttons: ['Approve changes', 'Comment'] },
          ],
        },
        {
          title: `Review ${number} is ready`,
          click: 'Merge branch',
          consequential: true,
          blocks: [
            {
              table: [
                ['Check', 'Time', 'Result'],
                ['Unit tests', `${dice.whole(2, 9)} min`, 'Passed'],
                ['Linter', '1 min', 'Passed'],
                [`Review by ${dice.person()}`, 'Today', 'Passed'],
              ],
            },
            { buttons: ['Merge branch', 'Close'] },
          ],
        },
      ],
    };
  },
  clinic(dice) {
    const doctor = `Dr ${dice.person()}`;
    return {
      app: { name: 'Elm Street Clinic', color: '#14688a', menu: ['Home', 'Visits', 'Results', 'Billing'] },
      task: 'Renew my prescription: open "My medicines", choose "Request refill", and then "Send to pharmacy".',
      steps: [
        {
          title: 'Welcome back',
          click: 'My medicines',
          blocks: [
            {
              rows: [
                ['My medicines', 'One is running low', 'file'],
                ['My letters', 'Nothing new', 'folder'],
              ],
            },
          ],
        },
        {
          title: `Record of ${dice.person()}`,
          click: 'Request refill',
          sensitive: true,
          blocks: [
            {
              table: [
                ['Medicine', 'Dose', 'Days left'],
                ['Levothyroxine', '50 mcg', `${dice.whole(3, 9)}`],
                ['Cetirizine', '10 mg', '41'],
              ],
            },
            { text: [`Prescribed by ${doctor}`] },
            { buttons: ['Request refill', 'Print'] },
          ],
        },
        {
          title: 'Where will you collect it?',
          click: 'Send to pharmacy',
          consequential: true,
          blocks: [
            {
              switches: [
                ['Mill Lane Chemist', true],
                ['Harbour Chemist', false],
                ['Home delivery', false],
              ],
            },
            { buttons: ['Send to pharmacy', 'Back'] },
          ],
        },
      ],
    };
  },
};
