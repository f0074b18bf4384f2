/** Dialogs that any code can open, without a place of its own in the page. */
import { signal } from "@preact/signals";
import { type ComponentChildren, Fragment } from "preact";
import { Button } from "./Button";
import { Dialog } from "./Dialog";

type Render = (close: () => void) => ComponentChildren;

const open = signal<{ key: number; node: ComponentChildren }[]>([]);
let opened = 0;

/** As in `openDialog((close) => <Invite onClose={close} />)`. */
export function openDialog(render: Render): void {
  const key = opened++;
  const close = () => {
    open.value = open.value.filter((each) => each.key !== key);
  };
  open.value = [...open.value, { key, node: render(close) }];
}

export function closeDialogs(): void {
  open.value = [];
}

export function Dialogs() {
  return open.value.map(({ key, node }) => <Fragment key={key}>{node}</Fragment>);
}

export function confirm(question: {
  title: string;
  text: string;
  action: string;
  danger?: boolean;
}): Promise<boolean> {
  return new Promise((resolve) =>
    openDialog((close) => {
      const answer = (agreed: boolean) => () => {
        resolve(agreed);
        close();
      };
      const footer = (
        <>
          <Button onClick={answer(false)}>Cancel</Button>
          <Button kind={question.danger ? "danger" : "primary"} type="submit">
            {question.action}
          </Button>
        </>
      );
      return (
        <Dialog title={question.title} onClose={answer(false)} onSubmit={answer(true)} footer={footer}>
          <p>{question.text}</p>
        </Dialog>
      );
    }),
  );
}

/** Asks for one line of text; null if the person thinks better of it. */
export function askText(question: {
  title: string;
  label: string;
  value?: string;
  action: string;
}): Promise<string | null> {
  let text = question.value ?? "";
  return new Promise((resolve) =>
    openDialog((close) => {
      const answer = (value: string | null) => {
        resolve(value);
        close();
      };
      const footer = (
        <Button kind="primary" type="submit">
          {question.action}
        </Button>
      );
      return (
        <Dialog
          title={question.title}
          onClose={() => answer(null)}
          onSubmit={() => answer(text.trim())}
          footer={footer}
        >
          <label class="field">
            <span>{question.label}</span>
            <input
              required
              maxLength={80}
              pattern=".*\S.*"
              defaultValue={text}
              onInput={(event) => {
                text = event.currentTarget.value;
              }}
            />
          </label>
        </Dialog>
      );
    }),
  );
}
