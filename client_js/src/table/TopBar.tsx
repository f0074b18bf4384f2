import { computed } from "@preact/signals";
import { Clock, DatabaseZap, Eye, Pause, Play, WifiOff } from "lucide-preact";
import { InviteButton } from "../people/InviteButton";
import {
  connectionState,
  delaySeconds,
  isBetweenFights,
  isGm,
  live,
  outlook,
  paused,
  round,
  ruleset,
  send,
  status,
} from "../session";
import { Button, Logo } from "../ui";
import { TableMenu } from "./TableMenu";

const name = computed(() => live.value.name);

function LinkState() {
  const [look, text, Icon] =
    connectionState.value !== "online"
      ? (["down", "Offline", WifiOff] as const)
      : !status.value.storing
        ? (["down", "Not saving", DatabaseZap] as const)
        : delaySeconds.value > 0
          ? (["delayed", `Delayed ${delaySeconds.value} s`, Clock] as const)
          : (["up", "Live", null] as const);
  return (
    <span class={`link-state ${look}`} role="status" aria-label="Connection">
      {Icon ? <Icon size={15} aria-hidden="true" /> : <i />}
      <span>{text}</span>
    </span>
  );
}

export function TopBar() {
  const { watchers } = status.value;
  return (
    <header class="top-bar">
      <div class="top-title">
        <a href="#/" aria-label="Fraylog's start page" title="Start page">
          <Logo size={32} />
        </a>
        <div class="grow">
          <h1 class="clip" dir="auto">
            {name}
          </h1>
          <p class="hint clip">{ruleset.value?.name}</p>
        </div>
      </div>
      <p class="round">
        {round.value > 0 && !isBetweenFights.value && <b>Round {round.value}</b>}{" "}
        <span>{outlook.value.stage}</span>
      </p>
      <div class="top-tools">
        {watchers > 0 && (
          <span class="watchers" title={`${watchers} watching`}>
            <Eye size={16} aria-hidden="true" />
            {watchers}
            <span class="sr-only"> watching</span>
          </span>
        )}
        <LinkState />
        {isGm.value && <InviteButton />}
        {isGm.value && (
          <Button
            class="pause"
            icon={paused.value ? Play : Pause}
            label={paused.value ? "Resume the game" : "Pause the game"}
            onClick={() => send({ type: "pause", paused: !paused.value })}
          />
        )}
        <TableMenu />
      </div>
    </header>
  );
}
