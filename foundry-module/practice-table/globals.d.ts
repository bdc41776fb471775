// The stand-in's globals, as the games see them.

/** Stored data, whose shape belongs to a game system. */
type Source = Record<string, any>;

type PracticeActor = import("./api/actor.mjs").Actor;
type PracticeItem = import("./api/actor.mjs").Item;
type PracticeMessage = import("./api/chat-message.mjs").ChatMessage;

interface PracticeGame {
  system: { id: string; version: string };
  title: string;
  actors: Source[];
  items?: Source[];
  gmItems?: Source[];
  sheetStyle: string;
  prepare?(actor: any): void;
  drawSheet(actor: any, element: HTMLElement): void;
  drawMessage?(message: any, element: HTMLElement): void;
  playEvening?(): Promise<void>;
  drawTools?(element: HTMLElement): void;
}

interface Window {
  practiceActors?: Source[];
}

declare const Actor: typeof import("./api/actor.mjs").Actor;
declare const ChatMessage: typeof import("./api/chat-message.mjs").ChatMessage;
declare const Hooks: typeof import("./api/hooks.mjs").Hooks;
declare const Roll: typeof import("./api/dice.mjs").Roll;
declare const fromUuid: (uuid: string) => Promise<any>;
declare const fromUuidSync: (uuid: string) => any;
declare const CONFIG: Source;
declare const foundry: Source;
declare const game: Source;
declare const ui: Source;
