"""Everything that changes a campaign. `dispatcher` lists the commands, and is the only way to run one."""
