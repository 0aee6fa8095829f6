import { useEffect, useState } from 'preact/hooks';
import type { Detail, Row } from '../formats/html/data.js';
import { detailOf } from './store.js';

export function useDetail(row: Row): Detail | undefined {
  const [found, setFound] = useState<{ id: number; detail?: Detail }>();
  useEffect(() => void detailOf(row).then((detail) => setFound({ id: row.id, detail })), [row]);
  return found?.id === row.id ? found.detail : undefined;
}
