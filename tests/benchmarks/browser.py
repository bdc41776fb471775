"""The module's figures for one rule set, in Chromium at the practice table."""

import sys
from statistics import mean, median

from tests.benchmarks.rolls import EVENING
from tests.benchmarks.sidecar import CREDITS, PARTY, SKILLS
from tests.browser.harness.chromium import launch_chromium
from tests.browser.harness.generated import Generated, expect_uses
from tests.browser.harness.links import OPEN_LINKS
from tests.browser.harness.room import open_room
from tests.browser.harness.site import STATIC, serve_site
from tests.browser.harness.traffic import watch_foundry
from tests.support.documents import uuid
from tests.support.process import SidecarProcess

ROLLS = 100
OPEN = """async ([page, params]) => {
    for (const app of foundry.applications.instances.values()) await app.close();
    await new Promise((resolve) => setTimeout(resolve, 100));
    const started = performance.now();
    await game.modules.get("skillkeeper").api.open(page, params);
    document.querySelector(".skillkeeper-window .sk-page").scrollHeight;
    return performance.now() - started;
}"""


def module_milliseconds(profile):
    """Of the samples whose innermost script is the module, which takes in the browser's own work for its calls."""
    scripts = {}
    for node in profile["nodes"]:
        scripts[node["id"]] = node["callFrame"]["url"] or scripts.get(node["id"], "")
        scripts |= dict.fromkeys(node.get("children", []), scripts[node["id"]])
    samples = zip(profile["samples"], profile["timeDeltas"], strict=True)
    return sum(delta for node, delta in samples if scripts[node].endswith("skillkeeper.mjs")) / 1000


def per_roll(table):
    gm = table.gm
    gm.close_windows()
    gm.open_sheet("Hero 1")
    redraws, tools = gm.practice("sheetRedraws"), table.room.context.new_cdp_session(gm.page)
    tools.send("Profiler.enable")
    tools.send("Profiler.setSamplingInterval", {"interval": 200})
    tools.send("Profiler.start")
    for _ in range(ROLLS):
        table.roll(gm)
        gm.page.wait_for_timeout(50)
    profile = tools.send("Profiler.stop")["profile"]
    redraws = gm.practice("sheetRedraws") - redraws
    expect_uses(gm, PARTY * CREDITS + ROLLS)
    return {"module_per_roll_ms": module_milliseconds(profile) / ROLLS, "sheets_redrawn": redraws}


def evening(table):
    """From no open uses, so that many rolls are a skill's first. A player watches their own page throughout."""
    gm, player = table.gm, table.open("player1")
    player.open_character("Hero 1")
    watched, sizes, writes = [watch_foundry(tab) for tab in (gm, player)], [], []
    for _ in range(EVENING):
        table.roll_and_wait(player, table.rng.randrange(PARTY))
        sent = [one for since_last_time in watched for one in since_last_time()]
        sizes.append(sum(one["bytes"] for one in sent))
        writes.append(sum(one["kind"] != "socket" for one in sent))
    return {"world_bytes": mean(sizes), "world_writes": max(writes)}


def world(folder, game, seed):
    with (
        SidecarProcess(folder) as sidecar,
        launch_chromium() as browser,
        serve_site() as site,
        open_room(browser, site.url, sidecar) as room,
    ):
        return evening(Generated(room, game, characters=PARTY, skills=SKILLS, seed=seed))


def windows(table, label):
    hero = {"character": uuid(table.actors[0])}
    pages = {"party": {}, "step": {"kind": table.game.STEP}, "character": hero, "history": {"show": "uses"}}
    return {
        f"open_{page}_{label}_ms": median(table.gm.evaluate(OPEN, [page, params]) for _ in range(5))
        for page, params in pages.items()
    }


def slowest_window(table):
    """Of every page that can be reached from the party's. A forecast counts until its first drawing."""
    addresses = table.gm.evaluate(OPEN_LINKS, {"page": "party", "params": {}})
    taken = {
        f"{at['page']} {at['params'].get('kind', '')}": median(
            table.gm.evaluate(OPEN, [at["page"], at["params"]]) for _ in range(3)
        )
        for at in addresses
    }
    print(*(f"  {page:32}{ms:6.0f} ms" for page, ms in taken.items()), sep="\n", file=sys.stderr)
    return {"open_slowest_usual_ms": max(taken.values())}


def in_the_browser(folder, game, seed):
    figures = {"bundle_kb": (STATIC / "module/skillkeeper.mjs").stat().st_size / 1000}
    with SidecarProcess(folder) as sidecar, launch_chromium() as browser, serve_site() as site:
        for label, characters in {"usual": PARTY, "tenfold": 10 * PARTY}.items():
            with open_room(browser, site.url, sidecar) as room:
                table = Generated(room, game, characters=characters, skills=SKILLS, seed=seed)
                table.load_rolls(CREDITS)
                figures |= windows(table, label) | (slowest_window(table) | per_roll(table) if label == "usual" else {})
    return figures
