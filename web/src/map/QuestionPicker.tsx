import type { VNode } from "preact";
import type { QuestionName } from "../engine/protocol";
import { ErrorNote, Field } from "./Field";
import { type Form, KINDS, type Kind, type Settings } from "./settings";
import type { Ends } from "./useEnds";

const QUESTIONS: [QuestionName, string][] = [
  ["info", "Values"],
  ["islands", "Islands"],
  ["bridges", "Bridges"],
  ["distance", "Distance"],
  ["travel", "Travel"],
];

const KIND_LABELS: Record<Kind, string> = {
  shortest: "The shortest of all",
  nearest: "The shortest from each island",
  network: "A network that joins all islands",
  adjacent: "One for each pair of neighbours",
  within: "All within a length",
  between: "Between two islands",
};

interface Props {
  form: Form;
  settings: Settings;
  setSettings: (edit: (old: Settings) => Settings) => void;
  ends: Ends;
}

export function QuestionPicker({ form, settings: { question, kind }, setSettings, ends }: Props): VNode {
  const isSwitchAtFault = form.fault?.name === kind && form.option(kind)?.value === null;
  return (
    <>
      <h2>Question</h2>
      <div class="segments">
        {QUESTIONS.map(([name, label]) => (
          <button
            type="button"
            key={name}
            aria-pressed={name === question}
            onClick={() => setSettings((old) => ({ ...old, question: name }))}
          >
            {label}
          </button>
        ))}
      </div>
      <p>{form.question.about}</p>
      {question === "bridges" && (
        <fieldset aria-label="Which bridges">
          {KINDS.map((name) => (
            <label class="tick" key={name}>
              <input
                type="radio"
                name="bridge-kind"
                checked={name === kind}
                onChange={() => setSettings((old) => ({ ...old, kind: name }))}
              />
              {KIND_LABELS[name]}
            </label>
          ))}
        </fieldset>
      )}
      {isSwitchAtFault && <ErrorNote message={form.fault?.message} />}
      {question === "bridges" && kind === "within" && (
        <Field form={form} name="within" label="Greatest length" help={form.option("within")?.help} />
      )}
      {ends.all.map((end) => (
        <Field
          key={end.label}
          form={form}
          name={end.name}
          index={end.index}
          label={end.label}
          placeholder="ROW,COL"
        >
          <button
            type="button"
            aria-label={`Pick ${end.letter} on the map`}
            aria-pressed={end === ends.next}
            onClick={() => ends.aim(end)}
          >
            Pick {end.letter}
          </button>
        </Field>
      ))}
      {ends.all[0] && (
        <p class="hint">
          {form.option(ends.all[0].name)?.help}
          {question === "travel" && ", with ; between places. The goal is optional."}
        </p>
      )}
    </>
  );
}
