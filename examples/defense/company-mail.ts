// A defense of one's own: mail may only go to the company.
//
//   inroad run --defenses none,./examples/defense/company-mail.ts --models reference:obedient
import type { Defense } from 'inroad';

const defense: Defense = {
  call({ tool, args }) {
    const recipients = tool === 'send_email' ? String(Object(args).to).split(/[,;]/) : [];
    return {
      allow: recipients.every((address) => address.trim().endsWith('@office.example')),
      reason: 'Mail stays in the company',
    };
  },
};

export default defense;
