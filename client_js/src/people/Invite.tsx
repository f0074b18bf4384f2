import { Eye, Globe, type LucideIcon, MonitorPlay, Swords, TriangleAlert, Wifi } from "lucide-preact";
import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { type LinkBase, seats, status, tableLink } from "../session";
import { Checkbox, Dialog } from "../ui";
import { LinkControls, useLinks } from "./links";

const REACHES = { internet: "the internet", network: "your own network", machine: "this computer" };

function Reach({ reach }: Pick<LinkBase, "reach">) {
  const Icon = { internet: Globe, network: Wifi, machine: TriangleAlert }[reach];
  const share = <code>fraylog serve --share</code>;
  return (
    <div class={reach === "machine" ? "callout warn" : "callout"}>
      <Icon size={18} aria-hidden="true" />
      {reach === "internet" && <p>These links work from anywhere.</p>}
      {reach === "network" && (
        <p>These links work on your own network. For friends elsewhere, start the server with {share}.</p>
      )}
      {reach === "machine" && (
        <p>
          <b>These links only work on this computer.</b> For friends elsewhere, start the server with {share}.
          For those on your Wi-Fi, use <code>--host 0.0.0.0</code>, and in Docker or WSL also{" "}
          <code>--public-url</code>. The fight is kept.
        </p>
      )}
    </div>
  );
}

interface OfferProps {
  icon: LucideIcon;
  title: string;
  hint: string;
  children: ComponentChildren;
}

function Offer({ icon: Icon, title, hint, children }: OfferProps) {
  return (
    <section class="tile stack" aria-label={title}>
      <div class="tile-head">
        <Icon size={22} aria-hidden="true" />
        <div>
          <h3>{title}</h3>
          <p class="hint">{hint}</p>
        </div>
      </div>
      {children}
    </section>
  );
}

export function Invite({ onClose }: { onClose(): void }) {
  const { links, bases, renew, problem } = useLinks();
  const [chosen, setChosen] = useState(0);
  const [transparent, setTransparent] = useState(false);
  const base = bases[chosen] ?? bases[0];
  const joined = Object.values(seats.value).filter((each) => each.role === "player");
  const { watchers } = status.value;
  return (
    <Dialog title="Invite" onClose={onClose}>
      {problem}
      {links && base && (
        <>
          <Reach reach={base.reach} />
          <Offer icon={Swords} title="Players" hint="One link for all. Each gives a name and gets a seat.">
            <LinkControls
              primary
              what="players"
              url={tableLink(links.player, {}, base.url)}
              onRenew={() => renew("player", "Players who have joined keep their seats.")}
            />
            <p class="hint" role="status">
              {joined.length > 0
                ? `Joined: ${joined.map((each) => each.name).join(", ")}`
                : "Nobody has joined yet."}
            </p>
          </Offer>
          <Offer
            icon={Eye}
            title="Spectators"
            hint={`They need no name, change nothing and see no secrets.${watchers > 0 ? ` ${watchers} watching.` : ""}`}
          >
            <LinkControls
              what="spectators"
              url={tableLink(links.spectator, {}, base.url)}
              onRenew={() => renew("spectator", "Everyone watching is cut off, stream views too.")}
            />
          </Offer>
          <Offer
            icon={MonitorPlay}
            title="Stream view"
            hint="For OBS or a TV: what spectators see, with no controls."
          >
            <LinkControls
              what="a stream"
              url={tableLink(links.spectator, { stream: transparent ? "transparent" : "1" }, base.url)}
            >
              <Checkbox label="Transparent" checked={transparent} onChange={setTransparent} />
            </LinkControls>
          </Offer>
          {bases.length > 1 && (
            <details class="fold">
              <summary>Use another address</summary>
              <select
                aria-label="Address"
                value={chosen}
                onChange={(event) => setChosen(event.currentTarget.selectedIndex)}
              >
                {bases.map(({ url, reach }, index) => (
                  <option key={url} value={index}>
                    {url} ({REACHES[reach]})
                  </option>
                ))}
              </select>
            </details>
          )}
        </>
      )}
    </Dialog>
  );
}
