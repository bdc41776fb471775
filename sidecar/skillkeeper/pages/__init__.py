"""The windows that every game shares. They read a campaign and never write to it: their buttons carry commands."""
