import type { ComponentChildren } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import type { View } from './parts.js';

/** A picture that opens at its full size. A click or Escape closes it. */
export function Enlargeable({ name, children }: { name: string; children: ComponentChildren }): View {
  const [isOpen, setOpen] = useState(false);
  const dialog = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => dialog.current?.showModal(), [isOpen]);
  return (
    <>
      <button type="button" class="picture" aria-label={`Enlarge: ${name}`} onClick={() => setOpen(true)}>
        {children}
      </button>
      {isOpen && (
        <dialog ref={dialog} aria-label={name} onClose={() => setOpen(false)}>
          <button type="button" class="picture enlarged" aria-label="Close" onClick={() => dialog.current?.close()}>
            {children}
          </button>
        </dialog>
      )}
    </>
  );
}
