import { useEffect } from "preact/hooks";
import {
  closeTable,
  connectionState,
  disconnectReason,
  encounter,
  isSeated,
  leftOver,
  lobby,
  openTable,
  route,
} from "../session";
import { StreamView } from "../stream/StreamView";
import { Button, closeDialogs, fetchAhead } from "../ui";
import { EntryCard, Join } from "./Join";
import { Table } from "./Table";

/** Holds the connection, and shows the way in until the server lets this viewer sit down. */
export function TablePage() {
  const { token, params, lostSeat: lost } = route.value;
  const [viewAs, earlier] = [params.get("as"), params.get("earlier")];
  useEffect(() => {
    if (token) openTable(token, viewAs, earlier);
    return () => {
      closeDialogs();
      closeTable();
    };
  }, [token, viewAs, earlier]);
  const retry = () => void (token && disconnectReason.peek() && openTable(token, viewAs, earlier));
  // Opening the same link again is a new try.
  useEffect(retry, [route.value]);
  const isAtWork = connectionState.value === "online" && isSeated.value;
  useEffect(() => (isAtWork ? fetchAhead() : undefined), [isAtWork]);

  const isRemoved = lost && lobby.value?.seats.every(({ seat }) => seat !== lost.seat);
  if (!token || disconnectReason.value || isRemoved) {
    const reason = isRemoved
      ? `${lost.who} no longer has a seat here.`
      : (disconnectReason.value?.message ?? "The address holds no link to a table.");
    return (
      <EntryCard title="This table is closed to you">
        <p role="alert">{reason}</p>
        <p class="muted">
          Open the newest link that your GM sent. If you had a seat, an invitation lets you ask for it back.
        </p>
        {disconnectReason.value && <Button onClick={retry}>Try again</Button>}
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
        {leftOver(token).length > 0 && (
          <p class="hint">What you did meanwhile is kept, and is waiting to be sent.</p>
        )}
      </EntryCard>
    );
  }
  const stream = params.get("stream");
  return stream === null ? <Table /> : <StreamView transparent={stream === "transparent"} />;
}
