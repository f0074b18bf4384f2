import { readFaces } from "./faces";
import "./dice.css";

/** Where the faces of one roll of real dice are typed. */
export function FacesField({
  label,
  about,
  placeholder,
  onChange,
}: {
  label: string;
  /** Words after the label, such as whose roll it is. */
  about: string;
  placeholder: string;
  onChange(faces: number[]): void;
}) {
  return (
    <label class="field faces-field">
      <span>
        <b>{label}</b> {about}
      </span>
      <input
        autocomplete="off"
        enterkeyhint="done"
        placeholder={placeholder}
        onInput={({ currentTarget: input }) => {
          const faces = readFaces(input.value);
          input.setCustomValidity(faces ? "" : "Type the face of each die, with spaces between them.");
          onChange(faces ?? []);
        }}
      />
    </label>
  );
}
