import type { ComponentChildren } from "preact";
import { useEffect, useId, useLayoutEffect, useRef } from "preact/hooks";
import type { Ruling } from "../types";

export function Card(props: {
  title: string;
  aside?: ComponentChildren;
  class?: string;
  children: ComponentChildren;
}) {
  return (
    <section class={`card ${props.class ?? ""}`} aria-label={props.title}>
      <h2>
        {props.title} {props.aside && <small>{props.aside}</small>}
      </h2>
      {props.children}
    </section>
  );
}

export const Alert = ({ children }: { children?: string }) =>
  children ? <p role="alert">{children}</p> : null;

export const Busy = ({ children }: { children: string }) => (
  <p class="row faint" role="status">
    <progress aria-hidden /> {children}
  </p>
);

export const Badge = ({ ruling }: { ruling: Ruling }) => (
  <b class={`badge ${ruling.tone}`}>{ruling.name}</b>
);

export const Rulings = ({ of }: { of: Ruling[] }) =>
  of.map((ruling) => (
    <p>
      <Badge ruling={ruling} /> {ruling.text}
    </p>
  ));

export const Notes = ({ of }: { of: string[] }) => of.map((note) => <p class="note">{note}</p>);

export function Dialog(props: { title: string; onClose: () => void; children: ComponentChildren }) {
  const [dialog, id] = [useRef<HTMLDialogElement>(null), useId()];
  useLayoutEffect(() => {
    const opener = document.activeElement as HTMLElement | null;
    dialog.current?.showModal();
    return () => void setTimeout(() => document.activeElement === document.body && opener?.focus());
  }, []);
  return (
    <dialog ref={dialog} aria-labelledby={id} onClose={props.onClose}>
      <div class="row spread top">
        <h2 id={id}>{props.title}</h2>
        <button onClick={props.onClose}>Close</button>
      </div>
      {props.children}
    </dialog>
  );
}

/** The button for the next step, which takes the focus unless a move is being typed. */
export function NextButton(props: { onClick: () => void; children: string }) {
  const button = useRef<HTMLButtonElement>(null);
  useEffect(() => {
    const typed = document.activeElement as HTMLInputElement | null;
    if (!typed?.matches("input, select") || typed.value === "")
      button.current?.focus({ preventScroll: true });
  }, []);
  return (
    <button ref={button} class="primary" onClick={props.onClick}>
      {props.children}
    </button>
  );
}

export function FileDrop(props: { label: string; hint: string; onFiles: (files: File[]) => void }) {
  const take = ({ currentTarget: input }: { currentTarget: HTMLInputElement }) => {
    const files = [...(input.files ?? [])];
    // Otherwise the same file could not be chosen twice.
    input.value = "";
    if (files.length > 0) props.onFiles(files);
  };
  return (
    <div class="drop">
      <b>{props.label}</b>
      <span class="faint">{props.hint}</span>
      <input type="file" multiple aria-label={props.label} onChange={take} />
    </div>
  );
}
