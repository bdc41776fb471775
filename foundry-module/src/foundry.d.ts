export {};

declare global {
  /** Set by the build. */
  const SKILLKEEPER_VERSION: string;
}

declare module "fvtt-types/configuration" {
  interface AssumeHookRan {
    ready: true;
  }
  interface RequiredModules {
    skillkeeper: true;
  }
  interface SettingConfig {
    "skillkeeper.address": string;
    "skillkeeper.lines": string;
    "skillkeeper.marks": boolean;
    "skillkeeper.moments": boolean;
    "skillkeeper.stamp": string;
    "skillkeeper.tokens": string;
    "skillkeeper.unsentDrafts": string;
  }
  interface FlagConfig {
    Actor: { skillkeeper: { summary?: string; pages?: string; edition?: string; writer?: string; probe?: string } };
    User: {
      skillkeeper: {
        left?: Record<string, string | null>;
        moments?: Record<string, string>;
        patches?: Record<string, Record<string, string> | null>;
        lastRoll?: string;
      };
    };
    ChatMessage: {
      skillkeeper: { card?: string; undone?: boolean; undoneFor?: string[]; attempt?: object; stamp?: object };
    };
  }
  namespace Hooks {
    interface HookConfig {
      // Real hooks that the type package lacks.
      getChatMessageContextOptions: (app: unknown, entries: unknown[]) => void;
      getActorSheetHeaderButtons: (sheet: { actor: Actor }, buttons: object[]) => void;
      getHeaderControlsActorSheetV2: (sheet: { document: Actor }, controls: object[]) => void;

      "skillkeeper.useRecorded": (use: { id: string; actor: string }) => void;
      "skillkeeper.progressChanged": (actor: Actor) => void;
      "skillkeeper.stepCommitted": (step: { id: string; kind: string }) => void;
      "skillkeeper.sessionEnded": (step: { id: string; kind: string }) => void;
      "skillkeeper.stepUndone": (step: { id: string; kind: string }) => void;
    }
  }
}
