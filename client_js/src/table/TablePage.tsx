import { useEffect } from "preact/hooks";
import {
  closeTable,
  connectionState,
  disconnectReason,
  encounter,
  lobby,
  openTable,
  route,
} from "../session";
import { Button, closeDialogs, lazy } from "../ui";
import { EntryCard, Join } from "./Join";
import { Table } from "./Table";

const StreamView = lazy(async () => (await import("../stream/StreamView")).StreamView);

/** Holds the connection, and shows the way in until the server lets this viewer sit down. */
export function TablePage() {
  const { token, params } = route.value;
  const viewAs = params.get("as");
  useEffect(() => {
    if (token) openTable(token, viewAs);
    return () => {
      closeDialogs();
      closeTable();
    };
  }, [token, viewAs]);
  const retry = () => void (token && disconnectReason.peek() && openTable(token, viewAs));
  // Opening the same link again is a new try.
  useEffect(retry, [route.value]);

  if (!token || disconnectReason.value) {
    return (
      <EntryCard title="This table is closed to you">
        <p role="alert">{disconnectReason.value?.message ?? "The address holds no link to a table."}</p>
        <p class="muted">Open the link that your GM sent, or ask for a new one.</p>
        {token && <Button onClick={retry}>Try again</Button>}
        <a class="button" href="#/">
          To the start page
        </a>
      </EntryCard>
    );
  }
  if (lobby.value) return <Join lobby={lobby.value} />;
  if (!encounter.value) {
    return (
      <EntryCard title="Finding the table…">
        <p class="muted" role="status">
          {connectionState.value === "offline" && "The server does not answer. Still trying."}
        </p>
      </EntryCard>
    );
  }
  const stream = params.get("stream");
  return stream === null ? <Table /> : <StreamView transparent={stream === "transparent"} />;
}
