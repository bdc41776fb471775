"""Finding every page that a GM can reach."""

# From one page, the address of one of each kind that its links lead to in the end.
OPEN_LINKS = """async (first) => {
    const found = new Map(), todo = [first];
    const links = (block) => Object.values(block ?? {}).flatMap((inner) =>
        inner?.kind === "link" ? [inner] : typeof inner === "object" ? links(inner) : []);
    for (const { page, params } of todo) {
        const key = `${page} ${params.kind ?? ""}`;
        if (found.has(key)) continue;
        found.set(key, { page, params });
        todo.push(...links((await game.modules.get("skillkeeper").api.page({ page, params })).view));
    }
    return [...found.values()];
}"""
