import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import sharp from 'sharp';
import { prepareZXingModule, readBarcodes } from 'zxing-wasm/reader';

// Given no binary, zxing fetches one from a CDN.
const wasm = readFileSync(createRequire(import.meta.url).resolve('zxing-wasm/reader/zxing_reader.wasm'));
prepareZXingModule({ overrides: { wasmBinary: new Uint8Array(wasm).buffer } });

export async function readQr(bytes: Buffer): Promise<string> {
  const page = await sharp(bytes).flatten({ background: '#fff' }).png({ compressionLevel: 0 }).toBuffer();
  const codes = await readBarcodes(page, { formats: ['QRCode'] });
  return codes.map((code) => code.text).join('\n\n');
}
