export const MODULE_ID = "skillkeeper";
export const SOCKET_NAME = `module.${MODULE_ID}`;
