export {};

declare module "fvtt-types/configuration" {
  interface SettingConfig {
    "skillkeeper.trial": string;
    "skillkeeper.trialInBrowser": string;
  }
}
