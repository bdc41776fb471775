"""Pairs a GM's tab and starts its campaign by script, at a third of what the clicks of `Tab.pair` cost."""

from contextlib import closing

from tests.support.wire import Wire

START = """async ({ campaign, token, ruleSet, timeout }) => {
    const deadline = performance.now() + timeout;
    async function until(attempt) {
        let cause;
        while (performance.now() < deadline) {
            if (await attempt().catch((error) => void (cause = error))) return;
            await new Promise((resolve) => setTimeout(resolve, 20));
        }
        throw new Error(`The campaign did not start, at ${attempt}: ${cause}`);
    }
    const { api } = game.modules.get("skillkeeper");
    const tokens = JSON.parse(game.settings.get("skillkeeper", "tokens") || "{}");
    const state = { campaign, ruleSet: null, lastStep: null, filter: null, tracked: [], settings: "{}" };

    await until(async () => document.querySelector(".skillkeeper-window"));
    await game.settings.set("skillkeeper", "tokens", JSON.stringify({ ...tokens, [campaign]: token }));
    await game.settings.set("skillkeeper", "stamp", JSON.stringify(state));
    await until(() => api.page({ page: "party", press: "start", values: { "rule-set": ruleSet } }));
    await until(async () => game.actors.contents.every((actor) => api.progress(actor)));
}"""


def quick_start(gm, rule_set, origin, timeout_ms):
    with closing(Wire(gm.sidecar.address, origin)) as wire:
        paired = wire.call("pair", code=gm.sidecar.code(), label="Gamemaster")
    gm.evaluate(START, paired | {"ruleSet": rule_set, "timeout": timeout_ms})
    gm.close_windows()
    return gm
