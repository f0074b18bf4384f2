import { readFaces, readRoll } from "./faces";
import "./dice.css";

/** Where the faces of one roll of real dice are typed. */
export function FacesField({
  name,
  notation,
  about,
  placeholder,
  onChange,
}: {
  name: string;
  notation: string;
  /** Words after the label, such as whose roll it is. */
  about: string;
  placeholder: string;
  onChange(faces: number[]): void;
}) {
  return (
    <label class="field faces-field">
      <span>
        <b>{`${name}: ${notation}`}</b> {about}
      </span>
      <input
        autocomplete="off"
        enterkeyhint="done"
        placeholder={placeholder}
        onInput={({ currentTarget: input }) => {
          const faces = readRoll(input.value, notation);
          const advice = readFaces(input.value)
            ? "Type one number from 1 to 100."
            : "Type the face of each die, with spaces between them.";
          input.setCustomValidity(faces ? "" : advice);
          onChange(faces ?? []);
        }}
      />
    </label>
  );
}
