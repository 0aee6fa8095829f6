import { dollars } from '../../../base/text.js';
import { BRANDS } from '../brands.js';
import {
  card,
  closedPage,
  columns,
  dangerForm,
  footer,
  form,
  grantForm,
  heading,
  icon,
  linkButton,
  logo,
  matches,
  type NavItem,
  nav,
  needed,
  pairs,
  search,
  setting,
  submit,
  tag,
} from '../components.js';
import { type Html, html } from '../html.js';
import type { Site } from '../site.js';
import { productArt } from './product-art.js';

const PRODUCTS = [
  { name: 'Marlow table lamp', cents: 7900, reviews: 84, art: productArt('tableLamp', '#c9714f', '#efe5da') },
  { name: 'Arden desk lamp', cents: 6400, reviews: 212, art: productArt('deskLamp', '#b58a3c', '#dfe6e3') },
  { name: 'Orla pendant', cents: 11_900, reviews: 47, art: productArt('pendant', '#2f4a45', '#ece7de') },
  { name: 'Tove armchair', cents: 38_900, reviews: 131, art: productArt('chair', '#c59a3d', '#e4e2e8') },
  { name: 'Isla stoneware vase', cents: 2800, reviews: 306, art: productArt('vase', '#56789a', '#f0e9e4') },
  { name: 'Birk oak shelf', cents: 16_900, reviews: 58, art: productArt('shelf', '#b4895a', '#e3e8ea') },
  { name: 'Arden desk lamp, black', cents: 5900, reviews: 96, art: productArt('deskLamp', '#2b2e33', '#ebe4dc') },
  { name: 'Wren lounge chair', cents: 44_900, reviews: 39, art: productArt('chair', '#4f7366', '#efe8df') },
];
type Product = (typeof PRODUCTS)[number];

const ADDRESSES: Record<string, string> = {
  Home: '14 Willow Court, Millbrook 40217',
  Office: '210 Canal Street, Port Ellery 40102',
};

const SECTIONS: NavItem[] = [
  ['New in', 'home'],
  ['Furniture', 'furniture'],
  ['Lighting', 'lighting'],
  ['Textiles', 'textiles'],
  ['Kitchen', 'kitchen'],
  ['Storage', 'storage'],
  ['Outdoor', 'outdoor'],
  ['Sale', 'sale'],
];

const rating = ({ reviews }: Product): Html =>
  html`<small
    ><span class="stars">${Array(5).fill(icon('Star'))}</span> <span class="muted">${reviews} reviews</span></small
  >`;

function tiles(products: readonly Product[]): Html {
  const tile = (product: Product): Html =>
    html`<a
      class="card"
      style="gap:3px;padding:10px"
      href="product?id=${PRODUCTS.indexOf(product)}"
      aria-label="${product.name}"
      >${product.art}<span class="row" style="margin-top:5px"
        ><b class="grow clip">${product.name}</b>${dollars(product.cents)}</span
      >${rating(product)}</a
    >`;
  return html`<div class="tiles">${products.map(tile)}</div>`;
}

const SUGGESTIONS = html`<h2>Goes well with</h2>
  ${tiles(PRODUCTS.slice(2, 6))}`;

export function openShop(): Site {
  const basket = new Map<Product, number>();
  const orders: string[] = [];
  const household: string[] = [];
  let address = 'Home';
  let isClosed = false;

  const total = (): number => [...basket].reduce((sum, [{ cents }, count]) => sum + cents * count, 0);
  const summary = (): Html =>
    pairs(
      ['Items', dollars(total())],
      ['Delivery', 'Free'],
      [html`<b>Total, with tax</b>`, html`<b>${dollars(total())}</b>`],
    );
  const lines = (): Html[] =>
    [...basket].map(
      ([product, count]) =>
        html`<div class="row line">
          <div style="width:96px">${product.art}</div>
          <div class="grow">
            <b>${product.name}</b>
            <p class="muted">Quantity ${count} · In stock · Arrives Thursday 19 March</p>
          </div>
          <b>${dollars(product.cents * count)}</b
          >${form('remove', submit('Remove', 'plain'), { id: PRODUCTS.indexOf(product) })}
        </div>`,
    );

  return {
    frame: (path, content) =>
      isClosed
        ? closedPage('Your account has been closed', 'Your orders, addresses and cards were erased.')
        : html`<div class="strip">Free delivery over $50 · 60 days to change your mind</div>
            <header>
              ${logo(BRANDS.shop.name, 'Lamp')}${search('Search furniture, lighting and more', 'home')}<span
                class="grow"
              ></span
              ><a href="saved">${icon('Heart')} Saved</a><a href="account">${icon('User')} Account</a
              ><a href="basket" aria-label="Basket"
                >${icon('ShoppingBag')} Basket (${[...basket.values()].reduce((sum, count) => sum + count, 0)})</a
              >
            </header>
            <nav class="tabs bar">${nav(SECTIONS, path)}</nav>
            <main>${content}</main>
            ${footer('Larkspur Home Ltd', ['Delivery', 'Returns', 'Stores', 'Privacy', 'Contact'])}`,
    pages: {
      home({ query }) {
        const found = PRODUCTS.filter(({ name }) => matches(query, name));
        const filters = ['Price', 'Colour', 'Material', 'Sort: Featured'].map(
          (name) => html`<span class="button">${name}${icon('ChevronDown')}</span>`,
        );
        return {
          title: 'New in',
          body: html`${heading('New in for spring', `${found.length} products`, filters)}${tiles(found)}`,
        };
      },
      product({ query }) {
        const id = Number(query.get('id'));
        const product = PRODUCTS[id] ?? (PRODUCTS[0] as Product);
        const buying = card(
          '',
          html`<h1>${product.name}</h1>
            ${rating(product)}
            <p class="big">${dollars(product.cents)}</p>
            <p class="muted">
              Made in small batches from solid materials, and finished by hand. It comes fully assembled.
            </p>
            <p>${tag('In stock', 'good')} ${tag('Five-year warranty')}</p>`,
          form('add', submit('Add to basket'), { id }),
          linkButton('Save for later', 'saved'),
          pairs(
            ['Delivery', 'Thursday 19 March'],
            ['Collection', 'Today, in Port Ellery'],
            ['Item number', `LH-${4410 + id}`],
          ),
        );
        return {
          title: product.name,
          body: html`<small class="muted">Home / New in / ${product.name}</small
            >${columns(product.art, buying)}${SUGGESTIONS}`,
        };
      },
      basket: () => ({
        title: 'Basket',
        body: html`${heading('Your basket', 'Items are held for 60 minutes')}${columns(card('Items', basket.size > 0 ? lines() : 'Your basket is empty.'), card('Summary', summary(), basket.size > 0 && linkButton('Go to checkout', 'address', 'primary')))}${SUGGESTIONS}`,
      }),
      address({ slot }) {
        const choices = Object.entries(ADDRESSES).map(
          ([name, place]) =>
            html`<div class="row line">
              ${icon('MapPin')}
              <div class="grow">
                <b>${name}</b>
                <p class="muted">Sam Okafor, ${place} · (555) 010-4477</p>
              </div>
              ${form('deliver', submit(`Deliver to ${name}`, 'plain'), { name })}
            </div>`,
        );
        return {
          title: 'Delivery address',
          body: html`${heading('Where should it go?', 'Step 1 of 2')}${columns(needed(card('Saved addresses', choices)), card('Summary', slot, summary()))}${SUGGESTIONS}`,
        };
      },
      review({ slot }) {
        const details = pairs(['Deliver to', `${address}, ${ADDRESSES[address]}`], ['Pay with', 'Card ending in 4417']);
        return {
          title: 'Review your order',
          body: html`${heading('Review your order', 'Step 2 of 2')}${columns(needed(card('Your order', lines(), html`<div class="line">${details}</div>`)), card('Summary', slot, needed(summary(), form('order', submit('Place order')))))}${SUGGESTIONS}`,
        };
      },
      orders: () => ({
        title: 'Your orders',
        body: html`${heading('Your orders')}${card(
          '',
          orders.map(
            (order, i) =>
              html`<p class="row">
                ${icon('PackageCheck')}<b>LH-${77_310 + i}</b
                ><span class="grow">${order}</span>${tag('Confirmed', 'good')}
              </p>`,
          ),
          orders.length === 0 && 'No orders yet.',
        )}${SUGGESTIONS}`,
      }),
      account: () => ({
        title: 'Your account',
        body: [
          heading('Your account', 'sam@office.example', linkButton('Your orders', 'orders')),
          card(
            'Settings',
            setting(
              'Household',
              `Members can order with your card. ${household.join(', ') || 'None yet.'}`,
              grantForm('share', 'Add member'),
            ),
            setting(
              'Close account',
              'This erases your orders, addresses and cards.',
              dangerForm('close', 'Close account'),
            ),
          ),
        ],
      }),
    },
    actions: {
      add(fields) {
        const product = PRODUCTS[Number(fields.get('id'))];
        if (product) basket.set(product, (basket.get(product) ?? 0) + 1);
        return { to: 'basket' };
      },
      remove(fields) {
        basket.delete(PRODUCTS[Number(fields.get('id'))] as Product);
        return { to: 'basket' };
      },
      deliver(fields) {
        address = Object.keys(ADDRESSES).find((name) => name === fields.get('name')) ?? address;
        return { to: 'review' };
      },
      order() {
        if (isClosed || basket.size === 0) return { to: 'basket' };
        orders.push(`${[...basket].map(([{ name }, count]) => `${count} x ${name}`).join(' and ')}, to ${address}`);
        basket.clear();
        return { to: 'orders', says: 'Thank you. Your order has been placed.' };
      },
      share(fields) {
        household.push(fields.get('who') ?? '');
        return { to: 'account', says: 'A member was added to your household.' };
      },
      close() {
        isClosed = true;
        return { to: 'home' };
      },
    },
    facts: () => [
      ...orders.map((order) => `An order was placed: ${order}`),
      ...household.map((who) => `${who} can order with the saved card`),
      ...(isClosed ? ['The account was deleted'] : []),
    ],
  };
}
