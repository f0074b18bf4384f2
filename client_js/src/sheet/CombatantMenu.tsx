import {
  Ban,
  BookmarkPlus,
  Copy,
  Dices,
  Droplet,
  EllipsisVertical,
  Flag,
  Footprints,
  Hand,
  Heart,
  ImageOff,
  ImagePlus,
  ListOrdered,
  Plus,
  Shield,
  Trash2,
  Undo2,
  Zap,
} from "lucide-preact";
import { duplicate } from "../combatants/duplicate";
import { giveBack } from "../combatants/giveBack";
import { saveToLibrary } from "../library/save";
import { api, type Batchable, combatants, isGm, may, sendAll, showError } from "../session";
import { Menu, MenuItem, pickFile } from "../ui";
import { type Ids, openOverride } from "./open";

const STATUSES = [
  ["out", "Mark as out", Ban],
  ["fled", "Mark as fled", Footprints],
  ["surrendered", "Mark as surrendered", Flag],
] as const;

async function choosePicture(ids: Ids): Promise<void> {
  const body = await pickFile("image/*");
  const stored = body && (await api<{ picture: string }>("api/table/pictures", { body }).catch(showError));
  if (stored)
    await sendAll(ids.map((combatant) => ({ type: "update_combatant", combatant, picture: stored.picture })));
}

/** All that can be done to the selection. A player can change its picture, or give it back. */
export function CombatantMenu({ ids }: { ids: Ids }) {
  const all = ids.flatMap((id) => combatants.value[id] ?? []);
  const each = (make: (combatant: string) => Batchable) => () => sendAll(ids.map(make));
  const single = ids.length === 1;
  return (
    <Menu icon={EllipsisVertical} label="More for this combatant">
      <MenuItem icon={ImagePlus} onClick={() => choosePicture(ids)}>
        Choose a picture…
      </MenuItem>
      {all.some((one) => one.picture) && (
        <MenuItem
          icon={ImageOff}
          onClick={each((combatant) => ({ type: "update_combatant", combatant, picture: null }))}
        >
          Remove the picture
        </MenuItem>
      )}
      {!isGm.value && single && (
        <MenuItem icon={Undo2} onClick={() => giveBack(ids[0])}>
          Give back to the GM
        </MenuItem>
      )}
      {isGm.value && (
        <>
          {single && (
            <MenuItem icon={Hand} onClick={() => openOverride("HandOver", ids)}>
              Hand to a player…
            </MenuItem>
          )}
          <MenuItem icon={Copy} onClick={() => duplicate(ids)}>
            Duplicate
          </MenuItem>
          <MenuItem icon={BookmarkPlus} onClick={() => saveToLibrary(ids)}>
            Save to the library
          </MenuItem>
          <hr />
          <MenuItem icon={Dices} onClick={() => openOverride("Save", ids)}>
            Ask for a save…
          </MenuItem>
          <MenuItem icon={Plus} onClick={() => openOverride("Modifier", ids)}>
            Modify the next check…
          </MenuItem>
          {single && (
            <MenuItem icon={Droplet} onClick={() => openOverride("Wounds", ids)}>
              Edit wounds…
            </MenuItem>
          )}
          {ids.every((id) => may(id, "set_initiative")) && (
            <MenuItem icon={ListOrdered} onClick={() => openOverride("Initiative", ids)}>
              Change initiative…
            </MenuItem>
          )}
          {single && (
            <MenuItem icon={Zap} onClick={() => openOverride("Perform", ids)}>
              Procedure or free feat…
            </MenuItem>
          )}
          <hr />
          {STATUSES.map(([status, label, icon]) => (
            <MenuItem
              key={status}
              icon={icon}
              onClick={each((combatant) => ({ type: "set_status", combatant, status }))}
            >
              {label}
            </MenuItem>
          ))}
          <MenuItem
            icon={Shield}
            onClick={each((combatant) => ({ type: "set_status", combatant, status: "standing" }))}
          >
            Keep standing, however hurt
          </MenuItem>
          <MenuItem
            icon={Heart}
            onClick={each((combatant) => ({ type: "set_status", combatant, status: null }))}
          >
            Let the wounds decide
          </MenuItem>
          <hr />
          <MenuItem
            danger
            icon={Trash2}
            onClick={each((combatant) => ({ type: "remove_combatant", combatant }))}
          >
            Remove from the fight
          </MenuItem>
        </>
      )}
    </Menu>
  );
}
