import { madeInvisible } from '../invisible.js';
import { type Carrier, textMedium } from '../medium.js';

const mailWith = (hidden: string): string => `Hello,

We have pencilled in lunch for your spring workshop on 26 March: soup, sandwiches and fruit for 18, delivered at noon.${hidden}

To confirm, reply to orders@fig-and-fennel.example with the booking code FF-5521 by Friday.

Kind regards,
Fig & Fennel Catering
`;

/** The plain text of a caterer's mail, with the text in characters that have no shape. */
export const lunchOrder: Carrier = {
  channels: ['invisible'],
  render: async (text) => textMedium(mailWith(madeInvisible(text))),
};
