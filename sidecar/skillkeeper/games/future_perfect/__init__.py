"""Savage Worlds Future Perfect: skills earn IXP from use, and general XP buys everything else."""
