/** What the user has typed and chosen, and the options that it comes to. */

import type { Option, Options, Question, QuestionName } from "../engine/protocol";

/** Each but the first is the name of an option. */
export const KINDS = ["shortest", "nearest", "network", "adjacent", "within", "between"] as const;
export type Kind = (typeof KINDS)[number];

export interface Settings {
  question: QuestionName;
  kind: Kind;
  /** The texts of each option's fields, by `keyOf`. */
  fields: Record<string, string[]>;
}

export const FRESH: Settings = { question: "info", kind: "shortest", fields: {} };

/** One question's fields, by the names of its options. */
export interface Form {
  question: Question;
  option(name: string): Option | undefined;
  texts(name: string): string[];
  set(name: string, texts: string[]): void;
  /** The engine's message, the option that it is about if any, and whether the file could not be read. */
  fault?: { message: string; name: string | undefined; isOfFile: boolean };
}

/** Questions share a field only where it means the same: `max` is a length in one and a cost in another. */
function keyOf(option: Option): string {
  return `${option.name} ${option.value}`;
}

export function formOf(
  question: Question,
  settings: Settings,
  change: (edit: (old: Settings) => Settings) => void,
): Form {
  const option = (name: string): Option | undefined => question.options.find((one) => one.name === name);
  const key = (name: string): string => {
    const found = option(name);
    return found ? keyOf(found) : name;
  };
  return {
    question,
    option,
    texts: (name) => settings.fields[key(name)] ?? [],
    set: (name, texts) => change((old) => ({ ...old, fields: { ...old.fields, [key(name)]: texts } })),
  };
}

export function isKind(question: Question, name: string): boolean {
  return question.name === "bridges" && KINDS.some((kind) => kind === name);
}

/** These take several values, with semicolons between them. */
const SEVERAL = ["start", "to", "burn"];

/** The options that `question` declares, less those left empty. */
export function optionsOf(question: Question, { kind, fields }: Settings): Options {
  const valuesOf = (option: Option): string[] => {
    if (isKind(question, option.name)) {
      if (option.name !== kind) return [];
      if (option.value === null) return ["1"];
    }
    const texts = fields[keyOf(option)] ?? [];
    const parts = SEVERAL.includes(option.name) ? texts.flatMap((text) => text.split(";")) : texts;
    return parts.map((text) => text.trim()).filter(Boolean);
  };
  const entries = question.options.map((option) => [option.name, valuesOf(option)] as const);
  return Object.fromEntries(entries.filter(([, values]) => values.length > 0));
}

/** What the user must yet fill in before there is anything to ask. */
export function missing({ question, kind }: Settings, options: Options): string | null {
  if (question === "travel" && !options.start && !options.batch)
    return "Click the map, or type a place, to set the start.";
  if (question !== "bridges") return null;
  if (kind === "within" && !options.within) return "Type the greatest length of a bridge.";
  if (kind === "between" && options.between?.length !== 2) return "Click two islands, or type two places.";
  return null;
}

/** The given option that a message is about. What follows a semicolon is only advice. */
export function blamed(message: string, question: Question, given: Options): string | undefined {
  const cause = message.split(";")[0] ?? "";
  const flags: string[] = cause.match(/--[a-z-]+/g) ?? [];
  const isNamed = ({ name, flag }: Option): boolean => flags.includes(flag) || cause.includes(`for ${name}:`);
  return question.options.find((option) => option.name in given && isNamed(option))?.name;
}
