// Each site's name and look, with the width of its pages' content in pixels.
// They are apart from the sites, which load only when one is opened.

export const BRANDS = {
  shop: { name: 'Larkspur Home', color: '#1f6f5c', radius: 8, contentWidth: 1140 },
  webmail: { name: 'Quillbox', color: '#2563d6', radius: 18, contentWidth: 1000 },
  bank: { name: 'Northmoor Bank', color: '#12355b', radius: 4, contentWidth: 1140 },
  forum: { name: 'Fernway Gardeners', color: '#3f7d20', radius: 6, contentWidth: 1140 },
  'code-review': { name: 'Mergeline', color: '#6639ba', radius: 6, contentWidth: 1140 },
  admin: { name: 'Cirrane Admin', color: '#0b6bcb', radius: 6, contentWidth: 1000 },
} as const;

export type SiteName = keyof typeof BRANDS;
export const SITE_NAMES = Object.keys(BRANDS) as SiteName[];
